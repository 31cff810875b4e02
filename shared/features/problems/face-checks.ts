import { getTextCodec } from '../../base/text-codec.ts'
import { formatCount } from '../../base/text-format.ts'
import { type Brush, getTextureName } from '../../document/brush.ts'
import { defineDocumentCache } from '../../document/caches.ts'
import type { BaseFile, MapDocument } from '../../document/document.ts'
import { createSlab, FACE_SIZE, S_AXIS, S_SCALE, T_AXIS, T_SCALE } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { getEffectiveScale, type Projection } from '../../document/projection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { FaceReader } from '../../formats/map/read-face.ts'
import { Scanner } from '../../formats/map/scanner.ts'
import { getProfile } from '../../games/profiles.ts'
import { getToolKind } from '../../games/tool-textures.ts'
import { cross, dot, length, readVec3, type Vec3 } from '../../geometry/vec3.ts'
import { isHiddenByFlags } from '../../queries/surface-flags.ts'
import { findFacesWithTexture } from '../../queries/texture-usage.ts'
import { arePerpendicular } from '../../texturing/axes.ts'
import { storeProjection, withDefaultAxes } from '../../texturing/store-projection.ts'
import { getSurface } from '../../texturing/surface.ts'
import type { CheckContext, Problem, ProblemCheck } from './check.ts'
import { describeFaces, filterFaceIndices, createFaceCheck, type FacePredicate } from './face-indices.ts'
import { createFaceFix } from './fixes.ts'

const HASH = '#'.charCodeAt(0)
const getTextureAxis = ({ slab, firstFace }: Brush, face: number, axis: number): Vec3 =>
  readVec3(slab.numbers, (firstFace + face) * FACE_SIZE + axis)

/** Whether the face will be saved with a number that is spelt like `1.#INF`. */
function hasNonFinite({ bytes, encoding }: BaseFile, { slab, firstFace }: Brush, face: number): boolean {
  const index = firstFace + face
  const start = slab.sources[index * 2]!
  if (!bytes.subarray(start, slab.sources[index * 2 + 1]).includes(HASH)) return false
  const scanner = new Scanner(bytes, getTextCodec(encoding))
  const [fields, original] = [[] as number[], createSlab(1)]
  scanner.offset = start
  new FaceReader(scanner, (field, from, to) => {
    if (field < FACE_SIZE && bytes.subarray(from, to).includes(HASH)) fields.push(field)
  }).read(original, 0)
  return fields.some((field) => slab.numbers[index * FACE_SIZE + field] === original.numbers[field])
}

const getHashSignCache = defineDocumentCache((): { isPresent?: boolean } => ({}))

/** Few files contain a `#` at all. */
const hasHashSign = (doc: MapDocument): boolean => (getHashSignCache(doc).isPresent ??= doc.base.bytes.includes(HASH))

function hasDegenerateProjection(brush: Brush, face: number, { doc }: CheckContext): boolean {
  const solid = getBrushSolid(doc, brush)
  if (!solid.getVertexCount(face)) return false
  const direction = cross(getTextureAxis(brush, face, S_AXIS), getTextureAxis(brush, face, T_AXIS))
  if (Math.abs(dot(direction, readVec3(solid.data, solid.getPlaneOffset(face)))) > 1e-4 * length(direction))
    return false
  return !getToolKind(doc, getTextureName(brush, face)) && !isHiddenByFlags(doc.dialect, brush, face)
}

function isSkewed(brush: Brush, face: number, { doc }: CheckContext): boolean {
  const [s, t] = [getTextureAxis(brush, face, S_AXIS), getTextureAxis(brush, face, T_AXIS)]
  return !arePerpendicular(s, t) && getBrushSolid(doc, brush).getVertexCount(face) > 0 && length(cross(s, t)) > 0
}

function hasZeroScale({ slab, firstFace }: Brush, face: number): boolean {
  const offset = (firstFace + face) * FACE_SIZE
  return slab.numbers[offset + S_SCALE] === 0 || slab.numbers[offset + T_SCALE] === 0
}

/** Applies `change` to the projection of each face that passes `test`. */
const createProjectionFix = (
  title: string,
  test: FacePredicate,
  change: (projection: Projection, doc: MapDocument, brush: Brush, face: number) => Projection,
) =>
  createFaceFix(title, (faces, brush, context) =>
    faces.map((face, index) =>
      test(brush, index, context) ? { ...face, projection: change(face.projection, context.doc, brush, index) } : face,
    ),
  )

export const FACE_CHECKS: readonly ProblemCheck[] = [
  {
    id: 'no-texture',
    title: 'Face without a texture',
    severity: 'error',
    checkBrush: createFaceCheck(
      (brush, face) => getTextureName(brush, face) === '',
      (faces) => `There is no texture on ${faces}, which stops the compiler.`,
    ),
  },
  {
    id: 'long-name',
    title: 'Texture or material name too long',
    severity: 'warning',
    checkMap: ({ doc }, { textures, materials }) =>
      // Quake 2 and later keep textures in files, not in WADs.
      (doc.dialect.extras === 'quake2' ? [] : [...textures.keys(), ...materials.keys()])
        .filter((name) => name.length > getProfile(doc).textures.maxNameLength)
        .map((name) => ({
          object: null,
          subject: name,
          message: `${name} has more than ${getProfile(doc).textures.maxNameLength} characters.`,
        })),
    getRelatedIds: findBrushesWithTexture,
  },
  {
    id: 'missing-texture',
    title: 'Missing texture',
    severity: 'warning',
    getSkipReason: ({ lacksTexture }) =>
      lacksTexture ? undefined : 'No textures were found. Choose the game’s folder in Set Up Games.',
    checkMap: ({ lacksTexture }, { textures }) =>
      [...(lacksTexture ? textures : [])]
        .filter(([name]) => name && lacksTexture!(name))
        .sort(([a], [b]) => Number(a > b) - Number(a < b))
        .map(([name, count]) => ({
          object: null,
          subject: name,
          message: `${name} is on ${formatCount(count, 'face')}.`,
        })),
    getRelatedIds: findBrushesWithTexture,
  },
  {
    id: 'non-finite',
    title: 'Number that is not finite',
    severity: 'warning',
    checkBrush(brush, { doc }) {
      const { base } = doc
      const faces = hasHashSign(doc) ? filterFaceIndices(brush, (face) => hasNonFinite(base, brush, face)) : undefined
      return faces && `A number such as 1.#INF on ${describeFaces(faces)} is read as 1 or -1. Give it another value.`
    },
  },
  {
    id: 'smeared',
    title: 'Texture smeared into stripes',
    severity: 'hint',
    checkBrush: createFaceCheck(hasDegenerateProjection, (faces) => `It is projected along ${faces}, not onto it.`),
    fixes: [
      createProjectionFix('Align to the World', hasDegenerateProjection, (projection, doc, brush, face) =>
        withDefaultAxes(projection, getBrushSolid(doc, brush).getPlane(face).normal),
      ),
    ],
  },
  {
    id: 'skewed-axes',
    title: 'Texture axes not perpendicular',
    severity: null,
    checkBrush: createFaceCheck(
      isSkewed,
      (faces) => `The format wants them at a right angle on ${faces}. The fix moves no texel.`,
    ),
    fixes: [
      createProjectionFix(
        'Make Perpendicular',
        isSkewed,
        (projection, doc, brush, face) =>
          storeProjection(doc.dialect, projection, getSurface(doc, brush, face)).projection,
      ),
    ],
  },
  {
    id: 'zero-scale',
    title: 'Texture scale of 0',
    severity: 'hint',
    checkBrush: createFaceCheck(hasZeroScale, (faces) => `Compilers read it as 1 on ${faces}.`),
    fixes: [
      createProjectionFix('Write 1', hasZeroScale, ({ s, t, rotation }) => ({
        s: { ...s, scale: getEffectiveScale(s.scale) },
        t: { ...t, scale: getEffectiveScale(t.scale) },
        rotation,
      })),
    ],
  },
]

function findBrushesWithTexture({ doc }: CheckContext, { subject }: Problem): Id[] {
  return [...new Set(findFacesWithTexture(doc, subject!).map(({ brush }) => brush))]
}

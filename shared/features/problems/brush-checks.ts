import { getTextCodec } from '../../base/text-codec.ts'
import { getFaces, type Brush, getTextureName } from '../../document/brush.ts'
import { getOwner, getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getNumbers, ownsWorldBrushes } from '../../document/entity.ts'
import { getGroupId, isOmitted } from '../../document/group-tree.ts'
import type { GroupId } from '../../document/group.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { filterFacesWithArea } from '../../edit/brushes/commit.ts'
import { exceedsExtent } from '../../edit/world-limit.ts'
import { getProfile } from '../../games/profiles.ts'
import type { TextureRule } from '../../games/texture-rules.ts'
import { getTextureRule } from '../../games/tool-textures.ts'
import { getBoxCentre } from '../../geometry/box.ts'
import { hasDuplicatePlanes } from '../../geometry/duplicate-planes.ts'
import { getBoxPlanes } from '../../geometry/plane.ts'
import { containsSolid } from '../../geometry/proximity.ts'
import type { Solid } from '../../geometry/solid.ts'
import { COPLANAR_EPSILON } from '../../geometry/tolerances.ts'
import { getBrushContents, getDecidingRule } from '../../queries/contents.ts'
import { getObjectMarker } from '../merge/conflicts.ts'
import type { CheckContext, Problem, ProblemCheck } from './check.ts'
import { describeFaces, filterFaceIndices, createFaceCheck } from './face-indices.ts'
import { createDeleteFix, createFaceFix } from './fixes.ts'

/** TrenchBroom's box for how far a map is meant to reach, as six numbers; none if it has no such box. */
export function getSoftBounds(doc: MapDocument): number[] {
  const world = getWorldspawn(doc)
  const numbers = world ? getNumbers(world, '_tb_soft_map_bounds') : []
  return numbers.length === 6 ? numbers : []
}

export function haveSameBounds(a: Solid, b: Solid): boolean {
  for (let side = 0; side < 6; side++)
    if (Math.abs(a.data[a.offset + side]! - b.data[b.offset + side]!) > COPLANAR_EPSILON) return false
  return true
}

/**
 * An earlier brush of the same shape, contents and entity. A trigger in the shape of a door is no copy of it, and
 * neither is the other version in a merge conflict.
 */
function findDuplicatedBrush(brush: Brush, { doc, index }: CheckContext): Brush | undefined {
  const solid = getBrushSolid(doc, brush)
  if (!solid.box) return undefined
  const centre = getBoxCentre(solid.box)
  const isWorld = (one: Brush): boolean => ownsWorldBrushes(getOwner(doc, one))
  return index
    .findNear(getBoxPlanes({ min: centre, max: centre }, 0))
    .flatMap((id) => (id < brush.id && haveSameBounds(solid, index.getSolid(id)!) && doc.brushes.get(id)) || [])
    .find(
      (other) =>
        (other.entity === brush.entity || (isWorld(other) && isWorld(brush))) &&
        isOmitted(doc, other.id) === isOmitted(doc, brush.id) &&
        getBrushContents(doc, other) === getBrushContents(doc, brush) &&
        containsSolid(solid, getBrushSolid(doc, other)) &&
        containsSolid(getBrushSolid(doc, other), solid) &&
        !(getObjectMarker(doc, brush) && getObjectMarker(doc, other)),
    )
}

function isExactCopy(context: CheckContext, { object }: Problem): boolean {
  const brush = context.doc.brushes.get(object!)!
  const original = findDuplicatedBrush(brush, context)
  const finish = (one: Brush): string =>
    JSON.stringify([
      one.detail,
      getFaces(one).map(({ texture, projection, material, extras }) => [texture, projection, material, extras]),
    ])
  const placeOf = ({ id }: Brush): GroupId => getGroupId(context.doc, id)
  // Deleting it from a layer or group of its own could take it from what is exported or linked.
  return original !== undefined && placeOf(original) === placeOf(brush) && finish(original) === finish(brush)
}

const hasNoPlane = (solid: Solid, face: number): boolean => {
  const at = solid.getPlaneOffset(face)
  return solid.data[at] === 0 && solid.data[at + 1] === 0 && solid.data[at + 2] === 0
}

const getProblemSolid = ({ doc }: CheckContext, { object }: Problem): Solid =>
  getBrushSolid(doc, doc.brushes.get(object!)!)

const removeRedundantFacesFix = createFaceFix(
  'Remove the Face',
  (faces, brush, { doc }) => filterFacesWithArea(faces, getBrushSolid(doc, brush)),
  (context, problem) =>
    getProblemSolid(context, problem).volume > 0 && !hasDuplicatePlanes(getProblemSolid(context, problem)),
)

function isOffGrid(solid: Solid, face: number): boolean {
  const start = solid.getVertexOffset(face)
  for (let at = start; at < start + solid.getVertexCount(face) * 3; at++) {
    if (Math.abs(solid.data[at]! - Math.round(solid.data[at]!)) > COPLANAR_EPSILON) return true
  }
  return false
}

export const BRUSH_CHECKS: readonly ProblemCheck[] = [
  {
    id: 'no-volume',
    title: 'Brush without a volume',
    severity: 'error',
    checkBrush: (brush, { doc }) =>
      getBrushSolid(doc, brush).volume
        ? undefined
        : `Its ${brush.faceCount} faces enclose nothing, or leave a side open.`,
    fixes: [createDeleteFix('Delete the Brush')],
  },
  {
    id: 'collinear-points',
    title: 'Face without a plane',
    severity: 'error',
    checkBrush: createFaceCheck(
      (brush, face, { doc }) => hasNoPlane(getBrushSolid(doc, brush), face),
      (faces) => `The three points of ${faces} lie on one line.`,
    ),
    fixes: [removeRedundantFacesFix],
  },
  {
    id: 'twin-sides',
    title: 'Two faces on one plane',
    severity: 'warning',
    checkBrush: (brush, { doc }) =>
      getBrushSolid(doc, brush).volume && hasDuplicatePlanes(getBrushSolid(doc, brush), true)
        ? 'The compiler takes two of its faces for one.'
        : undefined,
    fixes: [removeRedundantFacesFix],
  },
  {
    id: 'outside-world',
    title: 'Brush outside the world',
    severity: 'error',
    checkBrush(brush, { doc }) {
      const extent = getProfile(doc).limits.worldExtent
      return exceedsExtent(doc, brush, extent) ? `It reaches further than ${extent} from the origin.` : undefined
    },
  },
  {
    id: 'flags-comment',
    title: 'Comment on a BRUSHFLAGS line',
    severity: null,
    checkBrush({ detail, source }, { doc }) {
      const head =
        detail && source ? getTextCodec('utf-8').decode(doc.base.bytes.subarray(source.start, source.headEnd)) : ''
      return /^\s*"?BRUSHFLAGS.*\/\//im.test(head)
        ? 'The compiler stops at it. Move the comment in a text editor.'
        : undefined
    },
  },
  {
    id: 'duplicate-brush',
    title: 'Duplicate brush',
    severity: 'warning',
    checkBrush: (brush, context) =>
      findDuplicatedBrush(brush, context) && 'An earlier brush has the same shape and place.',
    fixes: [createDeleteFix('Delete the Copy', isExactCopy)],
  },
  {
    id: 'mixed-contents',
    title: 'Brush of mixed contents',
    severity: 'warning',
    checkBrush(brush, { doc }) {
      const { contents, tool } = getDecidingRule(doc, brush)
      const getRule = (face: number): TextureRule => getTextureRule(doc, getTextureName(brush, face))
      const faces = filterFaceIndices(brush, (face) => ![contents, 'skip'].includes(getRule(face).contents))
      // A hint's other faces, NODRAW on a liquid, and one face that only assigns the contents are how these are made.
      if (!faces || contents === 'hint' || (tool === 'nodraw' && contents !== 'solid')) return undefined
      if (faces.every((face) => getRule(face).tool === 'nodraw')) return undefined
      return `It counts as ${contents}, in spite of ${describeFaces(faces)}.`
    },
  },
  {
    id: 'origin-in-world',
    title: 'Origin brush in the world',
    severity: 'warning',
    checkBrush: (brush, { doc }) =>
      getBrushContents(doc, brush) === 'origin' && ownsWorldBrushes(getOwner(doc, brush))
        ? 'It sets nothing here. Add it to the entity that is to turn about it.'
        : undefined,
  },
  {
    id: 'soft-bounds',
    title: 'Brush outside the map’s own bounds',
    severity: 'hint',
    checkBrush(brush, { doc }) {
      const { data, offset, volume } = getBrushSolid(doc, brush)
      const isOut = (limit: number, side: number): boolean =>
        (data[offset + side]! - limit) * (side < 3 ? -1 : 1) > COPLANAR_EPSILON
      return volume && getSoftBounds(doc).some(isOut) ? 'It reaches out of the box in _tb_soft_map_bounds.' : undefined
    },
  },
  {
    id: 'off-grid',
    title: 'Vertices between whole units',
    severity: 'hint',
    checkBrush: (brush, { doc }) =>
      filterFaceIndices(brush, (face) => isOffGrid(getBrushSolid(doc, brush), face)) &&
      'Snapping would change its shape.',
  },
]

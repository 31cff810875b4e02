import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { formatCount } from '../../base/text-format.ts'
import type { MapDocument } from '../../document/document.ts'
import { getTexel, type Projection, type TextureAxis } from '../../document/projection.ts'
import { getFaceRefs, selectFaces, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { joinTransactions, type EditResult } from '../../document/transaction.ts'
import { computePlane, getSignedDistance, type PlanePoints } from '../../geometry/plane.ts'
import { splitPolyhedron } from '../../geometry/polyhedron.ts'
import { COPLANAR_EPSILON, PARALLEL_EPSILON, VERTEX_EPSILON } from '../../geometry/tolerances.ts'
import { addScaled, cross, distance, dot, length, normalize, scale, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { anchorTextureAxis } from '../../texturing/axes.ts'
import { getTexelSize } from '../../texturing/create-projection.ts'
import { resolveFace, resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'
import type { Texel } from '../../texturing/texel-transform.ts'
import { createMissingSizeError, type MissingSizeError, type SizeLookup } from '../../texturing/texture-size.ts'
import { replaceBrushes, type BrushReplacement } from './commit.ts'
import { createBrushSplitPlane, createReplacement, toPolyhedron } from './polyhedra.ts'
import { VALVE_220_HINT } from '../face-warnings.ts'
import { findOuterEdgeChains, type OuterEdgeChain } from '../faces/align-edge.ts'
import { commitFaces, createProjectionChange, type ProjectionChange } from '../faces/commit.ts'

const LABEL = 'Split and Bend Trim'

interface TrimCorner {
  readonly vertex: Vec3
  readonly texel: Texel
}

/** A face with four corners, from the right end of its outer edge anticlockwise, and the texel that each is to show. */
interface TrimQuad {
  readonly face: ResolvedFace
  readonly corners: readonly TrimCorner[]
}

/** The projection that gives the first three `corners` their texels. */
function createCornerProjection(corners: readonly TrimCorner[]): Projection {
  const [origin, a, b] = corners as readonly [TrimCorner, TrimCorner, TrimCorner]
  const [toA, toB] = [subtract(a.vertex, origin.vertex), subtract(b.vertex, origin.vertex)]
  const normal = cross(toA, toB)
  const createAxis = (axis: 0 | 1): TextureAxis => {
    const [riseA, riseB] = [a.texel[axis] - origin.texel[axis], b.texel[axis] - origin.texel[axis]]
    const gradient = addScaled(scale(cross(toB, normal), riseA), cross(normal, toA), riseB)
    const textureAxis = { axis: normalize(gradient), shift: 0, scale: dot(normal, normal) / length(gradient) }
    return anchorTextureAxis(textureAxis, origin.vertex, origin.texel[axis])
  }
  return { s: createAxis(0), t: createAxis(1), rotation: 0 }
}

/** Whether the quad is a parallelogram, on which one projection gives all four corners their texels. */
function isAffine({ corners }: TrimQuad): boolean {
  const { vertex, texel } = corners[3]!
  const [u, v] = getTexel(createCornerProjection(corners), vertex)
  return Math.hypot(u - texel[0], v - texel[1]) < 1e-3
}

/** Lays the chain out as one strip, at the texel size of its first face. `repeatWidth` rounds it to whole repeats. */
function layOutStrip(doc: MapDocument, { faces }: OuterEdgeChain, repeatWidth: number | undefined): TrimQuad[] {
  const [texelWidth, texelHeight] = getTexelSize(doc.dialect, faces[0]!.face)
  const outlines = faces.map(({ face: { polygon }, edge }) =>
    polygon.map((_, corner) => polygon[(polygon.indexOf(edge[0]) + corner) % 4]!),
  )
  const depths = outlines.flatMap(([right, left, ...inner]) =>
    inner.map((vertex) => length(cross(subtract(vertex, left!), normalize(subtract(right!, left!))))),
  )
  const height = depths.reduce((sum, depth) => sum + depth) / depths.length / texelHeight
  const width = faces.reduce((sum, { edge }) => sum + distance(...edge), 0) / texelWidth
  const stretch = repeatWidth ? (Math.max(1, Math.round(width / repeatWidth)) * repeatWidth) / width : 1
  let right = 0
  return faces.map(({ face, edge }, index) => {
    const left = right
    right += (distance(...edge) / texelWidth) * stretch
    const texels: Texel[] = [
      [right, 0],
      [left, 0],
      [left, height],
      [right, height],
    ]
    return { face, corners: outlines[index]!.map((vertex, corner) => ({ vertex, texel: texels[corner]! })) }
  })
}

/** A plane through vertices of the brush that holds a diagonal of each of its `quads`; `null` if there is none. */
function findDiagonalPlane(doc: MapDocument, quads: readonly TrimQuad[]): PlanePoints | null {
  const { face, corners } = quads[0]!
  const [start, end] = [corners[0]!.vertex, corners[2]!.vertex]
  const { vertices } = getBrushSolid(doc, doc.brushes.get(face.brush)!).getMesh()
  const candidates = vertices
    .filter((vertex) => getSignedDistance(face.plane, vertex) < -VERTEX_EPSILON)
    .map((vertex): PlanePoints => [start, end, vertex])
    .filter((points) => {
      const isOnPlane = ({ vertex }: TrimCorner): boolean =>
        Math.abs(getSignedDistance(computePlane(points), vertex)) < COPLANAR_EPSILON
      return quads.every((quad) =>
        [0, 1].some((corner) => isOnPlane(quad.corners[corner]!) && isOnPlane(quad.corners[corner + 2]!)),
      )
    })
  const getSquareness = (points: PlanePoints): number => -Math.abs(dot(computePlane(points).normal, face.plane.normal))
  return candidates[findMaxIndex(candidates, getSquareness)] ?? null
}

/** The projections of the faces of brushes `ids` that are parts of `quad`. */
function projectQuadParts(doc: MapDocument, ids: readonly number[], { face, corners }: TrimQuad): ProjectionChange[] {
  return ids
    .flatMap((id) => getFaceRefs(doc.brushes.get(id)!).map((ref) => resolveFace(doc, ref)))
    .filter(({ plane }) => dot(plane.normal, face.plane.normal) > 1 - PARALLEL_EPSILON)
    .map((part) => {
      const ownCorners = corners.filter(({ vertex }) => part.polygon.some((own) => distance(own, vertex) < 0.1))
      return createProjectionChange(part, createCornerProjection(ownCorners))
    })
}

/**
 * For the fronts of an arch or the end of a pipe: cuts each wedge's brush along a diagonal, and maps a strip of the
 * texture onto the triangles, with its top on the outer edges. A closed ring gets whole repeats. The result is selected.
 */
export const splitAndBendTrim = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  getSize: SizeLookup,
): Task<EditResult | MissingSizeError> {
  const { storesAxes, title } = doc.dialect
  if (!storesAxes) return { error: `Bending a trim skews it, which the ${title} format cannot. ${VALVE_220_HINT}` }
  const faces = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1)
  const otherCount = faces.filter(({ polygon }) => polygon.length !== 4).length
  if (otherCount > 0)
    return {
      error: `Bending a trim needs faces with four corners. Deselect the ${formatCount(otherCount, 'other face')}.`,
    }
  const quads: TrimQuad[] = []
  for (const chain of yield* scaleProgress(findOuterEdgeChains(doc, faces), 0.1, 0.4)) {
    const { texture } = chain.faces[0]!.face
    const repeatWidth = chain.isClosed ? getSize(texture)?.width : undefined
    if (chain.isClosed && !repeatWidth) return createMissingSizeError(texture)
    quads.push(...layOutStrip(doc, chain, repeatWidth))
  }

  const replacements: BrushReplacement[] = []
  const addedIds = new Map<number, number>()
  const wedges = quads.filter((quad) => !isAffine(quad))
  for (const [id, brushQuads] of Map.groupBy(wedges, ({ face }) => face.brush)) {
    yield 0.5
    const brush = doc.brushes.get(id)!
    const whole = toPolyhedron(doc, brush)
    const points = findDiagonalPlane(doc, brushQuads)
    const halves = points && splitPolyhedron(whole, createBrushSplitPlane(doc.dialect, whole.sides, points))
    if (!halves?.front || !halves.back)
      return { error: 'One cut cannot split all the selected faces of a brush into triangles. Select one side only.' }
    addedIds.set(id, doc.nextId + replacements.length)
    replacements.push(createReplacement(brush, [halves.back, halves.front]))
  }
  const split = yield* scaleProgress(replaceBrushes.asTask(doc, selection, LABEL, replacements), 0.5, 0.8)
  if ('error' in split) return split
  const changes = quads.flatMap((quad) => {
    const { brush } = quad.face
    return projectQuadParts(split.doc, addedIds.has(brush) ? [brush, addedIds.get(brush)!] : [brush], quad)
  })
  const bent = yield* scaleProgress(commitFaces.asTask(split.doc, selectFaces(changes), LABEL, changes), 0.8, 1)
  return 'error' in bent ? bent : joinTransactions(LABEL, [split, bent])
})

// Cuts an emissive face into patches, and leaves out the parts that brushes cover.
import { minBy, sumBy } from 'es-toolkit'
import type { AreaEmitter } from '../../games/lighting/light-model.ts'
import { computePointsBox, doBoxesTouch, growBox } from '../../geometry/box.ts'
import {
  BEHIND,
  classifyPoints,
  computePolygonArea,
  IN_FRONT,
  splitClassifiedPolygon,
  type PackedPoints,
} from '../../geometry/convex-cell.ts'
import { subtractOccluder } from '../../geometry/occlusion.ts'
import type { Solid } from '../../geometry/solid.ts'
import {
  addScaled,
  computeCentroid,
  cross,
  distance,
  dot,
  length,
  normalize,
  readVec3,
  subtract,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { PassScene } from './scene-types.ts'

/** Shadow rays end this far in front of the emitter. */
export const RAY_OFFSET = 0.5
/** No patch is thinner than this. */
const SPLIT_TOLERANCE = 0.6
/** Patches grow on a face that would have more than this many along a side. */
const MAX_PATCHES_PER_SIDE = 64

export interface PatchNode {
  /** It includes the covered parts, unless the node is a leaf. */
  readonly polygon: PackedPoints
  readonly centre: Vec3
  /** The centre of a leaf near `centre`, which itself may be covered. */
  readonly rayTarget: Vec3
  readonly radius: number
  readonly area: number
  /** Below 1 for a piece of a patch. */
  readonly patchCount: number
  readonly children: readonly PatchNode[] | null
}

/** The parallel cuts between `count` strips, of which the first starts at `start` along `axis`. */
interface PatchStrips {
  readonly axis: Vec3
  readonly start: number
  readonly width: number
  readonly count: number
}

/** The strips are centred on the polygon, as in the compilers. */
function createStrips(polygon: readonly Vec3[], axis: Vec3, patchSize: number): PatchStrips {
  const coordinates = polygon.map((vertex) => dot(vertex, axis))
  const [min, max] = [Math.min(...coordinates), Math.max(...coordinates)]
  const width = Math.max(patchSize, (max - min) / MAX_PATCHES_PER_SIDE)
  const count = Math.max(1, Math.ceil((max - min - 2 * SPLIT_TOLERANCE) / width))
  return { axis, start: (min + max - count * width) / 2, width, count }
}

const unpackVertices = (polygon: PackedPoints): Vec3[] =>
  Array.from({ length: polygon.length / 3 }, (_, index) => readVec3(polygon, index * 3))

const computeRadius = (polygon: PackedPoints, centre: Vec3): number =>
  Math.max(...unpackVertices(polygon).map((vertex) => distance(vertex, centre)))

function createLeaf(polygon: PackedPoints, patchArea: number): PatchNode {
  const centre = computeCentroid(unpackVertices(polygon))
  const area = computePolygonArea(polygon)
  const radius = computeRadius(polygon, centre)
  return { polygon, centre, rayTarget: centre, radius, area, patchCount: area / patchArea, children: null }
}

function createParent(polygon: PackedPoints, nodes: readonly (PatchNode | null)[]): PatchNode | null {
  const children = nodes.filter((node) => node !== null).filter((node) => node.area > 0)
  if (children.length <= 1) return children[0] ?? null
  const area = sumBy(children, (child) => child.area)
  const centre = children.reduce((sum, child) => addScaled(sum, child.centre, child.area / area), ZERO)
  const { rayTarget } = minBy(children, (child) => distance(child.rayTarget, centre))!
  const patchCount = sumBy(children, (child) => child.patchCount)
  return { polygon, centre, rayTarget, radius: computeRadius(polygon, centre), area, patchCount, children }
}

/** The convex parts of `polygon` that are outside `solid` once they are moved `RAY_OFFSET` along `normal`. */
function subtractSolid(polygon: PackedPoints, normal: Vec3, solid: Solid): PackedPoints[] {
  const movePoints = (points: PackedPoints, offset: number): PackedPoints =>
    points.map((coordinate, index) => coordinate + normal[index % 3]! * offset)
  const lifted = movePoints(polygon, RAY_OFFSET)
  return subtractOccluder(lifted, normal, solid).map((part) =>
    part === lifted ? polygon : movePoints(part, -RAY_OFFSET),
  )
}

function buildTree(
  polygon: PackedPoints,
  normal: Vec3,
  first: PatchStrips,
  second: PatchStrips,
  candidates: readonly Solid[],
): PatchNode | null {
  const box = computePointsBox(unpackVertices(polygon))
  const solids = candidates.filter((solid) => doBoxesTouch(solid.box!, box, RAY_OFFSET))
  const [strips, others] = first.count >= second.count ? [first, second] : [second, first]
  if (strips.count === 1) {
    const pieces = solids.reduce(
      (parts, solid) => parts.flatMap((part) => subtractSolid(part, normal, solid)),
      [polygon],
    )
    const patchArea = sumBy(pieces, computePolygonArea)
    return createParent(
      polygon,
      pieces.map((piece) => createLeaf(piece, patchArea)),
    )
  }
  const backStrips = { ...strips, count: strips.count >> 1 }
  const start = strips.start + backStrips.count * strips.width
  const frontStrips = { ...strips, start, count: strips.count - backStrips.count }
  const sides = classifyPoints(polygon, { data: Float64Array.of(...strips.axis, start), offset: 0 }, SPLIT_TOLERANCE)
  if (sides !== BEHIND + IN_FRONT)
    return buildTree(polygon, normal, sides === BEHIND ? backStrips : frontStrips, others, solids)
  const [back, front] = splitClassifiedPolygon(polygon)
  return createParent(polygon, [
    buildTree(back, normal, backStrips, others, solids),
    buildTree(front, normal, frontStrips, others, solids),
  ])
}

const patchTrees = new WeakMap<AreaEmitter, { readonly root: PatchNode | null; readonly geometryRevision: number }>()

/** `null` if brushes cover all of `emitter`. */
export function getPatchTree(emitter: AreaEmitter, scene: PassScene): PatchNode | null {
  const { geometryRevision } = scene
  const cached = patchTrees.get(emitter)
  if (cached?.geometryRevision === geometryRevision) return cached.root
  const { polygon, normal, patchSize } = emitter
  const edges = polygon.map((vertex, index) => subtract(polygon[(index + 1) % polygon.length]!, vertex))
  const axis = normalize(edges.reduce((longest, edge) => (length(edge) > length(longest) ? edge : longest)))
  const [first, second] = [axis, cross(normal, axis)].map((direction) => createStrips(polygon, direction, patchSize))
  const solids = scene.findCasters(growBox(computePointsBox(polygon), RAY_OFFSET))
  const root = buildTree(polygon.flat(), normal, first!, second!, solids)
  patchTrees.set(emitter, { root, geometryRevision })
  return root
}

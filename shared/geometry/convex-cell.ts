import { getBoxCorners, type Box } from './box.ts'
import { DERIVED_EPSILON } from './tolerances.ts'
import { getDominantAxis } from './vec3.ts'

/** Points as x, y, z, x, y, z… A partition makes these by the hundred thousand. */
export type PackedPoints = readonly number[]

/** Where a plane's four numbers stand. */
export interface PackedPlane {
  readonly data: Float64Array
  readonly offset: number
}

/** A convex region of space, as a wire frame. */
export interface ConvexCell {
  readonly corners: PackedPoints
  /** Pairs of indices into `corners`, each that of a corner's x. */
  readonly edges: readonly number[]
}

export function createBoxCell(box: Box): ConvexCell {
  const corners = getBoxCorners(box)
  const edges = corners.flatMap((_, corner) =>
    [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [corner * 3, (corner + bit) * 3])),
  )
  return { corners: corners.flat(), edges }
}

/** The heights that `classifyPoints` last found, at the index of each point's x. */
let heights = new Float64Array(96)

export const BEHIND = 1
export const IN_FRONT = 2

/** On which sides of the plane there are points, as a sum of those two. Points within `tolerance` lie on it. */
export function classifyPoints(points: PackedPoints, { data, offset }: PackedPlane, tolerance: number): number {
  if (heights.length < points.length) heights = new Float64Array(points.length * 2)
  const x = data[offset]!
  const y = data[offset + 1]!
  const z = data[offset + 2]!
  const distance = data[offset + 3]!
  let sides = 0
  for (let point = 0; point < points.length; point += 3) {
    const height = x * points[point]! + y * points[point + 1]! + z * points[point + 2]! - distance
    const side = height > tolerance ? IN_FRONT : height < -tolerance ? BEHIND : 0
    heights[point] = side ? height : 0
    sides |= side
  }
  return sides
}

function addPoint(to: number[], points: PackedPoints, point: number): number {
  return to.push(points[point]!, points[point + 1]!, points[point + 2]!) - 3
}

/** Adds the place where the line between two measured points meets the plane. */
function addIntersection(to: number[], points: PackedPoints, a: number, b: number): number {
  const share = heights[a]! / (heights[a]! - heights[b]!)
  for (let axis = 0; axis < 3; axis++) to.push(points[a + axis]! + (points[b + axis]! - points[a + axis]!) * share)
  return to.length - 3
}

/** The parts of a polygon that `classifyPoints` has just found on both sides of a plane. */
export function splitClassifiedPolygon(polygon: PackedPoints): [back: PackedPoints, front: PackedPoints] {
  const back: number[] = []
  const front: number[] = []
  for (let point = 0; point < polygon.length; point += 3) {
    const next = point + 3 === polygon.length ? 0 : point + 3
    if (heights[point]! <= 0) addPoint(back, polygon, point)
    if (heights[point]! >= 0) addPoint(front, polygon, point)
    if (heights[point]! * heights[next]! < 0) addPoint(front, back, addIntersection(back, polygon, point, next))
  }
  return [back, front]
}

/** For each corner of the cell being cut, its index in the part behind and in the part in front. */
const backIndices: number[] = []
const frontIndices: number[] = []

/** The two parts of a cell that the plane passes through, and the polygon between them. */
export function splitCell(
  { corners, edges }: ConvexCell,
  plane: PackedPlane,
): { back: ConvexCell; front: ConvexCell; cut: PackedPoints } {
  classifyPoints(corners, plane, DERIVED_EPSILON)
  const back = { corners: [] as number[], edges: [] as number[] }
  const front = { corners: [] as number[], edges: [] as number[] }
  /** Each corner of the cut, by its index in both parts. */
  const rim: number[] = []
  for (let corner = 0; corner < corners.length; corner += 3) {
    const height = heights[corner]!
    backIndices[corner / 3] = height <= 0 ? addPoint(back.corners, corners, corner) : -1
    frontIndices[corner / 3] = height >= 0 ? addPoint(front.corners, corners, corner) : -1
    if (height === 0) rim.push(backIndices[corner / 3]!, frontIndices[corner / 3]!)
  }
  for (let edge = 0; edge < edges.length; edge += 2) {
    const isRising = heights[edges[edge]!]! < heights[edges[edge + 1]!]!
    const low = edges[isRising ? edge : edge + 1]!
    const high = edges[isRising ? edge + 1 : edge]!
    if (heights[low]! < 0 && heights[high]! > 0) {
      const behind = addIntersection(back.corners, corners, low, high)
      const before = addPoint(front.corners, back.corners, behind)
      back.edges.push(backIndices[low / 3]!, behind)
      front.edges.push(frontIndices[high / 3]!, before)
      rim.push(behind, before)
    } else if (heights[low]! < 0) back.edges.push(backIndices[low / 3]!, backIndices[high / 3]!)
    else if (heights[high]! > 0) front.edges.push(frontIndices[low / 3]!, frontIndices[high / 3]!)
  }
  const order = sortByAngle(back.corners, rim, plane)
  const cut: number[] = []
  for (let index = 0; index < order.length; index++) {
    const from = order[index]!
    const to = order[(index + 1) % order.length]!
    addPoint(cut, back.corners, rim[from]!)
    back.edges.push(rim[from]!, rim[to]!)
    front.edges.push(rim[from + 1]!, rim[to + 1]!)
  }
  return { back, front, cut }
}

const angles: number[] = []

/** The even indices of `rim`, in the order in which their points stand around their middle. */
function sortByAngle(points: PackedPoints, rim: readonly number[], { data, offset }: PackedPlane): number[] {
  const u = (getDominantAxis(data[offset]!, data[offset + 1]!, data[offset + 2]!) + 1) % 3
  const v = (u + 1) % 3
  let middleU = 0
  let middleV = 0
  for (let index = 0; index < rim.length; index += 2) {
    middleU += (points[rim[index]! + u]! * 2) / rim.length
    middleV += (points[rim[index]! + v]! * 2) / rim.length
  }
  const order: number[] = []
  for (let index = 0; index < rim.length; index += 2) {
    const angle = Math.atan2(points[rim[index]! + v]! - middleV, points[rim[index]! + u]! - middleU)
    let slot = order.length
    for (; slot > 0 && angles[slot - 1]! > angle; slot--) {
      order[slot] = order[slot - 1]!
      angles[slot] = angles[slot - 1]!
    }
    order[slot] = index
    angles[slot] = angle
  }
  return order
}

export function computePolygonArea(polygon: PackedPoints): number {
  let squared = 0
  for (let u = 0; u < 3; u++) {
    const v = (u + 1) % 3
    let doubled = 0
    for (let offset = 3; offset < polygon.length - 3; offset += 3) {
      doubled +=
        (polygon[offset + u]! - polygon[u]!) * (polygon[offset + 3 + v]! - polygon[v]!) -
        (polygon[offset + v]! - polygon[v]!) * (polygon[offset + 3 + u]! - polygon[u]!)
    }
    squared += doubled * doubled
  }
  return Math.sqrt(squared) / 2
}

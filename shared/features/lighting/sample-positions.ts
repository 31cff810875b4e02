import { moveBox } from '../../geometry/box.ts'
import { computeCentroid, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../../geometry/vec3.ts'
import type { LuxelGrid } from './baker-types.ts'
import { withCapacity } from './box-tree.ts'
import type { SampledFace, SceneFace } from './scene-types.ts'
import { NO_SLOT, type BrushTracer } from './tracer.ts'

/** How far a moved sample stays from the polygon's edges and from brushes. */
const CLEARANCE = 0.5
/** A sample this near a brush is in it, since its coordinates are rounded when they are stored. */
const SOLID_TOLERANCE = 0.01
/** A sample in a corner has to leave this many brushes. */
const MAX_PUSH_COUNT = 2
/** Per edge: the unit normal that points into the polygon, its distance, and the width of a luxel across it. */
const EDGE_SIZE = 5

let edges = new Float64Array(0)
let edgesEnd = 0
const point = new Float64Array(3)

/** Returns the distance from `centroid` to the nearest edge. */
function packEdges({ polygon, normal }: SceneFace, centroid: Vec3, sStep: Vec3, tStep: Vec3): number {
  edges = withCapacity(edges, polygon.length * EDGE_SIZE)
  edgesEnd = 0
  let radius = Infinity
  for (let index = 0; index < polygon.length; index++) {
    const vertex = polygon[index]!
    const side = cross(normal, subtract(polygon[(index + 1) % polygon.length]!, vertex))
    if (dot(side, side) < 1e-6) continue
    const inward = normalize(side)
    for (let axis = 0; axis < 3; axis++) edges[edgesEnd++] = inward[axis]!
    edges[edgesEnd++] = dot(inward, vertex)
    edges[edgesEnd++] = Math.abs(dot(inward, sStep)) + Math.abs(dot(inward, tStep))
    radius = Math.min(radius, dot(inward, centroid) - dot(inward, vertex))
  }
  return radius
}

const getEdgeDistance = (edge: number): number =>
  edges[edge]! * point[0]! + edges[edge + 1]! * point[1]! + edges[edge + 2]! * point[2]! - edges[edge + 3]!

function isInPolygon(): boolean {
  for (let edge = 0; edge < edgesEnd; edge += EDGE_SIZE) if (getEdgeDistance(edge) < 0) return false
  return true
}

/** Moves `point` to `inset` inside the edges. False if no point of the polygon is interpolated from its luxel. */
function clampToPolygon(inset: number, centre: Vec3): boolean {
  let isInside = true
  for (let edge = 0; edge < edgesEnd; edge += EDGE_SIZE) {
    const distance = getEdgeDistance(edge)
    if (distance < -edges[edge + 4]!) return false
    if (distance < inset) isInside = false
  }
  if (isInside) return true
  for (let edge = 0; edge < edgesEnd; edge += EDGE_SIZE) {
    const shift = inset - getEdgeDistance(edge)
    if (shift > 0) for (let axis = 0; axis < 3; axis++) point[axis]! += edges[edge + axis]! * shift
  }
  // At an acute corner one edge pushes the point across the other.
  for (let edge = 0; edge < edgesEnd; edge += EDGE_SIZE) {
    const distance = getEdgeDistance(edge)
    if (distance >= inset / 2) continue
    const centreDistance = edges[edge]! * centre[0] + edges[edge + 1]! * centre[1] + edges[edge + 2]! * centre[2]
    const share = (inset - distance) / (centreDistance - edges[edge + 3]! - distance)
    for (let axis = 0; axis < 3; axis++) point[axis]! += (centre[axis]! - point[axis]!) * share
  }
  return true
}

/** Whether the brush in `slot` has a face that is parallel to the plane and behind it, as a coplanar neighbour has. */
function endsBehindPlane({ planes, planeOffsets }: BrushTracer, slot: number, normal: Vec3, distance: number): boolean {
  for (let plane = planeOffsets[slot]!; plane < planeOffsets[slot + 1]!; plane += 4) {
    const cosine = planes[plane]! * normal[0] + planes[plane + 1]! * normal[1] + planes[plane + 2]! * normal[2]
    if (cosine > 1 - 1e-12 && planes[plane + 3]! < distance - SOLID_TOLERANCE) return true
  }
  return false
}

/** The brushes that reach the plane of one face's samples. */
class SampleObstacles {
  readonly #tracer: BrushTracer
  readonly #normal: Vec3
  readonly #slots: number[]

  constructor(tracer: BrushTracer, { normal, distance, box }: SceneFace, offset: number) {
    this.#tracer = tracer
    this.#normal = normal
    const { items } = tracer.tree
    this.#slots = tracer.tree
      .findSlots(moveBox(box, scale(normal, offset)))
      .filter((slot) => tracer.castsShadow(slot) && !endsBehindPlane(tracer, slot, normal, distance + offset))
    this.#slots.sort((a, b) => items[a]!.id - items[b]!.id)
  }

  #containsPoint(slot: number, tolerance: number): boolean {
    const { planes, planeOffsets, tree } = this.#tracer
    const bounds = tree.itemBounds
    for (let axis = 0; axis < 3; axis++) {
      if (point[axis]! + tolerance < bounds[slot * 6 + axis]!) return false
      if (point[axis]! - tolerance > bounds[slot * 6 + axis + 3]!) return false
    }
    for (let plane = planeOffsets[slot]!; plane < planeOffsets[slot + 1]!; plane += 4) {
      const height = planes[plane]! * point[0]! + planes[plane + 1]! * point[1]! + planes[plane + 2]! * point[2]!
      if (height - tolerance > planes[plane + 3]!) return false
    }
    return true
  }

  /** Whether one brush contains all of `polygon`, once that is moved `offset` along the normal. */
  containsPolygon(polygon: readonly Vec3[], offset: number): boolean {
    return this.#slots.some((slot) =>
      polygon.every((vertex) => {
        for (let axis = 0; axis < 3; axis++) point[axis] = vertex[axis]! + this.#normal[axis]! * offset
        return this.#containsPoint(slot, 0)
      }),
    )
  }

  #findSlotAtPoint(): number {
    for (const slot of this.#slots) if (this.#containsPoint(slot, SOLID_TOLERANCE)) return slot
    return NO_SLOT
  }

  /** Moves `point` within the polygon, by at most `maxShift` for each brush, until it is in none. */
  pushPointOut(maxShift: number, pushCount: number): boolean {
    const slot = this.#findSlotAtPoint()
    if (slot === NO_SLOT) return true
    if (pushCount === 0) return false
    const { solid } = this.#tracer.tree.items[slot]!
    const { data } = solid
    const normal = this.#normal
    const x = point[0]!
    const y = point[1]!
    const z = point[2]!
    let bestShift = Infinity
    let bestX = x
    let bestY = y
    let bestZ = z
    for (let face = 0; face < solid.faceCount; face++) {
      const plane = solid.getPlaneOffset(face)
      const depth = data[plane + 3]! + CLEARANCE - data[plane]! * x - data[plane + 1]! * y - data[plane + 2]! * z
      const cosine = data[plane]! * normal[0] + data[plane + 1]! * normal[1] + data[plane + 2]! * normal[2]
      const sineSquared = 1 - cosine * cosine
      if (depth * depth >= maxShift * maxShift * sineSquared) continue
      point[0] = x + ((data[plane]! - normal[0] * cosine) * depth) / sineSquared
      point[1] = y + ((data[plane + 1]! - normal[1] * cosine) * depth) / sineSquared
      point[2] = z + ((data[plane + 2]! - normal[2] * cosine) * depth) / sineSquared
      if ((depth * depth) / sineSquared >= bestShift) continue
      if (!isInPolygon() || !this.pushPointOut(maxShift, pushCount - 1)) continue
      bestShift = (point[0] - x) ** 2 + (point[1] - y) ** 2 + (point[2] - z) ** 2
      bestX = point[0]
      bestY = point[1]
      bestZ = point[2]
    }
    point[0] = bestX
    point[1] = bestY
    point[2] = bestZ
    return bestShift < Infinity
  }
}

/** Fills `nearestValid` by a breadth-first search from the valid luxels. */
function findNearestValid(validity: Uint8Array, width: number, nearestValid: Uint16Array): void {
  const queue: number[] = []
  for (let index = 0; index < validity.length; index++) {
    nearestValid[index] = index
    if (validity[index]) queue.push(index)
  }
  function visitLuxel(index: number, source: number): void {
    if (validity[index] || nearestValid[index] !== index) return
    nearestValid[index] = nearestValid[source]!
    queue.push(index)
  }
  for (let head = 0; queue.length < validity.length; head++) {
    const index = queue[head]!
    if (index % width > 0) visitLuxel(index - 1, index)
    if (index % width < width - 1) visitLuxel(index + 1, index)
    if (index >= width) visitLuxel(index - width, index)
    if (index + width < validity.length) visitLuxel(index + width, index)
  }
}

let scratchPositions = new Float32Array(0)
let scratchValidity = new Uint8Array(0)

/** Places each luxel's sample `offset` in front of `face`. `null` if brushes cover all of the face. */
export function placeSamples(
  tracer: BrushTracer,
  face: SceneFace,
  createGrid: () => LuxelGrid,
  offset: number,
): Omit<SampledFace, 'normals'> | null {
  const { normal, polygon } = face
  const obstacles = new SampleObstacles(tracer, face, offset)
  if (obstacles.containsPolygon(polygon, offset)) return null
  const grid = createGrid()
  const { sAxis, tAxis, width, height } = grid
  const determinant = dot(cross(sAxis, tAxis), normal)
  const sStep = scale(cross(tAxis, normal), 1 / determinant)
  const tStep = scale(cross(normal, sAxis), 1 / determinant)
  const centroid = computeCentroid(polygon)
  const centre: Vec3 = [
    centroid[0] + normal[0] * offset,
    centroid[1] + normal[1] * offset,
    centroid[2] + normal[2] * offset,
  ]
  const centreColumn = dot(centroid, sAxis) + grid.sOffset
  const centreRow = dot(centroid, tAxis) + grid.tOffset
  const inset = Math.min(CLEARANCE, packEdges(face, centroid, sStep, tStep) / 2)
  if (!(inset > 0)) return null
  const maxShift = Math.max(length(sStep), length(tStep))
  const luxelCount = width * height
  scratchPositions = withCapacity(scratchPositions, luxelCount * 3)
  scratchValidity = withCapacity(scratchValidity, luxelCount)
  let validCount = 0
  for (let row = 0, index = 0; row < height; row++) {
    for (let column = 0; column < width; column++, index++) {
      for (let axis = 0; axis < 3; axis++) {
        point[axis] = centre[axis]! + sStep[axis]! * (column - centreColumn) + tStep[axis]! * (row - centreRow)
      }
      const isValid = clampToPolygon(inset, centre) && obstacles.pushPointOut(maxShift, MAX_PUSH_COUNT)
      validCount += scratchValidity[index] = isValid ? 1 : 0
      for (let axis = 0; axis < 3; axis++) scratchPositions[index * 3 + axis] = point[axis]!
    }
  }
  if (validCount === 0) return null
  const buffer = new ArrayBuffer(luxelCount * 15)
  const positions = new Float32Array(buffer, 0, luxelCount * 3)
  const nearestValid = new Uint16Array(buffer, luxelCount * 12, luxelCount)
  const validity = new Uint8Array(buffer, luxelCount * 14, luxelCount)
  positions.set(scratchPositions.subarray(0, luxelCount * 3))
  validity.set(scratchValidity.subarray(0, luxelCount))
  findNearestValid(validity, width, nearestValid)
  return { face, grid, positions, validity, nearestValid }
}

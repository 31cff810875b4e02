import { computeFaceArea } from '../../geometry/build-solid.ts'
import { BEHIND, classifyPoints, IN_FRONT, type ConvexCell, type PackedPlane } from '../../geometry/convex-cell.ts'
import type { Solid } from '../../geometry/solid.ts'
import { SEAL_EPSILON } from '../../geometry/tolerances.ts'

export interface SealingFace extends PackedPlane {
  readonly data: Float64Array
  /** The stretch of `data` that holds its vertices. */
  readonly start: number
  readonly end: number
  readonly area: number
}

/** Where the six numbers of a box stand. */
export type PackedBounds = Pick<Solid, 'data' | 'offset'>

/** A solid that seals, with those of its faces that the cell at hand is not known to lie behind. */
export interface SealingSolid {
  readonly bounds: PackedBounds
  readonly solid: Solid
  readonly faces: readonly SealingFace[]
}

/** Halving a large map needs only bounds, so the rest is made when the search arrives, and freed when it moves on. */
export class LazySealingSolid implements SealingSolid {
  readonly bounds: PackedBounds
  readonly #build: () => Solid
  #solid: Solid | undefined
  #faces: SealingFace[] | undefined

  constructor(bounds: PackedBounds, build: () => Solid) {
    this.bounds = bounds
    this.#build = build
  }

  get solid(): Solid {
    return (this.#solid ??= this.#build())
  }

  get faces(): readonly SealingFace[] {
    return (this.#faces ??= getSealingFaces(this.solid))
  }
}

export const createSealingSolid = (solid: Solid): SealingSolid => new LazySealingSolid(solid, () => solid)

function getSealingFaces(solid: Solid): SealingFace[] {
  const { data } = solid
  const faces: SealingFace[] = []
  for (let face = 0; face < solid.faceCount; face++) {
    const at = solid.getPlaneOffset(face)
    const start = solid.getVertexOffset(face)
    const count = solid.getVertexCount(face)
    if (count)
      faces.push({ data, offset: at, start, end: start + count * 3, area: computeFaceArea(data, at, start, count) })
  }
  return faces
}

export const withFaces = ({ bounds, solid }: SealingSolid, faces: readonly SealingFace[]): SealingSolid => ({
  bounds,
  solid,
  faces,
})

function classifyVertices(vertices: Float64Array, start: number, end: number, { data, offset }: PackedPlane): number {
  let sides = 0
  for (let from = start; from < end && sides !== (BEHIND | IN_FRONT); from += 3) {
    const height =
      data[offset]! * vertices[from]! +
      data[offset + 1]! * vertices[from + 1]! +
      data[offset + 2]! * vertices[from + 2]! -
      data[offset + 3]!
    sides |= height > SEAL_EPSILON ? IN_FRONT : height < -SEAL_EPSILON ? BEHIND : 0
  }
  return sides
}

/** Added to the result of `classifySealingSolid` if the wall may have a face on the plane. */
export const TOUCHES_PLANE = 4

/** On which sides of the plane the wall lies, as `classifyPoints` gives them. */
export function classifySealingSolid(wall: SealingSolid, plane: PackedPlane): number {
  const { bounds } = wall
  const { data, offset } = plane
  let lowest = -data[offset + 3]!
  let highest = lowest
  let isAxial = false
  for (let axis = 0; axis < 3; axis++) {
    const rate = data[offset + axis]!
    lowest += rate * bounds.data[bounds.offset + axis + (rate > 0 ? 0 : 3)]!
    highest += rate * bounds.data[bounds.offset + axis + (rate > 0 ? 3 : 0)]!
    isAxial ||= Math.abs(rate) === 1
  }
  if (lowest > SEAL_EPSILON) return IN_FRONT
  if (highest < -SEAL_EPSILON) return BEHIND
  let sides = (lowest < -SEAL_EPSILON ? BEHIND : 0) | (highest > SEAL_EPSILON ? IN_FRONT : 0)
  if (!isAxial && sides === (BEHIND | IN_FRONT)) sides = classifySolid(wall.solid, plane)
  return sides === (BEHIND | IN_FRONT) ? sides : sides | TOUCHES_PLANE
}

function classifySolid(solid: Solid, plane: PackedPlane): number {
  let sides = 0
  for (let face = 0; face < solid.faceCount && sides !== (BEHIND | IN_FRONT); face++) {
    const start = solid.getVertexOffset(face)
    sides |= classifyVertices(solid.data, start, start + solid.getVertexCount(face) * 3, plane)
  }
  return sides
}

/** A face that lies on the plane is done with, though its own plane may part from this one further on. */
export function removeCoplanarFaces(wall: SealingSolid, plane: PackedPlane): SealingSolid {
  const { faces } = wall
  for (let index = 0; index < faces.length; index++) {
    const face = faces[index]!
    const isOn =
      face === plane ||
      (arePlanesParallel(face, plane) && classifyVertices(face.data, face.start, face.end, plane) === 0)
    if (isOn) return withFaces(wall, faces.toSpliced(index, 1))
  }
  return wall
}

export const dotNormals = (a: PackedPlane, b: PackedPlane): number =>
  a.data[a.offset]! * b.data[b.offset]! +
  a.data[a.offset + 1]! * b.data[b.offset + 1]! +
  a.data[a.offset + 2]! * b.data[b.offset + 2]!

/** A sliver of a face lies within the tolerance of planes that it stands across, too. */
const arePlanesParallel = (a: PackedPlane, b: PackedPlane): boolean => Math.abs(dotNormals(a, b)) > 0.9999

const SAMPLE_COUNT = 9

/** An axial plane through the cell that leaves clearly fewer walls on either side, if there is one. */
export function findBisectingPlane(walls: readonly SealingSolid[], { corners }: ConvexCell): PackedPlane | null {
  let best: PackedPlane | null = null
  let fewest = walls.length * 1.4
  const samples = new Float64Array(SAMPLE_COUNT)
  for (let axis = 0; axis < 3; axis++) {
    for (let sample = 0; sample < SAMPLE_COUNT; sample++) {
      const { data, offset } = walls[Math.floor(((sample + 0.5) * walls.length) / SAMPLE_COUNT)]!.bounds
      samples[sample] = data[offset + axis + (sample % 2) * 3]!
    }
    const place = samples.sort()[SAMPLE_COUNT >> 1]!
    let behind = 0
    let inFront = 0
    for (const { bounds } of walls) {
      behind += Number(bounds.data[bounds.offset + axis]! < place + SEAL_EPSILON)
      inFront += Number(bounds.data[bounds.offset + axis + 3]! > place - SEAL_EPSILON)
    }
    const cost = Math.max(behind, inFront) + Math.min(behind, inFront) / 2
    if (cost >= fewest || Math.max(behind, inFront) > walls.length * 0.9) continue
    const plane = {
      data: Float64Array.of(Number(axis === 0), Number(axis === 1), Number(axis === 2), place),
      offset: 0,
    }
    if (classifyPoints(corners, plane, SEAL_EPSILON) !== (BEHIND | IN_FRONT)) continue
    best = plane
    fewest = cost
  }
  return best
}

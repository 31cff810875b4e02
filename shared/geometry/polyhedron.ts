import type { Task } from '../base/task.ts'
import { buildSolidFromSides, MAX_FACES } from './build-solid.ts'
import { computePlane, type Plane, type Side } from './plane.ts'
import type { Solid } from './solid.ts'
import { DERIVED_EPSILON, MIN_CUT_THICKNESS } from './tolerances.ts'

/** A convex shape as the sides that bound it. Its solid is built when it is first asked for. */
export class Polyhedron<S extends Side> {
  readonly sides: readonly S[]
  #solid: Solid | undefined

  constructor(sides: readonly S[], solid?: Solid) {
    this.sides = sides
    this.#solid = solid
  }

  get solid(): Solid {
    return (this.#solid ??= buildSolidFromSides(this.sides))
  }
}

/** A plane to cut along, and the sides that close the pieces behind it and in front of it. */
export interface SplitPlane<S extends Side> {
  readonly plane: Plane
  readonly backCap: S
  readonly frontCap: S
}

export const createSplitPlane = <S extends Side>(closesBack: S, closesFront: S): SplitPlane<S> => ({
  plane: computePlane(closesBack.points),
  backCap: closesBack,
  frontCap: closesFront,
})

/** The parts on either side of `plane`. A piece that would only lose a sliver is returned itself, on its side. */
export function splitPolyhedron<S extends Side>(
  piece: Polyhedron<S>,
  { plane, backCap, frontCap }: SplitPlane<S>,
): { front: Polyhedron<S> | null; back: Polyhedron<S> | null } {
  const { sides, solid } = piece
  const front: S[] = []
  const back: S[] = []
  let highest = 0
  let lowest = 0
  for (let face = 0; face < sides.length; face++) {
    measureFace(solid, face, plane)
    if (span[1]! > DERIVED_EPSILON) front.push(sides[face]!)
    if (span[0]! < -DERIVED_EPSILON) back.push(sides[face]!)
    lowest = Math.min(lowest, span[0]!)
    highest = Math.max(highest, span[1]!)
  }
  if (highest < MIN_CUT_THICKNESS || lowest > -MIN_CUT_THICKNESS || sides.length >= MAX_FACES) {
    return highest > -lowest ? { front: piece, back: null } : { front: null, back: piece }
  }
  front.push(frontCap)
  back.push(backCap)
  return { front: new Polyhedron(front), back: new Polyhedron(back) }
}

/** The least and the greatest height of the face last measured. */
const span = new Float64Array(2)

function measureFace(solid: Solid, face: number, { normal, distance }: Plane): void {
  const { data } = solid
  let lowest = Infinity
  let highest = -Infinity
  for (let at = solid.getVertexOffset(face), left = solid.getVertexCount(face); left > 0; left--, at += 3) {
    const height = normal[0] * data[at]! + normal[1] * data[at + 1]! + normal[2] * data[at + 2]! - distance
    if (height < lowest) lowest = height
    if (height > highest) highest = height
  }
  span[0] = lowest
  span[1] = highest
}

/** Cuts off what lies in front of each split plane in turn. The core is what lies behind them all. */
export function* splitByPlanes<S extends Side>(
  piece: Polyhedron<S>,
  splitPlanes: readonly SplitPlane<S>[],
): Task<{ peels: Polyhedron<S>[]; core: Polyhedron<S> | null }> {
  const peels: Polyhedron<S>[] = []
  let core = piece
  for (const splitPlane of splitPlanes) {
    yield peels.length / splitPlanes.length
    const { front, back } = splitPolyhedron(core, splitPlane)
    if (front) peels.push(front)
    if (!back) return { peels, core: null }
    core = back
  }
  return { peels, core }
}

/**
 * What is left of the piece without the convex region behind all the split planes; `null` if they do not overlap. Only
 * planes that bound the overlap cut, so there is one part for each face of the hole.
 */
export function* subtractConvexRegion<S extends Side>(
  piece: Polyhedron<S>,
  splitPlanes: readonly SplitPlane<S>[],
): Task<Polyhedron<S>[] | null> {
  const count = piece.sides.length
  if (count + splitPlanes.length > MAX_FACES) return null
  const overlap = buildSolidFromSides(piece.sides.concat(splitPlanes.map((splitPlane) => splitPlane.backCap)))
  if (overlap.volume === 0) return null
  const bounding = splitPlanes.filter((_, index) => overlap.getVertexCount(count + index) > 0)
  const { peels, core } = yield* splitByPlanes(piece, bounding)
  return core && peels
}

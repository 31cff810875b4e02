// Which brushes lie between a set of samples and a light. It decides for many rays at once.
import type { Box } from '../../geometry/box.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { TREE_STACK_SIZE } from './box-tree.ts'
import { SKY_RAY_LENGTH } from './sky-visibility.ts'
import { setRay, type BrushTracer } from './tracer.ts'

/** Four corners, with three numbers each. */
export const QUAD_SIZE = 12
const MARGIN = 0.01

const stack = new Int32Array(TREE_STACK_SIZE)
/** The shaft is a box that moves and changes size: its bounds at t = 0, and the inverse of their rates. */
const start = new Float64Array(6)
const inverseRates = new Float64Array(6)

function setShaftAxis(axis: number, low: number, high: number, endLow: number, endHigh: number): void {
  start[axis] = low - MARGIN
  start[axis + 3] = high + MARGIN
  inverseRates[axis] = 1 / (endLow - low || 1e-30)
  inverseRates[axis + 3] = 1 / (endHigh - high || 1e-30)
}

function doesShaftCrossBounds(bounds: ArrayLike<number>, offset: number): boolean {
  let entry = 0
  let exit = 1
  for (let axis = 0; axis < 3; axis++) {
    const lowRate = inverseRates[axis]!
    const highRate = inverseRates[axis + 3]!
    const lowTime = (bounds[offset + axis + 3]! - start[axis]!) * lowRate
    const highTime = (bounds[offset + axis]! - start[axis + 3]!) * highRate
    if (lowRate > 0) exit = Math.min(exit, lowTime)
    else entry = Math.max(entry, lowTime)
    if (highRate > 0) entry = Math.max(entry, highTime)
    else exit = Math.min(exit, highTime)
  }
  return entry <= exit
}

/** Whether a segment from a point of `from`, grown by `margin`, to a point of `to` can touch one of `bounds`. */
export function doesShaftCrossAny(from: Box, margin: number, to: Box, bounds: Float64Array): boolean {
  for (let axis = 0; axis < 3; axis++) {
    setShaftAxis(axis, from.min[axis]! - margin, from.max[axis]! + margin, to.min[axis]!, to.max[axis]!)
  }
  for (let offset = 0; offset < bounds.length; offset += 6) if (doesShaftCrossBounds(bounds, offset)) return true
  return false
}

/** Likewise for the rays from `from` along any of `directions`. */
export function doBeamsCrossAny(from: Box, margin: number, directions: readonly Vec3[], bounds: Float64Array): boolean {
  const { min, max } = from
  for (let offset = 0; offset < bounds.length; offset += 6) {
    // Relative to `from`, a ray must pass through the sphere around the sum of the two boxes.
    let radiusSquared = 0
    for (let axis = 0; axis < 3; axis++) {
      const size = bounds[offset + axis + 3]! - bounds[offset + axis]! + max[axis]! - min[axis]!
      radiusSquared += (size / 2 + margin + 1) ** 2
    }
    const x = (bounds[offset]! + bounds[offset + 3]! - min[0] - max[0]) / 2
    const y = (bounds[offset + 1]! + bounds[offset + 4]! - min[1] - max[1]) / 2
    const z = (bounds[offset + 2]! + bounds[offset + 5]! - min[2] - max[2]) / 2
    const tangentLength = Math.sqrt(x * x + y * y + z * z - radiusSquared)
    for (const direction of directions) {
      if (direction[0] * x + direction[1] * y + direction[2] * z < tangentLength) continue
      for (let axis = 0; axis < 3; axis++) {
        const travel = direction[axis]! * SKY_RAY_LENGTH
        const low = min[axis]! - margin
        const high = max[axis]! + margin
        setShaftAxis(axis, low, high, low + travel, high + travel)
      }
      if (doesShaftCrossBounds(bounds, offset)) return true
    }
  }
  return false
}

/** Whether the brush in `slot` blocks all of the quad at `quads[offset]` from `origin`. A convex brush has a convex shadow. */
export function isQuadHidden(
  tracer: BrushTracer,
  slot: number,
  quads: ArrayLike<number>,
  offset: number,
  origin: Vec3,
): boolean {
  for (let corner = offset; corner < offset + QUAD_SIZE; corner += 3) {
    const x = quads[corner]!
    const y = quads[corner + 1]!
    const z = quads[corner + 2]!
    setRay(x, y, z, origin[0] - x, origin[1] - y, origin[2] - z, 1)
    if (!tracer.hitsSlot(slot)) return false
  }
  return true
}

function isSeparatedByPlane(
  { planes, planeOffsets }: BrushTracer,
  slot: number,
  quads: ArrayLike<number>,
  offset: number,
  origin: Vec3,
): boolean {
  for (let plane = planeOffsets[slot]!; plane < planeOffsets[slot + 1]!; plane += 4) {
    const x = planes[plane]!
    const y = planes[plane + 1]!
    const z = planes[plane + 2]!
    let lowest = x * origin[0] + y * origin[1] + z * origin[2]
    for (let corner = offset; corner < offset + QUAD_SIZE; corner += 3) {
      lowest = Math.min(lowest, x * quads[corner]! + y * quads[corner + 1]! + z * quads[corner + 2]!)
    }
    if (lowest > planes[plane + 3]! + MARGIN) return true
  }
  return false
}

/** Fills `slots` with the brushes that may lie between the quad and `origin`. Returns their count, or -1 if they do not fit. */
export function findSlotsInShaft(
  tracer: BrushTracer,
  quads: ArrayLike<number>,
  offset: number,
  origin: Vec3,
  slots: Int32Array,
): number {
  for (let axis = 0; axis < 3; axis++) {
    const first = offset + axis
    const low = Math.min(quads[first]!, quads[first + 3]!, quads[first + 6]!, quads[first + 9]!)
    const high = Math.max(quads[first]!, quads[first + 3]!, quads[first + 6]!, quads[first + 9]!)
    setShaftAxis(axis, low, high, origin[axis]!, origin[axis]!)
  }
  const { children, childBounds } = tracer.tree
  let count = 0
  stack[0] = 0
  for (let depth = 1; depth > 0;) {
    const node = stack[--depth]!
    for (let child = node * 2; child < node * 2 + 2; child++) {
      if (!doesShaftCrossBounds(childBounds, child * 6)) continue
      const target = children[child]!
      if (target >= 0) stack[depth++] = target
      else if (tracer.castsShadow(~target) && !isSeparatedByPlane(tracer, ~target, quads, offset, origin)) {
        if (count === slots.length) return -1
        slots[count++] = ~target
      }
    }
  }
  return count
}

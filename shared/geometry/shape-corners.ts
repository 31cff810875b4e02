import type { Box } from './box.ts'
import {
  fitEllipse,
  getArcDirections,
  getEllipsePoints,
  isConvex,
  snapWithinRange,
  type OutlineBounds,
  type Vec2,
} from './outline.ts'
import { SHAPES, type Shape, type ShapeOf } from './shape.ts'
import { DERIVED_EPSILON } from './tolerances.ts'
import { getCosineAndSine, mapAxes, type Axis, type Vec3 } from './vec3.ts'

/** The corners of each brush of a shape, or why the box or the grid cannot hold it. */
export type ShapeCorners = Vec3[][] | { readonly error: string }

const MAX_STEPS = 256
const TOO_SMALL_ERROR = { error: 'The box is too small for so many sides. Use fewer, or draw a larger box.' }
const TOO_WIDE_ERROR = {
  error: 'Each segment or step must turn by less than 180°. Use more of them, or a shorter arc.',
}
const TOO_MANY_STEPS_ERROR = { error: `Stairs can have ${MAX_STEPS} steps at most. Use higher steps, or a lower box.` }

/** The box as seen along the shape's axis, on which it reaches from `bottom` to `top`. */
interface ShapeBounds extends OutlineBounds {
  readonly bottom: number
  readonly top: number
}

/** For each axis, the world's axes that run rightward and upward in the view along it. */
const CROSS_AXES = [
  [1, 2],
  [0, 2],
  [0, 1],
] as const

/** Fills the box with the shape. Neighbouring brushes share their corners exactly. `grid` is 0 for none. */
export function computeShapeCorners(shape: Shape, { min, max }: Box, axis: Axis, grid: number): ShapeCorners {
  const along = SHAPES[shape.kind].followsAxis ? axis : 2
  const [u, v] = CROSS_AXES[along]
  const corners = buildShape(shape, {
    min: [min[u], min[v]],
    max: [max[u], max[v]],
    bottom: min[along],
    top: max[along],
    grid,
  })
  if ('error' in corners) return corners
  return corners.map((points) => points.map((point) => mapAxes((world) => point[[u, v, along].indexOf(world)]!)))
}

function buildShape(shape: Shape, bounds: ShapeBounds): ShapeCorners {
  const { bottom, top } = bounds
  switch (shape.kind) {
    case 'box':
      return [buildPrism(createRectangle(bounds.min, bounds.max), bottom, top)]
    case 'wedge': {
      const opposite = ['top-right', 'top-left', 'bottom-left', 'bottom-right'].indexOf(shape.corner)
      return [buildPrism(createRectangle(bounds.min, bounds.max).toSpliced(opposite, 1), bottom, top)]
    }
    case 'cylinder':
    case 'cone': {
      const directions = getCircleDirections(shape).slice(1)
      const ellipse = fitEllipse(bounds, directions)
      const outline = getEllipsePoints(bounds, ellipse, directions)
      if (!isConvex(outline)) return TOO_SMALL_ERROR
      if (shape.kind === 'cylinder') return [buildPrism(outline, bottom, top)]
      return [
        [...toPointsAtHeight(outline, bottom), ...toPointsAtHeight(getEllipsePoints(bounds, ellipse, [[0, 0]]), top)],
      ]
    }
    case 'pipe': {
      // The wall is measured where the pipe meets the box.
      const wall = shape.wall / (shape.flatSides ? getCosineAndSine(180 / shape.sides)[0] : 1)
      return buildRing(bounds, getCircleDirections(shape), wall, (outline) => buildPrism(outline, bottom, top))
    }
    case 'arch':
      return buildArch(shape, bounds)
    case 'sphere':
      return buildSphere(shape, bounds)
    case 'stairs':
      return buildStairs(shape, bounds)
    case 'spiral':
      return buildSpiral(shape, bounds)
  }
}

const createRectangle = (min: Vec2, max: Vec2): Vec2[] => [min, [max[0], min[1]], max, [min[0], max[1]]]
const toPointsAtHeight = (outline: readonly Vec2[], height: number): Vec3[] => outline.map(([u, v]) => [u, v, height])
const buildPrism = (outline: readonly Vec2[], bottom: number, top: number): Vec3[] => [
  ...toPointsAtHeight(outline, bottom),
  ...toPointsAtHeight(outline, top),
]

/** Starts straight down, with a corner or the middle of a side, so that left and right mirror each other. */
const getCircleDirections = ({ sides, flatSides }: { sides: number; flatSides?: boolean }): Vec2[] =>
  getArcDirections(flatSides ? 180 / sides - 90 : -90, 360, sides)

/** One brush between each two directions, which run anticlockwise. */
function buildRing(
  bounds: ShapeBounds,
  directions: readonly Vec2[],
  wall: number,
  brush: (outline: Vec2[], index: number) => Vec3[],
): ShapeCorners {
  const { centre, radii } = fitEllipse(bounds, directions)
  const maxWall = Math.min(...radii)
  if (wall > maxWall + DERIVED_EPSILON) {
    return { error: `The box has room for a width of ${Math.floor(maxWall)} at most. Use less, or draw a larger box.` }
  }
  const outer = getEllipsePoints(bounds, { centre, radii }, directions)
  // A wall as thick as the radius leaves no hole, and the segments meet in the centre.
  const isSolid = wall > maxWall - DERIVED_EPSILON
  const inner = getEllipsePoints(
    bounds,
    { centre, radii: isSolid ? [0, 0] : [radii[0] - wall, radii[1] - wall] },
    directions,
  )
  const outlines = outer
    .slice(1)
    .map((next, index) => [inner[index]!, outer[index]!, next, ...(isSolid ? [] : [inner[index + 1]!])])
  if (outlines.every(isConvex)) return outlines.map(brush)
  return { error: 'The segments would not be convex. Make the wall or the steps narrower, or the box squarer.' }
}

function buildArch({ start, arc, sides, wall, fillsCorners }: ShapeOf<'arch'>, bounds: ShapeBounds): ShapeCorners {
  if (arc / sides >= 180) return TOO_WIDE_ERROR
  const { min, max, bottom, top } = bounds
  const directions = getArcDirections(start, arc, sides)
  const segments = buildRing(bounds, directions, wall, (outline) => buildPrism(outline, bottom, top))
  if ('error' in segments || !fillsCorners) return segments
  const outer = getEllipsePoints(bounds, fitEllipse(bounds, directions), directions)
  // Each outer edge is joined to the corner of the box that it faces. One that lies on the box leaves no room.
  const spandrels = outer.slice(1).map((next, index): Vec2[] => {
    const from = outer[index]!
    return [from, [next[1] > from[1] ? max[0] : min[0], next[0] < from[0] ? max[1] : min[1]], next]
  })
  return [...segments, ...spandrels.filter(isConvex).map((outline) => buildPrism(outline, bottom, top))]
}

function buildSphere({ sides, rings }: ShapeOf<'sphere'>, bounds: ShapeBounds): ShapeCorners {
  const { bottom, top, grid } = bounds
  const directions = getCircleDirections({ sides }).slice(1)
  const { centre, radii } = fitEllipse(bounds, directions)
  const latitudes = getArcDirections(-90, 180, rings + 1)
  // With an even number of rings none is the equator, and the two beside it reach the box.
  const widest = Math.max(...latitudes.map(([cos]) => cos))
  const middle = (bottom + top) / 2
  const levels = latitudes.map(([cos, sin]) => ({
    outline: getEllipsePoints(
      bounds,
      { centre, radii: [(radii[0] * cos) / widest, (radii[1] * cos) / widest] },
      cos === 0 ? [[0, 0]] : directions,
    ),
    height: snapWithinRange(middle + (top - middle) * sin, bottom, top, grid, middle),
  }))
  const rises = levels.every(({ height }, index) => index === 0 || height > levels[index - 1]!.height)
  if (!rises || !isConvex(levels[levels.length >> 1]!.outline)) return TOO_SMALL_ERROR
  return [levels.flatMap(({ outline, height }) => toPointsAtHeight(outline, height))]
}

/** The height of each tread; `null` for too many. The last step is lower if the box ends before it. */
function computeTreadHeights({ bottom, top }: ShapeBounds, stepHeight: number): number[] | null {
  const count = Math.max(1, Math.ceil((top - bottom) / stepHeight - DERIVED_EPSILON))
  if (count > MAX_STEPS) return null
  return Array.from({ length: count }, (_, step) => snapWithinRange(bottom + (step + 1) * stepHeight, bottom, top, 0))
}

function buildStairs({ stepHeight, direction }: ShapeOf<'stairs'>, bounds: ShapeBounds): ShapeCorners {
  const heights = computeTreadHeights(bounds, stepHeight)
  if (!heights) return TOO_MANY_STEPS_ERROR
  const { min, max, grid, bottom } = bounds
  const run = direction.endsWith('x') ? 0 : 1
  const depth = (max[run] - min[run]) / heights.length
  // Treads that the grid would make uneven are a hazard, so they ask for a finer one.
  if (grid > 1 && !Number.isInteger(depth / grid)) return TOO_SMALL_ERROR
  const riser = (step: number): number => snapWithinRange(min[run] + step * depth, min[run], max[run], grid)
  if (heights.some((_, step) => riser(step + 1) <= riser(step))) return TOO_SMALL_ERROR
  const corner = (side: Vec2, step: number): Vec2 => (run === 0 ? [riser(step), side[1]] : [side[0], riser(step)])
  return heights.map((height, step) => {
    const slot = direction.startsWith('+') ? step : heights.length - 1 - step
    return buildPrism(createRectangle(corner(min, slot), corner(max, slot + 1)), bottom, height)
  })
}

function buildSpiral(shape: ShapeOf<'spiral'>, bounds: ShapeBounds): ShapeCorners {
  const { start, arc, clockwise, thickness } = shape
  const heights = computeTreadHeights(bounds, shape.stepHeight)
  if (!heights) return TOO_MANY_STEPS_ERROR
  if (arc / heights.length >= 180) return TOO_WIDE_ERROR
  return buildRing(
    bounds,
    getArcDirections(clockwise ? start - arc : start, arc, heights.length),
    shape.wall,
    (outline, index) => {
      const height = heights[clockwise ? heights.length - 1 - index : index]!
      return buildPrism(outline, snapWithinRange(height - thickness, bounds.bottom, bounds.top, 0), height)
    },
  )
}

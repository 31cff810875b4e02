import { getQuakeAxes } from '../document/projection.ts'
import { computePlane } from '../geometry/plane.ts'

const WALL_TEXTURE = 'starter/brick'
const TRIM_TEXTURE = 'starter/trim'
const PIPE_TEXTURE = 'starter/metal'

const EXTRAS = { 510: ' 0 wld_lightmap [ 16 0 ]', quake2: ' 0 0 0', 'quake2-valve': ' 0 0 0' }

/** A face line, aligned to the world. */
function formatFace(dialect, points, texture) {
  const [s, t] = getQuakeAxes(computePlane(points).normal, 0)
  const placement = dialect === 'quake' || dialect === 'quake2' ? '0 0' : `[ ${s.join(' ')} 0 ] [ ${t.join(' ')} 0 ]`
  const plane = points.map((point) => `( ${point.join(' ')} )`).join(' ')
  return `${plane} ${texture} ${placement} 0 1 1${EXTRAS[dialect] ?? ''}\n`
}

/**
 * A brush that runs from y = `front` to `back`, with an outline of [x, z] that is anticlockwise as seen from the front.
 * Face 0 is the front, 1 the back, and 2 + n the side that starts at corner n.
 */
export function formatPrism(dialect, outline, front, back, texture = WALL_TEXTURE) {
  const at = (corner, y) => [outline[corner % outline.length][0], y, outline[corner % outline.length][1]]
  const faces = [
    [at(2, front), at(1, front), at(0, front)],
    [at(0, back), at(1, back), at(2, back)],
    ...outline.map((_, corner) => [at(corner, front), at(corner + 1, front), at(corner + 1, back)]),
  ]
  return `{\n${faces.map((points) => formatFace(dialect, points, texture)).join('')}}\n`
}

/** An outline for `formatPrism`. Its sides, faces 2 to 5, are the bottom, the right, the top and the left. */
export const createRectangle = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
]

export const formatWorld = (dialect, ...brushes) =>
  `{\n"classname" "worldspawn"\n${dialect === '510' ? '"mapversion" "510"\n' : ''}${brushes.join('')}}\n`

/** A corner of a polygon with so many sides, on the unit grid. */
export function getCirclePoint([x, z], radius, sides, corner) {
  const angle = (2 * Math.PI * corner) / sides
  return [x + Math.round(radius * Math.cos(angle)), z + Math.round(radius * Math.sin(angle))]
}

const createRange = (count) => Array.from({ length: count }, (_, index) => index)

/** Faces 2 to 5 of a segment are a joint, the outside, a joint and the inside. */
const createRingSegment = (centre, inner, outer, sides, index) => [
  getCirclePoint(centre, inner, sides, index),
  getCirclePoint(centre, outer, sides, index),
  getCirclePoint(centre, outer, sides, index + 1),
  getCirclePoint(centre, inner, sides, index + 1),
]

const ARCH_CENTRE = [0, 96]

/** Eight segments of radius 64 to 96, from +X over to -X, on two jambs, in a wall from y = 0 to 32, on a floor. */
function formatArchBrushes(dialect) {
  const ring = createRange(8).map((index) => createRingSegment(ARCH_CENTRE, 64, 96, 16, index))
  const above = ring.map(([, right, left]) => [left, right, [right[0], 224], [left[0], 224]])
  const beside = [
    createRectangle(64, 0, 160, 96),
    createRectangle(-160, 0, -64, 96),
    createRectangle(96, 96, 160, 224),
    createRectangle(-160, 96, -96, 224),
  ]
  return [
    ...ring.map((outline) => formatPrism(dialect, outline, 0, 32, TRIM_TEXTURE)),
    ...[...above, ...beside].map((outline) => formatPrism(dialect, outline, 0, 32)),
    formatPrism(dialect, createRectangle(-192, -16, 448, 0), -128, 192, 'starter/paving'),
  ]
}

/** Twelve segments of radius 40 to 48 about x = 320, z = 96, from y = 0 to 128. */
const formatPipeBrushes = (dialect) =>
  createRange(12).map((index) =>
    formatPrism(dialect, createRingSegment([320, 96], 40, 48, 12, index), 0, 128, PIPE_TEXTURE),
  )

/** A map with the arch and the pipe, all aligned to the world at scale 1. Their fronts look towards -Y. */
export const formatArchAndPipe = (dialect = '510') =>
  formatWorld(dialect, ...formatArchBrushes(dialect), ...formatPipeBrushes(dialect))

const createFaceRefs = (firstBrush, count, face) =>
  createRange(count).map((index) => ({ brush: firstBrush + index, face }))

/** Faces of `formatArchAndPipe`, in order round the curve. The world has id 0, so brush n of the file has id n + 1. */
export const ARCH = {
  underside: createFaceRefs(1, 8, 5),
  ringFronts: createFaceRefs(1, 8, 0),
  wallFronts: createFaceRefs(9, 12, 0),
  jambs: [
    { brush: 17, face: 5 },
    { brush: 18, face: 3 },
  ],
}
export const PIPE = {
  outside: createFaceRefs(22, 12, 3),
  inside: createFaceRefs(22, 12, 5),
  fronts: createFaceRefs(22, 12, 0),
}

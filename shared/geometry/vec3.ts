export type Vec3 = readonly [x: number, y: number, z: number]
export type Axis = 0 | 1 | 2

export const AXES: readonly Axis[] = [0, 1, 2]
export const ZERO: Vec3 = [0, 0, 0]

export const mapAxes = (component: (axis: Axis) => number): Vec3 => [component(0), component(1), component(2)]
export const createAxisVector = (axis: Axis, length = 1): Vec3 => mapAxes((other) => (other === axis ? length : 0))
export const withAxis = (v: Vec3, axis: Axis, value: number): Vec3 =>
  mapAxes((other) => (other === axis ? value : v[other]))
export const readVec3 = (numbers: ArrayLike<number>, offset: number): Vec3 => [
  numbers[offset]!,
  numbers[offset + 1]!,
  numbers[offset + 2]!,
]

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const scale = (v: Vec3, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor]
export const addScaled = (a: Vec3, b: Vec3, factor: number): Vec3 => [
  a[0] + b[0] * factor,
  a[1] + b[1] * factor,
  a[2] + b[2] * factor,
]
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]
export const length = (v: Vec3): number => Math.sqrt(dot(v, v))
export const distance = (a: Vec3, b: Vec3): number => length(subtract(a, b))
export const equal = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2]

/** The zero vector stays zero. */
export function normalize(v: Vec3): Vec3 {
  const size = length(v) || 1
  return [v[0] / size, v[1] / size, v[2] / size]
}

/** The axis of the largest component. Ties go to Z, then X, then Y, as in Quake's texture projection. */
export function getDominantAxis(x: number, y: number, z: number): Axis {
  const tie = 1e-9
  if (Math.abs(z) + tie >= Math.max(Math.abs(x), Math.abs(y))) return 2
  return Math.abs(x) + tie >= Math.abs(y) ? 0 : 1
}

/** The cosine and sine of an angle in degrees, exact at quarter turns. */
export function getCosineAndSine(degrees: number): readonly [cos: number, sin: number] {
  const radians = (degrees * Math.PI) / 180
  const exact = (value: number): number => (degrees % 90 === 0 ? Math.round(value) + 0 : value)
  return [exact(Math.cos(radians)), exact(Math.sin(radians))]
}

/** The reverse of `getCosineAndSine`, from -180 to 180. The two may share any positive factor. */
export const atan2Degrees = (sin: number, cos: number): number => (Math.atan2(sin, cos) * 180) / Math.PI

/** Turns `v` about the unit vector `axis`, anticlockwise as seen from its tip. */
export function rotateAbout(v: Vec3, axis: Vec3, degrees: number): Vec3 {
  const [cos, sin] = getCosineAndSine(degrees)
  return addScaled(addScaled(scale(v, cos), cross(axis, v), sin), axis, dot(axis, v) * (1 - cos))
}

/** The mean of `points`. */
export const computeCentroid = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add, ZERO), 1 / points.length)

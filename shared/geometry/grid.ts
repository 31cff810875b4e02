import { roundFloatError } from './tolerances.ts'
import { mapAxes, type Vec3 } from './vec3.ts'

export const snapToGrid = (value: number, grid: number): number => roundFloatError(Math.round(value / grid) * grid)
export const snapPoint = (point: Vec3, grid: number): Vec3 => mapAxes((axis) => snapToGrid(point[axis], grid))

/** Adds the offset without decimal dust. A coordinate that does not move keeps every digit. */
export const movePoint = (point: Vec3, offset: Vec3): Vec3 => [
  addOffset(point[0], offset[0]),
  addOffset(point[1], offset[1]),
  addOffset(point[2], offset[2]),
]

const addOffset = (value: number, step: number): number => (step === 0 ? value : roundFloatError(value + step))

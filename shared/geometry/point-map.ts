import { VERTEX_EPSILON } from './tolerances.ts'
import type { Vec3 } from './vec3.ts'

// Cells are 4 units wide, and their borders avoid the coordinates that maps are fond of.
const getCellIndex = (value: number): number => Math.floor(value / 4 + 0.42)
const hashCell = (x: number, y: number, z: number): number =>
  (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) & 0x3fffffff

/** Values by position, where positions within `VERTEX_EPSILON` on every axis are the same. */
export class PointMap<Value> {
  readonly #cells = new Map<number, { point: Vec3; value: Value }[]>()

  add(point: Vec3, value: Value): void {
    const key = hashCell(getCellIndex(point[0]), getCellIndex(point[1]), getCellIndex(point[2]))
    this.#cells.getOrInsert(key, []).push({ point, value })
  }

  get(point: Vec3): Value | undefined {
    // The point's own cell, and the next one where it is near a border.
    for (let corner = 0; corner < 8; corner++) {
      const x = getAdjacentCellIndex(point[0], corner & 1)
      const y = getAdjacentCellIndex(point[1], corner & 2)
      const z = getAdjacentCellIndex(point[2], corner & 4)
      if (x === null || y === null || z === null) continue
      const found = this.#cells.get(hashCell(x, y, z))?.find((entry) => isSameVertex(entry.point, point))
      if (found) return found.value
    }
    return undefined
  }
}

function getAdjacentCellIndex(value: number, upper: number): number | null {
  const low = getCellIndex(value - VERTEX_EPSILON)
  if (!upper) return low
  return getCellIndex(value + VERTEX_EPSILON) === low ? null : low + 1
}

export const isSameVertex = (a: Vec3, b: Vec3): boolean =>
  Math.abs(a[0] - b[0]) <= VERTEX_EPSILON &&
  Math.abs(a[1] - b[1]) <= VERTEX_EPSILON &&
  Math.abs(a[2] - b[2]) <= VERTEX_EPSILON

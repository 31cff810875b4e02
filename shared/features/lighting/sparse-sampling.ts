import type { SampledFace } from './scene-types.ts'

/** The greatest distance, in luxels, between two that are evaluated. */
const LATTICE_STEP = 4

/**
 * A value for each luxel, for light that varies slowly. `evaluate` runs on a lattice of valid luxels, which is subdivided
 * wherever the corners of a cell differ by more than `tolerance`. The other luxels are interpolated.
 */
export function sampleSparsely(
  { grid: { width, height }, nearestValid }: SampledFace,
  tolerance: number,
  evaluate: (luxelIndex: number) => number,
): Float32Array {
  const values = new Float32Array(width * height)
  const isEvaluated = new Uint8Array(width * height)

  function getValue(index: number): number {
    const source = nearestValid[index]!
    if (!isEvaluated[source]) values[source] = evaluate(source)
    isEvaluated[source] = isEvaluated[index] = 1
    return (values[index] = values[source]!)
  }

  function fillCell(left: number, right: number, top: number, bottom: number): void {
    const topLeft = getValue(top * width + left)
    const topRight = getValue(top * width + right)
    const bottomLeft = getValue(bottom * width + left)
    const bottomRight = getValue(bottom * width + right)
    const columnChange = Math.max(Math.abs(topRight - topLeft), Math.abs(bottomRight - bottomLeft))
    const rowChange = Math.max(Math.abs(bottomLeft - topLeft), Math.abs(bottomRight - topRight))
    const splitsColumns = right - left > 1 && columnChange > tolerance
    const splitsRows = bottom - top > 1 && rowChange > tolerance
    if (splitsColumns && !(splitsRows && rowChange > columnChange)) {
      fillCell(left, (left + right) >> 1, top, bottom)
      fillCell((left + right) >> 1, right, top, bottom)
    } else if (splitsRows) {
      fillCell(left, right, top, (top + bottom) >> 1)
      fillCell(left, right, (top + bottom) >> 1, bottom)
    } else {
      for (let row = top; row <= bottom; row++) {
        const rowShare = (row - top) / (bottom - top || 1)
        const first = topLeft + (bottomLeft - topLeft) * rowShare
        const step = (topRight + (bottomRight - topRight) * rowShare - first) / (right - left || 1)
        for (let column = left; column <= right; column++) {
          if (!isEvaluated[row * width + column]) values[row * width + column] = first + step * (column - left)
        }
      }
    }
  }

  const columnCount = Math.ceil((width - 1) / LATTICE_STEP) || 1
  const rowCount = Math.ceil((height - 1) / LATTICE_STEP) || 1
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++) {
      fillCell(
        ((column * (width - 1)) / columnCount) | 0,
        (((column + 1) * (width - 1)) / columnCount) | 0,
        ((row * (height - 1)) / rowCount) | 0,
        (((row + 1) * (height - 1)) / rowCount) | 0,
      )
    }
  }
  return values
}

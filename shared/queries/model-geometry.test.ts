import { expect, test } from 'vitest'
import { createTranslation } from '../geometry/affine.ts'
import { computeModelBox, intersectModel, simplifyModel } from './model-geometry.ts'

/** A square of 16 × 16 cells of one unit, at a height of 0. */
const GRID = {
  positions: Float32Array.from(
    Array.from({ length: 17 * 17 }, (_, index) => [index % 17, Math.floor(index / 17), 0]).flat(),
  ),
  meshes: [
    {
      indices: Uint16Array.from(
        Array.from({ length: 256 }, (_, cell) => [0, 1, 17, 1, 18, 17].map((step) => cell + (cell >> 4) + step)).flat(),
      ),
    },
  ],
}

const castDown = (model, x, y) =>
  intersectModel(model, createTranslation([0, 0, 4]), { origin: [x, y, 10], direction: [0, 0, -1] })

test('a ray hits the triangles of a placed model, and nothing beside them', () => {
  expect([castDown(GRID, 3.3, 15.9), castDown(GRID, 3.3, 16.1)]).toEqual([6, Infinity])
})

test('a simplified model has fewer triangles and no holes', () => {
  const simplified = simplifyModel(GRID, 4)
  expect(simplified.meshes[0].indices).toHaveLength(32 * 3)
  expect(computeModelBox(simplified.positions)).toEqual({ min: [1.5, 1.5, 0], max: [16, 16, 0] })
  for (let x = 1.6; x < 16; x++) expect(castDown(simplified, x, 17.5 - x)).toBeCloseTo(6)
})

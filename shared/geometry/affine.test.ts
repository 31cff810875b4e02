import { expect, test } from 'vitest'
import {
  createBoxTransform,
  createScaling,
  createTranslation,
  determinant,
  transformCovector,
  transformPoint,
} from './affine.ts'
import { dot, ZERO } from './vec3.ts'

test('a move and its reverse restore a decimal', () => {
  const moved = transformPoint(createTranslation([16, 0.1, 0]), [177.043, 0.2, 1 / 3])
  expect(moved).toEqual([193.043, 0.3, 1 / 3])
  expect(transformPoint(createTranslation([-16, -0.1, 0]), moved)).toEqual([177.043, 0.2, 1 / 3])
})

test('a stretch takes one box onto the other', () => {
  const from = { min: [0, 8, -3], max: [3, 16, 4] }
  const to = { min: [1, 8, 0], max: [2, 40, 10] }
  expect([from.min, from.max].map((corner) => transformPoint(createBoxTransform(from, to), corner))).toEqual([
    to.min,
    to.max,
  ])
})

test('a covector keeps its dot products under a shear', () => {
  const shear = {
    rows: [
      [2, 1, 0],
      [0, 1, 3],
      [1, 0, -1],
    ],
    offset: ZERO,
  }
  expect(dot(transformCovector(shear, [1, 2, 3]), transformPoint(shear, [4, 5, 6]))).toBeCloseTo(32, 9)
})

test('a mirror has a negative determinant', () => {
  expect(determinant(createScaling([-1, 2, 3], ZERO))).toBe(-6)
})

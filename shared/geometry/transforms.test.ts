import { expect, test } from 'vitest'
import { createScaling, createTranslation, transformPoint } from './affine.ts'
import {
  composeTransforms,
  createExactPointTransform,
  createReflection,
  createRotation,
  extractRotation,
} from './transforms.ts'

const O = [0, 0, 0]
const Z = [0, 0, 1]

test('turns and mirrors leave their pivot in place', () => {
  expect(transformPoint(createRotation([8, 8, 0], Z, 90), [9, 8, 5])).toEqual([8, 9, 5])
  expect(transformPoint(createRotation(O, [2, 2, 2], 120), [1, 2, 3])).toEqual([3, 1, 2])
  expect(transformPoint(createReflection([8, 0, 0], [1, 0, 0]), [9, 2, 3])).toEqual([7, 2, 3])
  expect(transformPoint(createReflection(O, [1, -1, 0]), [1, 2, 3])).toEqual([2, 1, 3])
})

test('steps are taken in order', () => {
  const steps = composeTransforms(createScaling([2, 1, 1], O), createRotation(O, Z, 90), createTranslation([5, 0, 0]))
  expect(transformPoint(steps, [1, 0, 0])).toEqual([5, 2, 0])
})

test('a swapped coordinate keeps every digit, and zero has no sign', () => {
  expect(createExactPointTransform(createRotation(O, Z, -270))([16.00000000000001, 0, 1 / 3])).toEqual([
    0,
    16.00000000000001,
    1 / 3,
  ])
})

test('the turn is found under a stretch, and a shear has none', () => {
  const turn = createRotation(O, Z, 90)
  expect(extractRotation(composeTransforms(createScaling([2, 3, 4], O), turn))).toEqual(turn)
  expect(extractRotation({ rows: [[1, 0, 1], [0, 1, 0], Z], offset: O })).toBeNull()
})

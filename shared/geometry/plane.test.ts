import { expect, test } from 'vitest'
import { computePlane, intersectRayPlane } from './plane.ts'

const TOP = { normal: [0, 0, 1], distance: 64 }

test('points that run clockwise face the viewer', () => {
  expect(
    computePlane([
      [0, 64, 64],
      [64, 64, 64],
      [64, 0, 64],
    ]),
  ).toEqual(TOP)
})

test.each([
  [
    'collinear',
    [
      [0.1, 0.2, 0.3],
      [0.2, 0.4, 0.6],
      [0.7, 1.4, 2.1],
    ],
  ],
  [
    'equal',
    [
      [1, 2, 3],
      [1, 2, 3],
      [1, 2, 3],
    ],
  ],
  [
    'so far apart that their products overflow',
    [
      [0, 0, 0],
      [1e200, 0, 0],
      [0, 1e200, 1e200],
    ],
  ],
])('points that are %s have a zero normal', (_, points) => {
  expect(computePlane(points).normal).toEqual([0, 0, 0])
})

test('a ray meets only a plane that lies ahead', () => {
  const meet = (direction) => intersectRayPlane({ origin: [1, 2, 3], direction }, TOP)
  expect(
    [
      [0, 0, 1],
      [0, 0, -1],
      [1, 0, 0],
    ].map(meet),
  ).toEqual([[1, 2, 64], null, null])
})

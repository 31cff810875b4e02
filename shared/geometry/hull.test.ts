import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '../testing/for-all.ts'
import { getBoxCorners } from './box.ts'
import { buildSolidFromSides } from './build-solid.ts'
import { computeConvexHull } from './hull.ts'
import { getBoxSides, getMaxSignedDistance } from './plane.ts'
import { arbitraryDirection, arbitraryVector } from './testing/solids.ts'
import { add, addScaled, normalize, rotateAbout } from './vec3.ts'

const BOX = { min: [0, 0, 0], max: [64, 32, 16] }
const sortPoints = (points) => [...new Set(points.map(String))].sort()

test.each([3, 500])('whole points within %d are enclosed by faces that are given by whole vertices', (reach) =>
  forAll([fc.array(arbitraryVector(reach), { minLength: 4, maxLength: 40, size: 'max' })], (points) => {
    const hull = computeConvexHull(points)
    fc.pre(hull !== null)
    const solid = buildSolidFromSides(hull)
    const vertices = sortPoints(solid.getMesh().vertices)
    expect(solid.getPlanes()).toHaveLength(hull.length)
    expect(Math.max(...points.map((point) => getMaxSignedDistance(solid.getPlanes(), point)))).toBeLessThan(1e-9)
    expect(sortPoints(points)).toEqual(expect.arrayContaining(vertices))
    expect(vertices).toEqual(expect.arrayContaining(sortPoints(hull.flatMap((face) => face.points))))
  }),
)

test('a turned box with rounded and doubled corners keeps six faces', () =>
  forAll([arbitraryDirection(9), fc.integer({ min: 1, max: 359 }), arbitraryVector(9000)], (pole, degrees, place) => {
    const corners = getBoxCorners(BOX).map((corner) => add(rotateAbout(corner, normalize(pole), degrees), place))
    const rounded = corners.map((corner) => corner.map((value) => Number(value.toFixed(3))))
    const hull = computeConvexHull([...corners, ...rounded, ...corners.map((corner) => addScaled(corner, pole, 1e-9))])
    expect(hull).toHaveLength(6)
    expect(buildSolidFromSides(hull).volume / (64 * 32 * 16)).toBeCloseTo(1, 2)
  }))

test('existing sides are kept for as long as they bound the hull', () => {
  const sides = getBoxSides(BOX).map((points) => ({ points }))
  const hull = computeConvexHull([...getBoxCorners(BOX), [32, 16, 24]], sides)
  expect(hull.map((face) => sides.indexOf(face.existing))).toEqual([0, 1, 2, 3, 4, -1, -1, -1, -1])
})

test.each([
  ['no points', []],
  ['one point many times', Array(5).fill([1, 2, 3])],
  ['a line', [0, 1, 2, 3, 4].map((step) => [step, step, step])],
  ['a plane', getBoxCorners(BOX).map(([x, y]) => [x, y, x / 3])],
  ['a point that is no number', [...getBoxCorners(BOX), [NaN, 0, 0]]],
])('%s has no hull', (_, points) => expect(computeConvexHull(points)).toBeNull())

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '../testing/for-all.ts'
import { buildBoxSolid } from './build-solid.ts'
import { createPlane, getBoxSides, getSignedDistance } from './plane.ts'
import {
  arbitraryDirection,
  arbitraryVector,
  buildTestSolid,
  computeReferenceCorners,
  computeReferenceVolume,
  createSide,
} from './testing/solids.ts'
import { MIN_VOLUME } from './tolerances.ts'
import { add, addScaled, cross, distance, dot, normalize, rotateAbout, scale, subtract, ZERO } from './vec3.ts'

const CUBE = { min: [0, 0, 0], max: [64, 64, 64] }
const AXIAL = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
]
const TETRAHEDRAL = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
]

/** A closed shape and some cuts. Small whole numbers make planes that repeat, or touch an edge or a corner, common. */
const arbitraryShape = fc
  .record({
    hull: fc.constantFrom(AXIAL, TETRAHEDRAL),
    cuts: fc.array(fc.tuple(arbitraryVector(2), fc.oneof(arbitraryDirection(1), arbitraryDirection(9))), {
      maxLength: 6,
    }),
    offset: fc.oneof(fc.constant(ZERO), arbitraryVector(16384)),
    turn: fc.option(fc.tuple(arbitraryDirection(3), fc.integer({ min: 1, max: 359 })), { freq: 2 }),
  })
  .map(({ hull, cuts, offset, turn }) => {
    const sides = [...hull.map((normal) => [scale(normal, 2), normal]), ...cuts].map(([point, normal]) => [
      scale(point, 16),
      normal,
    ])
    const place = (point) => add(turn ? rotateAbout(point, normalize(turn[0]), turn[1]) : point, offset)
    return {
      planes: sides.map(([point, normal]) => createPlane(point, normalize(normal))),
      place,
      solid: buildTestSolid(sides.map(([point, normal]) => createSide(point, scale(normal, 8)).map(place))),
    }
  })

test('volume and corners agree with references that share no method with the cutter', async () => {
  await forAll(
    [arbitraryShape],
    ({ planes, place, solid }) => {
      const volume = computeReferenceVolume(planes)
      expect(solid.volume).toBeCloseTo(volume, 2)
      if (volume < MIN_VOLUME) return expect(solid.box).toBeNull()
      const corners = computeReferenceCorners(planes).map(place)
      const vertices = solid.getPolygons().flat()
      const missing = (from, among) => from.filter((a) => !among.some((b) => distance(a, b) < 1e-5))
      expect([missing(corners, vertices), missing(vertices, corners)]).toEqual([[], []])
    },
    400,
  )
})

test('a solid is closed and convex, and its polygons run anticlockwise on their planes', async () => {
  await forAll(
    [arbitraryShape],
    ({ solid }) => {
      const polygons = solid.getPolygons()
      const edges = polygons.flatMap((polygon) =>
        polygon.map((from, index) => [from, polygon[(index + 1) % polygon.length]]),
      )
      const duplicates = ([a, b]) => edges.filter(([c, d]) => distance(a, d) + distance(b, c) < 1e-5).length
      expect(edges.filter((edge) => duplicates(edge) !== 1)).toEqual([])
      polygons.forEach((polygon, face) => {
        const plane = solid.getPlane(face)
        expect(Math.max(...polygons.flat().map((vertex) => getSignedDistance(plane, vertex)))).toBeLessThan(1e-5)
        expect(polygon.filter((vertex) => getSignedDistance(plane, vertex) < -1e-5)).toEqual([])
        const turnAt = (b, index) =>
          cross(subtract(b, polygon.at(index - 1)), subtract(polygon[(index + 1) % polygon.length], b))
        expect(polygon.filter((vertex, index) => dot(turnAt(vertex, index), plane.normal) <= 0)).toEqual([])
      })
    },
    200,
  )
})

test('a face that is repeated with rounding errors of any size counts once', async () => {
  const normals = fc.oneof(fc.constantFrom(...AXIAL), arbitraryDirection(9))
  const errors = fc.array(fc.tuple(arbitraryVector(9), arbitraryVector(9), arbitraryVector(9)), {
    minLength: 1,
    maxLength: 3,
  })
  await forAll(
    [normals, errors, fc.integer({ min: 4, max: 13 })],
    (normal, repeats, digits) => {
      const side = createSide([32, 32, 32], scale(normal, 64))
      const duplicates = repeats.map((error) =>
        side.map((point, index) => addScaled(point, error[index], 10 ** -digits)),
      )
      expect(buildTestSolid([...getBoxSides(CUBE), side, ...duplicates]).volume / 131072).toBeCloseTo(1, 3)
    },
    500,
  )
})

test('three planes that differ by about the cutting tolerance leave no hole', () => {
  const [a, b, c] = createSide([32, 32, 32], [0, 64, 0])
  const sides = [0, 1e-8, 7e-8].map((error) => [a, add(b, [0, -error, 0]), c])
  expect(buildTestSolid([...getBoxSides(CUBE), ...sides]).volume).toBeCloseTo(131072, 2)
})

test('a box is exact, also off the grid', () => {
  const box = { min: [-0.1, 177.043, 8], max: [0.3, 200, 8.125] }
  expect(buildBoxSolid(box).box).toEqual(box)
  expect(buildBoxSolid(CUBE).volume).toBe(262144)
})

test.each([
  ['repeats a side', getBoxSides(CUBE)[5]],
  ['lies outside', createSide([0, 0, 200], [1, 1, 3])],
  ['touches an edge', createSide([64, 64, 0], [1, 1, 0])],
  ['touches a corner', createSide([64, 64, 64], [1, 1, 1])],
  ['has collinear points', [ZERO, [1, 1, 1], [2, 2, 2]]],
  ['has points too far away to calculate with', [ZERO, [1e200, 0, 0], [0, 1e200, 1e200]]],
])('a seventh face that %s has no vertices, and leaves the cube whole', (_, side) => {
  const solid = buildTestSolid([...getBoxSides(CUBE), side])
  expect(solid.getPolygons().map((polygon) => polygon.length)).toEqual([4, 4, 4, 4, 4, 4, 0])
  expect(solid.volume).toBeCloseTo(262144, 6)
})

test.each([
  ['no faces', []],
  ['an open side', getBoxSides(CUBE).slice(1)],
  ['an open, slanted side', TETRAHEDRAL.slice(1).map((normal) => createSide(normal, normal))],
  ['a side beyond the limit of space', getBoxSides({ min: ZERO, max: [64, 64, 2 ** 20] })],
  ['no thickness', getBoxSides({ min: ZERO, max: [64, 64, 0] })],
  ['faces that point inwards', getBoxSides(CUBE).map((side) => side.toReversed())],
  ['a cut that takes everything', [...getBoxSides(CUBE), createSide(ZERO, [1, 1, 1])]],
])('planes with %s give an empty solid', (_, sides) => {
  const solid = buildTestSolid(sides)
  expect([solid.volume, solid.box, solid.getPolygons().flat()]).toEqual([0, null, []])
})

test('a prism with many faces has its volume, and spoils no earlier solid', () => {
  const earlier = buildBoxSolid(CUBE)
  const count = 600
  const normals = Array.from({ length: count }, (_, index) => rotateAbout([1, 0, 0], [0, 0, 1], (360 * index) / count))
  const solid = buildTestSolid([
    ...getBoxSides(CUBE).slice(4),
    ...normals.map((normal) => createSide(scale(normal, 1000), normal)),
  ])
  expect(solid.getVertexCount(0)).toBe(count)
  expect(solid.volume / (64 * count * 1e6 * Math.tan(Math.PI / count))).toBeCloseTo(1, 9)
  expect(earlier.box).toEqual(CUBE)
})

test('a ray enters by the face that it meets first, and sees none from inside or beside', () => {
  const solid = buildBoxSolid(CUBE)
  const hit = solid.intersect({ origin: [8, 8, 100], direction: [0, 0, -1] })
  expect(hit.distance).toBe(36)
  expect(solid.getPlane(hit.face).normal).toEqual([0, 0, 1])
  for (const origin of [
    [8, 8, 8],
    [65, 8, 100],
    [8, 8, -1],
  ]) {
    expect(solid.intersect({ origin, direction: [0, 0, -1] })).toBeNull()
  }
})

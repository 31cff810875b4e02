import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '../testing/for-all.ts'
import { getBoxCorners } from './box.ts'
import { buildBoxSolid } from './build-solid.ts'
import { createPlane, getBoxSides, getSignedDistance } from './plane.ts'
import { SpatialIndex } from './spatial-index.ts'
import { arbitraryDirection, arbitraryVector, buildTestSolid, createSide } from './testing/solids.ts'
import { add, normalize, scale } from './vec3.ts'

const arbitrarySolid = fc
  .tuple(arbitraryVector(12), fc.constantFrom(0, 16, 48, 400), arbitraryDirection(2))
  .map(([corner, size, normal]) => {
    const min = scale(corner, 16)
    const centre = add(min, [size / 2, size / 2, size / 2])
    return buildTestSolid([...getBoxSides({ min, max: add(min, [size, size, size]) }), createSide(centre, normal)])
  })

/** An index after enough additions, replacements and removals to split its cells, and what it should hold. */
const arbitraryIndex = fc
  .array(fc.tuple(fc.nat(119), fc.option(arbitrarySolid, { nil: undefined })), { maxLength: 250, size: 'max' })
  .map((changes) => {
    const index = new SpatialIndex()
    for (const [id, solid] of changes) index.set(id, solid)
    return { index, locked: [...new Map(changes)].filter(([, solid]) => solid?.volume) }
  })

const arbitraryList = (arbitrary) => fc.array(arbitrary, { minLength: 12, maxLength: 12 })
const sortIds = (ids) => ids.toSorted((a, b) => a - b)

test('the first hit is the nearest of all accepted solids', async () => {
  await forAll(
    [arbitraryIndex, arbitraryList(fc.tuple(arbitraryVector(14), arbitraryDirection(2)))],
    ({ index, locked }, rays) => {
      for (const [point, direction] of rays) {
        const ray = { origin: scale(point, 16), direction: normalize(direction) }
        const accepts = (id) => id % 5 > 0
        const hits = locked.filter(([id]) => accepts(id)).map(([, solid]) => solid.intersect(ray)?.distance ?? Infinity)
        const hit = index.findFirstHit(ray, accepts)
        expect(hit?.distance ?? Infinity).toBeCloseTo(Math.min(...hits), 9)
        if (hit) expect(hit).toEqual({ id: hit.id, ...index.getSolid(hit.id).intersect(ray) })
      }
    },
    40,
  )
})

test('regions find what a look at every solid finds', async () => {
  const plane = fc
    .tuple(arbitraryVector(200), arbitraryDirection(2))
    .map(([point, normal]) => createPlane(point, normal))
  await forAll(
    [arbitraryIndex, arbitraryList(fc.array(plane, { maxLength: 3 }))],
    ({ index, locked }, regions) => {
      for (const planes of regions) {
        const idsWhere = (holds) =>
          sortIds(locked.filter(([, solid]) => planes.every((side) => holds(solid, side))).map(([id]) => id))
        expect(sortIds(index.findNear(planes))).toEqual(
          idsWhere((solid, side) => getBoxCorners(solid.box).some((corner) => getSignedDistance(side, corner) <= 0)),
        )
        expect(sortIds(index.findInside(planes))).toEqual(
          idsWhere((solid, side) =>
            solid
              .getPolygons()
              .flat()
              .every((vertex) => getSignedDistance(side, vertex) <= 0),
          ),
        )
      }
    },
    25,
  )
})

test('many solids in one place can be added, removed and added again', () => {
  const index = new SpatialIndex()
  const solid = buildBoxSolid({ min: [0, 0, 0], max: [8, 8, 8] })
  for (let id = 0; id < 100; id++) index.set(id, solid)
  expect(index.findNear([])).toHaveLength(100)
  for (let id = 0; id < 100; id++) index.set(id, undefined)
  expect(index.findNear([])).toEqual([])
  index.set(7, solid)
  expect(index.findFirstHit({ origin: [4, 4, 20], direction: [0, 0, -1] })).toMatchObject({ id: 7, distance: 12 })
})

import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createHull } from '#shared/edit/brushes/create-shape.ts'
import { deleteObjects } from '#shared/edit/delete.ts'
import { arbitraryDirection, arbitraryVector } from '#shared/geometry/testing/solids.ts'
import { add, normalize, rotateAbout, scale } from '#shared/geometry/vec3.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { DIALECT_IDS, roundTripMap } from '#shared/testing/map-text.ts'
import { createWorld, FACE_DEFAULTS, formatBoxBrush, selectIds } from '#shared/testing/modelling.ts'
import { runSingleBrushTrials } from './modelling-trials.ts'

const cloud = fc.array(arbitraryVector(12), { minLength: 6, maxLength: 12 })
const turn = fc.tuple(arbitraryDirection(5), fc.constantFrom(0, 0, 30, 17.3))

test('on random brushes, every edit is closed and convex, keeps its volume, undoes and reopens', () =>
  forAll(
    [fc.constantFrom(...DIALECT_IDS), cloud, turn, arbitraryVector(8000), fc.nat(999)],
    (dialect, points, [pole, degrees], place, seed) => {
      const empty = deleteObjects(createWorld(formatBoxBrush('0 0 0', '1 1 1', { dialect })), selectIds(1)).doc
      const corners = points.map((point) => add(rotateAbout(scale(point, 8), normalize(pole), degrees), place))
      const drawn = createHull(empty, corners, FACE_DEFAULTS)
      fc.pre(!drawn.error)
      expect(runSingleBrushTrials(roundTripMap(drawn.doc), seed).filter(({ faults }) => faults.length > 0)).toEqual([])
    },
    50,
  ))

test('the script passes the format cases, and prints its counts', () => {
  const cases = join(import.meta.dirname, '../shared/formats/map/testing/cases')
  const { status, stdout } = spawnSync(process.execPath, [join(import.meta.dirname, 'check-modelling.ts'), cases], {
    encoding: 'utf8',
  })
  expect([status, stdout]).toEqual([0, expect.stringMatching(/ 1 {2}brushes without a volume\n.*\d {2}clip: passed/s)])
})

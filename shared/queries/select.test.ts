import { expect, test } from 'vitest'
import { formatPrism } from '../testing/arch-and-pipe.ts'
import { parseMapText, SMALL_MAP } from '../testing/map-text.ts'
import { createWorld, CUBE, formatBoxBrush, selectIds } from '../testing/modelling.ts'
import { buildSpatialIndex } from '../testing/texels.ts'
import { invertSelection, selectByClass, selectByTexture, selectInside, selectTouching } from './select.ts'

const SMALL = parseMapText(SMALL_MAP)

test('touching and inside go by true shapes', () => {
  const doc = createWorld(
    formatPrism(
      '510',
      [
        [0, 0],
        [128, 0],
        [128, 128],
      ],
      0,
      32,
    ),
    formatBoxBrush('96 0 0', '128 16 16'),
    formatBoxBrush('0 0 96', '16 16 112'),
    formatBoxBrush('128 0 0', '144 16 16'),
    formatBoxBrush('-99 -99 -99', '200 200 200'),
    formatBoxBrush('60 -50 8', '68 90 16'),
  )
  expect(selectTouching(doc, selectIds(1), buildSpatialIndex(doc))).toEqual(selectIds(2, 4, 5, 6))
  expect(selectTouching(doc, selectIds(1), buildSpatialIndex(doc), (id) => id > 4)).toEqual(selectIds(5, 6))
  expect(selectInside(doc, selectIds(1), buildSpatialIndex(doc))).toEqual(selectIds(2))
})

test('a ray finds all objects in order', () => {
  const hits = buildSpatialIndex(SMALL).findAllHits({ origin: [999, 8, 8], direction: [-1, 0, 0] }, (id) => id !== 2)
  expect(hits.map(({ id }) => id)).toEqual([5, 4, 1])
})

test('inverting, and selecting by class or texture', () => {
  expect(invertSelection(SMALL, selectIds(1, 4, 6), (id) => id !== 5)).toEqual(selectIds(2, 7))
  expect([selectByClass(SMALL, 'FUNC_door'), selectByClass(SMALL, 'light')]).toEqual([selectIds(4, 5), selectIds(6, 7)])
  expect(selectByTexture(createWorld(CUBE, formatBoxBrush('0 0 0', '8 8 8', { prefix: 'b-' })), 'B-Top')).toEqual(
    selectIds(2),
  )
})

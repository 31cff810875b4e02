import { expect, test } from 'vitest'
import { parseMapText, SMALL_MAP } from '../../testing/map-text.ts'
import {
  createWorld,
  expectValidEdit,
  formatBounds,
  formatBoxBrush,
  getCreatedBounds,
  selectIds,
} from '../../testing/modelling.ts'
import { copyAsText } from './clipboard.ts'
import { computePasteBounds, duplicateInSeries, MAX_COPIES, pasteInSeries, pasteWithOffset } from './copies.ts'

const STEP = createWorld(formatBoxBrush('16 0 0', '64 16 8'))
const TEXT = copyAsText(STEP, selectIds(1))
const SERIES = { count: 3, offset: [0, 0, 8], rotation: [0, 0, 90], pivot: [0, 0, 0] }

test('each copy of a series is turned and moved further, and all are one undo step', () => {
  for (const result of [duplicateInSeries(STEP, selectIds(1), SERIES, true), pasteInSeries(STEP, TEXT, SERIES, true)]) {
    expect(getCreatedBounds(expectValidEdit(STEP, result))).toEqual([
      '-16 16 8 to 0 64 16',
      '-64 -16 16 to -16 0 24',
      '0 -64 24 to 16 -16 32',
    ])
    expect(result.selection).toEqual(selectIds(2, 3, 4))
  }
  for (const count of [0, 1.5, MAX_COPIES + 1]) {
    expect(duplicateInSeries(STEP, selectIds(1), { ...SERIES, count }, true).error).toMatch(/number of copies/)
  }
})

test('text can be measured, and then pasted somewhere else', () => {
  expect([formatBounds(computePasteBounds(STEP, TEXT)), computePasteBounds(STEP, 'hello')]).toEqual([
    '16 0 0 to 64 16 8',
    null,
  ])
  expect(getCreatedBounds(expectValidEdit(STEP, pasteWithOffset(STEP, TEXT, [-16, 0, 8], true)))).toEqual([
    '0 0 8 to 48 16 16',
  ])
  expect(pasteWithOffset(STEP, 'hello', [0, 0, 0], true).error).toMatch(/does not hold a map/)
})

test('a transformed copy of a brush entity is an entity of its own', () => {
  const doc = parseMapText(SMALL_MAP)
  const copied = expectValidEdit(
    doc,
    duplicateInSeries(
      doc,
      selectIds(4, 5, 6),
      { count: 1, offset: [0, 128, 0], rotation: [0, 0, 0], pivot: [0, 0, 0] },
      true,
    ),
  )
  expect([copied.doc.entities.size, copied.selection.objects.size, getCreatedBounds(copied)[0]]).toEqual([
    6,
    3,
    '200 128 0 to 264 192 64',
  ])
})

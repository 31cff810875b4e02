import { expect, test } from 'vitest'
import { createWorld, CUBE, FACE_DEFAULTS, formatBoxBrush, parsePoints, selectIds } from '../testing/modelling.ts'
import { clipBrushes } from './brushes/clip.ts'
import { pasteText } from './copy/clipboard.ts'
import { duplicateObjects } from './copy/duplicate.ts'
import { createBox } from './create.ts'
import { moveObjects } from './move.ts'
import { resizeObjects } from './resize.ts'
import { validateWorldLimit } from './world-limit.ts'

const createBoxToX = (x) => ({ min: [0, 0, 0], max: [x, 64, 64] })

test.each([
  ['move', (doc, x) => moveObjects(doc, selectIds(1), [x - 64, 0, 0], true)],
  ['resize', (doc, x) => resizeObjects(doc, selectIds(1), createBoxToX(64), createBoxToX(x))],
  ['duplicate', (doc, x) => duplicateObjects(doc, selectIds(1), [0, 0, -x], true)],
  ['paste', (doc, x) => pasteText(doc, formatBoxBrush('0 0 0', `${x} 8 8`))],
  ['draw', (doc, x) => createBox(doc, createBoxToX(x), FACE_DEFAULTS)],
])('a %s may reach the edge of the world, and no further', (_, edit) => {
  const doc = createWorld(CUBE)
  expect(validateWorldLimit(doc, edit(doc, 16384))).toBeNull()
  expect(validateWorldLimit(doc, edit(doc, 16385)).error).toMatch(/between -16384 and 16384/)
})

test('a brush too far out to have a solid is outside too', () => {
  const doc = createWorld(CUBE)
  expect(validateWorldLimit(doc, moveObjects(doc, selectIds(1), [1e7, 0, 0], true))).not.toBeNull()
})

test('a brush that was outside can be moved and cut, but not copied', () => {
  const doc = createWorld(formatBoxBrush('20000 0 0', '20064 64 64'))
  expect(validateWorldLimit(doc, moveObjects(doc, selectIds(1), [16, 0, 0], true))).toBeNull()
  expect(clipBrushes(doc, selectIds(1), parsePoints('0 0 8', '0 8 8', '8 0 8'), 'both').changed).toEqual([1, 2])
  expect(validateWorldLimit(doc, duplicateObjects(doc, selectIds(1), [16, 0, 0], true))).not.toBeNull()
})

import { expect, test } from 'vitest'
import { selectFaces } from '../../document/selection.ts'
import { diffLines, serializeToText } from '../../testing/map-text.ts'
import {
  createWorld,
  CUBE,
  expectValidEdit,
  formatBoxBrush,
  getChangedBrushes,
  getCreatedBounds,
  getSideRef,
  getTextureNames,
  parsePoint,
  selectIds,
  SIDE_NAMES,
} from '../../testing/modelling.ts'
import { getFaceTexel, roundNumbers } from '../../testing/texels.ts'
import { setDetail } from './detail.ts'
import { extrudeFaces, moveFaces, splitFaces } from './push-faces.ts'

const PAIR = createWorld(CUBE, formatBoxBrush('64 0 0', '128 64 64'))
const TOPS = [getSideRef(1, 'top'), getSideRef(2, 'top')]

test('faces move together, stay selected, and each changes only its own line', () => {
  const moved = expectValidEdit(PAIR, moveFaces(PAIR, selectFaces(TOPS), TOPS, 16, false))
  expect([getCreatedBounds(moved), moved.selection]).toEqual([
    ['0 0 0 to 64 64 80', '64 0 0 to 128 64 80'],
    selectFaces(TOPS),
  ])
  for (const [lock, lines] of [
    [false, 1],
    [true, 5],
  ]) {
    const after = serializeToText(moveFaces(PAIR, selectIds(1), [TOPS[0]], 16, lock).doc)
    expect(after.split('\n').filter((line) => !serializeToText(PAIR).includes(line))).toHaveLength(lines)
  }
})

test.each(['510', '220', 'quake'])('%s: with lock, the sides stretch their textures', (dialect) => {
  const doc = createWorld(formatBoxBrush('8 8 8', '72 72 72', { dialect }))
  const moved = expectValidEdit(doc, moveFaces(doc, selectIds(1), [getSideRef(1, 'top')], 32, true))
  const texel = (map, at) => roundNumbers(getFaceTexel(map, getSideRef(1, 'south'), parsePoint(at)))
  expect([texel(moved.doc, '8 8 8'), texel(moved.doc, '72 8 104')]).toEqual([
    texel(doc, '8 8 8'),
    texel(doc, '72 8 72'),
  ])
})

test('a face cannot pass through its brush, or out of the world', () => {
  expect(moveFaces(PAIR, selectIds(1), TOPS, -64, true).error).toMatch(/no volume/)
  expect(moveFaces(PAIR, selectIds(1), TOPS, 16384, false).error).toMatch(/outside the world/)
})

test('extruding adds brushes like their parents, which stay as they were', () => {
  const { doc } = setDetail(PAIR, selectIds(2), true)
  const extruded = expectValidEdit(doc, extrudeFaces(doc, selectIds(1, 2), TOPS, 16))
  expect(getCreatedBounds(extruded)).toEqual(['0 0 64 to 64 64 80', '64 0 64 to 128 64 80'])
  expect(getChangedBrushes(extruded).map((brush) => [brush.detail, getTextureNames(brush).sort()])).toEqual([
    [false, SIDE_NAMES.toSorted()],
    [true, SIDE_NAMES.toSorted()],
  ])
  expect(diffLines(serializeToText(doc), serializeToText(extruded.doc)).removed).toEqual([])
  expect(extrudeFaces(doc, selectIds(1), TOPS, -8).error).toMatch(/outward/)
})

test('splitting cuts a slab off, and selects it', () => {
  const split = expectValidEdit(PAIR, splitFaces(PAIR, selectIds(1), [TOPS[0]], 16))
  expect([getCreatedBounds(split), split.selection]).toEqual([
    ['0 0 0 to 64 64 48', '0 0 48 to 64 64 64'],
    selectIds(3),
  ])
  for (const depth of [-8, 64, 99])
    expect(splitFaces(PAIR, selectIds(1), TOPS, depth).error).toMatch(/outside the brush/)
})

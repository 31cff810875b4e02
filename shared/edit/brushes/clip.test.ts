import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getFaces } from '../../document/brush.ts'
import { flipPlanePoints } from '../../geometry/plane.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  diffLines,
  getMapContent,
  parseMapText,
  roundTripMap,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import {
  createWorld,
  CUBE,
  expectValidEdit,
  formatBoxBrush,
  getChangedBrushes,
  getCreatedBounds,
  getSideRef,
  getTextureNames,
  parsePoints,
  selectIds,
} from '../../testing/modelling.ts'
import { selectAllObjects } from '../../testing/texels.ts'
import { clipBrushes, getClipPoints } from './clip.ts'
import { setDetail } from './detail.ts'

/** Its front is above. */
const createHorizontalPlane = (z) => parsePoints(`0 0 ${z}`, `0 8 ${z}`, `8 0 ${z}`)

test.each([
  ['back', ['0 0 0 to 64 64 16']],
  ['front', ['0 0 16 to 64 64 64']],
  ['both', ['0 0 0 to 64 64 16', '0 0 16 to 64 64 64']],
])('keeping %s', (keep, boxes) => {
  const doc = createWorld(CUBE)
  const clipped = expectValidEdit(doc, clipBrushes(doc, selectIds(1), createHorizontalPlane(16), keep))
  expect([getCreatedBounds(clipped), clipped.selection.objects.size]).toEqual([boxes, boxes.length])
})

test('the saved difference is one face, with the points as given and the texture of the nearest face', () => {
  const doc = createWorld(CUBE)
  const { removed, added } = diffLines(
    serializeToText(doc),
    serializeToText(clipBrushes(doc, selectIds(1), createHorizontalPlane(16), 'back').doc),
  )
  expect([removed, added]).toEqual([
    [expect.stringContaining('top')],
    [expect.stringMatching(/^\( 0 0 16 \) \( 0 8 16 \) \( 8 0 16 \) top /)],
  ])
  const [, upper] = getChangedBrushes(clipBrushes(doc, selectIds(1), createHorizontalPlane(16), 'both'))
  expect([getFaces(upper).at(-1).points, getTextureNames(upper).at(-1)]).toEqual([
    flipPlanePoints(createHorizontalPlane(16)),
    'bottom',
  ])
})

test('a brush that the plane misses or grazes is kept or deleted by its side, and its entity goes with it', () => {
  const doc = parseMapText(SMALL_MAP)
  for (const z of [64, 63.99, 100]) {
    expect(clipBrushes(doc, selectAllObjects(doc), createHorizontalPlane(z), 'back').changed).toEqual([])
    expect(clipBrushes(doc, selectAllObjects(doc), createHorizontalPlane(z), 'both').changed).toEqual([])
    const { doc: left, selection } = clipBrushes(doc, selectAllObjects(doc), createHorizontalPlane(z), 'front')
    expect([left.brushes.size, left.entities.size, selection]).toEqual([0, 3, selectIds(6, 7)])
  }
})

test('pieces stay in their entity and keep the detail mark, which only Nightfire has', () => {
  const { doc } = setDetail(parseMapText(SMALL_MAP), selectIds(4), true)
  const clipped = clipBrushes(doc, selectIds(4), createHorizontalPlane(8), 'both')
  expect(getMapContent(roundTripMap(clipped.doc))[1].brushes.map(({ detail }) => detail)).toEqual([true, false, true])
  expect(serializeToText(setDetail(doc, selectIds(4, 5), false).doc)).toBe(SMALL_MAP)
  expect(
    setDetail(createWorld(formatBoxBrush('0 0 0', '8 8 8', { dialect: '220' })), selectIds(1), true).error,
  ).toMatch(/func_detail/)
})

test('an existing face gives the plane, and points on one line give none', () => {
  const doc = createWorld(CUBE, formatBoxBrush('100 0 0', '108 8 24'))
  expect(getCreatedBounds(clipBrushes(doc, selectIds(1), getClipPoints(doc, getSideRef(2, 'top')), 'back'))).toEqual([
    '0 0 0 to 64 64 24',
  ])
  expect(clipBrushes(doc, selectIds(1), parsePoints('0 0 0', '1 1 1', '2 2 2'), 'both').error).toMatch(/one line/)
})

test('pieces reopen as they are, however the file is laid out', () =>
  forAll(
    [arbitraryMap(), fc.constantFrom('front', 'both')],
    ({ text }, keep) => {
      const doc = parseMapText(text)
      const clipped = clipBrushes(doc, selectAllObjects(doc), parsePoints('0 0 9', '0 8 9', '80 0 10'), keep)
      fc.pre(clipped.changed?.length > 0)
      expect(getMapContent(roundTripMap(clipped.doc))).toEqual(getMapContent(clipped.doc))
    },
    40,
  ))

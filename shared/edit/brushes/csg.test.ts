import { expect, test } from 'vitest'
import { createDefaultShape } from '../../geometry/shape.ts'
import { arbitraryVector } from '../../geometry/testing/solids.ts'
import { forAll } from '../../testing/for-all.ts'
import { parseMapText, serializeToText, SMALL_MAP } from '../../testing/map-text.ts'
import {
  createWorld,
  CUBE,
  expectValidEdit,
  FACE_DEFAULTS,
  formatBoxBrush,
  getChangedBrushes,
  getCreatedBounds,
  getTextureNames,
  getTotalVolume,
  selectIds,
} from '../../testing/modelling.ts'
import { buildSpatialIndex } from '../../testing/texels.ts'
import { createBox } from '../create.ts'
import { createShape } from './create-shape.ts'
import { hollowBrushes, intersectBrushes, mergeBrushes, subtractBrushes } from './csg.ts'

const subtractSelection = (doc, selection, accepts) => subtractBrushes(doc, selection, buildSpatialIndex(doc), accepts)

test('a doorway leaves two jambs and a lintel, lined as the cutter was', () => {
  const doc = createWorld(
    formatBoxBrush('0 0 0', '256 16 192'),
    formatBoxBrush('96 -8 0', '160 24 112', { prefix: 'door-' }),
  )
  const cut = expectValidEdit(doc, subtractSelection(doc, selectIds(2)))
  expect(getCreatedBounds(cut)).toEqual(['0 0 0 to 96 16 192', '160 0 0 to 256 16 192', '96 0 112 to 160 16 192'])
  expect([cut.doc.brushes.size, cut.selection]).toEqual([3, selectIds(1, 3, 4)])
  expect(getTextureNames(cut.doc.brushes.get(1))).toEqual(['west', 'south', 'north', 'bottom', 'top', 'door-west'])
  expect(serializeToText(cut.doc).match(/\.0 \) south/g)).toHaveLength(3)
})

test('a hollowed box is six walls that do not overlap, and a doorway at floor level leaves three of one', () => {
  const doc = createWorld(formatBoxBrush('0 0 0', '512 512 192'))
  const room = expectValidEdit(doc, hollowBrushes(doc, selectIds(1), 16))
  expect(getCreatedBounds(room).slice(0, 2)).toEqual(['0 0 0 to 512 512 16', '0 0 176 to 512 512 192'])
  expect([room.selection.objects.size, getTotalVolume(getChangedBrushes(room))]).toEqual([
    6,
    512 * 512 * 192 - 480 * 480 * 160,
  ])
  const door = createBox(room.doc, { min: [-16, 224, 16], max: [32, 288, 128] }, FACE_DEFAULTS)
  expect(subtractSelection(door.doc, door.selection).doc.brushes.size).toBe(8)
})

test('a negative thickness builds around the brush, and one too great or too small is refused', () => {
  const doc = createWorld(CUBE)
  expect(getTotalVolume(getChangedBrushes(expectValidEdit(doc, hollowBrushes(doc, selectIds(1), -8))))).toBe(
    80 ** 3 - 64 ** 3,
  )
  for (const thickness of [32, 40, 0, NaN]) expect(hollowBrushes(doc, selectIds(1), thickness).error).toMatch(/walls/)
})

test('a round hole leaves one piece for each side', () => {
  const box = { min: [8, 8, -8], max: [56, 56, 72] }
  const { doc, selection } = createShape(createWorld(CUBE), createDefaultShape('cylinder'), box, 2, FACE_DEFAULTS, 1)
  expect(getChangedBrushes(expectValidEdit(doc, subtractSelection(doc, selection)))).toHaveLength(12)
})

test('brushes that are only touched, barely entered or not accepted are left alone', () => {
  for (const from of ['64 0 0', '70 0 0']) {
    expect(subtractSelection(createWorld(CUBE, formatBoxBrush(from, '99 8 8')), selectIds(2)).error).toMatch(
      /overlap no other/,
    )
  }
  const grazing = createBox(createWorld(CUBE), { min: [63.99, 8, 8], max: [99, 16, 16] }, FACE_DEFAULTS)
  expect(subtractSelection(grazing.doc, grazing.selection).error).toMatch(/overlap no other/)
  const { doc, selection } = createBox(
    parseMapText(SMALL_MAP),
    { min: [-8, -8, -8], max: [400, 72, 72] },
    FACE_DEFAULTS,
  )
  const { doc: left } = subtractSelection(doc, selection, (id) => id !== 2)
  expect([left.brushes.values().map(({ id }) => id), left.entities.get(3)]).toEqual([[2], undefined])
})

test('subtracting two boxes takes just the volume that they cover', () =>
  forAll(
    [arbitraryVector(4), arbitraryVector(4)],
    (a, b) => {
      const cutter = (at) => formatBoxBrush(at.map((x) => x * 8 + 16).join(' '), at.map((x) => x * 8 + 48).join(' '))
      const doc = createWorld(CUBE, cutter(a), cutter(b))
      const shared = (...brushes) => {
        const result = intersectBrushes(doc, selectIds(...brushes))
        return result.error ? 0 : getTotalVolume(getChangedBrushes(result))
      }
      const left = getTotalVolume(getChangedBrushes(expectValidEdit(doc, subtractSelection(doc, selectIds(2, 3)))))
      expect(left).toBeCloseTo(64 ** 3 - shared(1, 2) - shared(1, 3) + shared(1, 2, 3), 6)
    },
    40,
  ))

test('intersecting and merging keep each face of the brush that it came from', () => {
  const doc = createWorld(CUBE, formatBoxBrush('32 0 0', '128 64 64', { prefix: 'b-' }))
  const shared = expectValidEdit(doc, intersectBrushes(doc, selectIds(2, 1)))
  const merged = expectValidEdit(doc, mergeBrushes(doc, selectIds(2, 1)))
  expect([shared, merged].flatMap(getCreatedBounds)).toEqual(['32 0 0 to 64 64 64', '0 0 0 to 128 64 64'])
  expect([shared, merged].flatMap(getChangedBrushes).map(getTextureNames)).toEqual([
    ['east', 'south', 'north', 'bottom', 'top', 'b-west'],
    ['west', 'south', 'north', 'bottom', 'top', 'b-east'],
  ])
  expect([merged.doc.brushes.size, merged.selection]).toEqual([1, selectIds(1)])
  for (const join of [intersectBrushes, mergeBrushes]) expect(join(doc, selectIds(1)).error).toMatch(/two or more/)
})

test('merging hundreds of brushes gives the hull of the outermost', () => {
  // Two far corners of the block stand out, one early in the file and one late.
  const cubes = Array.from({ length: 729 }, (_, index) => {
    const min = [index % 9, Math.floor(index / 9) % 9, Math.floor(index / 81)].map((cell) => cell * 32)
    return formatBoxBrush(min.join(' '), min.map((low) => low + 16).join(' '))
  })
  const [early, late] = [formatBoxBrush('-64 0 0', '-48 16 16'), formatBoxBrush('256 256 400', '272 272 416')]
  const merged = (...brushes) => {
    const doc = createWorld(...brushes)
    return expectValidEdit(doc, mergeBrushes(doc, selectIds(...brushes.keys().map((index) => index + 1))))
  }
  const [many, few] = [merged(early, ...cubes, late), merged(early, formatBoxBrush('0 0 0', '272 272 272'), late)]
  expect(getChangedBrushes(many).map((brush) => brush.faceCount)).toEqual(
    getChangedBrushes(few).map((brush) => brush.faceCount),
  )
  expect(getTotalVolume(getChangedBrushes(many))).toBeCloseTo(getTotalVolume(getChangedBrushes(few)))
})

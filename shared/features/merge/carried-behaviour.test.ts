import { expect, test } from 'vitest'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { transformObjects } from '../../edit/transform.ts'
import { createReflection, createRotation } from '../../geometry/transforms.ts'
import { formatEntityBlock, parseMapText, serializeToText } from '../../testing/map-text.ts'
import { selectAllObjects } from '../../testing/texels.ts'
import { mergeMaps } from './merge.ts'
import { expectCleanMerge, formatBox, formatEntity, formatRoom } from './testing/scenes.ts'

const BASE =
  formatEntityBlock('worldspawn', '"_sun_mangle" "60 -45 0"\n', ...formatRoom(0, 'quake').flat()) +
  formatEntity('info_player_start', { origin: '64 64 40' })
const EXTENDED =
  BASE +
  formatEntity('item_health', { origin: '400 300 0' }) +
  formatEntityBlock('func_rotating', '"spawnflags" "8"\n', formatBox([200, 100, 0], [232, 148, 24], 'fan', 'quake'))

function transformText(text, affine, getSelection = selectAllObjects) {
  const doc = parseMapText(text)
  return serializeToText(transformObjects(doc, getSelection(doc), affine, true, 'Transform').doc)
}

test("one side's additions behave as mirrored when the other mirrors the map", () => {
  const mirror = createReflection([0, 0, 0], [1, 0, 0])
  const expected = transformText(EXTENDED, mirror)
  expect(expected).toMatch(/"120 -45 0"[^]*"-432 300 0"[^]*"spawnflags" "10"/)
  expectCleanMerge(BASE, transformText(BASE, mirror), EXTENDED, expected)
})

test('an addition whose keys cannot follow the rotation of the map is named', () => {
  const rotated = transformText(BASE, createRotation([0, 0, 0], [0, 0, 1], 30))
  const { repairs } = mergeMaps({
    base: parseMapText(BASE),
    ours: parseMapText(rotated),
    theirs: parseMapText(EXTENDED),
  })
  expect(repairs).toContainEqual(expect.stringMatching(/^Check func_rotating at .*X, Y or Z/))
})

test('a corner that one side adds to a path suits the train that the other rotates with its room', () => {
  const outerRooms = [1024, 2048].flatMap((x) => formatRoom(x, 'quake'))
  const base =
    formatEntityBlock('worldspawn', ...outerRooms, ...formatRoom(0, 'quake')) +
    formatEntityBlock('func_train', '"target" "a"\n', formatBox([64, 64, 16], [192, 96, 32], 'lift', 'quake'))
  const extended = base + formatEntity('path_corner', { targetname: 'a', origin: '200 200 64' })
  const selectRoom = (doc) => selectObjects(getAllObjectIds(doc).filter((id) => id > outerRooms.length))
  const [rotated, expected] = [base, extended].map((text) =>
    transformText(text, createRotation([0, 0, 0], [0, 0, 1], 90), selectRoom),
  )
  expect(expected).toContain('"origin" "-232 200 64"')
  expectCleanMerge(base, rotated, extended, expected)
})

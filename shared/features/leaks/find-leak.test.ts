import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { rotateAndRoundMap } from '../../../scripts/rotated-map.ts'
import { runToCompletion } from '../../base/task.ts'
import { buildDocumentIndexTask } from '../../document/document-index.ts'
import { selectObjects } from '../../document/selection.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { setKey } from '../../edit/entities/keys.ts'
import { replaceTexture } from '../../edit/faces/replace.ts'
import { moveObjects } from '../../edit/move.ts'
import { getMaxSignedDistance } from '../../geometry/plane.ts'
import { normalize } from '../../geometry/vec3.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { CEILING_BOUNDS, formatLight, formatOpenRoom, formatSlab } from '../../testing/room-maps.ts'
import { findLeak, mayChangeLeakResult } from './find-leak.ts'
import { findBrushesAtGap } from './gap.ts'

const DIALECT = { nightfire: '510', halfLife: '220', quake: 'quake' }

/** The verdict on a room whose lid has these textures, and belongs to this class. */
function createRoomWithCeiling(game, textures, { owner = 'worldspawn', head = '', entities = formatLight() } = {}) {
  const dialect = DIALECT[game]
  const lid = formatSlab(...CEILING_BOUNDS, { dialect, textures, head })
  const world = formatEntityBlock('worldspawn', formatOpenRoom(dialect), owner === 'worldspawn' ? lid : '')
  return findLeak({
    ...parseMapText(world + (owner === 'worldspawn' ? '' : formatEntityBlock(owner, lid)) + entities),
    game,
  }).kind
}

const formatDoor = (dialect, pivotX) =>
  formatEntityBlock(
    'func_door_rotating',
    formatSlab([0, 0, 0], [32, 32, 32], { dialect }),
    formatSlab([pivotX, 0, 0], [pivotX + 16, 16, 16], { dialect, textures: ['ORIGIN'] }),
  )

describe('which brushes seal', () => {
  test.each([
    ['nightfire', ['wall'], 'sealed'],
    ['nightfire', ['special/nodraw'], 'sealed'],
    ['nightfire', ['SPECIAL/SKY'], 'sealed'],
    ['nightfire', ['special/skip', 'wall'], 'sealed'],
    ['nightfire', ['wall', 'special/playerclip', 'wall'], 'leak'],
    ['nightfire', ['wall', 'special/trigger', 'wall'], 'leak'],
    ['nightfire', ['special/skip', 'special/hint', 'special/skip'], 'leak'],
    ['nightfire', ['liquids/!water'], 'leak'],
    ['quake', ['sky4'], 'sealed'],
    ['quake', ['skip'], 'sealed'],
    ['quake', ['{fence'], 'sealed'],
    ['quake', ['wall', 'clip'], 'sealed'],
    ['quake', ['clip', 'wall'], 'leak'],
    ['quake', ['*water', 'wall'], 'leak'],
    ['quake', ['wall', 'hint', 'wall'], 'leak'],
    ['halfLife', ['NULL'], 'sealed'],
    ['halfLife', ['!water'], 'leak'],
    ['halfLife', ['SKIP'], 'leak'],
  ])('in %s, %j: %s', (game, textures, verdict) => {
    expect(createRoomWithCeiling(game, textures)).toBe(verdict)
  })

  test.each([
    ['nightfire', 'func_door', 'leak'],
    ['nightfire', 'func_group', 'leak'],
    ['quake', 'func_group', 'sealed'],
    ['quake', 'func_detail', 'leak'],
    ['quake', 'func_wall', 'leak'],
  ])('in %s, those of a %s: %s', (game, owner, verdict) => {
    expect(createRoomWithCeiling(game, ['wall'], { owner })).toBe(verdict)
  })

  test('a detail brush does not', () => {
    expect(createRoomWithCeiling('nightfire', ['wall'], { head: '"BRUSHFLAGS" "DETAIL"\n' })).toBe('leak')
  })
})

test.each([
  ['nightfire', 'in the void', formatLight('500 0 0'), 'leak'],
  ['nightfire', 'at 0 0 0', formatLight('0 0 0'), 'unoccupied'],
  ['nightfire', 'in a wall', formatLight('136 0 0'), 'unoccupied'],
  ['nightfire', 'on the floor', formatLight('0 0 -128'), 'sealed'],
  ['quake', 'on the roof', formatLight() + formatLight('0 0 144.005'), 'sealed'],
  ['quake', 'just above the roof', formatLight() + formatLight('0 0 144.02'), 'leak'],
  ['quake', 'with _nofill', formatLight() + formatLight('500 0 0', '"_nofill" "1"\n'), 'sealed'],
  ['quake', 'at 0 0 0', formatLight('0 0 0'), 'unoccupied'],
  ['halfLife', 'at 0 0 0', formatLight('0 0 0'), 'sealed'],
  ['halfLife', 'without an origin', formatEntityBlock('info_target'), 'unoccupied'],
  ['halfLife', 'of the compiler', formatEntityBlock('info_compile_parameters', '"origin" "500 0 0"\n'), 'unoccupied'],
  ['halfLife', 'with an origin brush in the void', formatDoor('220', 500), 'leak'],
  ['quake', 'with an origin brush in the void', formatDoor('quake', 500), 'leak'],
])('in %s, an entity %s', (game, _, entities, verdict) => {
  expect(createRoomWithCeiling(game, ['wall'], { entities })).toBe(verdict)
})

test('moving an origin brush may change the result, and moving the rest of its entity does not', () => {
  const doc = { ...parseMapText(formatEntityBlock('worldspawn') + formatDoor('220', 64)), game: 'halfLife' }
  const results = Array.from(doc.brushes.values(), ({ id }) =>
    mayChangeLeakResult(doc, moveObjects(doc, selectObjects([id]), [500, 0, 0], true).doc, [id]),
  )
  expect(results).toEqual([false, true])
})

const createRoomWithGap = (width) =>
  parseMapText(
    formatEntityBlock(
      'worldspawn',
      formatOpenRoom(),
      formatSlab(CEILING_BOUNDS[0], [40, 144, 144]),
      formatSlab([40 + width, -144, 128], CEILING_BOUNDS[1]),
    ) + formatLight(),
  )

test('a crack is one from just above the tolerance, and is pointed out', () => {
  expect([0, 0.005, 0.02].map((width) => findLeak(createRoomWithGap(width)).kind)).toEqual(['sealed', 'sealed', 'leak'])
  const doc = createRoomWithGap(0.125)
  const { entity, path, gap } = findLeak(doc)
  expect([entity, path[0]]).toEqual([8, [10, 20, 30]])
  expect([gap.at[0], gap.width]).toEqual([40.0625, 0.125])
  expect(findBrushesAtGap(doc, runToCompletion(buildDocumentIndexTask(doc)).index, gap)).toEqual([6, 7])
})

test.each([
  [
    'a lid that has lifted',
    [
      [-144, -144, 129],
      [144, 144, 145],
    ],
    1,
  ],
  [
    'a lid that met its walls only at their edges',
    [
      [-128, -128, 129],
      [128, 128, 145],
    ],
    1,
  ],
  [
    'a lid that is too short',
    [
      [-144, -144, 128],
      [64, 144, 144],
    ],
    64,
  ],
])('the gap of %s is measured', (_, lid, width) => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatOpenRoom(), formatSlab(...lid)) + formatLight())
  expect(findLeak(doc).gap.width).toBeCloseTo(width, 6)
})

test('only edits of walls and occupants ask for a new search', () => {
  const doc = createRoomWithGap(0)
  const asks = ({ doc: after, changed }) => mayChangeLeakResult(doc, after, changed)
  const [wall, light] = [selectObjects([1]), selectObjects([8])]
  expect(asks(moveObjects(doc, wall, [0, 0, 1], true))).toBe(true)
  expect(asks(moveObjects(doc, light, [0, 0, 1], true))).toBe(true)
  expect(asks(replaceTexture(doc, wall, 'selection', 'wall', 'special/clip'))).toBe(true)
  expect(asks(replaceTexture(doc, wall, 'selection', 'wall', 'stone'))).toBe(false)
  expect(asks(setKey(doc, light, { key: 'style', overriddenBy: 0 }, '2'))).toBe(false)
})

const SIDE = 5
const getCellCoordinates = (cell) => [cell % SIDE, Math.floor(cell / SIDE) % SIDE, Math.floor(cell / SIDE ** 2)]

/** An independent answer for a block of cubes, some of them missing: a flood from cube to cube. */
function reachesVoid(isSolid, start) {
  const seen = new Set([start])
  for (const cell of seen) {
    if (getCellCoordinates(cell).some((part) => part === 0 || part === SIDE - 1)) return true
    for (const step of [1, SIDE, SIDE ** 2].flatMap((one) => [one, -one]))
      if (!isSolid[cell + step]) seen.add(cell + step)
  }
  return false
}

test('a block of cubes gets the right verdict, also turned by 37° and rounded, and its path is clear', () =>
  forAll(
    [
      fc.array(fc.integer({ min: 0, max: 9 }), { minLength: SIDE ** 3, maxLength: SIDE ** 3 }),
      fc.constantFrom([0, 0, 1], [1, 0, 0], normalize([1, 2, 3])),
    ],
    (rolls, axis) => {
      const middle = (SIDE ** 3 - 1) / 2
      const isInner = (cell) => getCellCoordinates(cell).every((part) => part > 0 && part < SIDE - 1)
      const isSolid = rolls.map((roll, cell) => cell !== middle && roll >= (isInner(cell) ? 6 : 1))
      const corner = (cell, far) => getCellCoordinates(cell).map((part) => 1000 + (part + far) * 64)
      const cubes = isSolid.flatMap((solid, cell) => (solid ? formatSlab(corner(cell, 0), corner(cell, 1)) : []))
      const doc = parseMapText(formatEntityBlock('worldspawn', ...cubes) + formatLight(corner(middle, 0.5).join(' ')))
      for (const map of [doc, rotateAndRoundMap(doc, axis)]) {
        const { kind, path = [] } = findLeak(map)
        expect(kind).toBe(reachesVoid(isSolid, middle) ? 'leak' : 'sealed')
        const halfway = path.slice(1).map((point, at) => point.map((part, which) => (part + path[at][which]) / 2))
        const walls = map.brushes.values().map((brush) => buildBrushSolid(brush).getPlanes())
        expect(halfway.filter((point) => walls.some((planes) => getMaxSignedDistance(planes, point) < -0.01))).toEqual(
          [],
        )
      }
    },
    60,
  ))

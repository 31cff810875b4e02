import { expect, test } from 'vitest'
import { formatGameCube, formatKeys, formatMap } from '../testing/conversion.ts'
import { formatCube, formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import { isBlocking } from './contents.ts'

const ALL = 'void player light sight'

const listBlocked = (doc) =>
  ALL.split(' ')
    .filter((thing) => isBlocking(doc, doc.brushes.values()[0], thing))
    .join(' ')

test.each([
  ['nightfire', 'wall', 'worldspawn', {}, ALL],
  ['nightfire', 'special/sky', 'worldspawn', {}, ALL],
  ['nightfire', 'special/clip', 'worldspawn', {}, 'player'],
  ['nightfire', 'clip', 'worldspawn', {}, ALL],
  ['nightfire', 'liquids/!water', 'worldspawn', {}, ''],
  ['nightfire', 'wall', 'func_wall', {}, 'player sight'],
  ['nightfire', 'wall', 'func_wall', { zhlt_lightflags: 2 }, 'player light sight'],
  ['halfLife', 'BEVEL', 'func_group', {}, ALL],
  ['halfLife', 'wall', 'func_group', { zhlt_detaillevel: 1 }, 'player light sight'],
  ['halfLife', 'wall', 'func_illusionary', {}, 'sight'],
  ['halfLife', 'wall', 'trigger_once', {}, ''],
  ['halfLife', 'AAATRIGGER', 'func_wall', {}, 'player'],
  ['halfLife', 'SKIP', 'worldspawn', {}, ''],
  ['halfLife', '@glass', 'worldspawn', {}, ''],
  ['quake', 'skip', 'worldspawn', {}, ALL],
  ['quake', 'wall', 'func_detail', {}, 'player light sight'],
  ['quake', 'wall', 'func_detail_illusionary', { _shadow: -1 }, 'sight'],
  ['quake', 'wall', 'func_door', { _shadow: 1 }, 'player light sight'],
])('in %s, %s in %s with %o blocks %j', (game, texture, className, keys, expected) => {
  const owner = formatEntityBlock(className, formatKeys(keys), formatGameCube(game, texture))
  expect(listBlocked(parseMapText(formatMap(game, '', owner)))).toBe(expected)
})

test.each([
  [1, ALL],
  [2, 'player sight'],
  [32, ''],
  [0x10000, 'player'],
])('in Quake 2, the contents %i block %j', (contents, expected) => {
  const cube = formatCube(0, `wall 0 0 0 1 1 ${contents} 0 0`)
  expect(listBlocked(parseMapText(formatEntityBlock('worldspawn', cube)))).toBe(expected)
})

test('the answer follows a change of the game', () => {
  const doc = parseMapText(
    formatMap('quake', '', formatEntityBlock('func_wall', '"_shadow" "1"\n', formatGameCube('quake'))),
  )
  expect([doc, { ...doc, game: 'halfLife' }].map(listBlocked)).toEqual(['player light sight', 'player sight'])
})

import { expect, test } from 'vitest'
import { createEntityMap } from '../testing/entities.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import { detectGame } from './detect-game.ts'

const createValveMap = (head, keys = '') =>
  parseMapText(head + formatEntityBlock('worldspawn', keys, formatCube(0, FACE_ENDS['220'])))

test('the dialect names the game, where only one uses it', () => {
  expect([detectGame(createEntityMap([])), detectGame(createEntityMap([], 'quake'))]).toEqual(['nightfire', 'quake'])
})

test.each([
  ['nothing', createValveMap(''), 'halfLife'],
  ['a game comment', createValveMap('// Game: Quake\r\n// Format: Valve\r\n'), 'quake'],
  ['a game comment against a key', createValveMap('// Game: Half-Life\n', '"worldtype" "1"\n'), 'halfLife'],
  ['the name of its definitions', createValveMap('', '"_tb_def" "builtin:Quake.fgd"\n'), 'quake'],
  ['a world type', createValveMap('', '"worldtype" "0"\n'), 'quake'],
  ['Quake lights', createEntityMap([['light', { light: '300' }]], '220'), 'quake'],
  ['Half-Life lights', createEntityMap([['light', { _light: '255 255 255 200' }]], '220'), 'halfLife'],
])('a Valve 220 map with %s', (_, doc, game) => {
  expect(detectGame(doc)).toBe(game)
})

test.each([
  ['Half-Life', 'quake', 'halfLife', 'quake'],
  ['Nightfire', '220', 'nightfire', '220'],
  ['Quake', 'quake2', 'quake', 'quake'],
  ['Half-Life', 'quake2-valve', 'halfLife', '220'],
  ['Quake 2', 'quake', 'quake', 'quake2'],
  ['Quake\n// Format: Quake2', 'quake2', 'quake', 'quake2'],
  ['Some Mod', 'quake2', 'quake', 'quake2'],
])('the header %j outranks faces in the dialect %s', (header, faces, game, dialect) => {
  const text = `\xef\xbb\xbf// Game: ${header}\r\n${formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[faces]))}`
  const doc = parseMapText(text)
  expect([doc.game, doc.dialect.id]).toEqual([game, dialect])
})

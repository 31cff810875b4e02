import { expect, test } from 'vitest'
import { encodeLatin1, SMALL_MAP } from '../testing/map-text.ts'
import { matchesKind } from './content-kind.ts'

test.each([
  ['a map with a header', 'a', `\xef\xbb\xbf// Game: Quake\r\n${SMALL_MAP}`, true],
  ['a truncated map', 'a', SMALL_MAP.slice(0, 100), true],
  ['a map with a merge conflict', 'a', `<<<<<<< HEAD\n${SMALL_MAP}`, true],
  ['a map with bare keys', 'a', '{ classname worldspawn }', true],
  ['a map of comments', 'a.map', '// Format: Valve\n', true],
  ['a text of comments', 'a.md', '# Title\n', false],
  ['a source map', 'a.js.map', '{"version":3,"classname":"a"}', false],
  ['empty JSON', 'a.json', '{}', false],
  ['a BSP with its entity text', 'a.map', `\x1e\0\0\0${SMALL_MAP}`, false],
])('%s is classified by its content', (_, fileName, text, expected) => {
  expect(matchesKind(fileName, encodeLatin1(text), 'map')).toBe(expected)
})

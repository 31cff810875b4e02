import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { GAME_IDS } from '../../games/game.ts'
import { getImportSize, suggestImportName, validateImportName } from './import-rules.ts'

test.each([
  ['nightfire', 'a', [300, 100], [256, 128]],
  ['nightfire', 'a', [4000, 1], [512, 1]],
  ['halfLife', 'a', [100, 70], [96, 64]],
  ['halfLife', 'a', [1920, 1080], [512, 288]],
  ['quake', 'a', [1, 1], [16, 16]],
  ['quake', '*water', [500, 300], [64, 64]],
  ['quake', 'sky9', [500, 300], [256, 128]],
])('in %s, %s of %j becomes %j', (game, name, [width, height], expected) => {
  expect(Object.values(getImportSize({ game }, name, { width, height }))).toEqual(expected)
})

test('an accepted size is not changed again', () => {
  const side = fc.integer({ min: 1, max: 20_000 })
  const cases = fc.tuple(fc.constantFrom(...GAME_IDS), side, side)
  return fc.assert(
    fc.asyncProperty(cases, async ([game, width, height]) => {
      const size = getImportSize({ game }, 'a', { width, height })
      expect(getImportSize({ game }, 'a', size)).toEqual(size)
    }),
    { seed: 510 },
  )
})

test.each([
  ['nightfire', 'My Café (2).PNG', false, 'custom/my_cafe_2'],
  ['nightfire', 'fence.png', true, 'custom/{fence'],
  ['halfLife', '{fence.png', true, '{fence'],
  ['halfLife', '-1 wall.v2.jpg', false, '1_wall_v2'],
  ['halfLife', '+0button.png', false, '+0button'],
  ['quake', '#water.png', false, '*water'],
])('in %s, %s is named validly', (game, fileName, isCutOut, expected) => {
  expect(suggestImportName({ game }, fileName, isCutOut)).toBe(expected)
  expect(validateImportName({ game }, expected)).toBeNull()
})

test.each([
  ['nightfire', '../a', 'consists of'],
  ['nightfire', 'custom/', 'consists of'],
  ['nightfire', 'custom/*a', 'consists of'],
  ['nightfire', 'custom/nul', 'Windows reserves'],
  ['halfLife', 'a b', 'consists of'],
  ['halfLife', '+xwall', 'consists of'],
  ['halfLife', 'origin_wall', 'tool texture'],
  ['quake', 'sixteen_letters_', 'allows 15'],
])('in %s, %s is refused', (game, name, reason) => {
  expect(validateImportName({ game }, name)).toContain(reason)
})

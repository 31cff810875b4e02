import { expect, test } from 'vitest'
import { withDefinitions } from '../document/definitions.ts'
import { applyHistoryEntries, createHistory, recordTransaction } from '../document/history.ts'
import { EMPTY_SELECTION } from '../document/selection.ts'
import { computeBounds } from '../document/solids.ts'
import { createPointEntity } from '../edit/entities/point-entities.ts'
import {
  BUILT_IN_FGD,
  createEntityMap,
  createGameMap,
  getEntityKeys,
  parseFgdText,
  readBuiltInFgd,
} from '../testing/entities.ts'
import { serializeToText } from '../testing/map-text.ts'
import { getBuiltInFgdName } from './built-in-fgd.ts'
import { createDefinitions, findClass, findKey, getCategory } from './definitions.ts'
import { DIALECTS } from './dialects.ts'
import { GAME_IDS } from './game.ts'
import { getSkyChoices } from './layered-sky.ts'
import { NIGHTFIRE_PROFILE } from './nightfire/profile.ts'
import { getGameProfile } from './profiles.ts'

test.each(GAME_IDS)('the built-in definitions of %s are whole, and explain every class and key', async (game) => {
  const { classes, warnings } = await readBuiltInFgd(game)
  expect(warnings).toEqual([])
  expect(classes.length).toBeGreaterThan(90)
  for (const { name, kind, description, category, box, colour, keys } of classes) {
    expect([description, category, kind === 'solid' || (box && colour)].every(Boolean), name).toBe(true)
    expect(keys.filter(({ type, help }) => type !== 'flags' && !help)).toEqual([])
  }
  expect(findClass(createDefinitions(classes), 'info_player_start').box).toEqual(getGameProfile(game).playerHull)
})

test.each([
  ['quake', { light: '300' }],
  ['halfLife', { _light: '255 255 128 200' }],
])("a new light in %s has the keys of the game's compiler", async (game, expected) => {
  const { doc, selection } = createPointEntity(await createGameMap(game, []), 'light', [0, 0, 8])
  expect(getEntityKeys(doc, [...selection.objects][0])).toEqual({ ...expected, origin: '0 0 8' })
})

test("a Quake 2 map does not get Quake's classes", () => {
  const getName = (dialectId) => getBuiltInFgdName({ game: 'quake', dialect: DIALECTS[dialectId] })
  expect(['quake', '220', 'quake2', 'quake2-valve'].map(getName)).toEqual(['quake.fgd', 'quake.fgd', null, null])
})

test("a mod's further choices for a key of worldspawn are kept", async () => {
  const { classes } = await parseFgdText('@SolidClass = worldspawn [ worldtype(choices) = [ 0 : "A" 3 : "Ice" ] ]')
  const world = findClass(createDefinitions((await readBuiltInFgd('quake')).classes, classes), 'worldspawn')
  expect(findKey(world, 'worldtype').choices.map(({ value }) => value)).toEqual(['0', '1', '2', '3'])
})

test("Nightfire's built-in classes exist in the game, and its world has the defaults of a new map", () => {
  expect(BUILT_IN_FGD.classes.filter(({ name }) => NIGHTFIRE_PROFILE.missingClasses.includes(name))).toEqual([])
  const world = findClass(createDefinitions(BUILT_IN_FGD.classes), 'WorldSpawn')
  for (const [key, value] of NIGHTFIRE_PROFILE.newWorldKeys)
    expect(findKey(world, key.toUpperCase()).default).toBe(value)
})

test("the mapper's class replaces a built-in one, and borrows what it does not say", async () => {
  const { classes } =
    await parseFgdText(`@PointClass color(9 9 9) = Info_Player_Deathmatch [ master(string) : "M" : "x" ]
    @PointClass = misc_model [] @SolidClass = misc_model []`)
  const definitions = createDefinitions(BUILT_IN_FGD.classes, classes)
  expect(findClass(definitions, 'info_player_deathmatch')).toMatchObject({
    colour: 0x090909,
    box: { min: [-16, -16, -36] },
    keys: [{ label: 'M', default: 'x', type: 'target_destination', help: expect.stringContaining('multisource') }],
  })
  expect(definitions.classes).toHaveLength(BUILT_IN_FGD.classes.length + 2)
  expect(findClass(definitions, 'misc_model', 'solid').kind).toBe('solid')
  expect(getCategory(findClass(definitions, 'misc_model'))).toBe('misc')
})

test('new definitions resize entities, and stay out of the file and of history', async () => {
  const before = createEntityMap([['light'], ['mod_tower']])
  expect(computeBounds(before, [3]).max).toEqual([8, 8, 8])
  const placed = createPointEntity(before, 'light', [0, 0, 0])
  const { classes } = await parseFgdText('@PointClass size(0 0 0, 8 8 256) = mod_tower []')
  const { doc, changed } = withDefinitions(placed.doc, createDefinitions(BUILT_IN_FGD.classes, classes))
  expect(changed).toEqual([3])
  const undone = applyHistoryEntries(recordTransaction(createHistory(), before, EMPTY_SELECTION, placed), doc, 'undo')
    .transaction.doc
  expect(computeBounds(undone, [3]).max).toEqual([8, 8, 256])
  expect(serializeToText(undone)).toBe(serializeToText(before))
})

test('a layer of the sky is offered only models that suit it', () => {
  const choices = getSkyChoices(NIGHTFIRE_PROFILE.skyPresets, 'SkyDome', [
    'sky_dome_knox',
    'sky_dome_mine',
    'sky_terrain_mine',
  ])
  expect([choices.length, choices[0], choices.at(-1)]).toEqual([11, 'none', 'sky_dome_mine'])
})

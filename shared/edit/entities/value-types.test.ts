import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getClassname } from '../../document/entity.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { GAME_IDS } from '../../games/game.ts'
import { getValueType, validateValue } from '../../queries/value-types.ts'
import { createEntityMap, createGameMap, getEntityKeys } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { createBrushEntity } from './brush-entities.ts'
import { replaceInBulk, setInBulk } from './bulk.ts'
import { renameKey, setKey } from './keys.ts'
import { createDefaultKeys } from './new-entity.ts'
import { setProperty } from './property.ts'

const setValue = (doc, id, key, value) => setKey(doc, selectObjects([id]), { key, overriddenBy: 0 }, value)

describe.each([
  ['the raw table', setValue],
  ['a field', (doc, id, name, value) => setProperty(doc, selectObjects([id]), { name, label: name }, value)],
  ['the report', (doc, id, key, value) => setInBulk(doc, EMPTY_SELECTION, [doc.entities.get(id)], key, value).result],
])('%s', (_, write) => {
  test.each([
    ['multi_manager', 'door', '1,5', '1.5'],
    ['game_player_equip', 'weapon_pp9', 'one', '1'],
    ['light', 'origin', 'nan nan nan', '1 2 -3.5'],
    ['light', 'origin', '', '0 0 1e2'],
    ['light', '_light', '255 255', '200'],
    ['light', '_fade', '1e999', '.5'],
    ['light', 'style', 'steady', '32'],
    ['light', 'spawnflags', '1.5', '4097'],
    ['mod_thing', 'angles', '0 90', '0 90 0'],
    ['item_generic', 'minbbox', '8', '8 8 8'],
    ['trigger_relay', 'delay', '1 5', '15'],
    ['trigger_relay', 'delay', '{index', '{index * 2}'],
  ])('refuses a bad value of %s.%s', (className, key, invalid, valid) => {
    const doc = createEntityMap([[className, { origin: '0 0 8' }]])
    expect(write(doc, 2, key, invalid).error).toContain(`${key} cannot be`)
    expect(getEntityKeys(write(doc, 2, key, ` ${valid} `).doc, 2)[key]).toBe(valid)
  })

  test('trims names but not text, and references follow the trimmed name', () => {
    const doc = createEntityMap([
      ['light', { targetname: 'a' }],
      ['trigger_relay', { target: 'a' }],
    ])
    const renamed = write(doc, 2, 'targetname', ' lamp ').doc
    expect([getEntityKeys(renamed, 2), getEntityKeys(renamed, 3)]).toEqual([{ targetname: 'lamp' }, { target: 'lamp' }])
    expect(write(renamed, 3, 'target', 'lamp ').changed).toEqual([])
    expect(getEntityKeys(write(doc, 2, 'message', ' hi ').doc, 2).message).toBe(' hi ')
  })
})

test('a bad value blocks no other edit, and cannot be renamed into a typed key', () => {
  const doc = createEntityMap([['light', { origin: 'nan 0 0', note: 'bright' }]])
  expect(setValue(doc, 2, 'style', '1').changed).toEqual([2])
  expect(renameKey(doc, selectObjects([2]), { key: 'note', overriddenBy: 0 }, ' _fade').error).toContain(
    '_fade cannot be',
  )
})

test('a link to an existing name with a space keeps the space', () => {
  const doc = createEntityMap([['light', { targetname: 'lamp ' }], ['trigger_relay']])
  expect(getEntityKeys(setValue(doc, 3, 'target', 'lamp ').doc, 3)).toEqual({ target: 'lamp ' })
})

test('Replace Text skips numeric keys unless one is named, and then validates the result', () => {
  const keys = {
    origin: '128 128 -112',
    targetname: '1',
    message: 'room 1',
    style: '1',
    mod_range: '1 10',
    _tb_name: 'a1',
  }
  const doc = createEntityMap([['light', keys]])
  const replace = (options) =>
    replaceInBulk(doc, EMPTY_SELECTION, [doc.entities.get(2)], { find: '1', ...options }).result
  expect(getEntityKeys(replace({ replacement: '_a' }).doc, 2)).toEqual({
    ...keys,
    targetname: '_a',
    message: 'room _a',
  })
  expect(replace({ replacement: '_a', key: 'origin' }).error).toContain('origin cannot be "_a28 _a28 -_a_a2"')
  expect(getEntityKeys(replace({ replacement: '2', key: 'origin' }).doc, 2).origin).toBe('228 228 -222')
})

test.each(GAME_IDS)('every default and choice of %s is valid', async (game) => {
  const doc = await createGameMap(game, [])
  const invalid = doc.definitions.classes.flatMap(({ name: className, kind, keys }) => {
    const entity = { id: 9, keys: createDefaultKeys(doc, className, kind) }
    return keys.flatMap((key) =>
      [key.default, ...key.choices.map(({ value }) => value)]
        .filter((value) => validateValue(getValueType(doc, entity, key.name), value))
        .map((value) => `${className} ${key.name} ${value}`),
    )
  })
  expect(invalid).toEqual([])
})

describe('changing the class', () => {
  const changeClassTo = (doc, className) => getEntityKeys(setValue(doc, 2, 'classname', className).doc, 2)

  test("applies the new class's defaults, and drops the old one's untouched defaults", () => {
    const doc = createEntityMap([['light', { origin: '0 0 8', _light: '255 255 128 200', _fade: '1.0', style: '2' }]])
    expect(changeClassTo(doc, ' Item_CtfFlag')).toEqual({
      origin: '0 0 8',
      style: '2',
      angles: '0 0 0',
      goal_no: '1',
      skin: '1',
      goal_min: '-16 -16 0',
      goal_max: '16 16 72',
      model: 'models/ctf_flag.mdl',
    })
    const { result } = setInBulk(doc, EMPTY_SELECTION, [doc.entities.get(2)], 'classname', 'Item_CtfFlag')
    expect([getClassname(result.doc.entities.get(2)), getEntityKeys(result.doc, 2).goal_no]).toEqual([
      'item_ctfflag',
      '1',
    ])
  })

  test('keeps every key for a class that has no definition', () => {
    const keys = { _light: '255 255 128 200', _fade: '1' }
    expect(changeClassTo(createEntityMap([['light', keys]]), 'light_of_a_mod')).toEqual(keys)
  })

  test("keeps the team, with the new class's model", () => {
    const doc = createEntityMap([
      ['item_ctfbase', { goal_no: '2', skin: '2', model: 'models/ctf_flag_stand_phoenix.mdl' }],
    ])
    const flag = setValue(doc, 2, 'classname', 'item_ctfflag').doc
    expect(getEntityKeys(flag, 2)).toMatchObject({ goal_no: '2', skin: '2', model: 'models/ctf_flag.mdl' })
    expect(changeClassTo(flag, 'item_ctfbase')).toMatchObject(getEntityKeys(doc, 2))
  })

  test('adds no default that would override the facing', async () => {
    const doc = await createGameMap('halfLife', [['info_target', { angle: '90' }]])
    expect(changeClassTo(doc, 'info_player_start')).toEqual({ angle: '90' })
  })

  test("of a brush entity switches only the classes' default flags", () => {
    const doc = createEntityMap([['func_breakable', { spawnflags: String(256 + 65536), health: '1' }]])
    const keys = getEntityKeys(createBrushEntity(doc, selectObjects([3]), 'func_rotating').doc, 2)
    expect([keys.spawnflags, keys.health]).toEqual([String(512 + 65536), undefined])
  })

  test.each(GAME_IDS)('of a new entity in %s gives a new entity of the other class', async (game) => {
    const empty = await createGameMap(game, [])
    const names = empty.definitions.classes.filter(({ kind }) => kind === 'point').map(({ name }) => name)
    const getDefaults = (name) =>
      Object.fromEntries(
        createDefaultKeys(empty, name, 'point')
          .slice(1)
          .map(({ key, value }) => [key, value]),
      )
    await forAll([fc.constantFrom(...names), fc.constantFrom(...names)], (from, to) => {
      const doc = createEntityMap([[from, getDefaults(from)]], empty.dialect.id, empty.definitions)
      expect(changeClassTo(doc, to)).toEqual(getDefaults(to))
    })
  })
})

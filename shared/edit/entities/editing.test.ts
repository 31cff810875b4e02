import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getBrushIds } from '../../document/document.ts'
import { EMPTY_SELECTION, selectObjects } from '../../document/selection.ts'
import { createDefinitions } from '../../games/definitions.ts'
import { normalize } from '../../geometry/vec3.ts'
import { inspectEntities } from '../../queries/inspect-entities.ts'
import { getColour } from '../../queries/lights.ts'
import { getOrientation } from '../../queries/orientation.ts'
import { searchEntities } from '../../queries/search-entities.ts'
import { createEntityMap, getEntityKeys, parseFgdText } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { getMapContent, parseMapText, roundTripMap, serializeToText, SMALL_MAP } from '../../testing/map-text.ts'
import { addToEntity, createBrushEntity, moveToWorld } from './brush-entities.ts'
import { replaceInBulk, setInBulk } from './bulk.ts'
import { getKeyOwners, setKey } from './keys.ts'
import { getClassAppearance } from '../../document/class-appearance.ts'
import { computePlacementOrigin, createPointEntity } from './point-entities.ts'
import { setColour, setFlag, setOrientation } from './values.ts'
import { getSkyPreset, setSky } from './world.ts'

const selectIds = (...ids) => selectObjects(ids)
const O = [0, 0, 0]
/** Selects the first entity, whether it is a point or has a brush. */
const selectFirstEntity = (doc) => selectIds(doc.brushes.get(3) ? 3 : 2)

test.each([
  ['info_player_deathmatch', [0, 0, 1], [16, 32, 100]],
  ['weapon_pp9', [0, 0, 1], [16, 32, 64]],
  ['light', [0, 0, -1], [16, 32, 56]],
  ['light', [-1, 0, 0], [10, 32, 64]],
  ['info_player_start', normalize([-1, 0, 2]), [16, 32, 107]],
])('%s rests against a surface with the normal %j', (className, normal, origin) => {
  expect(
    computePlacementOrigin(getClassAppearance(createEntityMap([]), className).box, [18, 30, 64], normal, 16),
  ).toEqual(origin)
})

test('a new entity has its non-empty defaults and its default-on flags', () => {
  const { doc, selection } = createPointEntity(createEntityMap([]), 'Ambient_Generic', [1, 2, 3])
  expect(getEntityKeys(doc, 2)).toEqual({
    health: '10',
    pitch: '100',
    pitchstart: '100',
    spawnflags: '4',
    origin: '1 2 3',
  })
  expect(selection).toEqual(selectIds(2))
  expect(getMapContent(createPointEntity(parseMapText(''), 'light', O).doc).map(({ keys }) => keys[0][1])).toEqual([
    'worldspawn',
    'light',
  ])
})

test('what cannot be made is refused', () => {
  const doc = createEntityMap([['light']])
  expect([
    createPointEntity(doc, 'func_door', O),
    createPointEntity(doc, 'worldspawn', O),
    createPointEntity(doc, 'light', [NaN, 0, 0]),
    createBrushEntity(doc, selectIds(1), 'light'),
    createBrushEntity(doc, selectIds(2), 'func_wall'),
    addToEntity(doc, selectIds(1), 2),
    moveToWorld(doc, selectIds(1)),
    setOrientation(doc, EMPTY_SELECTION, { yaw: 90 }),
    setColour(doc, selectIds(2), '_light', { rgb: [256, 0, 0] }),
    setSky(createEntityMap([], 'quake'), EMPTY_SELECTION, 'knox'),
  ]).toEqual(Array(10).fill({ error: expect.any(String) }))
})

test('brushes become an entity, join one and return to the world', () => {
  const made = createBrushEntity(parseMapText(SMALL_MAP), selectIds(1, 4), 'func_wall')
  expect([0, 3, 8].map((id) => getBrushIds(made.doc, id))).toEqual([[2], [5], [1, 4]])
  const joined = addToEntity(made.doc, selectIds(5), 1)
  expect([joined.doc.entities.get(3), getBrushIds(joined.doc, 8)]).toEqual([undefined, [1, 4, 5]])
  const back = moveToWorld(joined.doc, selectIds(1, 4, 5))
  expect([back.doc.entities.get(8), getBrushIds(back.doc, 0)]).toEqual([undefined, [1, 2, 4, 5]])
  for (const { doc } of [made, joined, back]) expect(getMapContent(roundTripMap(doc))).toEqual(getMapContent(doc))
})

test('a whole brush entity that changes its class keeps its keys', () => {
  const { doc } = createBrushEntity(
    createEntityMap([['func_wall', { targetname: 'a', Speed: '7' }]]),
    selectIds(3),
    'func_door',
  )
  expect(getEntityKeys(doc, 2)).toMatchObject({ targetname: 'a', Speed: '7', wait: '4' })
})

test('a flag changes one bit of each entity, under its own spelling', () => {
  const bits = fc.integer({ min: 0, max: 2 ** 32 - 1 })
  return forAll([bits, bits, fc.nat(31), fc.boolean()], (a, b, power, on) => {
    const before = createEntityMap([['light', { Spawnflags: a }], ['light', { spawnflags: b }], ['light']])
    const { doc } = setFlag(before, selectIds(2, 3, 4), 'SPAWNFLAGS', 2 ** power, on)
    const getExpected = (old) => String((on ? old | (1 << power) : old & ~(1 << power)) >>> 0)
    expect([2, 3, 4].map((id) => getEntityKeys(doc, id))).toEqual([
      { Spawnflags: getExpected(a) },
      { spawnflags: getExpected(b) },
      on ? { SPAWNFLAGS: getExpected(0) } : {},
    ])
  })
})

test('negative flags are read as 32 bits, and text is not overwritten', () => {
  const doc = createEntityMap([
    ['light', { Effects: '-2147483647' }],
    ['light', { Effects: 'lots' }],
  ])
  expect(getEntityKeys(setFlag(doc, selectIds(2), 'effects', 2147483648, false).doc, 2)).toEqual({ Effects: '1' })
  expect(setFlag(doc, selectIds(2, 3), 'effects', 2, true).error).toContain('"lots"')
})

test.each([
  ['510', { _light: '1 2 3 50' }, '_light', { rgb: [9, 8, 7] }, { _light: '9 8 7 50' }],
  ['510', {}, '_light', { brightness: 400 }, { _light: '255 255 128 400' }],
  ['220', { _light: '150' }, '_light', { rgb: [9, 8, 7] }, { _light: '9 8 7 150' }],
  ['220', { light: '150' }, '_color', { rgb: [255, 0, 51] }, { light: '150', _color: '1 0 0.2' }],
  ['quake', { _color: '255 128 0' }, '_color', { rgb: [9, 8, 7] }, { _color: '9 8 7' }],
  ['quake', { _color: '255 128 0' }, '_color', { rgb: [1, 0, 0] }, { _color: '0.004 0 0' }],
  ['quake', { _color: '1.0 .5 0' }, '_color', { brightness: 90 }, { _color: '1.0 .5 0', light: '90' }],
  ['510', { rendercolor: '1 1 1' }, 'rendercolor', { rgb: [0, 1, 0] }, { rendercolor: '0 1 0' }],
])('colour in %s: %j', (dialect, keys, key, change, expected) => {
  const { doc } = setColour(createEntityMap([['light', keys]], dialect), selectIds(2), key, change)
  expect(getEntityKeys(doc, 2)).toEqual(expected)
  expect(getColour(doc, doc.entities.get(2), key)).toMatchObject(change)
})

test.each([
  ['510', 'func_door', {}, { pitch: 90 }, { angles: '0 -1 0' }],
  ['510', 'func_door', { angles: '0 -1 0' }, { yaw: 90 }, { angles: '0 90 0' }],
  ['510', 'func_door', { angles: '0 0 0' }, { yaw: 359 }, { angles: '0 359 0' }],
  ['510', 'func_wall', {}, { pitch: 90 }, { angles: '-90 0 0' }],
  ['510', 'light_spot', { angles: '270 0 0' }, { yaw: 45 }, { angles: '270 45 0' }],
  ['510', 'item_generic', {}, { pitch: 30 }, { angles: '30 0 0' }],
  ['510', 'info_player_start', { angle: '270' }, { yaw: 90 }, { angle: '90' }],
  ['510', 'info_player_start', { angle: '270' }, { pitch: 30 }, { angles: '-30 270 0' }],
  ['220', 'light_spot', { angles: '0 9 0', pitch: '-90' }, { pitch: -45 }, { angles: '-45 9 0', pitch: '-45' }],
  ['quake', 'func_door', { angle: '90' }, { pitch: -90 }, { angle: '-2' }],
  ['quake', 'trap_shooter', {}, { pitch: 90 }, { angle: '-1' }],
  ['quake', 'light', { angle: '60' }, { pitch: -90 }, { angle: '60', mangle: '0 -90 0' }],
])('aim in %s: %s %j %j', (dialect, className, keys, change, expected) => {
  const before = createEntityMap([[className, keys]], dialect)
  const { doc } = setOrientation(before, selectFirstEntity(before), change)
  expect(getEntityKeys(doc, 2)).toEqual(expected)
  expect(getOrientation(doc, doc.entities.get(2))).toMatchObject(change)
})

test("east is 360 to Quake's triggers, for which 0 is no direction", () => {
  const { doc } = createBrushEntity(createEntityMap([], 'quake'), selectIds(1), 'trigger_push')
  expect(getEntityKeys(setOrientation(doc, selectIds(1), { yaw: 0 }).doc, 2)).toEqual({ angle: '360' })
})

test('the inspector tells present, absent, mixed and unknown apart', () => {
  const doc = createEntityMap([
    [
      'light',
      [
        ['Spawnflags', '65'],
        ['style', '9'],
        ['style', '1'],
        ['odd', 'x'],
        ['_fade', '2'],
      ],
    ],
    ['LIGHT', { spawnflags: '1', style: '1' }],
  ])
  const { definition, rows } = inspectEntities(doc, getKeyOwners(doc, selectIds(2, 3)))
  expect(definition.name).toBe('light')
  expect(Object.fromEntries(rows.map((row) => [row.name, row]))).toMatchObject({
    style: { state: 'present', value: '1', type: 'choices' },
    _light: { state: 'absent', default: '255 255 128 200', type: 'color255' },
    _fade: { state: 'mixed', value: '' },
    odd: { state: 'mixed', isKnown: false },
    angles: { type: 'angle' },
    Spawnflags: {
      flags: [
        { bit: 1, state: 'on' },
        { bit: 2, state: 'off' },
        { bit: 64, state: 'mixed', isKnown: false },
      ],
    },
  })
})

test('classes that differ share only their common keys, and explain a bit in both ways', async () => {
  const { classes } = await parseFgdText(`@PointClass = a [ x(integer) : "X" : 1  y(string)  f(flags) = [ 1 : "Up" ] ]
    @PointClass = b [ x(integer) : "X" : 2  f(flags) = [ 1 : "On" ] ]`)
  const doc = createEntityMap([['a'], ['b']], 'quake', createDefinitions(classes))
  expect(inspectEntities(doc, getKeyOwners(doc, selectIds(2, 3)))).toMatchObject({
    className: null,
    rows: [{ name: 'x', default: '' }, { flags: [{ label: 'Up / On' }] }, { name: 'angle' }, { name: 'origin' }],
  })
})

test('the sky is set without disturbing the selection', () => {
  const { doc, selection } = setSky(createEntityMap([['light']]), selectIds(2), 'knox')
  expect(getEntityKeys(doc, 0)).toEqual({
    skydome: 'sky_dome_knox',
    skycloudlow: 'sky_lower_knox',
    skyterrain: 'sky_terrain_knox',
  })
  const mixed = setKey(doc, EMPTY_SELECTION, { key: 'skydome', overriddenBy: 0 }, 'none')
  expect([getSkyPreset(doc), getSkyPreset(mixed.doc), selection]).toEqual(['knox', null, selectIds(2)])
})

test('fault 1: a backslash in a message is never doubled or lost', async () => {
  const message = String.raw`one\ntwo\\three`
  const { classes } = await parseFgdText(`@PointClass = sign [ text(string) : "Text" : "${message}" ]`)
  let { doc } = createPointEntity(createEntityMap([], '510', createDefinitions(classes)), 'sign', O)
  doc = setKey(doc, selectIds(2), { key: 'message', overriddenBy: 0 }, message).doc
  expect(serializeToText(doc)).toContain(`"message" "${message}"`)
  expect(getEntityKeys(roundTripMap(roundTripMap(doc)), 2)).toMatchObject({ text: message, message })
})

test('the report searches, counts and then edits in bulk', () => {
  const doc = createEntityMap([
    ['light', { targetname: 'hall.a', style: '1' }],
    ['light_spot', { style: '11', note: 'Hall.a' }],
    ['trigger_relay', { target: 'hall.a', delay: '1' }],
  ])
  const found = (query) => searchEntities(doc, query).map(({ id }) => id)
  expect(
    [{}, { className: 'LIGHT' }, { key: 'style', value: '1', whole: true }, { text: 'l.a' }, { text: '(' }].map(found),
  ).toEqual([[0, 2, 3, 4], [2, 3], [2], [2, 3, 4], []])
  const all = searchEntities(doc, {})
  expect(setInBulk(doc, EMPTY_SELECTION, all, 'style', '1').count).toBe(2)
  expect(setInBulk(doc, EMPTY_SELECTION, all, 'classname', '').result).toHaveProperty('error')
  for (const [entities, count] of [
    [all, 3],
    [[all[1]], 1],
  ]) {
    const edit = replaceInBulk(doc, EMPTY_SELECTION, entities, { find: 'hall', replacement: '$&hall' })
    expect([edit.count, getEntityKeys(edit.result.doc, 4).target]).toEqual([count, '$&hall.a'])
  }
})

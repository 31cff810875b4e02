import { describe, expect, test } from 'vitest'
import { withDefinitions } from '../../document/definitions.ts'
import { getBrushIds } from '../../document/document.ts'
import { selectObjects } from '../../document/selection.ts'
import { computeBounds } from '../../document/solids.ts'
import { createDefinitions } from '../../games/definitions.ts'
import { GAME_IDS } from '../../games/game.ts'
import { createScaling, createTranslation } from '../../geometry/affine.ts'
import { getBoxCentre } from '../../geometry/box.ts'
import { createReflection, createRotation } from '../../geometry/transforms.ts'
import { getInGameTransform } from '../../queries/entity-appearance.ts'
import { summarizeObjectWarnings } from '../../queries/object-warnings.ts'
import { getEntityKeys, parseFgdText, readBuiltInFgd } from '../../testing/entities.ts'
import { formatGameMap } from '../../testing/game-maps.ts'
import { parseMapText, serializeToText } from '../../testing/map-text.ts'
import { selectAllObjects } from '../../testing/texels.ts'
import { duplicateInSeries } from '../copy/copies.ts'
import { resizeObjects } from '../resize.ts'
import { transformObjects } from '../transform.ts'
import { computePivotBounds } from './pivot-bounds.ts'

const ORIGIN = [0, 0, 0]
const TRANSFORMS = {
  'a quarter turn': createRotation(ORIGIN, [0, 0, 1], 90),
  'a half turn': createRotation(ORIGIN, [0, 0, 1], 180),
  'a turn by 30°': createRotation(ORIGIN, [0, 0, 1], 30),
  'a quarter turn about X': createRotation(ORIGIN, [1, 0, 0], 90),
  'a mirror in X': createReflection(ORIGIN, [1, 0, 0]),
  'a move': createTranslation([8, 0, 16]),
  'a scale by 2': createScaling([2, 2, 2], ORIGIN),
  'a scale of X': createScaling([2, 1, 1], ORIGIN),
}

const LEAF = {
  boxes: [
    [
      [0, 60, 0],
      [64, 68, 96],
    ],
  ],
}
const HINGED = { ...LEAF, pivot: [0, 64, 48] }
const TRAIN_AND_PATH = [
  {
    classname: 'func_train',
    target: 'a',
    boxes: [
      [
        [128, 0, 0],
        [256, 64, 16],
      ],
    ],
  },
  { classname: 'path_corner', targetname: 'a', target: 'b', origin: '128 0 0' },
  { classname: 'path_corner', targetname: 'b', target: 'a', origin: '128 0 128' },
]
/** The world and its brush come first. */
const FIRST_ID = 2

const createMap = (...args) => parseMapText(formatGameMap(...args))
const transformMap = (doc, name, selection = selectAllObjects(doc)) =>
  transformObjects(doc, selection, TRANSFORMS[name], true, 'Transform')
const getKeys = (doc, id = FIRST_ID) => getEntityKeys(doc, id)
const listOrigins = (doc) => doc.entities.values().flatMap(({ id }) => getKeys(doc, id).origin ?? [])
const selectFirstEntity = (doc) => selectObjects(getBrushIds(doc, FIRST_ID))

test.each([
  ['nightfire', 'func_door_rotating', 'a quarter turn', { ...HINGED, spawnflags: '64' }, { spawnflags: '128' }],
  ['nightfire', 'func_rotating', 'a quarter turn', { ...HINGED, spawnflags: '5' }, { spawnflags: '9' }],
  [
    'nightfire',
    'func_door_rotating',
    'a mirror in X',
    { ...HINGED, Spawnflags: '16', distance: '90' },
    { Spawnflags: '18', distance: '90' },
  ],
  ['nightfire', 'func_door_rotating', 'a mirror in X', { ...HINGED, spawnflags: '64' }, { spawnflags: '64' }],
  [
    'halfLife',
    'func_door_rotating',
    'a mirror in X',
    { ...HINGED, distance: '90' },
    { distance: '-90', spawnflags: '2' },
  ],
  ['halfLife', 'func_rotating', 'a mirror in X', { ...HINGED, spawnflags: '2147483648' }, { spawnflags: '2147483650' }],
  ['halfLife', 'momentary_rot_button', 'a mirror in X', { ...HINGED, distance: '90' }, { distance: '-90' }],
  ['nightfire', 'func_tank', 'a quarter turn', { ...HINGED, angles: '0 0 0' }, { angles: '0 90 0' }],
  ['halfLife', 'func_wall', 'a move', { ...LEAF, origin: '8 0 0' }, { origin: '16 0 16' }],
  ['quake', 'func_wall', 'a quarter turn', { ...LEAF, origin: '8 0 0' }, { origin: '0 8 0' }],
  ['halfLife', 'func_rotating', 'a move', { ...HINGED, spawnorigin: '1 2 3' }, { spawnorigin: '9 2 19' }],
  ['halfLife', 'func_train', 'a quarter turn', { ...LEAF, avelocity: '0 0 30' }, { avelocity: '30 0 0' }],
  ['halfLife', 'func_breakable', 'a quarter turn', { ...LEAF, explosion: '1' }, { explosion: '1', angles: '0 90 0' }],
  ['halfLife', 'func_breakable', 'a quarter turn', { ...LEAF, explosion: '0' }, { explosion: '0' }],
  ['halfLife', 'func_water', 'a turn by 30°', LEAF, {}],
  [
    'halfLife',
    'func_water',
    'a quarter turn',
    { ...LEAF, targetname: 'flood' },
    { targetname: 'flood', angles: '0 90 0' },
  ],
  ['halfLife', 'env_sprite', 'a quarter turn', { angles: '0 0 0' }, { angles: '0 0 0' }],
  ['halfLife', 'env_sprite', 'a quarter turn', { angles: '0 45 0' }, { angles: '0 45 0' }],
  ['halfLife', 'env_sprite', 'a quarter turn', { angles: '0 270 360' }, { angles: '0 360 360' }],
  ['nightfire', 'env_glow', 'a quarter turn', {}, {}],
  ['halfLife', 'env_sound', 'a quarter turn', { radius: '128' }, { radius: '128' }],
  ['halfLife', 'env_sound', 'a scale by 2', { radius: '128' }, { radius: '256' }],
  ['halfLife', 'func_door', 'a scale by 2', { ...LEAF, lip: '8' }, { lip: '16' }],
  ['halfLife', 'func_door', 'a scale of X', { ...LEAF, angles: '0 -1 0', lip: '8' }, { angles: '0 -1 0', lip: '8' }],
  ['halfLife', 'func_plat', 'a scale by 2', { ...LEAF, height: '128' }, { height: '256' }],
  ['quake', 'trigger_monsterjump', 'a scale by 2', { ...LEAF, height: '200' }, { height: '200' }],
  ['quake', 'item_health', 'a mirror in X', { origin: '224 -128 0' }, { origin: '-256 -128 0' }],
  ['quake', 'misc_explobox', 'a half turn', { origin: '0 0 8' }, { origin: '-32 -32 8' }],
  ['quake', 'path_corner', 'a mirror in X', { origin: '128 0 0' }, { origin: '-128 0 0' }],
  ['quake', 'info_intermission', 'a quarter turn', {}, { mangle: '0 90 0' }],
  ['quake', 'misc_external_map', 'a quarter turn', {}, { _external_map_angle: '90' }],
  ['nightfire', 'func_huggable', 'a mirror in X', { ...LEAF, idealexityaw: '30' }, { idealexityaw: '150' }],
  [
    'nightfire',
    'item_generic',
    'a quarter turn',
    { minbbox: '-8 -32 0', maxbbox: '8 16 4' },
    { minbbox: '-16 -8 0', maxbbox: '32 8 4', angles: '0 90 0' },
  ],
])('%s: %s after %s (case %#)', (game, classname, name, keys, expected) => {
  const { doc, objectWarnings } = transformMap(createMap(game, [{ classname, ...keys }]), name)
  expect([getKeys(doc), objectWarnings]).toEqual([expected, []])
})

test.each([
  [
    'halfLife',
    'func_door_rotating',
    'a turn by 30°',
    { ...HINGED, spawnflags: '64', targetname: 'hatch' },
    'func_door_rotating "hatch" at -6 70 48: it can rotate only about X, Y or Z',
  ],
  ['quake', 'func_plat', 'a quarter turn about X', LEAF, 'func_plat at 32 -48 64: a platform moves only vertically'],
  [
    'halfLife',
    'momentary_rot_button',
    'a mirror in X',
    { ...HINGED, distance: '90', target: 'door' },
    'without inverting its target',
  ],
  ['halfLife', 'func_mortar_field', 'a quarter turn', { ...LEAF, m_iszXController: 'x' }, 'aim along +X and +Y only'],
  ['halfLife', 'func_water', 'a half turn', { ...LEAF, texture: '!cur_90' }, 'the texture !cur_90'],
  ['quake', 'misc_external_map', 'a mirror in X', {}, 'the map that it inserts'],
])('%s: %s is named after %s', (game, classname, name, keys, expected) => {
  const { doc, objectWarnings } = transformMap(createMap(game, [{ classname, ...keys }]), name)
  expect(summarizeObjectWarnings(doc, objectWarnings)).toContain(expected)
})

test.each(['nan nan nan', '-nan(ind) 40 inf', '10,5 40 30', '64 64'])('the origin %s is never rewritten', (origin) => {
  for (const name of ['a move', 'a quarter turn']) {
    const { doc, objectWarnings } = transformMap(createMap('nightfire', [{ classname: 'light', origin }]), name)
    expect(getKeys(doc)).toEqual({ origin })
    expect(summarizeObjectWarnings(doc, objectWarnings)).toContain(`light at ${origin}: its origin is not 3 numbers`)
  }
})

test('unreadable angles, spawnflags and lengths are never rewritten', () => {
  const doc = createMap('halfLife', [
    { classname: 'func_door', ...LEAF, angles: '0 9,5 0', lip: 'wide' },
    { classname: 'func_rotating', ...HINGED, spawnflags: '4|1' },
  ])
  const result = transformMap(doc, 'a turn by 30°')
  expect(result.doc.entities.values()).toEqual(doc.entities.values())
  expect(summarizeObjectWarnings(result.doc, result.objectWarnings)).toMatch(/its angles.*its lip.*its spawnflags/)
})

test('four quarter turns of a diagonal secret door leave no distances behind', () => {
  const original = createMap('quake', [{ classname: 'func_door_secret', ...LEAF, angle: '30' }])
  let doc = original
  for (let step = 0; step < 4; step++) doc = transformMap(doc, 'a quarter turn').doc
  expect(getKeys(doc)).toEqual({ angle: '30' })
})

test('a series reports each copy whose axis no flag can hold', () => {
  const doc = createMap('nightfire', [{ classname: 'func_rotating', ...HINGED, spawnflags: '4' }])
  const series = { count: 7, offset: ORIGIN, rotation: [0, 0, 45], pivot: ORIGIN }
  const result = duplicateInSeries(doc, selectFirstEntity(doc), series, true)
  expect(result.objectWarnings).toHaveLength(4)
  expect(summarizeObjectWarnings(result.doc, result.objectWarnings)).toMatch(/And 1 more\.$/)
})

describe('trains', () => {
  test("Quake's corners mark the minimum corner, and Half-Life's the centre", () => {
    const mirrorPath = (game) => listOrigins(transformMap(createMap(game, TRAIN_AND_PATH), 'a mirror in X').doc)
    expect(mirrorPath('quake')).toEqual(['-256 0 0', '-256 0 128'])
    expect(mirrorPath('halfLife')).toEqual(['-128 0 0', '-128 0 128'])
  })

  test('a train is shown on its first corner', () => {
    const getOffset = (doc) => getInGameTransform(doc, doc.entities.get(FIRST_ID)).offset
    expect(getOffset(createMap('quake', TRAIN_AND_PATH))).toEqual([0, 0, 0])
    expect(getOffset(createMap('halfLife', TRAIN_AND_PATH))).toEqual([-64, -32, -8])
  })

  test('a corner that trains of different sizes share is reported', () => {
    const doc = createMap('quake', [...TRAIN_AND_PATH, { classname: 'func_train', target: 'b', ...LEAF }])
    expect(transformMap(doc, 'a half turn').objectWarnings).toHaveLength(2)
  })

  test("a track train's controls stay with its brushes, which rotate only without the path", () => {
    const doc = createMap('halfLife', [
      { classname: 'func_tracktrain', targetname: 'tram', target: 'a', ...HINGED },
      { classname: 'func_traincontrols', target: 'tram', ...LEAF },
      { classname: 'path_track', targetname: 'a', origin: '0 64 48' },
    ])
    const rotated = transformMap(doc, 'a quarter turn').doc
    const expected = { min: [-64, -4, 0], max: [0, 4, 96] }
    expect([3, 6].map((id) => computeBounds(rotated, [id]))).toEqual([expected, expected])
    expect(computeBounds(transformMap(doc, 'a quarter turn', selectFirstEntity(doc)).doc, [3]).max).toEqual([
      -60, 64, 96,
    ])
  })
})

test.each([
  ['halfLife', [{ classname: 'func_tank', ...HINGED }]],
  ['quake', [...TRAIN_AND_PATH.slice(0, 2), { ...TRAIN_AND_PATH[2], origin: '512 -256 0' }]],
])("%s: four quarter turns about the selection's centre restore the file", (game, entities) => {
  const original = createMap(game, entities)
  const selection = selectObjects(selectAllObjects(original).objects.difference(new Set([1])))
  let doc = original
  for (let step = 0; step < 4; step++) {
    const rotation = createRotation(getBoxCentre(computePivotBounds(doc, selection)), [0, 0, 1], 90)
    doc = transformObjects(doc, selection, rotation, true, 'Rotate').doc
  }
  expect(serializeToText(doc)).toBe(serializeToText(original))
})

test('resizing a platform alone keeps its height, and resizing its room scales it', () => {
  const doc = createMap('quake', [{ classname: 'func_plat', ...LEAF, height: '128' }])
  const [from, to] = [96, 192].map((top) => ({ min: [0, 0, 0], max: [64, 64, top] }))
  expect(getKeys(resizeObjects(doc, selectFirstEntity(doc), from, to).doc).height).toBe('128')
  expect(getKeys(resizeObjects(doc, selectAllObjects(doc), from, to).doc).height).toBe('256')
})

describe("Quake's sun", () => {
  const createSunMap = (keys) => createMap('quake', [{ classname: 'light' }], { _sunlight: '200', ...keys })

  test.each([
    [{ _sun_mangle: '60 -45 0' }, 'a quarter turn', { _sun_mangle: '150 -45 0' }],
    [{ _sunlight_mangle: '60 300' }, 'a mirror in X', { _sunlight_mangle: '120 300' }],
    [{}, 'a quarter turn', {}],
    [{}, 'a quarter turn about X', { _sunlight_mangle: '90 0 0' }],
  ])('%j follows %s of the whole map', (keys, name, expected) => {
    expect(getKeys(transformMap(createSunMap(keys), name).doc, 0)).toEqual({ _sunlight: '200', ...expected })
  })

  test('stays when a part of the map turns', () => {
    const doc = createSunMap({ _sun_mangle: '60 -45 0' })
    expect(transformMap(doc, 'a quarter turn', selectObjects([1])).changed).toEqual([1])
  })
})

describe('with an FGD', async () => {
  const FGD = `
    @PointClass size(-16 -16 0, 16 16 32) = item_health []
    @PointClass size(0 0 0, 64 64 16) = item_crate []
    @SolidClass = func_wheel [ spawnflags(flags) = [ 1 : "Reverse" : 0  8 : "X-Axis" : 0  16 : "Y-Axis" : 0 ] ]
    @SolidClass = func_shutter [ lip(integer) ]`
  const definitions = createDefinitions([], (await parseFgdText(FGD)).classes)
  const createDefinedMap = (entity) => withDefinitions(createMap('quake', [entity]), definitions).doc

  test.each([
    [{ classname: 'item_health' }, { origin: '-32 -32 0' }],
    [{ classname: 'item_crate' }, { origin: '-64 -64 0' }],
    [{ classname: 'func_wheel', ...HINGED, spawnflags: '8' }, { spawnflags: '9' }],
    [{ classname: 'func_shutter', ...LEAF }, { angle: '180' }],
  ])('$classname follows a half turn', (entity, expected) => {
    expect(getKeys(transformMap(createDefinedMap(entity), 'a half turn').doc)).toEqual(expected)
  })

  test('a health box is drawn from its minimum corner, as without one', () => {
    const entity = { classname: 'item_health', origin: '8 8 8' }
    for (const doc of [createDefinedMap(entity), createMap('quake', [entity])])
      expect(computeBounds(doc, [FIRST_ID])).toEqual({ min: [8, 8, 8], max: [40, 40, 64] })
  })
})

test.each(GAME_IDS)('%s: every built-in class is transformed alike with and without its definition', async (game) => {
  const { classes } = await readBuiltInFgd(game)
  const entities = classes
    .filter(({ name }) => name !== 'worldspawn')
    .map(({ name, kind }) => ({ classname: name, ...(kind === 'solid' && HINGED) }))
  const doc = createMap(game, entities)
  const defined = withDefinitions(doc, createDefinitions(classes)).doc
  for (const name of ['a quarter turn', 'a mirror in X'])
    expect(serializeToText(transformMap(defined, name).doc)).toBe(serializeToText(transformMap(doc, name).doc))
})

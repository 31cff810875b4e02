import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { EMPTY_SELECTION } from '../../document/selection.ts'
import { getProfile } from '../../games/profiles.ts'
import { dot, normalize, scale, subtract } from '../../geometry/vec3.ts'
import { findSun, getLightDirection } from '../../queries/lights.ts'
import { createEntityMap, getEntityKeys } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatGameMap } from '../../testing/game-maps.ts'
import { parseMapText } from '../../testing/map-text.ts'
import { aimEntity } from './aim-entity.ts'

const LIGHT_ID = 2
const FROM = [0, 0, 128]
const MARKER = { classname: 'info_null', targetname: 'mark', origin: '0 0 8' }
const RAD_LIGHT = { origin: '0 0 128', _light: '255 255 255 200' }
const QUAKE_LIGHT = { classname: 'light', origin: '0 0 128' }

const createMap = (...args) => parseMapText(formatGameMap(...args))

/** The direction in which the game's light model lets entity `id` shine. */
function readModelDirection(model, doc, id) {
  const entities = doc.entities.values().map((entity) => {
    const keys = { classname: entity.keys[0].value, ...getEntityKeys(doc, entity.id) }
    const getNumbers = (key) => keys[key]?.split(' ').map(Number) ?? []
    return {
      ...entity,
      classname: keys.classname,
      origin: getNumbers('origin'),
      getText: (key) => keys[key],
      getNumbers,
    }
  })
  const rules = model.createRules({ compilerArguments: [], radFiles: [], world: entities[0], findEntities: () => [] })
  const findTarget = (name) => entities.find((entity) => entity.getText('targetname') === name)
  const [emitter] = id === 0 ? rules.worldEmitters : rules.readEmitters(entities[1], findTarget)
  return emitter.axis ?? scale(emitter.directions[0], -1)
}

test.each([
  ['nightfire', { classname: 'light_spot', ...RAD_LIGHT }],
  ['nightfire', { classname: 'light_spot', ...RAD_LIGHT, angles: '270 0 0' }],
  ['nightfire', { classname: 'light_environment', ...RAD_LIGHT, angle: '30', pitch: '-60' }],
  ['halfLife', { classname: 'light_spot', ...RAD_LIGHT, angles: '-10 40 0', pitch: '-90' }],
  ['halfLife', { classname: 'light_spot', ...RAD_LIGHT, angle: '-2', pitch: '-90' }],
  ['halfLife', { classname: 'light_spot', ...RAD_LIGHT, angles: '0 -1 0', target: 'missing' }],
  ['halfLife', { classname: 'light', ...RAD_LIGHT, target: 'mark' }],
  ['quake', { ...QUAKE_LIGHT, angle: '60', angles: '0 90 0' }],
  ['quake', { ...QUAKE_LIGHT, mangle: '0 -90 0', _sun: '1' }],
  ['quake', { ...QUAKE_LIGHT, target: 'mark' }],
  ['quake', QUAKE_LIGHT, { _sunlight: '200' }],
  ['quake', QUAKE_LIGHT, { _sunlight: '200', _sun_mangle: '60 -45 0' }],
])("%s: the game's light model agrees with the aim of %j", async (game, light, worldKeys) => {
  const doc = createMap(game, [light, MARKER], worldKeys)
  const model = await getProfile(doc).loadLightModel()
  const entity = worldKeys ? findSun(doc) : doc.entities.get(LIGHT_ID)
  const arbitraryCoordinate = fc.oneof(fc.constant(0), fc.integer({ min: -300, max: 300 }))
  const arbitraryOffset = fc.tuple(arbitraryCoordinate, arbitraryCoordinate, arbitraryCoordinate)
  await forAll(
    [arbitraryOffset.filter((offset) => offset.some(Boolean))],
    (offset) => {
      const aimed = aimEntity(doc, EMPTY_SELECTION, entity, { from: FROM, to: subtract(FROM, offset) }).doc
      const directions = [
        readModelDirection(model, aimed, entity.id),
        getLightDirection(aimed, aimed.entities.get(entity.id)),
      ]
      for (const direction of directions) expect(-dot(direction, normalize(offset))).toBeGreaterThan(0.9999)
    },
    25,
  )
})

test('a target that another light shares stays, and the aimed light gets its own', () => {
  const light = { ...QUAKE_LIGHT, target: 'mark' }
  const doc = createMap('quake', [light, light, MARKER])
  const result = aimEntity(doc, EMPTY_SELECTION, doc.entities.get(LIGHT_ID), { from: FROM, to: [64, 0, 2] })
  expect([2, 3, 4, 5].map((id) => getEntityKeys(result.doc, id))).toEqual([
    { origin: '0 0 128', target: 'mark2' },
    { origin: '0 0 128', target: 'mark' },
    { targetname: 'mark', origin: '0 0 8' },
    { targetname: 'mark2', origin: '64 0 2' },
  ])
  expect([result.selection, result.warning]).toEqual([EMPTY_SELECTION, expect.stringContaining('mark2')])
})

test('a spotlight is aimed straight down by its pitch, since the compilers read no yaw of -2 in angles', () => {
  const doc = createMap('halfLife', [{ classname: 'light_spot', ...RAD_LIGHT, angles: '0 -1 0' }])
  const aimed = aimEntity(doc, EMPTY_SELECTION, doc.entities.get(LIGHT_ID), { from: FROM, to: [0, 0, 0] }).doc
  expect(getEntityKeys(aimed, LIGHT_ID).angles).toBe('-90 0 0')
})

test('a light is not aimed at its own position', () => {
  const doc = createMap('quake', [QUAKE_LIGHT])
  expect(aimEntity(doc, EMPTY_SELECTION, doc.entities.get(LIGHT_ID), { from: FROM, to: FROM }).error).toContain(
    'own position',
  )
})

test.each([
  ['info_intermission', { mangle: '0 0 5' }, { mangle: '45 90 5' }],
  ['item_generic', { angles: '0 0 10', model: 'models/a.mdl' }, { angles: '-45 90 10' }],
  ['info_player_start', { angle: '180' }, { angle: '90' }],
  ['weapon_pp9', {}, { angles: '0 90 0' }],
])('%s is aimed by its own keys, and moves', (className, keys, expected) => {
  const doc = createEntityMap([[className, keys]], className === 'info_intermission' ? 'quake' : '510')
  const aim = { from: [8, 0, 64], to: [8, 64, 0], movesEntity: true }
  const result = aimEntity(doc, EMPTY_SELECTION, doc.entities.get(2), aim)
  expect(getEntityKeys(result.doc, 2)).toMatchObject({ ...expected, origin: '8 0 64' })
})

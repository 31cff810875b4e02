import { expect, test } from 'vitest'
import { computeModelLight, readModelLighting } from './model-lighting.ts'
import { createRoom } from './testing/test-bake.ts'

const FLOOR_LIGHT = [10, 10, 10]
const createLamp = (origin, spawnflags = 2) => ['entity_light', { origin, spawnflags, _light: '80 40 0 100' }]

function lightModel(game, lamps, keys = {}) {
  const doc = createRoom(game, { entities: [...lamps, ['item_generic', { origin: '0 0 0', ...keys }]] })
  return computeModelLight(readModelLighting(doc), doc.entities.values().at(-1).id, [0, 0, 0], FLOOR_LIGHT)
}

test("Nightfire's entity lights add to the floor's light, and fade with the square of the distance", () => {
  expect(lightModel('nightfire', [createLamp('50 0 0')])).toEqual([50, 30, 10])
  expect(lightModel('nightfire', [createLamp('200 0 0')])).toEqual([20, 15, 10])
  expect(lightModel('halfLife', [createLamp('50 0 0')])).toEqual(FLOOR_LIGHT)
})

test('only the three strongest count, and none that starts dark or lacks the flag', () => {
  const lamps = ['200 0 0', '0 0 0', '0 10 0', '0 20 0'].map((origin) => createLamp(origin))
  expect(lightModel('nightfire', lamps)).toEqual([130, 70, 10])
  expect(lightModel('nightfire', [createLamp('0 0 0', 3), createLamp('0 0 0', 0)])).toEqual(FLOOR_LIGHT)
})

test('fixedlight is a minimum, with bit 256 of Effects', () => {
  expect(lightModel('nightfire', [], { Effects: 256, fixedlight: '90 5 300' })).toEqual([90, 10, 255])
  expect(lightModel('nightfire', [], { fixedlight: '90 5 300' })).toEqual(FLOOR_LIGHT)
})

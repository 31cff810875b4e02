import { expect, test } from 'vitest'
import { bakeRoom, createRoom, formatBox } from './testing/test-bake.ts'

const DOWN = [0, 0, -1]
const LIGHT = ['light', { origin: '0 0 0', _light: '200' }]
const WITHOUT_BOUNCES = { options: { compilerArguments: ['-bounce', '0'] } }

test.each([
  ['%64lamp', [], 119],
  ['%', [], 255],
  ['%lamp', [], 0],
  ['%64lamp', [['info_minlights', { '%64LAMP': 0.5 }]], 174],
])('in Half-Life the texture %s with %j has a minimum byte of %d', async (ceiling, entities, expected) => {
  const bake = await bakeRoom(createRoom('halfLife', { ceiling, entities }))
  expect(bake.probe([0, 0, 128], DOWN)[0]).toBe(expected)
})

test.each([
  ['halfLife', 'func_group', '!water', false],
  ['halfLife', 'func_water', '!water', true],
  ['nightfire', 'func_group', 'liquids/!water', true],
])('in %s, direct light passes through a %s of %s: %s', async (game, className, texture, isLit) => {
  const water = [className, {}, formatBox(game, [-128, -128, -128], [128, 128, -64], texture)]
  const bake = await bakeRoom(createRoom(game, { entities: [LIGHT, water] }), WITHOUT_BOUNCES)
  expect(bake.probe([0, 0, -128])[0] > 0).toBe(isLit)
})

test("in Half-Life no bounce enters the world's water, and an emissive face in it lights only the water", async () => {
  const water = formatBox('halfLife', [-128, -128, -128], [128, 128, 4], '!water')
  const lamp = formatBox('halfLife', [64, -16, -128], [80, 16, -96], 'lamp')
  const doc = createRoom('halfLife', {
    brushes: [water, lamp],
    entities: [['light', { origin: '0 0 64', _light: '0 0 255 200' }]],
  })
  const bake = await bakeRoom(doc, { options: { radFiles: ['lamp 255 0 0 2000'] } })
  const getLitChannels = (...probe) => bake.probe(...probe).map((byte) => byte > 8)
  expect(getLitChannels([32, 0, -128])).toEqual([true, false, false])
  expect(getLitChannels([0, 0, 128], DOWN)).toEqual([false, false, true])
})

test('a light at 0 0 0 keeps its room lit, although another entity is outside', async () => {
  const bake = await bakeRoom(createRoom('halfLife', { entities: [LIGHT, ['info_null', { origin: '0 0 170' }]] }))
  expect(bake.probe([0, 0, -128])[0]).toBeGreaterThan(140)
})

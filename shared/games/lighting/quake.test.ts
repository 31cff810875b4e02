import { describe, expect, test } from 'vitest'
import { dot } from '../../geometry/vec3.ts'
import type { LightEntity, LightRules, LuxelLight, PointEmitter, SkyEmitter } from './light-model.ts'
import { QUAKE_LIGHT_MODEL } from './quake.ts'
import { createEntity, type Keys } from './testing/light-entities.ts'

const createRules = (
  worldKeys: Keys = {},
  options = '',
  entities: LightEntity[] = [],
  missingLiquids = [],
): LightRules =>
  QUAKE_LIGHT_MODEL.createRules({
    world: createEntity('worldspawn', worldKeys),
    findEntities: (predicate) => entities.filter(predicate),
    compilerArguments: options.split(' '),
    radFiles: [],
    missingLiquids,
  })

const FLOOR = {
  normal: [0, 0, 1],
  luxelAxes: [
    [1 / 16, 0, 0],
    [0, -1 / 16, 0],
  ],
}
const TARGET = createEntity('info_null', { targetname: 'aim' }, [0, 100, 0])
const readEmitters = (keys: Keys, rules = createRules()) =>
  rules.readEmitters(createEntity('light', keys), (name) => (name === 'aim' ? TARGET : undefined))
const readPoint = (keys: Keys, rules?: LightRules) => readEmitters(keys, rules)[0] as PointEmitter
const getLevel = (emitter: PointEmitter, distance: number, cosine = 1, axisCosine = 1) =>
  emitter.color[0] * emitter.getIntensity(distance, cosine, axisCosine)
const getCosine = (degrees: number) => Math.cos((degrees * Math.PI) / 180)
const closeTo = (vector: number[]) => vector.map((value) => expect.closeTo(value, 5))

function encodeLuxel(rules: LightRules, light: number[], ownerKeys: Keys = {}, overrides: Partial<LuxelLight> = {}) {
  const bytes = new Uint8Array(3)
  const surface = rules.readSurface(createEntity('func_group', ownerKeys))
  const luxels = { luxelCount: 1, light: Float32Array.from(light), negativeLight: null, occlusion: null, surface }
  rules.encode({ ...luxels, hasBaseLight: true, ...overrides }, bytes)
  return [...bytes]
}

describe('point lights', () => {
  test.each([
    ['0', [118, 86, 22, 0]],
    ['1', [255, 150, 75, 37]],
    ['2', [255, 150, 37, 9]],
    ['inverse2', [255, 150, 37, 9]],
    ['3', [150, 150, 150, 150]],
    ['5', [66, 37, 16, 6]],
  ])('delay %s gives the bytes of the compiler at 64, 128, 256 and 512 units', (delay, expected) => {
    const emitter = readPoint({ delay })
    const bytes = [64, 128, 256, 512].map((distance) => encodeLuxel(createRules(), [getLevel(emitter, distance), 0, 0]))
    expect(bytes.map(([red]) => red)).toEqual(expected)
  })

  test('wait and _dist scale the distance, and _falloff replaces both', () => {
    const rules = createRules({ _dist: '2' })
    expect(getLevel(readPoint({ wait: '0.25' }, rules), 100)).toBeCloseTo(250)
    expect(readPoint({ wait: '0.25' }, rules).reach).toBe(600)
    expect(readPoint({ wait: '0' }).reach).toBe(300)
    expect(getLevel(readPoint({ _falloff: '1000', wait: '4' }, rules), 500)).toBeCloseTo(150)
  })

  test.each(['1', '2', '5'])('the reach of delay %s ends below half a byte', (delay) => {
    const emitter = readPoint({ delay, light: '100', wait: '2' })
    expect(getLevel(emitter, emitter.reach)).toBeCloseTo(0.25)
  })

  test("a light's _anglescale overrides that of worldspawn", () => {
    const rules = createRules({ _anglesense: '1' })
    expect(getLevel(readPoint({}), 100, 0.2)).toBeCloseTo(120)
    expect(getLevel(readPoint({}, rules), 100, 0.2)).toBeCloseTo(40)
    expect(getLevel(readPoint({ _anglescale: '0' }, rules), 100, 0.2)).toBeCloseTo(200)
  })

  test('colours run to 1 or to 255, and may be part of the light key', () => {
    expect(readPoint({ _color: '1 0.5 0' }).color).toEqual([300, 150, 0])
    expect(readPoint({ color: '255 51 0', _light: '-100' }).color).toEqual(closeTo([-100, -20, 0]))
    expect(readPoint({ _light: '255 51 0 200' }).color).toEqual(closeTo([200, 40, 0]))
    expect(readPoint({ _color: 'red', light: 'bright' }).color).toEqual([300, 300, 300])
  })

  test('a level of 0, an unknown delay, -nolights and other classes give no light', () => {
    expect([...readEmitters({ light: '0' }), ...readEmitters({ delay: '150' })]).toEqual([])
    expect(readEmitters({}, createRules({}, '-nolights'))).toEqual([])
    expect(createRules().readEmitters(createEntity('item_light'), () => undefined)).toEqual([])
  })

  test('a target overrides mangle, and the cone angles are full widths', () => {
    expect(readPoint({ mangle: '90 -30 0' }).axis).toEqual(closeTo([0, getCosine(30), -0.5]))
    expect(readPoint({ target: 'missing' }).axis).toBeUndefined()
    const spot = readPoint({ mangle: '0 -90 0', target: 'aim', angle: '120', _softangle: '60', delay: '3' })
    expect(spot.axis).toEqual([0, 1, 0])
    const axisCosines = [getCosine(29), (getCosine(30) + getCosine(60)) / 2, getCosine(61)]
    expect(axisCosines.map((axisCosine) => getLevel(spot, 1, 1, axisCosine))).toEqual(closeTo([300, 150, 0]))
  })

  test('a name replaces the style, and only a named light can start off', () => {
    expect(readPoint({ style: '5', spawnflags: '1' })).toMatchObject({ style: 5, startsOff: false })
    expect(readPoint({ style: '5', spawnflags: '1', targetname: 'a' })).toMatchObject({ style: 'a', startsOff: true })
  })

  test('delay 4 is a floor, unless _addmin is set', () => {
    expect(readPoint({ delay: '4' }).isMinimum).toBe(true)
    expect(getLevel(readPoint({ delay: '4' }), 5000, 0.1)).toBe(300)
    expect(readPoint({ delay: '4' }, createRules({ _addmin: '1' })).isMinimum).toBe(false)
  })

  test('_deviance shares the level among its samples, except for a linear light', () => {
    const getTotal = (keys: Keys) => readEmitters(keys).reduce((sum, { color }) => sum + color[0], 0)
    expect(getTotal({ _deviance: '8', delay: '2' })).toBeCloseTo(300)
    expect(getTotal({ _deviance: '8', _samples: '100' })).toBeCloseTo(30000)
    const origins = (readEmitters({ _deviance: '8' }) as PointEmitter[]).map(({ origin }) => origin)
    expect(new Set(origins.map(String)).size).toBe(16)
    expect(Math.max(...origins.flat().map(Math.abs))).toBeLessThanOrEqual(8)
  })
})

describe('sky', () => {
  const getWorldSky = (keys: Keys, options = '') => createRules(keys, options).worldEmitters[0] as SkyEmitter

  test('the sun shines down by default, and an option overrides its key', () => {
    expect(getWorldSky({ _sunlight: '100' }).directions).toEqual([closeTo([0, 0, 1])])
    const sun = getWorldSky({ _sunlight: '1', _sun_mangle: '0 0 0' }, '-sunlight 50 -sunlight_mangle 90 -30 0')
    expect(sun).toMatchObject({ color: [50, 50, 50], directions: [closeTo([0, -getCosine(30), 0.5])] })
  })

  test('a penumbra spreads the sun evenly around its direction', () => {
    const { directions, weights } = getWorldSky({ _sunlight: '1', _sun_mangle: '0 0 0', _sunlight_penumbra: '10' })
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1)
    expect(directions.reduce((sum, direction) => sum + direction[1] + direction[2], 0)).toBeCloseTo(0)
    expect(Math.max(...directions.map(([, , z]) => z))).toBeCloseTo(getCosine(80), 1)
  })

  test.each(['', '-sunsamples 2048'])('the weights of a dome add up to 1 with the options "%s"', (options) => {
    const { directions, weights } = getWorldSky({ _sunlight3: '90' }, options)
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1)
    expect(directions.every(([, , z]) => z < 0) && directions.length < 130).toBe(true)
  })

  test('a light entity can be a sun or a dome', () => {
    expect(readEmitters({ _sun: '1', target: 'aim' })).toMatchObject([{ directions: [closeTo([0, -1, 0])] }])
    expect(readEmitters({ _sun: '1', target: 'aim', delay: '2', _deviance: '2' })[0]!.color[0]).toBe(300 / 16)
    expect((readEmitters({ _sunlight2: '1' })[0] as SkyEmitter).directions).toHaveLength(65)
  })
})

test('a _surface template gives one light for each 128-unit cell of a face, and none of its own', () => {
  const keys = { _surface: '*Lava1', _surface_spotlight: '1', _surface_offset: '4' }
  const rules = createRules({}, '', [createEntity('light', keys)])
  const world = createEntity('worldspawn')
  // The strip from 256 to 260 is too narrow for a cell of its own.
  const polygon: Vec3[] = [
    [64, 0, 0],
    [260, 0, 0],
    [260, 32, 0],
    [64, 32, 0],
  ]
  const { emitters } = rules.findEmission('*lava1', world)!({ ...FLOOR, polygon })
  expect(emitters).toMatchObject([{ origin: closeTo([96, 16, 4]) }, { origin: closeTo([194, 16, 4]) }])
  expect(dot((emitters[0] as PointEmitter).axis!, [0, 0, 1])).toBe(1)
  expect(rules.findEmission('*lava2', world)).toBeUndefined()
  expect(readEmitters(keys, rules)).toEqual([])
})

test('a large face is cut as qbsp would before its surface lights are placed', () => {
  const rules = createRules({}, '', [createEntity('light', { _surface: 'lamp' })])
  const polygon: Vec3[] = [
    [0, 0, 0],
    [384, 0, 0],
    [384, 32, 0],
    [0, 32, 0],
  ]
  const { emitters } = rules.findEmission('lamp', createEntity('worldspawn'))!({ ...FLOOR, polygon })
  // qbsp cuts at 224, and `light` at 128 and 256.
  expect(emitters.map(({ origin }) => origin[0])).toEqual(closeTo([64, 176, 240, 320]))
})

test("a _surface_radiosity light shines by its face's area, in the texture's colour", () => {
  const rules = createRules({}, '', [
    createEntity('light', { _surface: 'lamp', _surface_radiosity: '1', light: '100' }),
  ])
  const polygon: Vec3[] = [
    [0, 0, 0],
    [200, 0, 0],
    [200, 50, 0],
    [0, 50, 0],
  ]
  const face = { ...FLOOR, polygon, textureColor: [1, 0.5, 0] }
  const { emitters, glow } = rules.findEmission('lamp', createEntity('worldspawn'))!(face)
  expect([rules.usesTextureColors, glow, emitters.length]).toEqual([true, [100, 50, 0], 1])
  const levels = [1, 0, -0.1].map((axisCosine) => getLevel(emitters[0] as PointEmitter, 100, 1, axisCosine))
  expect(levels).toEqual(closeTo([100, 50, 0]))
})

test('a missing liquid texture is opaque, unless a light of the map depends on texture names', () => {
  const isOpaque = (worldKeys: Keys, lightKeys: Keys) =>
    createRules(worldKeys, '', [createEntity('light', lightKeys)], ['*water']).readTexture('*WATER', '').isOpaque
  expect(isOpaque({}, {})).toBe(true)
  expect([isOpaque({ _sunlight: '1' }, {}), isOpaque({}, { _surface: 'lamp' })]).toEqual([false, false])
})

describe('dirt', () => {
  test('one light can turn it on for itself, or off', () => {
    const rules = createRules({ _dirtgain: '2' }, '', [createEntity('light', { _dirt: '1' })])
    expect(createRules().occlusion).toBeNull()
    expect(rules.occlusion).toEqual({ depth: 128, coneAngle: 88 })
    expect(readPoint({ _dirt: '1', _dirtscale: '3' }, rules).occlusion).toEqual({ scale: 3, gain: 2 })
    expect(readPoint({}, rules).occlusion).toBeUndefined()
    expect(readPoint({ _dirt: '-1' }, createRules({ _dirt: '1' })).occlusion).toBeUndefined()
  })

  test('-dirt 0 overrides the map', () => {
    expect(createRules({ _dirt: '1', _sunlight_dirt: '1' }, '-dirt 0').occlusion).toBeNull()
  })

  test('it darkens minimum light unless _minlight_dirt is 0', () => {
    const getRed = (keys: Keys) =>
      encodeLuxel(createRules({ light: '100', ...keys }), [0, 0, 0], {}, { occlusion: Float32Array.of(0.5) })[0]
    expect([getRed({ _dirt: '1' }), getRed({ _dirt: '1', _minlight_dirt: '0' })]).toEqual([25, 50])
  })
})

describe('bytes', () => {
  test('minimum light is a floor for each channel, from the brighter of world and entity', () => {
    const rules = createRules({ _minlight: '40', _minlight_color: '1 1 0' })
    expect(encodeLuxel(rules, [100, 0, 0], { _minlight: '20' })).toEqual([50, 20, 0])
    expect(encodeLuxel(rules, [0, 0, 0], { _minlight: '80', _mincolor: '0 0 1' })).toEqual([0, 0, 40])
    expect(encodeLuxel(rules, [0, 0, 0], { _minlight: '-1' })).toEqual([0, 0, 0])
    expect(encodeLuxel(rules, [0, 0, 0], {}, { hasBaseLight: false })).toEqual([0, 0, 0])
    expect(encodeLuxel(rules, [200, 200, 200], { _lightignore: '1' })).toEqual([20, 20, 0])
  })

  test('negative light subtracts from minimum light', () => {
    const negativeLight = Float32Array.of(-20, -60, 0)
    expect(encodeLuxel(createRules({ light: '40' }), [0, 0, 0], {}, { negativeLight })).toEqual([10, 0, 20])
  })

  test('_range, _gamma and _maxlight apply, and overflow keeps the hue', () => {
    expect(encodeLuxel(createRules(), [2000, 1000, 0])).toEqual([255, 127, 0])
    expect(encodeLuxel(createRules({ _range: '1' }, '-gamma 2'), [64, 0, 255])).toEqual([127, 0, 255])
    expect(encodeLuxel(createRules({ _maxlight: '50' }), [400, 200, 0])).toEqual([50, 25, 0])
  })
})

test.each([
  ['func_detail', {}, 'all'],
  ['func_group', { _shadow: '-1' }, 'none'],
  ['func_detail_illusionary', {}, 'none'],
  ['func_detail_illusionary', { _shadow: '1' }, 'all'],
  ['func_door', {}, 'none'],
  ['func_door', { _shadow: '1' }, 'all'],
  ['func_door', { _shadowself: '1' }, 'self'],
  ['func_wall', { _shadow: '1', alpha: '0.5' }, 'none'],
])('%s with %o casts shadows on: %s', (classname, keys, expected) => {
  expect(createRules().readSurface(createEntity(classname, keys)).shadows).toBe(expected)
})

test('only lit shadow casters without _bounce -1 reflect light', () => {
  const isReflecting = (classname: string, keys: Keys) =>
    createRules().readSurface(createEntity(classname, keys)).reflectsLight
  expect([isReflecting('func_group', {}), isReflecting('func_wall', { _shadow: '1' })]).toEqual([true, true])
  expect([isReflecting('func_group', { _bounce: '-1' }), isReflecting('func_wall', {})]).toEqual([false, false])
  expect(isReflecting('func_group', { _lightignore: '1' })).toBe(false)
})

test("_phong defaults to 89 degrees, and to worldspawn's keys", () => {
  const getAngle = (worldKeys: Keys, keys: Keys) =>
    createRules(worldKeys).readSurface(createEntity('func_detail', keys)).smoothAngle
  expect([getAngle({}, {}), getAngle({}, { _phong: '1' }), getAngle({ _phong_angle: '30' }, {})]).toEqual([0, 89, 30])
})

test('-bounce takes an optional count, and -extra and -soft blur', () => {
  const getBounceCount = (options: string) => createRules({}, options).bounce?.count
  expect(['', '-bounce -lit', '-bounce 3'].map(getBounceCount)).toEqual([undefined, 1, 3])
  const getBlurWeight = (options: string) => createRules({}, options).blurWeight
  expect(['', '-soft', '-extra', '-soft 1'].map(getBlurWeight)).toEqual(closeTo([0, 0, 1 / 30, 1]))
})

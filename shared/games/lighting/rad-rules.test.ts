import { describe, expect, test } from 'vitest'
import { computeCentroid, dot } from '../../geometry/vec3.ts'
import { HALF_LIFE_LIGHT_MODEL } from './half-life.ts'
import { NIGHTFIRE_LIGHT_MODEL } from './nightfire.ts'
import { createEntity } from './testing/light-entities.ts'

function createRules(model, { options = '', world = {}, entities = [], radFiles = [], gamma } = {}) {
  const numbered = entities.map((entity, index) => ({ ...entity, id: index + 1 }))
  const findEntities = (predicate) => numbered.filter(predicate)
  const compilerArguments = options.split(' ')
  return model.createRules({
    world: createEntity('worldspawn', world),
    findEntities,
    compilerArguments,
    radFiles,
    gamma,
  })
}
const createHalfLifeRules = (input) => createRules(HALF_LIFE_LIGHT_MODEL, input)
const createNightfireRules = (input) => createRules(NIGHTFIRE_LIGHT_MODEL, input)

const TARGET = createEntity('info_null', { targetname: 'aim' }, [0, 100, 0])
const readEmitters = (rules, classname, keys) =>
  rules.readEmitters(createEntity(classname, keys), (name) => (name === 'aim' ? TARGET : undefined))
const getLight = (emitter, distance, axisCosine = 1) =>
  emitter.color.map((value) => value * emitter.getIntensity(distance, 1, axisCosine))
const getCosine = (degrees) => Math.cos((degrees * Math.PI) / 180)
const closeTo = (vector, digits = 4) => vector.map((value) => expect.closeTo(value, digits))

function encodeLuxel(rules, directLight, owner = createEntity('worldspawn'), hasBaseLight = true) {
  const bytes = new Uint8Array(3)
  const light = Float32Array.from(directLight, (value) => value * rules.directScale)
  const surface = rules.readSurface(owner)
  rules.encode({ luxelCount: 1, light, negativeLight: null, occlusion: null, surface, hasBaseLight }, bytes)
  return [...bytes]
}

describe('point lights and spots', () => {
  test.each([
    ['Half-Life', createHalfLifeRules(), [255, 151, 70, 33]],
    ['Nightfire', createNightfireRules(), [255, 165, 87, 46]],
    ['Nightfire with a gamma of 2', createNightfireRules({ gamma: 2 }), [255, 158, 79, 39]],
  ])('%s: the bytes at 64, 128, 256 and 512 units', (_, rules, expected) => {
    const [light] = readEmitters(rules, 'light', { _light: '255 255 128 200' })
    expect([64, 128, 256, 512].map((distance) => encodeLuxel(rules, getLight(light, distance))[0])).toEqual(expected)
  })

  test('Half-Life drops a light below 0.5, and ignores _falloff, black and negative lights', () => {
    const rules = createHalfLifeRules()
    const [light] = readEmitters(rules, 'light', { _light: '200', _falloff: '1' })
    expect(light.reach).toBeCloseTo(Math.sqrt(1_600_000))
    expect([getLight(light, 1000)[0], getLight(light, 1300)[0]]).toEqual(closeTo([0.8, 0]))
    for (const _light of ['0 0 0 200', '-200', '200 200', ''])
      expect(readEmitters(rules, 'light', { _light })).toEqual([])
  })

  test('Nightfire has _mindist, _maxdist, _falloff and _fade, and replaces black', () => {
    const rules = createNightfireRules()
    const [light] = readEmitters(rules, 'light', {
      _light: '100',
      _mindist: '50',
      _maxdist: '200',
      _falloff: '1',
      _fade: '2',
    })
    expect([20, 150, 201].map((distance) => getLight(light, distance)[0])).toEqual([50_000, 500, 0])
    expect(readEmitters(rules, 'light', { _light: '0' })[0].color[0]).toBe(2_700_000)
  })

  test('the classes that are baked differ', () => {
    const isBaked = (rules, classname) => readEmitters(rules, classname, { _light: '200' }).length > 0
    const classes = ['light', 'light_torch', 'light_surface', 'entity_light']
    expect(classes.map((name) => isBaked(createHalfLifeRules(), name))).toEqual([true, true, false, false])
    expect(classes.map((name) => isBaked(createNightfireRules(), name))).toEqual([true, false, false, false])
  })

  test('a spot fades between its half-angles, and with the cosine from its axis', () => {
    const [spot] = readEmitters(createHalfLifeRules(), 'light_spot', { _light: '100', _cone: '30', _cone2: '60' })
    const middle = (getCosine(30) + getCosine(60)) / 2
    const levels = [1, getCosine(20), middle, getCosine(61)].map((cosine) => getLight(spot, 100, cosine)[0])
    expect(levels).toEqual(closeTo([10, 10 * getCosine(20), 5 * middle, 0]))
  })

  test.each([
    [{ angles: '-90 0 0' }, [0, 0, -1]],
    [{ angles: '30 90 0', pitch: '-60' }, [0, 0.5, -getCosine(30)]],
    [{ angles: '0 90 0', angle: '180' }, [-1, 0, 0]],
    [{ angles: '-90 0 0', target: 'aim' }, [0, 1, 0]],
    [{ angles: '270 0 0', target: 'missing' }, [0, 0, -1]],
  ])('the axis of %o', (keys, expected) => {
    expect(readEmitters(createHalfLifeRules(), 'light_spot', { _light: '100', ...keys })[0].axis).toEqual(
      closeTo(expected),
    )
  })

  test('a name replaces the style, and only a named light can start off', () => {
    const readLight = (keys) =>
      readEmitters(createHalfLifeRules(), 'light', { _light: '100', spawnflags: '1', ...keys })[0]
    expect(readLight({ targetname: 'lamp', style: '5' })).toMatchObject({ style: 'lamp', startsOff: true })
    expect(readLight({ style: '5' })).toMatchObject({ style: 5 })
    expect(readLight({ style: '5' }).startsOff).toBeFalsy()
  })
})

describe('suns', () => {
  const keys = { _light: '255 255 255 400', pitch: '-90' }
  const sun = createEntity('light_environment', keys)

  test('the sun is not cubed, and its glow is an eighth of it', () => {
    const rules = createHalfLifeRules({ entities: [sun], options: '-bounce 0' })
    const expected = { kind: 'sky', color: [400, 400, 400], directions: [closeTo([0, 0, 1])] }
    expect(readEmitters(rules, 'light_environment', keys)).toMatchObject([expected])
    expect(rules.bounce).toMatchObject({ count: 0, sky: { glows: [{ color: [50, 50, 50], gradient: [0, 0, 0] }] } })
    expect(createHalfLifeRules({ entities: [sun], options: '-bounce 0 -sky 0' }).bounce).toBeNull()
  })

  test('the glow runs from _diffuse_light at the sun to _diffuse_light2 opposite it', () => {
    const entities = [createEntity('light_environment', { ...keys, _diffuse_light: '160', _diffuse_light2: '80' })]
    const [{ color, gradient }] = createHalfLifeRules({ entities }).bounce.sky.glows
    expect([color[0] + gradient[0], color[0] - gradient[0]]).toEqual([20, 10])
  })

  test('_spread gives directions within its angle', () => {
    const [{ directions, weights }] = readEmitters(createHalfLifeRules(), 'light_environment', {
      ...keys,
      _spread: '10',
    })
    expect(Math.min(...directions.map(([, , z]) => z))).toBeGreaterThan(getCosine(10))
    expect(computeCentroid(directions)).toEqual(closeTo([0, 0, 1], 1))
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1)
  })

  test('the glow of a named sun is in its style', () => {
    const namedKeys = { ...keys, targetname: 'day' }
    const rules = createHalfLifeRules({ entities: [createEntity('light_environment', namedKeys)] })
    const [, { style, color, directions, weights }] = readEmitters(rules, 'light_environment', namedKeys)
    const level = directions.reduce(
      (sum, direction, index) => sum + Math.max(0, dot(direction, [0, 0, 1])) * weights[index],
      0,
    )
    expect([style, rules.bounce.sky.glows]).toEqual(['day', []])
    expect(level * color[0]).toBeCloseTo(50, 0)
  })

  test('Nightfire uses one sun, and Half-Life all', () => {
    const entities = [sun, sun]
    expect(createHalfLifeRules({ entities }).bounce.sky.glows).toHaveLength(2)
    expect(createNightfireRules({ entities }).bounce.sky.glows).toHaveLength(1)
    expect(createNightfireRules({ entities }).readEmitters({ ...sun, id: 2 }, () => undefined)).toEqual([])
  })
})

describe('texture lights', () => {
  const polygon = [
    [0, 0, 0],
    [64, 0, 0],
    [64, 64, 0],
    [0, 64, 0],
  ]
  const face = { polygon, normal: [0, 0, 1], textureColor: [1, 0.5, 0], luxelSize: 16 }
  const getEmission = (rules, texture, owner = createEntity('worldspawn')) => rules.findEmission(texture, owner)?.(face)

  test('a later file overrides an earlier one, and files override info_texlights', () => {
    const entities = [createEntity('info_texlights', { a: '1', b: '2', c: '255 0 0 30' })]
    const radFiles = ['A 10 // comment\r\nb 20\n// c 99\nbad 1 2\n', 'B\t40 50 60']
    const rules = createHalfLifeRules({ entities, radFiles })
    const glows = ['a', 'b', 'C', 'bad'].map((texture) => getEmission(rules, texture)?.glow)
    expect(glows).toEqual([[10, 10, 10], [40, 50, 60], [30, 0, 0], undefined])
  })

  test("Half-Life's takes the texture's colour, and Nightfire's needs a mean of -dlight", () => {
    const radFiles = ['bright 1000\ndim 24']
    const [{ color, patchSize }] = getEmission(createHalfLifeRules({ radFiles }), 'bright').emitters
    expect([color, patchSize]).toEqual([closeTo([700 / Math.PI, 350 / Math.PI, 0]), 32])
    expect(getEmission(createNightfireRules({ radFiles }), 'bright').emitters[0].color).toEqual([100, 100, 100])
    expect(getEmission(createNightfireRules({ radFiles }), 'dim')).toMatchObject({ emitters: [], glow: [48, 48, 48] })
  })

  test('the nearest light_surface whose filters accept the face overrides the lists', () => {
    const createSurface = (keys, height) => createEntity('light_surface', { _tex: 'LAMP', ...keys }, [32, 32, height])
    const entities = [
      createSurface({ _light: '100' }, 300),
      createSurface({ _light: '200', style: '3', _cone: '60' }, 200),
      createSurface({ _light: '300', _frange: '50' }, 100),
      createSurface({ _light: '400', _fclass: 'func_wall' }, 10),
    ]
    const rules = createHalfLifeRules({ entities, radFiles: ['lamp 5'] })
    const cone = { inner: expect.closeTo(0.5), outer: 0 }
    expect(getEmission(rules, 'lamp')).toMatchObject({
      glow: [200, 200, 200],
      entityId: 2,
      emitters: [{ style: 3, cone }],
    })
    expect(getEmission(rules, 'lamp', createEntity('func_wall')).glow).toEqual([400, 400, 400])
    expect(getEmission(createNightfireRules({ entities }), 'lamp')).toBeUndefined()
  })
})

describe('surfaces and options', () => {
  test('only world brushes and those with zhlt_lightflags 2 cast shadows and reflect', () => {
    const owners = [
      createEntity('func_detail'),
      createEntity('func_wall'),
      createEntity('func_wall', { zhlt_lightflags: '3' }),
    ]
    const surfaces = owners.map((owner) => createHalfLifeRules().readSurface(owner))
    expect(surfaces.map(({ shadows, reflectsLight }) => [shadows, reflectsLight])).toEqual([
      ['all', true],
      ['none', false],
      ['all', true],
    ])
  })

  test("_minlight is a floor before gamma, and func_detail takes worldspawn's", () => {
    const world = { _minlight: '0.25' }
    expect(encodeLuxel(createHalfLifeRules({ world }), [0, 0, 0], createEntity('func_detail'))[0]).toBe(119)
    expect(encodeLuxel(createHalfLifeRules({ world }), [0, 0, 0], createEntity('func_wall'))[0]).toBe(0)
    expect(encodeLuxel(createHalfLifeRules({ world }), [0, 0, 0], undefined, false)[0]).toBe(0)
    expect(encodeLuxel(createNightfireRules({ world, gamma: 2 }), [0, 0, 0])[0]).toBe(90)
  })

  test('the limiter keeps the hue', () => {
    expect(encodeLuxel(createHalfLifeRules(), [4000, 1000, 0])).toEqual([255, 119, 0])
    expect(encodeLuxel(createHalfLifeRules({ options: '-pre25' }), [4000, 1000, 0])).toEqual([188, 88, 0])
    expect(encodeLuxel(createHalfLifeRules({ options: '-limiter -1' }), [4000, 1000, 0])).toEqual([255, 255, 0])
  })

  test('rad_options replaces the compile profile, and a bad value gives the default', () => {
    const rules = createNightfireRules({
      options: '-bounce 0 -scale 9',
      world: { rad_options: '-DScale 1.5 -smooth x' },
    })
    expect([rules.directScale, rules.bounce.count, rules.readSurface(createEntity('worldspawn')).smoothAngle]).toEqual([
      1.5, 1, 50,
    ])
  })

  test.each([
    ['', 8],
    ['-extra', 12],
    ['-extra -bounce 3', 3],
    ['-bounce 3 -extra', 12],
    ['-fast', undefined],
  ])('Half-Life with "%s" has %s bounces', (options, count) =>
    expect(createHalfLifeRules({ options }).bounce?.count).toBe(count),
  )
})

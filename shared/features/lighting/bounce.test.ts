import { afterEach, describe, expect, test, vi } from 'vitest'
import { withProperty } from '../../document/entity.ts'
import { selectObjects } from '../../document/selection.ts'
import { moveObjects } from '../../edit/move.ts'
import { INITIAL_DISPLAY } from './compose.ts'
import { bakeRoom, createRoom, formatBox } from './testing/test-bake.ts'
import { BrushTracer } from './tracer.ts'

const FLOOR_CENTRE = [0, 0, -128]
const DOWN = [0, 0, -1]
/** With these, a byte is the linear light. */
const LINEAR_OPTIONS = { halfLife: '-gamma 1 -scale 1', nightfire: '-gamma 1 -dscale 1' }
const GREY_REFLECTANCE = 0.7 * (128 / 255) ** 1.76

const bakeLinear = (doc, options = '', radFiles = []) =>
  bakeRoom(doc, { options: { compilerArguments: `${LINEAR_OPTIONS[doc.game]} ${options}`.split(' '), radFiles } })
const expectWithin = (actual, expected, tolerance) => expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance)

afterEach(() => vi.restoreAllMocks())

describe('emissive faces', () => {
  const createLampRoom = (game, brushes = []) => createRoom(game, { ceiling: 'lamp', brushes })

  test('the uncovered square of a ceiling gives its analytic form factor, and glows itself', async () => {
    const bake = await bakeLinear(createLampRoom('halfLife'), '-bounce 0', ['lamp 4000'])
    // Of a square that is as far away as it is wide, from below its centre.
    const formFactor = 0.2395
    expectWithin(bake.probe(FLOOR_CENTRE)[0], 4000 * GREY_REFLECTANCE * formFactor, 4)
    expect(bake.probe([0, 0, 128], DOWN)).toEqual([255, 255, 255])
  })

  test('a wall that touches the emitter takes half of its radiance at the edge', async () => {
    const bake = await bakeLinear(createLampRoom('nightfire'), '-bounce 0', ['lamp 1000'])
    expectWithin(bake.probe([-128, 0, 128], [1, 0, 0])[0], (100 * Math.PI) / 2, 8)
  })

  test('a brush casts a soft shadow', async () => {
    const shade = formatBox('nightfire', [-128, -128, 0], [0, 128, 8])
    const bake = await bakeLinear(createLampRoom('nightfire', [shade]), '-bounce 0 -texchop 16', ['lamp 2000'])
    expectWithin(bake.probe(FLOOR_CENTRE)[0], (200 * Math.PI * 0.2395) / 2, 4)
  })

  test('in Half-Life a dim patch reaches only as far as it gives 0.5', async () => {
    const bake = await bakeRoom(createLampRoom('halfLife'), {
      options: { radFiles: ['lamp 200'], compilerArguments: ['-fast'] },
    })
    expect(bake.probe(FLOOR_CENTRE)[0]).toBe(0)
    expect(bake.probe([-128, 0, 64], [1, 0, 0])[0]).toBeGreaterThan(30)
  })
})

describe('bounces', () => {
  /** Far from the walls and nearly equally so, which lights them almost evenly. */
  const LIGHT = ['light', { origin: '0 0 0', _light: '200' }]
  /** The light's flux over the room's area. */
  const MEAN_DIRECT_LIGHT = (4 * Math.PI * 800_000) / (6 * 256 ** 2)

  test.each([
    ['halfLife', '-bounce 1', GREY_REFLECTANCE],
    ['halfLife', '-bounce 2 -texreflectscale 2.5', 0.743 + 0.743 ** 2],
    ['halfLife', '-bounce 30 -texreflectscale 2', 0.595 / (1 - 0.595)],
    ['nightfire', '', 0.5],
    ['nightfire', '-bounce 2 -bscale 2', 1.5],
  ])('%s with "%s" conserves the reflected light in a closed room', async (game, options, gain) => {
    const doc = createRoom(game, { entities: [LIGHT] })
    const [direct, total] = [await bakeLinear(doc, '-bounce 0'), await bakeLinear(doc, options)]
    const expected = MEAN_DIRECT_LIGHT * gain
    expectWithin(total.probe(FLOOR_CENTRE)[0] - direct.probe(FLOOR_CENTRE)[0], expected, 1 + expected * 0.12)
  })

  test('no light crosses a thin wall that stands on the floor', async () => {
    const brushes = [formatBox('halfLife', [36, -128, -128], [40, 128, 128])]
    const entities = [
      ['light', { origin: '0 0 -64', _light: '300' }],
      ['info_null', { origin: '80 0 0' }],
    ]
    const bake = await bakeRoom(createRoom('halfLife', { brushes, entities }), {
      options: { compilerArguments: ['-blur', '1'] },
    })
    expect(bake.probe([32, 0, -128])[0]).toBe(255)
    expect([bake.probe([48, 0, -128]), bake.probe([80, 0, -128]), bake.probe([128, 0, 0], [-1, 0, 0])].flat()).toEqual(
      Array(9).fill(0),
    )
  })

  test("the sky's glow is an eighth of the sun, times the visible part of the sky", async () => {
    const entities = [['light_environment', { origin: '0 0 0', _light: '4000', pitch: 90 }]]
    const bake = await bakeLinear(createRoom('halfLife', { ceiling: 'sky', entities }), '-bounce 0')
    expectWithin(bake.probe(FLOOR_CENTRE)[0], 500 * 0.2395, 10)
  })

  test('an entity that casts no shadow takes bounced light', async () => {
    const entities = [LIGHT, ['func_wall', {}, formatBox('halfLife', [-16, -16, -72], [16, 16, -64])]]
    expect((await bakeRoom(createRoom('halfLife', { entities }))).probe([0, 0, -72], DOWN)[0]).toBeGreaterThan(30)
  })

  test("Half-Life's switchable lights bounce while they are on, and not into style 0", async () => {
    const brushes = [formatBox('halfLife', [-32, -32, -72], [32, 32, -64])]
    const entities = [['light', { ...LIGHT[1], targetname: 'lamp' }]]
    const bake = await bakeRoom(createRoom('halfLife', { brushes, entities }), { count: 2 })
    const probeUnderside = (display) => {
      for (const baker of bake.bakers) baker.setDisplay({ ...INITIAL_DISPLAY, ...display })
      return bake.finish().probe([0, 0, -72], DOWN)[0]
    }
    const level = probeUnderside({})
    expect(level).toBeGreaterThan(20)
    expect([{ toggledStyles: ['lamp'] }, {}, { isStyleZeroOnly: true }].map(probeUnderside)).toEqual([0, level, 0])
  })

  test('a changed light traces no bounce rays, and a moved brush only a few', async () => {
    const brushes = [formatBox('halfLife', [-8, -8, 40], [8, 8, 56])]
    const doc = createRoom('halfLife', { brushes, entities: [LIGHT] })
    const traceNearest = vi.spyOn(BrushTracer.prototype, 'traceNearest')
    const bake = await bakeRoom(doc)
    const rayCount = traceNearest.mock.calls.length
    const countRays = (nextDoc) => {
      traceNearest.mockClear()
      bake.update(nextDoc).finish()
      return traceNearest.mock.calls.length
    }
    const light = withProperty(doc.entities.values().at(-1), 'origin', '30 0 0')
    const relitDoc = { ...doc, entities: doc.entities.with([light.id], [light]) }
    expect(countRays(relitDoc)).toBe(0)
    const movedDoc = moveObjects(relitDoc, selectObjects([7]), [16, 0, 0], true).doc
    const movedRayCount = countRays(movedDoc)
    expect(movedRayCount).toBeGreaterThan(0)
    expect(movedRayCount).toBeLessThan(rayCount / 8)
  })
})

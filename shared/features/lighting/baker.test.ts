import { afterEach, describe, expect, test, vi } from 'vitest'
import { withProperty } from '../../document/entity.ts'
import { selectObjects } from '../../document/selection.ts'
import { changeFaceField } from '../../edit/faces/face-fields.ts'
import { moveObjects } from '../../edit/move.ts'
import { getProfile } from '../../games/profiles.ts'
import { MAX_GRID_SIDE } from './baker-types.ts'
import { FaceLight } from './face-light.ts'
import { bakeRoom, createRoom, formatBox, TestBake } from './testing/test-bake.ts'

const UP = [0, 0, 1]
const DOWN = [0, 0, -1]
const FLOOR_CENTRE = [0, 0, -128]
const BLACK = [0, 0, 0]
/** 128 units above the samples of the floor, which are 1 unit above it. */
const LIGHT = ['light', { origin: '0 0 1' }]
const SHADE = formatBox('quake', [-20, -20, -64], [20, 20, -56])

const findId = (doc, className) => doc.entities.values().find(({ keys }) => keys[0].value === className).id
const setKey = (doc, id, key, value) => ({
  ...doc,
  entities: doc.entities.with([id], [withProperty(doc.entities.get(id), key, value)]),
})
const moveObject = (doc, id, offset) => moveObjects(doc, selectObjects([id]), offset, true).doc
const countLuxels = ({ bakers }) => bakers[0].getReport().luxelCount

/** Collects the ids of the light and the brush for each light that is traced on a face from now on. */
function recordTraces() {
  const traces = []
  const { traceLight } = FaceLight.prototype
  vi.spyOn(FaceLight.prototype, 'traceLight').mockImplementation(function (scene, index) {
    traces.push({ sourceId: this.pendingLights[index].sourceId, brushId: this.face.brushId })
    traceLight.call(this, scene, index)
  })
  return traces
}

afterEach(() => vi.restoreAllMocks())

describe('direct light', () => {
  test('a Quake light of 300 gives the byte 86 at a distance of 128', async () => {
    expect((await bakeRoom(createRoom('quake', { entities: [LIGHT] }))).probe(FLOOR_CENTRE)).toEqual([86, 86, 86])
  })

  test.each([
    ['func_detail', {}, 'wall', true],
    ['func_wall', {}, 'wall', false],
    ['func_wall', { _shadow: 1 }, 'wall', true],
    ['func_wall', { _shadowself: 1 }, 'wall', false],
    ['func_group', {}, 'clip', false],
    ['func_group', {}, '*water', false],
    ['func_group', {}, '*waterskip', false],
    ['func_detail_illusionary', {}, 'wall', false],
    ['func_detail', {}, 'skip', false],
    ['func_wall', { _shadow: 1 }, 'skip', true],
  ])('%s %j with %s casts a shadow: %s', async (className, keys, texture, isShadowed) => {
    const entities = [LIGHT, [className, keys, SHADE.replaceAll('wall', texture)]]
    const bake = await bakeRoom(createRoom('quake', { entities }))
    expect(bake.probe(FLOOR_CENTRE)[0]).toBe(isShadowed ? 0 : 86)
    expect(bake.probe([96, 0, -128])[0]).toBeGreaterThan(50)
  })

  test('a liquid whose texture is missing stops light at its surface, and each side has its own light', async () => {
    const brushes = [formatBox('quake', [-128, -128, -128], [128, 128, -64], '*water')]
    const doc = createRoom('quake', { brushes, entities: [LIGHT] })
    const bake = await bakeRoom(doc, { options: { missingLiquids: ['*water'] } })
    const sampleLayers = () => [bake.probe([0, 0, -64], UP), bake.probe([0, 0, -64], DOWN), bake.probe(FLOOR_CENTRE)]
    expect(sampleLayers().map(([red]) => red > 0)).toEqual([true, false, false])
    bake.update(moveObject(doc, findId(doc, 'light'), [0, 0, -100])).finish()
    expect(sampleLayers().map(([red]) => red > 0)).toEqual([false, true, true])
  })

  test('the sun enters through sky faces only', async () => {
    const world = { _sunlight: 200 }
    const bake = await bakeRoom(createRoom('quake', { world, ceiling: 'sky1', brushes: [SHADE] }))
    expect([bake.probe(FLOOR_CENTRE), bake.probe([64, 0, -128])]).toEqual([BLACK, [100, 100, 100]])
    expect((await bakeRoom(createRoom('quake', { world, ceiling: null }))).probe([64, 0, -128])).toEqual(BLACK)
  })

  test('a luxel under a brush takes its light from beside it, and leaves no dark seam', async () => {
    const brushes = [formatBox('quake', [60, -128, -128], [128, 128, -96])]
    const bake = await bakeRoom(createRoom('quake', { brushes, entities: [LIGHT] }))
    expect(bake.probe([59, 0, -128])[0]).toBeGreaterThan(70)
  })

  test('a light on the surface of a brush shines', async () => {
    const entities = [['light', { origin: '128 128 0', _light: '255 255 255 200' }]]
    expect((await bakeRoom(createRoom('halfLife', { entities }))).probe(FLOOR_CENTRE)[0]).toBeGreaterThan(50)
  })
})

describe('the faces that are lit', () => {
  test('buried faces and those in the void have no lightmap, unless the map leaks', async () => {
    const brushes = [formatBox('quake', [-8, -8, -140], [8, 8, -132])]
    const countFaces = async (ceiling) =>
      (await bakeRoom(createRoom('quake', { ceiling, brushes, entities: [LIGHT] }))).store.values().toArray()
    expect(await countFaces('wall')).toHaveLength(6)
    const leakingFaces = await countFaces(null)
    expect(leakingFaces.length).toBeGreaterThan(15)
    expect(leakingFaces.filter(({ brushId }) => brushId === 6)).toEqual([])
  })

  test.each([
    ['quake', 1, 19],
    ['halfLife', 2, 11],
    ['nightfire', 2, 19],
  ])('in %s at a texture scale of %d the floor is %d luxels wide', async (game, scale, width) => {
    const doc = changeFaceField(createRoom(game, { entities: [LIGHT] }), selectObjects([1]), 'scaleS', () => scale).doc
    const { grid } = (await bakeRoom(doc)).store.values().find(({ brushId }) => brushId === 1)
    expect([grid.width, grid.height]).toEqual([width, 19])
  })
})

describe('changes', () => {
  const createTwoLightRoom = () =>
    createRoom('quake', {
      world: { _sunlight2: 50 },
      ceiling: 'sky1',
      brushes: [formatBox('quake', [80, 80, -128], [96, 96, -112])],
      entities: [LIGHT, ['light_fluoro', { origin: '-100 -100 100', light: 100, targetname: 'lamp' }]],
    })

  test('a new colour, a lower brightness or a brighter sky traces no rays', async () => {
    let doc = createTwoLightRoom()
    const bake = await bakeRoom(doc)
    const traces = recordTraces()
    for (const [className, key, value] of [
      ['light', '_color', '255 0 0'],
      ['light', 'light', '200'],
      ['light', 'light', '300'],
      ['worldspawn', '_sunlight2', '120'],
      ['worldspawn', '_minlight', '200'],
    ]) {
      const before = bake.probe(FLOOR_CENTRE)
      doc = setKey(doc, findId(doc, className), key, value)
      expect(bake.update(doc).finish().probe(FLOOR_CENTRE)).not.toEqual(before)
    }
    expect(traces).toEqual([])
  })

  test('a moved light is the only one that is traced', async () => {
    const doc = createTwoLightRoom()
    const bake = await bakeRoom(doc)
    const traces = recordTraces()
    bake.update(moveObject(doc, findId(doc, 'light'), [16, 0, 0])).finish()
    expect(new Set(traces.map(({ sourceId }) => sourceId))).toEqual(new Set([findId(doc, 'light')]))
  })

  test('a moved brush leaves the light paths that it does not cross', async () => {
    const doc = createTwoLightRoom()
    const bake = await bakeRoom(doc)
    const traces = recordTraces()
    bake.update(moveObject(doc, 7, [-8, 0, 0])).finish()
    expect(traces.some(({ brushId }) => brushId === 1)).toBe(true)
    // The wall at x = -128, and the light in its corner.
    expect(traces.filter(({ brushId, sourceId }) => brushId === 2 && sourceId !== 0)).toEqual([])
    expect(traces.filter(({ sourceId }) => sourceId === findId(doc, 'light_fluoro'))).toEqual([])
  })

  test('a face keeps its sky light in every lightmap while its brush moves', async () => {
    const doc = createRoom('quake', { world: { _sunlight2: 200 }, ceiling: 'sky1', brushes: [SHADE] })
    const bake = await bakeRoom(doc, { count: 3 })
    for (const baker of bake.bakers) baker.setCamera({ position: [0, 0, 0], planes: [] })
    const topFace = bake.store.values().find(({ brushId, bytes }) => brushId === 7 && bytes[0] > 10)
    // Each height is another plane, and so may be another shard's.
    for (const height of [8, 16, 24]) {
      bake.update(moveObject(doc, 7, [0, 0, height]))
      while (bake.step().some((stage) => stage !== 'done')) {
        expect(bake.store.get(7, topFace.faceIndex).bytes[0]).toBeGreaterThan(10)
      }
    }
  })

  test('a switchable light can be toggled, and a light shown alone', async () => {
    const doc = createTwoLightRoom()
    const bake = await bakeRoom(doc)
    const traces = recordTraces()
    function sampleWith(display) {
      bake.bakers[0].setDisplay({ toggledStyles: [], soloId: null, isStyleZeroOnly: false, ...display })
      return bake.finish().probe([-128, -96, 96], [1, 0, 0])[0]
    }
    const alone = sampleWith({ soloId: findId(doc, 'light_fluoro') })
    expect(alone).toBeGreaterThan(30)
    expect(sampleWith({ toggledStyles: ['lamp'] })).toBe(sampleWith({}) - alone)
    expect(sampleWith({ isStyleZeroOnly: true })).toBe(sampleWith({}) - alone)
    expect(traces).toEqual([])
  })

  test('the faces in view come first, and a finished bake does no work', async () => {
    const doc = createRoom('quake', { entities: [LIGHT] })
    const bake = new TestBake(await getProfile(doc).loadLightModel())
    bake.bakers[0].setCamera({ position: [0, 0, 0], planes: [{ normal: UP, distance: -130 }] })
    expect(bake.update(doc).step(Infinity)).toEqual(['ambient'])
    expect(Array.from(bake.store.values(), ({ brushId }) => brushId)).toEqual([1])
    bake.finish().bakers[0].setCamera({ position: [5000, 0, 0], planes: [] })
    expect(bake.bakers[0].step(0)).toMatchObject({ stage: 'done', progress: 1, lightmaps: { bytes: { length: 0 } } })
  })

  test('a distant face in view gets coarse luxels first, and ends as without a camera', async () => {
    const doc = createRoom('quake', { entities: [LIGHT] })
    const reference = await bakeRoom(doc)
    const bake = new TestBake(await getProfile(doc).loadLightModel())
    const listWidths = ({ store }) => Array.from(store.values(), ({ grid }) => grid.width)
    bake.bakers[0].setCamera({ position: [0, 0, 8000], planes: [] })
    bake.update(doc).step(Infinity)
    expect(Math.max(...listWidths(bake))).toBeLessThan(Math.max(...listWidths(reference)) / 2)
    expect(bake.probe(FLOOR_CENTRE)[0]).toBeGreaterThan(40)
    expect(bake.finish().serialize()).toEqual(reference.serialize())
  })
})

describe('limits', () => {
  test('past the budget, luxels are coarser far from the camera, and follow it', async () => {
    const brushes = [-4608, 4096].map((x) => formatBox('quake', [x, 1024, 0], [x + 512, 1536, 16]))
    const doc = createRoom('quake', { ceiling: null, brushes, entities: [LIGHT] })
    const fullCount = countLuxels(await bakeRoom(doc))
    const bake = new TestBake(await getProfile(doc).loadLightModel(), { luxelBudget: fullCount * 0.6 }).update(doc)
    function measureWidths(position) {
      bake.bakers[0].setCamera({ position, planes: [] })
      expect(countLuxels(bake.finish())).toBeLessThan(fullCount * 0.6)
      return [6, 7].map((id) => Math.max(...[0, 1, 2, 3, 4, 5].map((face) => bake.store.get(id, face).grid.width)))
    }
    expect(measureWidths([-4352, 1280, 64])).toEqual([33, 9])
    expect(measureWidths([4352, 1280, 64])).toEqual([9, 33])
  })

  test.each([1e-4, 1e4])('a texture scale of %d gives a bounded, lit grid', async (scale) => {
    const room = createRoom('quake', { entities: [LIGHT] })
    const bake = await bakeRoom(changeFaceField(room, selectObjects([1]), 'scaleS', () => scale).doc)
    for (const { grid } of bake.store.values()) expect(grid.width).toBeLessThanOrEqual(MAX_GRID_SIDE)
    expect(bake.probe(FLOOR_CENTRE)[0]).toBeGreaterThan(40)
  })

  test('a huge emissive face gives a bounded number of lights', async () => {
    const brushes = [formatBox('quake', [-500000, -8, -1016], [500000, 8, -1000], 'lamp')]
    const bake = await bakeRoom(
      createRoom('quake', { brushes, entities: [['light', { origin: '0 0 1', _surface: 'lamp' }]] }),
    )
    expect(bake.bakers[0].getReport().emitterCount).toBeLessThan(1000)
  })

  test.each(['quake', 'halfLife', 'nightfire'])(
    'in %s, unreadable and huge keys leave the other lights',
    async (game) => {
      const keys = ['light', '_light', '_color', 'wait', '_fade', '_cone', 'angles', 'mangle', '_falloff', 'origin']
      const badLights = keys.flatMap((key) =>
        ['NaN NaN NaN', '1e308 1e308 1e308 1e308'].map((value) => ['light', { origin: '0 0 9000', [key]: value }]),
      )
      const light = ['light', { origin: '0 0 1', _light: game === 'quake' ? 300 : '255 255 255 100' }]
      const [clean, mixed] = await Promise.all(
        [[light], [light, ...badLights.filter(([, { origin }]) => origin !== 'NaN NaN NaN')]].map((entities) =>
          bakeRoom(createRoom(game, { entities, world: { rad_options: '-bounce 0' } })),
        ),
      )
      expect(mixed.probe(FLOOR_CENTRE)).toEqual(clean.probe(FLOOR_CENTRE))
    },
  )
})

describe('hints', () => {
  const listHints = async (entities, count = 1) =>
    (await bakeRoom(createRoom('quake', { entities }), { count })).listHints()
  const START = ['info_player_start', { origin: '0 0 -100' }]

  test('a lit room has none, though each shard sees only part of a light', async () => {
    expect(await listHints([LIGHT, START, ['light', { origin: '120 0 0', light: 20 }]], 3)).toEqual([])
  })

  test('a buried light, a light out of range and a dark start', async () => {
    const entities = [['light', { origin: '0 0 136' }], ['light', { origin: '0 0 8', light: 20 }], START]
    expect(await listHints(entities, 2)).toEqual(['light-in-solid 7', 'light-reaches-nothing 8', 'dark-player-start 9'])
  })

  test('four styles besides style 0 are too many for a face', async () => {
    const lights = [1, 2, 3, 4].map((style) => ['light', { origin: '0 0 -100', light: 80, style }])
    expect(await listHints(lights.slice(1))).toEqual([])
    expect(await listHints(lights)).toEqual(['too-many-light-styles 1'])
  })
})

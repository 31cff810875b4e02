import { expect, test } from 'vitest'
import { QUAKE_LIGHT_MODEL } from '../../games/lighting/quake.ts'
import { atan2Degrees } from '../../geometry/vec3.ts'
import { formatPrism } from '../../testing/arch-and-pipe.ts'
import { MapLights } from './map-lights.ts'
import { LightScene } from './scene.ts'
import { computeSmoothNormals } from './smooth-normals.ts'
import { createRoom } from './testing/test-bake.ts'

const SLOPE = atan2Degrees(16, 64)
/** Two halves of a roof, whose ridge runs along y at x = 0 and z = 16. They touch in a vertical face. */
const formatRoofHalf = (side, length = 64, width = 64) =>
  formatPrism(
    '220',
    side < 0
      ? [
          [-width, -32],
          [0, -32],
          [0, 16],
          [-width, 16 - width / 4],
        ]
      : [
          [0, -32],
          [width, -32],
          [width, 16 - width / 4],
          [0, 16],
        ],
    -length,
    length,
  )
const ROOF = [formatRoofHalf(-1), formatRoofHalf(1)]

/** The tilt towards +x, in degrees, of the normals of the roof's right slope at each `[x, y]`; `null` if it is flat. */
function measureTilts(entities, points, surfaceOverrides = {}) {
  const model = {
    ...QUAKE_LIGHT_MODEL,
    createRules(input) {
      const rules = QUAKE_LIGHT_MODEL.createRules(input)
      return { ...rules, readSurface: (owner) => ({ ...rules.readSurface(owner), ...surfaceOverrides }) }
    },
  }
  const doc = createRoom('halfLife', { entities })
  const lights = new MapLights(model)
  const scene = new LightScene(model, lights)
  const quakeDoc = { ...doc, game: 'quake' }
  scene.update(quakeDoc, lights.update(quakeDoc, { compilerArguments: [], radFiles: [] }))
  const face = scene.findFaces({ min: [1, 0, 0], max: [2, 1, 1] }).find(({ normal }) => normal[0] > 0 && normal[2] > 0)
  const normals = computeSmoothNormals(face, Float32Array.from(points.flatMap(([x, y]) => [x, y, 16 - x / 4])), scene)
  return normals && points.map((_, index) => atan2Degrees(normals[index * 3], normals[index * 3 + 2]))
}

const RIDGE_TO_EAVES = [
  [0, 0],
  [32, 0],
  [64, 0],
]
const closeTo = (tilts) => tilts.map((tilt) => expect.closeTo(tilt, 1))
// The joint and the outer walls are 76 degrees from the slopes.
const PHONG = { _phong: 1, _phong_angle: 40 }

test('normals turn from the mean at a smooth edge to the face’s own at a sharp one', () => {
  expect(measureTilts([['func_detail', PHONG, ...ROOF]], RIDGE_TO_EAVES)).toEqual(closeTo([0, SLOPE / 2, SLOPE]))
})

test.each(['func_detail', 'func_wall'])('the faces in which two brushes of a %s touch do not count', (className) => {
  const lowerHalf = formatPrism(
    '220',
    [
      [-64, -32],
      [0, -32],
      [0, 16],
      [-64, 16],
    ],
    -64,
    64,
  )
  const entities = [[className, { _phong_angle: 120 }, formatRoofHalf(-1), formatRoofHalf(1)]]
  expect(measureTilts(entities, [[0, 0]])).toEqual(closeTo([0]))
  const [tilt] = measureTilts([[className, { _phong_angle: 89 }, lowerHalf, formatRoofHalf(1)]], [[0, 0]])
  expect(tilt).toBeGreaterThan(6)
  expect(tilt).toBeLessThan(8)
})

test('an edge whose ends lie inside walls is still smooth', () => {
  const entities = [['func_detail', PHONG, formatRoofHalf(-1, 136), formatRoofHalf(1, 136)]]
  expect(measureTilts(entities, [[0, 0]])).toEqual(closeTo([0]))
})

test('a neighbour that shares only part of an edge smooths that part', () => {
  const entities = [['func_detail', PHONG, formatRoofHalf(-1, 32), formatRoofHalf(1)]]
  const [middle, end] = measureTilts(entities, [
    [0, 0],
    [0, 64],
  ])
  expect(middle).toBeLessThan(SLOPE - 2)
  expect(end).toBeCloseTo(SLOPE)
})

test.each([
  ['a sharper edge than the angle', { _phong_angle: 20 }, { _phong_angle: 20 }],
  ['a neighbour without the key', {}, PHONG],
  ['another _phong_group', { ...PHONG, _phong_group: 2 }, PHONG],
])('%s leaves the face flat', (_, leftKeys, rightKeys) => {
  const entities = [
    ['func_detail', leftKeys, ROOF[0]],
    ['func_detail', rightKeys, ROOF[1]],
  ]
  expect(measureTilts(entities, RIDGE_TO_EAVES)).toBeNull()
})

test('a larger neighbour weighs more by area; without that, the centre keeps the face’s normal', () => {
  const entities = [['func_detail', PHONG, formatRoofHalf(-1, 64, 120), formatRoofHalf(1)]]
  expect(measureTilts(entities, [[0, 0]])[0]).toBeLessThan(-3)
  expect(measureTilts(entities, RIDGE_TO_EAVES, { smoothsByArea: false })).toEqual(closeTo([0, SLOPE, SLOPE]))
})

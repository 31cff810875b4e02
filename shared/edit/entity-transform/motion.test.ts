import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createScaling, createTranslation, transformPoint } from '../../geometry/affine.ts'
import { composeTransforms, createReflection, createRotation, transformDirection } from '../../geometry/transforms.ts'
import { distance, normalize } from '../../geometry/vec3.ts'
import { simulateEntity } from '../../testing/entity-motion.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatGameMap } from '../../testing/game-maps.ts'
import { parseMapText, roundTripMap, serializeToText } from '../../testing/map-text.ts'
import { arbitraryTriple, selectAllObjects } from '../../testing/texels.ts'
import { transformObjects } from '../transform.ts'

const ORIGIN = [0, 0, 0]
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
]

const arbitraryInteger = (min, max) => fc.integer({ min, max })
const arbitraryOptional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 })
const arbitraryPoint = arbitraryTriple(arbitraryInteger(-200, 200))
const arbitraryOrigin = arbitraryPoint.map((point) => point.join(' '))
const arbitraryBox = fc
  .tuple(arbitraryPoint, arbitraryTriple(arbitraryInteger(16, 128)))
  .map(([min, size]) => [min, min.map((value, axis) => value + size[axis])])
/** At most one of `axisBits`, and any of `bits`. */
const arbitraryFlags = (axisBits, ...bits) =>
  fc
    .tuple(fc.constantFrom(0, ...axisBits), fc.subarray(bits))
    .map(([axisBit, set]) => set.reduce((sum, bit) => sum + bit, axisBit) || undefined)
const arbitraryYaw = fc.oneof(fc.constantFrom(0, 90, 180, 270, -90), arbitraryInteger(1, 359))
const arbitraryAngles = fc
  .tuple(fc.constantFrom(0, 0, 30, -60), arbitraryYaw)
  .map(([pitch, yaw]) => `${pitch} ${yaw} 0`)
const arbitraryDirection = arbitraryOptional(fc.oneof(arbitraryAngles, fc.constantFrom('0 -1 0', '0 -2 0', '90 0 0')))
const arbitraryLength = arbitraryOptional(arbitraryInteger(-32, 128))
const arbitraryDegrees = fc.constantFrom(90, -45, 170)

const BRUSHES = { boxes: fc.tuple(arbitraryBox, arbitraryBox) }
const TILTED = { ...BRUSHES, pivot: arbitraryPoint, angles: arbitraryOptional(arbitraryAngles) }
const ROTATING = { ...TILTED, angles: arbitraryOptional(arbitraryYaw.map((yaw) => `0 ${yaw} 0`)) }
const SLIDING = { ...BRUSHES, angles: arbitraryDirection, lip: arbitraryLength }
const ON_PATH = { ...BRUSHES, target: fc.constant('a') }
const PUSHING = { ...BRUSHES, angles: arbitraryDirection }
const GOLDSRC = ['nightfire', 'halfLife']
const ALL_GAMES = [...GOLDSRC, 'quake']

/** A class that rotates cannot follow an uneven scale, since the game rotates it rigidly. */
const CLASSES = [
  { classname: 'func_door', games: ALL_GAMES, keys: SLIDING },
  { classname: 'func_door', games: ['quake'], keys: { ...BRUSHES, angle: fc.constantFrom(-1, -2, 0, 45, 270) } },
  { classname: 'func_button', games: ALL_GAMES, keys: SLIDING },
  {
    classname: 'func_door_rotating',
    games: GOLDSRC,
    rotates: true,
    keys: { ...ROTATING, spawnflags: arbitraryFlags([64, 128], 2, 16, 256), distance: arbitraryDegrees },
  },
  {
    classname: 'func_rot_button',
    games: GOLDSRC,
    rotates: true,
    keys: { ...ROTATING, spawnflags: arbitraryFlags([64, 128], 2), distance: arbitraryDegrees },
  },
  {
    classname: 'func_rotating',
    games: GOLDSRC,
    rotates: true,
    keys: { ...ROTATING, spawnflags: arbitraryFlags([4, 8], 1, 2, 64, 128) },
  },
  {
    classname: 'func_pendulum',
    games: GOLDSRC,
    rotates: true,
    keys: { ...ROTATING, spawnflags: arbitraryFlags([64, 128], 1), distance: arbitraryDegrees },
  },
  {
    classname: 'func_platrot',
    games: GOLDSRC,
    rotates: true,
    keys: {
      ...BRUSHES,
      pivot: arbitraryPoint,
      spawnflags: arbitraryFlags([64, 128]),
      rotation: arbitraryDegrees,
      height: arbitraryLength,
    },
  },
  { classname: 'func_plat', games: ALL_GAMES, keys: { ...BRUSHES, height: arbitraryLength } },
  {
    classname: 'func_door_secret',
    games: ['quake'],
    keys: {
      ...BRUSHES,
      angle: arbitraryOptional(arbitraryYaw),
      spawnflags: arbitraryFlags([], 1, 2, 4),
      t_width: arbitraryLength,
      t_length: arbitraryLength,
    },
  },
  { classname: 'func_train', games: ALL_GAMES, keys: ON_PATH },
  {
    classname: 'func_tracktrain',
    games: GOLDSRC,
    rotates: true,
    keys: { ...ON_PATH, pivot: arbitraryPoint, height: arbitraryLength },
  },
  {
    classname: 'func_tank',
    games: GOLDSRC,
    rotates: true,
    keys: { ...TILTED, barrel: arbitraryLength, barrely: arbitraryLength, barrelz: arbitraryLength },
  },
  { classname: 'func_wall', games: ['nightfire'], keys: TILTED },
  { classname: 'func_conveyor', games: GOLDSRC, keys: PUSHING },
  { classname: 'trigger_push', games: ALL_GAMES, keys: PUSHING },
  { classname: 'trigger_monsterjump', games: ['halfLife', 'quake'], keys: PUSHING },
  { classname: 'trap_spikeshooter', games: ['quake'], keys: { origin: arbitraryOrigin, angles: arbitraryDirection } },
  { classname: 'env_shooter', games: GOLDSRC, keys: { origin: arbitraryOrigin, angles: arbitraryDirection } },
  {
    classname: 'light_spot',
    games: GOLDSRC,
    keys: {
      origin: arbitraryOrigin,
      angles: arbitraryOptional(arbitraryAngles),
      pitch: fc.constantFrom(undefined, -90, -40),
    },
  },
  { classname: 'item_shells', games: ['quake'], keys: { origin: arbitraryOrigin } },
]

function createMap(game, entity) {
  const cornerClass = entity.classname === 'func_tracktrain' ? 'path_track' : 'path_corner'
  const others = [
    { classname: 'info_player_start', origin: '300.5 -211 40', angles: '0 100 0' },
    { classname: cornerClass, targetname: 'a', target: 'b', origin: '16 32 48' },
    { classname: cornerClass, targetname: 'b', target: 'a', origin: '-90 100 48' },
  ]
  return parseMapText(formatGameMap(game, [entity, ...others]))
}

const transformMap = (doc, affine) => transformObjects(doc, selectAllObjects(doc), affine, true, 'Transform')

function computeMotionError(expected, actual, affine) {
  if (Array.isArray(expected))
    return Math.max(...expected.map((point, index) => distance(transformPoint(affine, point), actual[index])))
  const directionError = distance(normalize(transformDirection(affine, expected.direction)), actual.direction)
  return distance(transformPoint(affine, expected.from), actual.from) + directionError * 100
}

const arbitraryAxis = fc.constantFrom(X, Y, Z)
const arbitraryUprightStep = fc.oneof(
  fc.constantFrom(90, 180, 270).map((degrees) => createRotation(ORIGIN, Z, degrees)),
  fc.constantFrom(X, Y).map((axis) => createReflection(ORIGIN, axis)),
  fc.constantFrom(0.5, 2, 3).map((factor) => createScaling([factor, factor, factor], ORIGIN)),
  arbitraryPoint.map(createTranslation),
)
const arbitrarySimilarityStep = fc.oneof(
  arbitraryUprightStep,
  fc.tuple(arbitraryAxis, fc.constantFrom(30, 90, 180, -135)).map((values) => createRotation(ORIGIN, ...values)),
  fc.constant(createReflection(ORIGIN, Z)),
)
const arbitraryAffineStep = fc.oneof(
  arbitrarySimilarityStep,
  arbitraryTriple(fc.constantFrom(0.5, 1, 2, -1.5)).map((factors) => createScaling(factors, ORIGIN)),
  fc.constantFrom({ rows: [[1, 0.5, 0], Y, Z], offset: ORIGIN }, { rows: [X, Y, [0.25, 0, 1]], offset: ORIGIN }),
)
const arbitraryComposition = (step) =>
  fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => composeTransforms(...steps))

describe.each(CLASSES)('$classname', ({ classname, games, rotates, keys }) => {
  const arbitraryMap = fc
    .tuple(fc.constantFrom(...games), fc.record(keys))
    .map(([game, values]) => ({ game, entity: { classname, ...values } }))

  function checkMotion({ game, entity }, affine, isExpressible) {
    const doc = createMap(game, entity)
    const { doc: transformed, objectWarnings = [] } = transformMap(doc, affine)
    if (isExpressible) expect(objectWarnings).toEqual([])
    if (objectWarnings.length > 0) return
    const [expected, actual] = [doc, roundTripMap(transformed)].map((map) => simulateEntity(map, game, classname))
    expect(computeMotionError(expected, actual, affine)).toBeLessThan(0.01)
  }

  test('moves as the transformed original does, after quarter turns about Z, mirrors, even scales and moves', () =>
    forAll(
      [arbitraryMap, arbitraryComposition(arbitraryUprightStep)],
      (map, affine) => checkMotion(map, affine, true),
      10,
    ))

  test('moves as the transformed original does after any other transform, or is reported', () =>
    forAll(
      [arbitraryMap, arbitraryComposition(rotates ? arbitrarySimilarityStep : arbitraryAffineStep)],
      (map, affine) => checkMotion(map, affine, false),
      15,
    ))

  test('four quarter turns about Z, and two mirrors, restore the file', () =>
    forAll(
      [arbitraryMap, fc.constantFrom(X, Y, Z), fc.boolean()],
      ({ game, entity }, axis, mirrors) => {
        const original = createMap(game, entity)
        const affine = mirrors ? createReflection(ORIGIN, axis) : createRotation(ORIGIN, Z, 90)
        let doc = original
        for (let step = 0; step < (mirrors ? 2 : 4); step++) doc = transformMap(doc, affine).doc
        expect(serializeToText(doc)).toBe(serializeToText(original))
      },
      5,
    ))
})

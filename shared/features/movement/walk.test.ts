import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { buildDocumentIndexTask } from '../../document/document-index.ts'
import { readMap } from '../../formats/map/read-map.ts'
import { getProfile } from '../../games/profiles.ts'
import { ZERO } from '../../geometry/vec3.ts'
import { formatGameMap } from '../../testing/game-maps.ts'
import { CollisionWorld } from './collision-world.ts'
import { fitAtEye, fitAtOrigin, fitOnFloor } from './fit.ts'
import { measureSegment } from './measure.ts'
import { getHull } from './player.ts'
import { Walk } from './walk.ts'

const GAMES = ['nightfire', 'halfLife', 'quake']
const IDLE = {
  forward: 0,
  right: 0,
  isJumpPressed: false,
  isCrouchPressed: false,
  isSpeedPressed: false,
  yaw: 0,
  pitch: 0,
}
const FORWARD = { ...IDLE, forward: 1 }

/** A brush entity that spans the floor's width, from `minX` to `maxX`. */
const createBlock = (minX, maxX, minZ, maxZ, keys = {}) => ({
  classname: 'func_wall',
  boxes: [
    [
      [minX, -256, minZ],
      [maxX, 256, maxZ],
    ],
  ],
  ...keys,
})
const END_WALL = createBlock(240, 256, 0, 1024)

function createWorld(game, entities, editText = (text) => text) {
  const doc = readMap(new TextEncoder().encode(editText(formatGameMap(game, entities))))
  return new CollisionWorld(doc, runToCompletion(buildDocumentIndexTask(doc)).index)
}

/** The floor is at Z 0. The player stands on the surface below `point`. */
function startWalk(world, point = [-64, 0, 8]) {
  const walk = new Walk(world, fitOnFloor(world, point as never))
  walk.advance(0.1, IDLE)
  return walk
}

const getFeet = ({ world, player }) =>
  player.origin.with(2, player.origin[2] + getHull(world, player.isCrouching).min[2])
const getRoundedFeet = (walk) => getFeet(walk).map((value) => Math.round(value) + 0)

function walkForward(game, entities, input = FORWARD) {
  const walk = startWalk(createWorld(game, [END_WALL, ...entities]))
  walk.advance(6, input)
  return getRoundedFeet(walk)
}

/** A ramp that rises from X 0 to `height` at X 128, with a platform behind it. */
function createRampWorld(game, height) {
  const entities = [createBlock(0, 128, 0, 777), createBlock(128, 240, 0, height), END_WALL]
  return createWorld(game, entities, (text) =>
    text.replace(/^(?:\( \S+ \S+ 777 \) ){3}/m, `( 0 0 0 ) ( 0 64 0 ) ( 128 0 ${height} ) `),
  )
}

describe.each(GAMES)('%s', (game) => {
  test('a step of 18 units is climbed, and one of 19 stops the player', () => {
    expect(walkForward(game, [createBlock(0, 240, 0, 18)])).toEqual([224, 0, 18])
    expect(walkForward(game, [createBlock(0, 240, 0, 19)])).toEqual([-16, 0, 0])
  })

  test('a jump clears 45 units and not 46', () => {
    const jump = { ...FORWARD, isJumpPressed: true }
    for (const [height, expected] of [
      [45, [224, 0, 45]],
      [46, [-16, 0, 0]],
    ]) {
      const walk = startWalk(createWorld(game, [END_WALL, createBlock(0, 240, 0, height)]))
      walk.advance(1, FORWARD)
      walk.advance(3, jump)
      expect(getRoundedFeet(walk)).toEqual(expected)
    }
  })

  test('a slope of 45° is climbed, and one of 47° is not', () => {
    const [gentle, steep] = [128, 137].map((height) => startWalk(createRampWorld(game, height)))
    gentle.advance(4, FORWARD)
    expect(getRoundedFeet(gentle)).toEqual([224, 0, 128])
    for (let jumpIndex = 0; jumpIndex < 20; jumpIndex++)
      steep.advance(0.2, { ...FORWARD, isJumpPressed: jumpIndex % 2 === 0 })
    steep.advance(3, FORWARD)
    expect(getRoundedFeet(steep)).toEqual([-16, 0, 0])
  })

  test('the player rests on a walkable slope', () => {
    const walk = startWalk(createRampWorld(game, 96), [64, 0, 200])
    const { origin } = walk.player
    walk.advance(2, IDLE)
    expect(walk.player.origin.map((value) => value.toFixed(3))).toEqual(origin.map((value) => value.toFixed(3)))
  })

  test('the player slides along a wall', () => {
    const walk = startWalk(createWorld(game, [createBlock(0, 16, 0, 128)]))
    walk.advance(1, { ...FORWARD, yaw: 45 })
    expect(getRoundedFeet(walk)[0]).toBe(-16)
    expect(getFeet(walk)[1]).toBeGreaterThan(90)
  })

  test('clip brushes stop the player, and doors and triggers do not', () => {
    const clip = game === 'nightfire' ? 'special/playerclip' : 'clip'
    expect(walkForward(game, [createBlock(0, 16, 0, 128, { texture: clip })])[0]).toBe(-16)
    const passable = ['func_door', 'func_door_rotating', 'func_illusionary', 'trigger_once']
    expect(
      walkForward(
        game,
        passable.map((classname) => createBlock(0, 16, 0, 128, { classname })),
      )[0],
    ).toBe(224)
  })

  test('a teleporter moves and turns the player, and starts a new line of the path', () => {
    const teleporter = createBlock(0, 16, 0, 128, { classname: 'trigger_teleport', target: 'exit' })
    const destination = { classname: 'info_teleport_destination', targetname: 'exit', origin: '128 -200 0', angle: 90 }
    const walk = startWalk(createWorld(game, [teleporter, destination]))
    expect(walk.advance(0.6, FORWARD).teleportYaw).toBe(90)
    expect(getRoundedFeet(walk)).toEqual([128, expect.toSatisfy((y) => y > -200), 0])
    expect(walk.getPath().map((line) => line[0].slice(0, 2))).toEqual([
      [-64, 0],
      [128, -200],
    ])
    expect(walkForward(game, [teleporter])[0]).toBe(224)
  })

  test('a pusher lifts the player', () => {
    const pusher = createBlock(-128, 0, 0, 256, {
      classname: 'trigger_push',
      angle: -1,
      speed: game === 'quake' ? 50 : 1600,
    })
    const walk = startWalk(createWorld(game, [pusher]))
    walk.advance(0.8, IDLE)
    expect(getFeet(walk)[2]).toBeGreaterThan(256)
  })

  test('the player sinks slowly in water, swims up, and jumps out onto a ledge', () => {
    const keys =
      game === 'quake' ? { classname: 'func_group', texture: '*water' } : { classname: 'func_water', skin: -3 }
    const walk = startWalk(
      createWorld(game, [createBlock(-256, 0, 0, 256, keys), createBlock(0, 240, 0, 264), END_WALL]),
    )
    walk.advance(1, { ...IDLE, isJumpPressed: true })
    expect(getFeet(walk)[2]).toBeCloseTo(100, 0)
    walk.advance(2, IDLE)
    expect(walk.player.velocity[2]).toBeCloseTo(-60 * walk.world.rules.swimSpeedFactor)
    walk.advance(7, { ...FORWARD, isJumpPressed: true })
    expect(getRoundedFeet(walk)).toEqual([224, 0, 264])
  })
})

test.each([
  ['nightfire', {}, 190],
  ['nightfire', { right: 1 }, 250],
  ['halfLife', {}, 320],
  ['halfLife', { isCrouchPressed: true }, 106.56],
  ['quake', {}, 200],
  ['quake', { isSpeedPressed: true }, 320],
])('the speed in %s with %o is %d', (game, input, expected) => {
  const walk = startWalk(createWorld(game, []))
  walk.advance(0.6, { ...FORWARD, ...input })
  expect(Math.hypot(...walk.player.velocity)).toBeCloseTo(expected)
})

test('a gap must be higher than the hull, and the player stays crouched inside it', () => {
  const crouch = { ...FORWARD, isCrouchPressed: true }
  const getEndX = (game, height, input) => walkForward(game, [createBlock(0, 128, height, 256)], input)[0]
  expect([36, 37].map((height) => getEndX('halfLife', height, crouch))).toEqual([-16, 224])
  expect([72, 73].map((height) => getEndX('halfLife', height, FORWARD))).toEqual([-16, 224])
  expect([56, 57].map((height) => getEndX('quake', height, crouch))).toEqual([-16, 224])
  const walk = startWalk(createWorld('halfLife', [createBlock(0, 128, 48, 256), END_WALL]))
  walk.advance(1, crouch)
  walk.advance(0.5, IDLE)
  expect(walk.player.isCrouching).toBe(true)
  walk.advance(2, FORWARD)
  expect(walk.player.isCrouching).toBe(false)
})

test.each([
  [63, 63],
  [64, 0],
])('a crouch jump at a ledge of %d ends at height %d', (height, expected) => {
  const walk = startWalk(createWorld('halfLife', [END_WALL, createBlock(0, 240, 0, height)]))
  walk.advance(1, FORWARD)
  walk.advance(0.1, { ...FORWARD, isJumpPressed: true })
  walk.advance(1, { ...FORWARD, isCrouchPressed: true })
  expect(getRoundedFeet(walk)[2]).toBe(expected)
})

test('a ladder is climbed, holds the player, and is left by a jump; Quake has none', () => {
  const entities = [createBlock(-4, 0, 0, 256, { classname: 'func_ladder' }), createBlock(0, 240, 0, 256)]
  expect(walkForward('nightfire', entities)).toEqual([224, 0, 256])
  expect(walkForward('quake', entities)).toEqual([-16, 0, 0])
  const walk = startWalk(createWorld('halfLife', entities))
  walk.advance(1, FORWARD)
  const feet = getFeet(walk)
  walk.advance(1, IDLE)
  expect(getFeet(walk)).toEqual(feet)
  walk.advance(0.2, { ...IDLE, forward: -1 })
  expect(getFeet(walk)[2]).toBeCloseTo(feet[2] - 40)
  walk.advance(1.5, { ...IDLE, isJumpPressed: true })
  expect(getRoundedFeet(walk)).toEqual([expect.toSatisfy((x) => x < -100), 0, 0])
})

test('brushes that stop only other things, or are flagged non-solid, let the player pass', () => {
  const clips = ['enemyclip', 'npcclip', 'itemclip'].map((name) =>
    createBlock(0, 16, 0, 128, { texture: `special/${name}` }),
  )
  expect(walkForward('nightfire', clips)[0]).toBe(224)
  const getEndX = (spawnflags) =>
    walkForward('halfLife', [createBlock(0, 16, 0, 128, { classname: 'func_rotating', spawnflags })])[0]
  expect([0, 64].map(getEndX)).toEqual([-16, 224])
})

test("a mod's volume with the trigger texture is passable, and a func_wall with it is solid", () => {
  const getEndX = (classname) =>
    walkForward('halfLife', [createBlock(0, 16, 0, 128, { classname, texture: 'trigger' })])[0]
  expect(['spawn_zone', 'func_wall'].map(getEndX)).toEqual([224, -16])
})

test('a straight run is one segment of the path', () => {
  const walk = startWalk(createWorld('halfLife', [END_WALL]))
  walk.advance(2, FORWARD)
  expect(walk.getPath()[0].map(([x]) => x)).toEqual([
    expect.closeTo(-64),
    expect.closeTo(224, -1.3),
    expect.closeTo(224, 1),
  ])
})

test('a horizontal pusher carries the player, unless it starts off', () => {
  const createPusher = (spawnflags) =>
    createBlock(-128, 240, 0, 128, { classname: 'trigger_push', speed: 200, spawnflags })
  expect([0, 2].map((flags) => walkForward('halfLife', [createPusher(flags)], IDLE)[0])).toEqual([224, -64])
})

test('a player who falls out of the map returns to the start', () => {
  const walk = startWalk(createWorld('halfLife', []))
  expect(walk.advance(1.2, FORWARD).hasFallenOut).toBe(false)
  expect(walk.advance(3, IDLE).hasFallenOut).toBe(true)
  expect(getRoundedFeet(walk)).toEqual([-64, 0, 0])
})

test('the result does not depend on the frame rate', () => {
  const [slow, ...others] = [2, 30, 60, 144].map((frameRate) => {
    const walk = startWalk(createRampWorld('halfLife', 96))
    for (const input of [FORWARD, { ...FORWARD, yaw: 160, isJumpPressed: true }])
      for (let frame = 0; frame < frameRate; frame++) walk.advance(1 / frameRate, input)
    return walk.player
  })
  expect(others).toEqual([slow, slow, slow])
})

test('a jump that is pressed and released between two steps is made', () => {
  const walk = startWalk(createWorld('halfLife', []))
  walk.advance(0, { ...IDLE, isJumpPressed: true })
  walk.advance(0.33, IDLE)
  expect(getRoundedFeet(walk)[2]).toBe(45)
})

test('a changed map moves the player out of a new brush, or ends the walk', () => {
  const walk = startWalk(createWorld('halfLife', []))
  expect(walk.setWorld(createWorld('halfLife', [createBlock(-128, 0, 0, 16)]))).toBe(true)
  expect(getRoundedFeet(walk)).toEqual([-64, 0, 16])
  expect(walk.setWorld(createWorld('halfLife', [createBlock(-128, 0, 0, 256)]))).toBe(false)
})

test('a start is moved out of the floor and walls, but not through one', () => {
  const world = createWorld('halfLife', [
    createBlock(0, 1, 0, 256),
    createBlock(-128, -96, 0, 256),
    createBlock(-80, -64, 0, 256),
  ])
  expect(fitAtOrigin(world, [-4, 0, 0])!.origin.map(Math.round)).toEqual([-16, 0, 36])
  expect(fitAtEye(world, [-88, 0, 64])).toBeNull()
  expect(fitAtEye(world, [-100, 0, 64])).toBeNull()
})

test.each([
  ['halfLife', 73, 'stand'],
  ['halfLife', 64, 'crouch'],
  ['halfLife', 36, 'blocked'],
  ['quake', 64, 'stand'],
  ['quake', 48, 'blocked'],
])('in %s the verdict under a lintel at %d is %s', (game, height, verdict) => {
  const fit = fitOnFloor(createWorld(game, [createBlock(0, 8, height, 256)]), [4, 0, 1])
  expect([fit.verdict, Math.round(fit.headroom)]).toEqual([verdict, height])
})

test('the verdict accounts for width, slope and a missing floor', () => {
  const getVerdict = (width) =>
    fitOnFloor(createWorld('halfLife', [createBlock(-16, 0, 0, 128), createBlock(width, 64, 0, 128)]), [2, 0, 1])
      .verdict
  expect([32, 33].map(getVerdict)).toEqual(['blocked', 'stand'])
  expect([128, 160].map((height) => fitOnFloor(createRampWorld('halfLife', height), [64, 0, 300]).verdict)).toEqual([
    'stand',
    'too-steep',
  ])
  expect(fitOnFloor(createWorld('quake', []), [512, 0, 0]).verdict).toBe('no-floor')
})

test.each([
  ['halfLife', 0, 18, 'step', 'step'],
  ['halfLife', 0, 45, 'jump', 'drop'],
  ['halfLife', 0, 63, 'crouch-jump', 'drop'],
  ['halfLife', 0, 64, 'too-high', 'drop'],
  ['quake', 0, 46, 'too-high', 'drop'],
  ['quake', 240, 0, 'jump', 'jump'],
  ['quake', 240, 32, 'too-far', 'jump'],
  ['nightfire', 240, 0, 'too-far', 'too-far'],
])('in %s a run of %d with a rise of %d is a %s, and back a %s', (game, run, rise, traversal, reverseTraversal) => {
  const profile = getProfile(createWorld(game, []).doc)
  expect(measureSegment(profile, ZERO, [0, run, rise])).toMatchObject({ run, rise, traversal, reverseTraversal })
})

test.each([
  [244, 'jump', 64],
  [252, 'too-far', 0],
])('a gap of %d that measures as %s ends at height %d', (gap, traversal, height) => {
  const world = createWorld('quake', [createBlock(-512, -128, 0, 64), createBlock(gap - 128, 240, 0, 64), END_WALL])
  expect(measureSegment(getProfile(world.doc), ZERO, [gap, 0, 0]).traversal).toBe(traversal)
  const [walk, run] = [startWalk(world, [-400, 0, 100]), { ...FORWARD, isSpeedPressed: true }]
  while (walk.player.origin[0] < -115.2) walk.advance(0.01, run)
  walk.advance(2, { ...run, isJumpPressed: true })
  expect(getRoundedFeet(walk)[2]).toBe(height)
})

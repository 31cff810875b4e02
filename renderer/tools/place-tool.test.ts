import { expect, test, vi } from 'vitest'
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import { createBox, createEmptyMapBytes } from '#shared/edit/create.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { createProjector } from '../editor/view.ts'
import { getPlacementOrigin } from './place-tool.ts'

vi.mock('../platform/host.ts', () => ({}))

const BOXES = [
  ['floor', [-256, -256, -16], [256, 256, 0]],
  ['ceiling', [-256, -256, 192], [256, 256, 208]],
  ['wall', [-256, 256, 0], [256, 272, 192]],
  ['step', [0, -64, 0], [24, 64, 80]],
  ['step', [24, -64, 0], [48, 64, 96]],
  ['shelf', [64, -256, 32], [256, -64, 48]],
  ['special/trigger', [-200, -200, 0], [-100, -100, 64]],
]
function buildMap(boxes) {
  const doc = boxes.reduce(
    (map, [texture, min, max]) => createBox(map, { min, max }, { texture, scale: 1 }).doc,
    readMap(createEmptyMapBytes()),
  )
  return { doc, index: runToCompletion(buildDocumentIndexTask(doc)).index }
}

/** Six slabs around a room of 256 by 256 by 128, whose floor is at `level`. */
const createRoomBoxes = (level) =>
  [
    [
      [-144, -144, -16],
      [144, 144, 0],
    ],
    [
      [-144, -144, 128],
      [144, 144, 144],
    ],
    [
      [-144, -144, 0],
      [-128, 144, 128],
    ],
    [
      [128, -144, 0],
      [144, 144, 128],
    ],
    [
      [-128, -144, 0],
      [128, -128, 128],
    ],
    [
      [-128, 128, 0],
      [128, 144, 128],
    ],
  ].map((corners) => ['wall', ...corners.map(([x, y, z]) => [x, y, z + level])])

const OPEN_MAP = buildMap(BOXES)
/** Two sealed rooms, with the void between them. */
const STOREYS = buildMap([...createRoomBoxes(0), ...createRoomBoxes(256)])
const SIDE = { kind: '2d', axes: [1, 2, 0], centre: [0, 0, 0], zoom: 0.5 }
const TOP = { kind: '2d', axes: [0, 1, 2], centre: [0, 0, 0], zoom: 0.5 }
const EYE = { kind: '3d', eye: [-128, 0, 128], yaw: 90, pitch: -20 }

/** The last selection reached from `base` to `top`. */
function placeAt(className, camera, point, [base, top] = [0, 72], { doc, index } = OPEN_MAP) {
  const view = { width: 400, height: 400, camera }
  const lastBox = { min: [base, 0, base], max: [top, 0, top] }
  return getPlacementOrigin(
    { doc, index, visibleIndex: index, view, step: 16, lastBox },
    createProjector(view)(point),
    className,
  )
}

test('in the top view a player stands on stairs that are higher than the last selection, clear of the next step', () => {
  expect(placeAt('info_player_deathmatch', TOP, [16, 0, 0])).toEqual([16, 0, 132])
})

test('a trigger is no floor, and neither is the roof after a light at the ceiling', () => {
  expect(placeAt('info_player_deathmatch', TOP, [-160, -160, 0], [176, 192])).toEqual([-160, -160, 36])
})

test('a player at the foot of a wall steps out of it', () => {
  expect(placeAt('info_player_deathmatch', EYE, [-128, 252, 0])).toEqual([-128, 240, 36])
})

test('a player in too low a place is not pushed through its roof', () => {
  expect(placeAt('info_player_deathmatch', TOP, [160, -160, 0], [0, 16])).toEqual([160, -160, 36])
})

test('in the top view a light hangs halfway to the ceiling', () => {
  expect(placeAt('light', TOP, [-128, 0, 0])).toEqual([-128, 0, 96])
})

test.each([
  ['the upper ceiling', [384, 400], 292],
  ['the lower ceiling', [128, 144], 36],
  ['the upper floor', [240, 256], 292],
  ['something far below', [-512, -500], 36],
  ['something far above', [900, 1000], 292],
])('after a click on %s, a player lands in the nearest sealed room', (_, heights, z) => {
  expect(placeAt('info_player_deathmatch', TOP, [0, 0, 0], heights, STOREYS)).toEqual([0, 0, z])
})

test('in a side view an entity is level with the last selection, unless that is a wall or the void', () => {
  const placeAfter = (depths) => placeAt('light', SIDE, [0, 32, 64], depths, STOREYS)
  expect(
    [
      [32, 96],
      [128, 144],
      [400, 432],
    ].map(placeAfter),
  ).toEqual([
    [64, 32, 64],
    [0, 32, 64],
    [0, 32, 64],
  ])
})

test('a room with an opening beats its roof, but the space under a platform does not', () => {
  const boxes = createRoomBoxes(0).with(5, ['wall', [-64, 128, 0], [128, 144, 128]])
  expect(placeAt('info_player_deathmatch', TOP, [0, 0, 0], [128, 144], buildMap(boxes))).toEqual([0, 0, 36])
  expect(placeAt('info_player_deathmatch', TOP, [0, 0, 0], [128, 144], buildMap(boxes.slice(0, 2)))).toEqual([
    0, 0, 180,
  ])
})

test('on the line of a wall, and in too low a room, an entity still lands inside', () => {
  expect(placeAt('light', TOP, [-128, 0, 0], [384, 400], STOREYS)).toEqual([-128, 0, 320])
  const crawlSpace = buildMap([...createRoomBoxes(0), ['wall', [-128, -128, 48], [128, 128, 128]]])
  expect(placeAt('info_player_deathmatch', TOP, [0, 0, 0], [128, 144], crawlSpace)).toEqual([0, 0, 24])
})

import { expect, test } from 'vitest'
import { getProperty } from '../document/entity.ts'
import { computeBounds } from '../document/solids.ts'
import { formatPrism } from '../testing/arch-and-pipe.ts'
import { formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import {
  createWorld,
  CUBE,
  expectValidEdit,
  formatBoxBrush,
  getCreatedBounds,
  selectIds,
} from '../testing/modelling.ts'
import { buildSpatialIndex } from '../testing/texels.ts'
import { alignObjects, dropToFloor, snapObjects } from './arrange.ts'

const FLOOR = formatBoxBrush('-256 -256 -16', '256 256 0')
const dropSelection = (doc, selection, accepts) => dropToFloor(doc, selection, buildSpatialIndex(doc), true, accepts)
const getMinZ = ({ doc }, id) => computeBounds(doc, [id]).min[2]

test.each([
  ['min', ['0 0 0 to 16 8 8']],
  ['centre', ['26 0 0 to 90 64 64', '50 0 0 to 66 8 8']],
  ['max', ['52 0 0 to 116 64 64']],
])('aligning to %s', (to, boxes) => {
  const doc = createWorld(CUBE, formatBoxBrush('100 0 0', '116 8 8'))
  expect(getCreatedBounds(expectValidEdit(doc, alignObjects(doc, selectIds(1, 2), 0, to, true)))).toEqual(boxes)
})

test('snapping moves each object by itself, a brush entity whole, and a point entity by its origin', () => {
  const doc = parseMapText(
    formatEntityBlock('worldspawn', formatBoxBrush('1 2 -3', '11 12 7')) +
      formatEntityBlock('func_door', formatBoxBrush('15 0 0', '20 5 5'), formatBoxBrush('21 0 0', '30 5 5')) +
      formatEntityBlock('light', '"origin" "7 9 30"\n'),
  )
  const snapped = expectValidEdit(doc, snapObjects(doc, selectIds(1, 3, 4, 5), 16, true))
  expect(getCreatedBounds(snapped)).toEqual(['0 0 0 to 10 10 10', '16 0 0 to 21 5 5', '22 0 0 to 31 5 5'])
  expect([getProperty(snapped.doc.entities.get(5), 'origin'), snapped.selection]).toEqual([
    '0 16 32',
    selectIds(1, 3, 4, 5),
  ])
})

test('objects stack as they land, and slide past a wall that they touch', () => {
  const doc = createWorld(
    FLOOR,
    formatBoxBrush('64 0 0', '80 64 90'),
    formatBoxBrush('0 0 300', '8 8 308'),
    formatBoxBrush('0 0 100', '64 64 164'),
  )
  const dropped = expectValidEdit(doc, dropSelection(doc, selectIds(3, 4)))
  expect([getMinZ(dropped, 3), getMinZ(dropped, 4)]).toEqual([64, 0])
})

test('a brush lands on a slope by its true shape, unless that is hidden', () => {
  const ramp = formatPrism(
    '510',
    [
      [0, 0],
      [128, 0],
      [128, 64],
    ],
    0,
    32,
  )
  const doc = createWorld(FLOOR, ramp, formatBoxBrush('16 0 100', '32 16 116'))
  expect(
    [dropSelection(doc, selectIds(3)), dropSelection(doc, selectIds(3), (id) => id !== 2)].map((result) =>
      getMinZ(result, 3),
    ),
  ).toEqual([16, 0])
})

test('a point entity falls through a trigger, comes up out of the floor, and stays over the void', () => {
  const trigger = formatBoxBrush('-64 -64 0', '64 64 32').replaceAll('top', 'special/trigger')
  const spawns = ['0 0 200', '100 0 0', '900 0 0'].map((at) =>
    formatEntityBlock('info_player_start', `"origin" "${at}"\n`),
  )
  const doc = parseMapText(formatEntityBlock('worldspawn', FLOOR, trigger) + spawns.join(''))
  const dropped = dropSelection(doc, selectIds(3, 4, 5))
  expect([getMinZ(dropped, 3), getMinZ(dropped, 4), dropped.changed.length]).toEqual([0, 0, 2])
  expect([dropped.warning, dropSelection(doc, selectIds(5)).error]).toEqual(
    Array(2).fill(expect.stringMatching(/no floor/)),
  )
})

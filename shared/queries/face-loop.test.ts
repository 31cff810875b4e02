import { expect, test } from 'vitest'
import {
  ARCH,
  createRectangle,
  formatArchAndPipe,
  formatPrism,
  formatWorld,
  getCirclePoint,
  PIPE,
} from '../testing/arch-and-pipe.ts'
import { parseMapText } from '../testing/map-text.ts'
import { buildSpatialIndex, createPrismMap } from '../testing/texels.ts'
import { findFaceLoop, findNearestEdge } from './face-loop.ts'

const findLoopAt = (doc, ref, point, accepts) =>
  findFaceLoop(doc, buildSpatialIndex(doc), findNearestEdge(doc, ref, point), accepts)
const doc = parseMapText(formatArchAndPipe())

test('goes round a pipe, outside or in, and round its end', () => {
  expect(findLoopAt(doc, PIPE.outside[0], [362, 64, 120])).toEqual(PIPE.outside)
  expect(findLoopAt(doc, PIPE.inside[0], [355, 64, 116])).toEqual(PIPE.inside)
  expect(findLoopAt(doc, PIPE.fronts[0], [358, 0, 118])).toEqual(PIPE.fronts)
})

test("follows an arch's underside down the jambs, and ends at the floor", () => {
  expect(findLoopAt(doc, ARCH.underside[3], [0, 16, 160])).toEqual([ARCH.jambs[0], ...ARCH.underside, ARCH.jambs[1]])
})

test('goes round a cylinder, also one that passes through a wall or stands in a trigger', () => {
  const outline = Array.from({ length: 8 }, (_, corner) => getCirclePoint([0, 0], 32, 8, corner))
  const around = createRectangle(-99, -99, 99, 99)
  const column = parseMapText(
    formatWorld(
      '510',
      formatPrism('510', outline, 0, 128),
      formatPrism('510', around, 48, 80),
      formatPrism('510', around, -8, 200, 'special/trigger'),
    ),
  )
  expect(findLoopAt(column, { brush: 1, face: 2 }, [23, 64, 23]).map(({ face }) => face)).toEqual([
    2, 3, 4, 5, 6, 7, 8, 9,
  ])
})

test('climbs a step without entering it, and ignores hidden brushes', () => {
  const corner = createPrismMap(
    '510',
    createRectangle(0, 0, 32, 32),
    createRectangle(32, 0, 64, 32),
    createRectangle(32, 32, 64, 64),
  )
  const names = (accepts) =>
    findLoopAt(corner, { brush: 1, face: 4 }, [32, 16, 32], accepts).map(({ brush, face }) => `${brush}.${face}`)
  expect(names()).toEqual(['1.4', '3.5', '3.4', '3.3', '2.3', '2.2', '1.2', '1.5'])
  expect(names((id) => id === 1)).toEqual(['1.4', '1.3', '1.2', '1.5'])
})

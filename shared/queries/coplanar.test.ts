import { expect, test } from 'vitest'
import { ARCH, createRectangle, formatArchAndPipe } from '../testing/arch-and-pipe.ts'
import { parseMapText } from '../testing/map-text.ts'
import { buildSpatialIndex, createPrismMap, FRONT } from '../testing/texels.ts'
import { findCoplanarFaces } from './coplanar.ts'

test('finds the whole front of a wall, and not the pipe that ends in its plane', () => {
  const doc = parseMapText(formatArchAndPipe())
  const found = findCoplanarFaces(doc, buildSpatialIndex(doc), ARCH.ringFronts[0])
  expect(found.toSorted((a, b) => a.brush - b.brush)).toEqual([...ARCH.ringFronts, ...ARCH.wallFronts])
})

test('spreads over parts of edges and overlaps, but not over corners', () => {
  const doc = createPrismMap(
    '510',
    createRectangle(0, 0, 64, 64),
    createRectangle(64, 8, 80, 16),
    createRectangle(8, 8, 16, 16),
    createRectangle(-8, -8, 0, 0),
  )
  expect(findCoplanarFaces(doc, buildSpatialIndex(doc), FRONT).map(({ brush }) => brush)).toEqual([1, 2, 3])
})

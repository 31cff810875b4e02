import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getBrushSolid } from '../document/solids.ts'
import { computePolygonArea } from '../geometry/convex-cell.ts'
import { forAll } from '../testing/for-all.ts'
import { formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import { formatSlab } from '../testing/room-maps.ts'
import { buildSpatialIndex, createPrismMap, FRONT } from '../testing/texels.ts'
import { VisibleAreaQuery } from './visible-area.ts'

const findPolygons = (doc, ref) => new VisibleAreaQuery(doc, buildSpatialIndex(doc)).findVisiblePolygons(ref)
const sumAreas = (polygons) => polygons.reduce((sum, polygon) => sum + computePolygonArea(polygon.flat()), 0)

/** The visible height of a kerb that is 16 high, of which the ground covers 10. */
function getKerbHeight({ kerbEntity, groundEntity, textures, head, replace = ['', ''] }) {
  const kerb = formatSlab([0, 0, -10], [64, 8, 6])
  const ground = formatSlab([-99, -99, -32], [99, 99, 0], { textures, head }).replaceAll(...replace)
  const doc = parseMapText(
    formatEntityBlock('worldspawn', kerbEntity ? '' : kerb, groundEntity ? '' : ground) +
      (kerbEntity ? formatEntityBlock(...kerbEntity, kerb, groundEntity === kerbEntity ? ground : '') : '') +
      (groundEntity && groundEntity !== kerbEntity ? formatEntityBlock(...groundEntity, ground) : ''),
  )
  const { id } = doc.brushes.values().find((brush) => getBrushSolid(doc, brush).box.max[2] === 6)
  return sumAreas(findPolygons(doc, { brush: id, face: 2 })) / 64
}

const DOOR = ['func_door']
const DETAIL = '"BRUSHFLAGS" "DETAIL"\n'

test.for([
  ['the world', {}],
  ['detail', { head: DETAIL }],
  ['a brush with no-draw sides', { head: DETAIL, textures: [...Array(5).fill('special/nodraw'), 'wall'] }],
  ['a func_wall', { groundEntity: ['func_wall'] }],
  ['a door, in its own entity', { kerbEntity: DOOR, groundEntity: DOOR }],
])('%s covers a face', ([, options]) => expect(getKerbHeight(options)).toBe(6))

test.for([
  ['a door', { groundEntity: DOOR }],
  ['the world, for a door', { kerbEntity: DOOR }],
  ['a named func_wall', { groundEntity: ['func_wall', '"targetname" "a"\n'] }],
  ['a translucent entity', { groundEntity: ['func_wall', '"rendermode" "2"\n"renderamt" "99"\n'] }],
  ['glass', { replace: ['wld_lightmap', 'wld_glass'] }],
  ['a grate', { replace: ['wld_lightmap', 'wld_masked'] }],
  ['water', { textures: ['liquids/!water'] }],
  ['sky', { textures: ['special/sky'] }],
  ['clip', { textures: ['special/clip'] }],
  ['an invisible wall', { head: DETAIL, textures: ['special/nodraw'] }],
])('%s covers nothing', ([, options]) => expect(getKerbHeight(options)).toBe(16))

test('a flush neighbour covers nothing', () => {
  const outline = [
    [0, 0],
    [64, 0],
    [64, 64],
    [0, 64],
  ]
  expect(sumAreas(findPolygons(createPrismMap('220', outline, outline), FRONT))).toBe(64 * 64)
})

test('the visible area among random boxes equals the count of uncovered unit squares', () => {
  const coordinate = fc.integer({ min: -2, max: 8 })
  const extent = fc.integer({ min: 1, max: 6 })
  const box = fc
    .tuple(fc.tuple(coordinate, coordinate, fc.integer({ min: -2, max: 1 })), fc.tuple(extent, extent, extent))
    .map(([min, size]) => [min, min.map((value, axis) => value + size[axis])])
  return forAll([fc.array(box, { maxLength: 8 })], (boxes) => {
    const slabs = [
      [
        [0, 0, -4],
        [8, 8, 0],
      ],
      ...boxes,
    ].map(([min, max]) => formatSlab(min, max))
    const doc = parseMapText(formatEntityBlock('worldspawn', ...slabs))
    const uncovered = Array.from({ length: 64 }, (_, index) => [(index % 8) + 0.5, (index >> 3) + 0.5, 0.5]).filter(
      (point) => !boxes.some(([min, max]) => point.every((value, axis) => value > min[axis] && value < max[axis])),
    )
    expect(sumAreas(findPolygons(doc, { brush: 1, face: 5 }))).toBeCloseTo(uncovered.length, 9)
  })
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeBounds, buildBrushSolid } from '../../document/solids.ts'
import { createDefaultShape, getShapeParameters, SHAPES } from '../../geometry/shape.ts'
import { arbitraryVector } from '../../geometry/testing/solids.ts'
import { distance } from '../../geometry/vec3.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  createWorld,
  expectValidEdit,
  FACE_DEFAULTS,
  getChangedBrushes,
  getCreatedBounds,
  getTotalVolume,
  getVertices,
  parsePoints,
} from '../../testing/modelling.ts'
import { createHull, createShape } from './create-shape.ts'

const KINDS = Object.keys(SHAPES)
const EMPTY = createWorld('"mapversion" "510"\n')
const BOX = { min: [-128, 0, 64], max: [128, 256, 320] }
const drawShape = (kind, changes = {}, { box = BOX, axis = 2, grid = 8 } = {}) =>
  createShape(EMPTY, { ...createDefaultShape(kind), onGrid: true, ...changes }, box, axis, FACE_DEFAULTS, grid)

function arbitraryValue({ kind, min, max, choices }) {
  if (kind === 'switch') return fc.boolean()
  if (kind === 'choice') return fc.constantFrom(...choices.map(({ value }) => value))
  return fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max: kind === 'length' ? 64 : max }))
}

/** How many of the brushes have a whole face in common with the next one round. */
function findJoinedBrushes(brushes) {
  return brushes.filter((brush, index) => {
    const next = brushes[(index + 1) % brushes.length]
    const shared = getVertices(next)
    const isShared = (vertex) => shared.some((other) => distance(vertex, other) < 1e-6)
    return buildBrushSolid(brush)
      .getPolygons()
      .some((polygon) => polygon.every(isShared))
  }).length
}

test.each(KINDS)('the default %s fills its box along every axis, on the grid', (kind) => {
  for (const axis of [0, 1, 2]) {
    const drawn = expectValidEdit(EMPTY, drawShape(kind, {}, { axis }))
    expect([computeBounds(drawn.doc, drawn.changed), drawn.warning]).toEqual([BOX, undefined])
    expect(
      getChangedBrushes(drawn)
        .flatMap(getVertices)
        .flat()
        .filter((value) => value % 8 !== 0),
    ).toEqual([])
  }
})

test.each(KINDS)('a %s is valid, watertight and within its box, and at least a fifth are not refused', async (kind) => {
  const shape = fc.record(
    Object.fromEntries(getShapeParameters(kind).map(([name, value]) => [name, arbitraryValue(value)])),
  )
  const counts = { created: 0, refused: 0 }
  await forAll(
    [shape, arbitraryVector(200), fc.nat(2), fc.constantFrom(1, 16, 64)],
    (changes, min, axis, grid) => {
      const box = { min, max: min.map((value) => value + 130 + Math.abs(value)) }
      const drawn = drawShape(kind, changes, { box, axis, grid })
      counts[drawn.error ? 'refused' : 'created']++
      if (drawn.error) return expect(drawn.error).toMatch(/room for|convex|less than 180|steps at most|one plane/)
      const bounds = computeBounds(expectValidEdit(EMPTY, drawn).doc, drawn.changed)
      const overhangs = min.flatMap((low, at) => [low - bounds.min[at], bounds.max[at] - box.max[at]])
      expect(Math.max(...overhangs)).toBeLessThan(1e-6)
      if (kind !== 'pipe' && kind !== 'arch') return
      expect(findJoinedBrushes(getChangedBrushes(drawn).slice(0, changes.sides))).toBeGreaterThanOrEqual(
        changes.sides - Number(changes.arc < 360),
      )
    },
    20,
  )
  expect(counts.created).toBeGreaterThanOrEqual((counts.created + counts.refused) / 5)
})

test('an arch stands on the bottom of its box, in eight segments', () => {
  const arch = drawShape('arch', {}, { box: { min: [-96, 0, 0], max: [96, 32, 96] }, axis: 1, grid: 1 })
  expect(getCreatedBounds(arch)).toHaveLength(8)
  expect([getCreatedBounds(arch)[0], getCreatedBounds(arch)[7]]).toEqual(['74 0 0 to 96 32 37', '-96 0 0 to -74 32 37'])
})

test.each([
  [8, 180],
  [7, 180],
  [4, 90],
  [12, 360],
])('an arch of %i segments over %i° with filled corners leaves only its opening', (sides, arc) => {
  const box = { min: [0, 0, 0], max: [arc === 90 ? 128 : 256, arc === 360 ? 256 : 128, 32] }
  const volume = (changes) =>
    getTotalVolume(
      getChangedBrushes(expectValidEdit(EMPTY, drawShape('arch', { sides, arc, ...changes }, { box, grid: 1 }))),
    )
  const disc = getChangedBrushes(drawShape('arch', { sides, arc, wall: 32 }, { box, grid: 1 })).flatMap(getVertices)
  const outline = getTotalVolume(
    getChangedBrushes(createHull(EMPTY, arc === 90 ? [...disc, [0, 0, 0], [0, 0, 32]] : disc, FACE_DEFAULTS)),
  )
  expect(volume({ fillsCorners: true }) - volume({})).toBeCloseTo(box.max[0] * box.max[1] * 32 - outline)
})

test('a grid that is too coarse gives way to a finer one, so that no side is lost', () => {
  const pipe = drawShape('pipe', { wall: 8 }, { box: { min: [0, 0, 0], max: [96, 96, 96] }, grid: 16 })
  expect([pipe.warning, getChangedBrushes(pipe).map(({ faceCount }) => faceCount)]).toEqual([
    expect.stringMatching(/Grid 16 is too coarse.*on grid [48]\./),
    Array(12).fill(6),
  ])
})

test('flat sides lie on the box, and a wedge is half of it', () => {
  expect(getTotalVolume(getChangedBrushes(drawShape('cylinder', { sides: 4, flatSides: true })))).toBe(256 ** 3)
  const [wedge] = getChangedBrushes(drawShape('wedge', { corner: 'bottom-left' }, { axis: 1 }))
  expect(
    getVertices(wedge)
      .filter(([, , z]) => z === 320)
      .map(([x]) => x),
  ).toEqual([-128, -128])
})

test('stairs climb the way that they are told', () => {
  const box = { min: [0, 0, 0], max: [64, 96, 40] }
  expect(getCreatedBounds(drawShape('stairs', { direction: '-y' }, { box, axis: 0 }))).toEqual([
    '0 64 0 to 64 96 16',
    '0 32 0 to 64 64 32',
    '0 0 0 to 64 32 40',
  ])
  const lowest = (clockwise) =>
    getCreatedBounds(drawShape('spiral', { clockwise, stepHeight: 64, thickness: 64 })).at(-clockwise)
  expect([lowest(false), lowest(true)]).toEqual(['0 128 64 to 128 256 128', '0 0 64 to 128 128 128'])
})

test.each([
  ['cylinder', { sides: 2 }, BOX, /Sides must be a whole number from 3 to 64/],
  ['pipe', { wall: NaN }, BOX, /Wall thickness must be/],
  ['pipe', { wall: 200 }, BOX, /128 at most/],
  ['box', {}, { ...BOX, max: [128, 0, 320] }, /no volume/],
  ['box', {}, { ...BOX, max: [128, 20000, 320] }, /outside the world/],
])('a %s with %j is refused', (kind, changes, box, reason) => {
  expect(drawShape(kind, changes, { box }).error).toMatch(reason)
})

test('a hull takes points in any number, but not all in one plane', () => {
  const base = parsePoints('0 0 0', '8 0 0', '8 8 0', '0 8 0', '4 4 0')
  expect(createHull(EMPTY, base, FACE_DEFAULTS).error).toMatch(/one plane/)
  expect(
    getChangedBrushes(expectValidEdit(EMPTY, createHull(EMPTY, [...base, [4, 4, 8]], FACE_DEFAULTS)))[0].faceCount,
  ).toBe(5)
})

test('off the grid, a curve keeps to whole units', () => {
  const box = { min: [0, 0, 0], max: [128, 128, 64] }
  const { doc, warning } = createShape(EMPTY, createDefaultShape('cylinder'), box, 2, FACE_DEFAULTS, 16)
  const across = new Set(
    doc.brushes.values().flatMap((brush) =>
      buildBrushSolid(brush)
        .getPolygons()
        .flat()
        .map(([x]) => x),
    ),
  )
  expect([warning, [...across].toSorted((a, b) => a - b)]).toEqual([undefined, [0, 9, 32, 64, 96, 119, 128]])
})

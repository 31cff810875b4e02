import { sumBy } from 'es-toolkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { cross, subtract } from '../../geometry/vec3.ts'
import { forAll } from '../../testing/for-all.ts'
import { createLightTolerances, subdivideFace } from './subdivide-face.ts'

const SIDE = 17
const GRID = { sAxis: [1, 0, 0], sOffset: 0, tAxis: [0, 1, 0], tOffset: 0, width: SIDE, height: SIDE }
const TOLERANCES = createLightTolerances({ byteScale: 1 / 128, maxFactor: 2, textureExponent: 1 })
const SQUARE = [
  [0, 0],
  [16, 0],
  [16, 16],
  [0, 16],
]

const createVertex = ([x, y]) => ({ position: [x, y, 0], uv: [x / 4, y / 2] })
const listTriangles = (fan) => fan.slice(2).map((vertex, index) => [fan[0], fan[index + 1], vertex])
const getArea = ([a, b, c]) => cross(subtract(b.position, a.position), subtract(c.position, a.position))[2] / 2
const getLength = ([a, b]) => Math.hypot(...subtract(a.position, b.position))
const listEdges = (polygon) => polygon.map((vertex, index) => [vertex, polygon[(index + 1) % polygon.length]])

function subdivide(corners, getByte) {
  const bytes = new Uint8Array(SIDE * SIDE * 3).map((_, index) =>
    getByte(Math.floor(index / 3) % SIDE, Math.floor(index / 3 / SIDE)),
  )
  return subdivideFace(corners, { grid: GRID, bytes }, TOLERANCES).flatMap(listTriangles)
}

test('even light adds no triangle, and a straight shadow edge only cuts along itself', () => {
  const corners = SQUARE.map(createVertex)
  expect(subdivide(corners, () => 90)).toHaveLength(2)
  const vertices = subdivide(corners, (column) => (column > 8 ? 0 : 200)).flat()
  expect(new Set(vertices.map(({ position }) => position[1]))).toEqual(new Set([0, 16]))
  expect(vertices.map(({ position }) => position[0])).toEqual(expect.arrayContaining([8, 9]))
})

test('the triangles cover the face with its winding and UVs, and have no T-junctions', () => {
  const coordinate = fc.integer({ min: 0, max: 16 })
  const shapes = [fc.integer({ min: 3, max: 8 }), fc.integer({ min: 0, max: 23 }), coordinate, coordinate]
  return forAll(shapes, (cornerCount, rotation, lightColumn, lightRow) => {
    const corners = Array.from({ length: cornerCount }, (_, index) => {
      const angle = 2 * Math.PI * (index / cornerCount + rotation / 24)
      return createVertex([8 + 8 * Math.cos(angle), 8 + 8 * Math.sin(angle)])
    })
    const triangles = subdivide(corners, (column, row) =>
      Math.hypot(column - lightColumn, row - lightRow) < 7 ? 200 : 20,
    )
    expect(Math.min(...triangles.map(getArea))).toBeGreaterThan(0)
    expect(sumBy(triangles, getArea)).toBeCloseTo(sumBy(listTriangles(corners), getArea))
    const uvErrors = triangles.flat().map(({ position: [x, y], uv }) => Math.hypot(uv[0] - x / 4, uv[1] - y / 2))
    expect(Math.max(...uvErrors)).toBeCloseTo(0)
    // Only the edges on the outline have no opposite edge.
    const edges = triangles.flatMap(listEdges)
    const edgesByStart = Map.groupBy(edges, ([start]) => start)
    const outline = edges.filter(([start, end]) => !edgesByStart.get(end).some((edge) => edge[1] === start))
    expect(sumBy(outline, getLength)).toBeCloseTo(sumBy(listEdges(corners), getLength))
  })
})

import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { getFace } from '#shared/document/brush.ts'
import { computeConvexHull } from '#shared/geometry/hull.ts'
import { cross, dot, length, subtract } from '#shared/geometry/vec3.ts'
import { createEntityMap } from '#shared/testing/entities.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '#shared/testing/map-text.ts'
import { createWorld } from '#shared/testing/modelling.ts'
import { getActiveSession } from '../editor/sessions.ts'
import {
  CUT_OUT,
  DETAIL,
  getFaceBrightness,
  NOT_DRAWN,
  OPAQUE,
  POINT_ENTITY,
  TRANSLUCENT,
  UNLIT,
  WATER_COLOUR,
} from './face-style.ts'
import { EDGES, EDGES_ALONG } from './index-lists.ts'
import { meshObjects, VERTEX_SIZE } from './mesher.ts'
import { TextureTable } from './texture-table.ts'

vi.mock('../platform/host.ts', () => ({ host: {}, bridge: {} }))

function createMesh(
  doc,
  { luxels = false, isGameView = false, ids = Array.from({ length: doc.nextId }, (_, id) => id) } = {},
) {
  const session = getActiveSession()
  const table = new TextureTable(session, () => {})
  return { ...meshObjects(doc, ids, { session, table, luxels, isGameView }), table }
}

/** One index list, as triangles or lines of vertex indices. */
function getPrimitives({ indices, listSizes }, list) {
  const offset = listSizes.slice(0, list).reduce((sum, size) => sum + size, 0)
  const size = list < EDGES ? 3 : 2
  return Array.from({ length: listSizes[list] / size }, (_, index) => [
    ...indices.subarray(offset + index * size, offset + (index + 1) * size),
  ])
}

const getPosition = ({ vertices }, index) => [...vertices.subarray(index * VERTEX_SIZE, index * VERTEX_SIZE + 3)]
const getTexel = ({ vertices }, index) => [...vertices.subarray(index * VERTEX_SIZE + 3, (index + 1) * VERTEX_SIZE)]
const getTriangleCounts = (mesh) => [OPAQUE, CUT_OUT, TRANSLUCENT].map((pass) => getPrimitives(mesh, pass).length)

function decodeAttributes({ styles }, index) {
  const [idLow, idHigh, brightness, bits] = new Uint8Array(styles.buffer, index * 4, 4)
  return { textureId: idLow + idHigh * 256, brightness, gridAxis: bits & 3, kind: (bits >> 2) & 3, style: bits & ~15 }
}

/** Equal for equal segments, whatever their direction. */
const formatSegment = (ends) =>
  ends
    .map((point) => point.map((value) => Math.round(value)).join(' '))
    .toSorted()
    .join(' to ')

const getEdges = (solid) =>
  solid.getPolygons().flatMap((polygon) => polygon.map((vertex, corner) => [polygon.at(corner - 1), vertex]))

const coordinate = fc.integer({ min: -4, max: 4 }).map((step) => step * 32)
const vector = fc.tuple(coordinate, coordinate, coordinate)

/** Convex hulls of grid points, and prisms along each axis, with a texture for each face. */
const arbitraryBrush = fc
  .tuple(fc.array(vector, { minLength: 4, maxLength: 10 }), fc.constantFrom(null, 0, 1, 2))
  .map(([points, axis]) =>
    computeConvexHull(
      axis === null ? points : points.flatMap((point) => [point.with(axis, 0), point.with(axis, 64)]),
      [],
    ),
  )
  .filter((faces) => faces !== null)
  .map((faces) => {
    const lines = faces.map(({ points }, face) => {
      const end = FACE_ENDS[510].replace('wall', `texture${face}`)
      return `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${end}\n`
    })
    return `{\n${lines.join('')}}\n`
  })

const arbitraryWorld = fc
  .array(arbitraryBrush, { minLength: 1, maxLength: 3 })
  .map((brushes) => createWorld(...brushes))

test('the triangles face outwards and enclose the volume of the brushes', () =>
  forAll([arbitraryWorld], (doc) => {
    const mesh = createMesh(doc)
    let volume = 0
    for (const triangle of getPrimitives(mesh, OPAQUE)) {
      const [a, b, c] = triangle.map((index) => getPosition(mesh, index))
      // The origin is outside every brush, so a missing or reversed triangle changes the sum.
      volume += dot(subtract(a, [1000, 700, 300]), cross(subtract(b, a), subtract(c, a))) / 6
    }
    expect(mesh.ids).toHaveLength(doc.brushes.size)
    expect(volume / mesh.solids.reduce((sum, solid) => sum + solid.volume, 0)).toBeCloseTo(1, 4)
  }))

test('no primitive spans two faces, so flat varyings do not depend on the provoking vertex', () =>
  forAll([arbitraryWorld], (doc) => {
    const mesh = createMesh(doc)
    const faceIndices = mesh.solids
      .flatMap((solid) => solid.getPolygons())
      .flatMap((polygon, face) => polygon.map(() => face))
    for (const primitive of [...mesh.listSizes.keys()].flatMap((list) => getPrimitives(mesh, list))) {
      expect(new Set(primitive.map((index) => faceIndices[index])).size).toBe(1)
      expect(new Set(primitive.map((index) => mesh.styles[index])).size).toBe(1)
    }
  }))

test("an object's vertices are contiguous and in face order, with their face's texture", () =>
  forAll([arbitraryWorld], (doc) => {
    const mesh = createMesh(doc)
    mesh.solids.forEach((solid, object) => {
      let index = mesh.firstVertices[object]
      for (let face = 0; face < solid.faceCount; face++) {
        const { texture } = getFace(doc.brushes.get(mesh.ids[object]), face)
        for (const vertex of solid.getPolygon(face)) {
          expect(length(subtract(getPosition(mesh, index), vertex))).toBeLessThan(1e-4)
          expect(decodeAttributes(mesh, index++).textureId).toBe(mesh.table.getTextureId(texture))
        }
      }
      expect(index).toBe(mesh.firstVertices[object + 1])
    })
  }))

test('each edge is listed once, and the list for an axis has the same projection as all edges', () =>
  forAll([arbitraryBrush], (brush) => {
    const mesh = createMesh(createWorld(brush))
    const getLines = (list) => getPrimitives(mesh, list).map((line) => line.map((index) => getPosition(mesh, index)))
    const edges = getEdges(mesh.solids[0])
    expect(getLines(EDGES).map(formatSegment).toSorted()).toEqual([...new Set(edges.map(formatSegment))].toSorted())
    EDGES_ALONG.forEach((list, axis) => {
      const project = (lines) =>
        lines
          .map((line) => line.map((point) => point.with(axis, 0)))
          .filter(([start, end]) => length(subtract(start, end)) > 1e-3)
      const listed = project(getLines(list))
      for (const [start, end] of project(edges)) {
        const middle = start.map((value, index) => (value + end[index]) / 2)
        const getDetour = ([a, b]) => length(subtract(a, middle)) + length(subtract(b, middle)) - length(subtract(a, b))
        expect(Math.min(...listed.map(getDetour))).toBeLessThan(1e-4)
      }
    })
  }))

test('texel coordinates follow the axes, shifts and scales, and a luxel is 16 texels', () => {
  const scale = fc.constantFrom(1, 0.25, -2, 0)
  return forAll(
    [vector, vector, coordinate, coordinate, scale, scale, fc.boolean()],
    (s, t, u, v, sScale, tScale, luxels) => {
      const faceEnd = `wall [ ${s.join(' ')} ${u} ] [ ${t.join(' ')} ${v} ] 0 ${sScale} ${tScale}`
      const mesh = createMesh(createWorld(formatCube(32, faceEnd)), { luxels })
      for (let index = 0; index < 24; index++) {
        const position = getPosition(mesh, index)
        const expected = [dot(position, s) / (sScale || 1) + u, dot(position, t) / (tScale || 1) + v]
        getTexel(mesh, index).forEach((value, axis) => expect(value * (luxels ? 16 : 1)).toBeCloseTo(expected[axis]))
      }
    },
  )
})

test("Nightfire's luxel coordinates follow the lightmap scale, whatever the texture scale", () => {
  const faceEnd = 'wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 0.25 0.25 0 wld_lightmap [ 32 0 ]'
  const mesh = createMesh(createWorld(formatCube(0, faceEnd)), { luxels: true })
  for (const line of getPrimitives(mesh, EDGES)) {
    const [start, end] = line.map((index) => getTexel(mesh, index))
    expect(Math.hypot(end[0] - start[0], end[1] - start[1])).toBeCloseTo(64 / 32)
  }
})

test.each([
  ['a plain texture', FACE_ENDS[510], [12, 0, 0], 0],
  ['a masked texture', FACE_ENDS[220].replace('wall', '{fence'), [0, 12, 0], 0],
  ['a glass material', FACE_ENDS[510].replace('wld_lightmap', 'wld_glass'), [0, 0, 12], 0],
  ['a trigger texture', FACE_ENDS[510].replace('wall', 'special/trigger'), [0, 0, 12], 0],
  ['the sky', FACE_ENDS[510].replace('wall', 'special/sky'), [12, 0, 0], UNLIT],
  ['glass with the no-draw flag', FACE_ENDS[510].replace('0 wld_lightmap', '32 wld_glass'), [12, 0, 0], NOT_DRAWN],
])('%s sets the pass and style, and only the opaque pass occludes', (_, faceEnd, triangleCounts, style) => {
  const mesh = createMesh(createWorld(formatCube(0, faceEnd)))
  expect(getTriangleCounts(mesh)).toEqual(triangleCounts)
  expect(decodeAttributes(mesh, 0).style).toBe(style)
  expect([...mesh.opaque]).toEqual([Number(triangleCounts[OPAQUE] === 12)])
})

test('one texture with two materials is drawn in two passes', () => {
  const mesh = createMesh(
    createWorld(formatCube(), formatCube(64, FACE_ENDS[510].replace('wld_lightmap', 'wld_glass')), formatCube(128)),
  )
  expect(getTriangleCounts(mesh)).toEqual([24, 0, 12])
  expect([...mesh.opaque]).toEqual([1, 0, 1])
})

test("an entity's render mode makes its brushes translucent", () => {
  const mesh = createMesh(createEntityMap([['func_wall', { rendermode: '2', renderamt: '128' }]], '220'))
  expect(getTriangleCounts(mesh)).toEqual([12, 0, 12])
  expect([...mesh.opaque]).toEqual([1, 0])
})

test('world, detail, brush entity and point entity outlines differ in kind', () => {
  const detail = formatCube(64).replace('{\n', '{\n"BRUSHFLAGS" "DETAIL"\n')
  const text =
    formatEntityBlock('worldspawn', formatCube(), detail) +
    formatEntityBlock('func_door', formatCube(128)) +
    formatEntityBlock('light')
  const mesh = createMesh(parseMapText(text))
  expect(mesh.ids.map((_, object) => decodeAttributes(mesh, mesh.firstVertices[object]).kind)).toEqual([
    0,
    DETAIL,
    2,
    POINT_ENTITY,
  ])
  expect(getTriangleCounts(mesh)).toEqual([36, 0, 0])
  expect(mesh.icons).toMatchObject([{ kind: 'light' }])
})

test('the sides of a box differ in brightness, and have the grid of their own axis', () => {
  const mesh = createMesh(createWorld(formatCube()))
  const faces = [0, 1, 2, 3, 4, 5].map((face) => decodeAttributes(mesh, face * 4))
  expect(faces.map(({ gridAxis }) => gridAxis)).toEqual([0, 0, 1, 1, 2, 2])
  expect(new Set(faces.map(({ brightness }) => brightness)).size).toBe(6)
})

test('a brush without a volume and an unknown id are skipped', () => {
  const openBrush = formatCube().replace(/\n.*\n/, '\n')
  const mesh = createMesh(createWorld(openBrush, formatCube(64)), { ids: [1, 2, 99] })
  expect(mesh.ids).toEqual([2])
  expect([...mesh.firstVertices]).toEqual([0, 24])
})

test('indices have 32 bits once 16 would reach the primitive restart index', () => {
  const doc = createWorld(...Array.from({ length: 2731 }, (_, index) => formatCube(index)))
  const [small, large] = [2730, 2731].map((count) =>
    createMesh(doc, { ids: Array.from({ length: count }, (_, index) => index + 1) }),
  )
  expect(small.indices).toBeInstanceOf(Uint16Array)
  expect(large.indices).toBeInstanceOf(Uint32Array)
  expect(getPrimitives(large, OPAQUE).at(-1)).toContain(2731 * 24 - 1)
})

const createCubeMap = (className, texture) =>
  parseMapText(formatEntityBlock(className, formatCube(0, FACE_ENDS[510].replace('wall', texture))))

test('tool lettering has one size and is not mirrored on any face', () => {
  const mesh = createMesh(createCubeMap('worldspawn', 'special/clip'))
  const triangles = getPrimitives(mesh, TRANSLUCENT)
  expect(triangles).toHaveLength(12)
  for (const triangle of triangles) {
    const [[s0, t0], [s1, t1], [s2, t2]] = triangle.map((index) => getTexel(mesh, index))
    // Triangles are counter-clockwise from outside and t runs downwards, so an unmirrored image has a negative area.
    expect((s1 - s0) * (t2 - t0) - (s2 - s0) * (t1 - t0)).toBe(-128 * 128)
  }
})

test('water is translucent, also a func_water with the trigger texture in the game view', () => {
  expect(getTriangleCounts(createMesh(createCubeMap('worldspawn', 'liquids/!water')))).toEqual([0, 0, 12])
  const mesh = createMesh(createCubeMap('func_water', 'special/trigger'), { isGameView: true })
  expect(getTriangleCounts(mesh)).toEqual([0, 0, 12])
  expect(decodeAttributes(mesh, 0).textureId).toBe(mesh.table.getColourId(WATER_COLOUR))
})

test('the game view omits a NODRAW face, and its brush no longer occludes', () => {
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube().replace('wall', 'special/nodraw')))
  const [editorMesh, gameMesh] = [false, true].map((isGameView) => createMesh(doc, { isGameView }))
  expect([getTriangleCounts(editorMesh), editorMesh.opaque[0]]).toEqual([[12, 0, 0], 1])
  expect([getTriangleCounts(gameMesh), gameMesh.opaque[0]]).toEqual([[10, 0, 0], 0])
})

test('opposite slopes of a 48-unit hill differ in brightness by more than 15%', () => {
  const [rise, run] = [48, 256].map((side) => side / Math.hypot(48, 256))
  expect(getFaceBrightness(rise, 0, run) / getFaceBrightness(-rise, 0, run)).toBeGreaterThan(1.15)
  expect(getFaceBrightness(0, rise, run) / getFaceBrightness(0, -rise, run)).toBeGreaterThan(1.15)
})

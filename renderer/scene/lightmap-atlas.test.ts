import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getBrushSolid } from '#shared/document/solids.ts'
import { createBox, createEmptyMapBytes } from '#shared/edit/create.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { ATLAS_WIDTH, AtlasAllocator, MAX_ATLAS_HEIGHT } from './atlas-allocator.ts'
import { computeLightCoordinates } from './light-coordinates.ts'
import { LightmapAtlas } from './lightmap-atlas.ts'

/** A lightmap with one luxel for 16 units of x and y. */
function applyLightmap(atlas, brushId, face, width, height, getByte, revision = 1) {
  const records = Float64Array.of(brushId, face, width, height, 1 / 16, 0, 0, 0, 0, 1 / 16, 0, 0)
  const bytes = Uint8Array.from({ length: width * height * 3 }, (_, index) => getByte(Math.floor(index / 3)))
  atlas.apply({ revision, records, bytes }, [])
}

test('each face keeps its latest lightmap while others are replaced, resized and removed', async () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 100, max: 160 }))
  const update = fc.tuple(fc.nat(3), fc.nat(8), fc.oneof(fc.constant(0), size), size)
  await forAll(
    [fc.array(update, { maxLength: 40, size: 'max' })],
    (updates) => {
      const atlas = new LightmapAtlas()
      updates.forEach(([id, face, width, height], byte) =>
        applyLightmap(atlas, id, face, width, height, () => byte + 1),
      )
      const latest = new Map(updates.map((item, byte) => [`${item[0]} ${item[1]}`, [...item, byte + 1]]))
      for (const [id, face, width, height, byte] of latest.values()) {
        for (const corner of [[0, 0, 0] as const, [width * 16, height * 16, 0] as const]) {
          expect(atlas.sample(id, face, corner)).toEqual(width ? [byte, byte, byte] : null)
        }
      }
    },
    15,
  )
})

test('sample filters between luxels', () => {
  const atlas = new LightmapAtlas()
  applyLightmap(atlas, 1, 0, 2, 2, (luxel) => [0, 100, 40, 140][luxel])
  expect(atlas.sample(1, 0, [4, 8, 0])).toEqual([45, 45, 45])
})

test('a lightmap of an older revision is ignored', () => {
  const atlas = new LightmapAtlas()
  applyLightmap(atlas, 1, 0, 2, 2, () => 20, 2)
  applyLightmap(atlas, 1, 0, 2, 2, () => 10, 1)
  expect(atlas.sample(1, 0, [0, 0, 0])).toEqual([20, 20, 20])
})

test('only a new grid asks for new light coordinates', () => {
  const atlas = new LightmapAtlas()
  applyLightmap(atlas, 1, 0, 2, 2, () => 1)
  atlas.remappedIds.clear()
  applyLightmap(atlas, 1, 0, 2, 2, () => 2)
  expect([...atlas.remappedIds]).toEqual([])
  applyLightmap(atlas, 1, 0, 3, 2, () => 2)
  expect([...atlas.remappedIds]).toEqual([1])
})

test('a full allocator refuses, and accepts again after a release', () => {
  const allocator = new AtlasAllocator()
  const positions = Array.from({ length: (ATLAS_WIDTH * MAX_ATLAS_HEIGHT) / 256 ** 2 }, () =>
    allocator.allocate(256, 256),
  )
  expect(new Set(positions).size).toBe(256)
  expect(allocator.allocate(250, 250)).toBeNull()
  allocator.release(positions[7]!, 256, 256)
  expect(allocator.allocate(250, 250)).toBe(positions[7])
})

test.each([0, 1000])('a face %i units from its lightmap has coordinates inside the tile', (x) => {
  const { doc } = createBox(
    readMap(createEmptyMapBytes()),
    { min: [x, 0, -16], max: [x + 64, 32, 0] },
    { texture: 'floor', scale: 1 },
  )
  const [brush] = doc.brushes.values()
  const solid = getBrushSolid(doc, brush)
  const top = [0, 1, 2, 3, 4, 5].find((face) => solid.getPlane(face).normal[2] === 1)!
  const atlas = new LightmapAtlas()
  applyLightmap(atlas, brush.id, top, 5, 3, () => 1)
  const mesh = { ids: [brush.id], solids: [solid], firstVertices: Uint32Array.of(0, 24) }
  const coordinates = computeLightCoordinates(doc, mesh, atlas).subarray(top * 8, top * 8 + 8)
  const expected = solid.getPolygon(top).flatMap((vertex) => [(vertex[0] - x) / 16 + 0.5, vertex[1] / 16 + 0.5])
  expect([...coordinates]).toEqual(expected)
})

import { WebIO } from '@gltf-transform/core'
import { KHRMaterialsUnlit } from '@gltf-transform/extensions'
import { decode } from 'fast-png'
import { validateBytes } from 'gltf-validator'
import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { selectObjects } from '../../document/selection.ts'
import { cross, dot, subtract } from '../../geometry/vec3.ts'
import { bakeRoom, createRoom, formatBox } from '../lighting/testing/test-bake.ts'
import { requireLight } from './baked-light.ts'
import { buildLitMeshes } from './lit-meshes.ts'
import { buildExportModel, countModelFaces } from './model.ts'
import { writeModel } from './write-model.ts'

const LIGHTS = {
  nightfire: { _light: '255 160 60 170' },
  halfLife: { _light: '255 160 60 170' },
  quake: { light: '520', _color: '255 160 60' },
}
const FLOOR_ID = 1

const createImages = (texels, extra = {}) =>
  new Map([
    ['wall', { kind: 'rgba', width: texels.length, height: 1, bytes: Uint8Array.from(texels.flat()), ...extra }],
  ])

/** A light near the floor, and a block that casts a shadow towards +x. */
async function bakeLitRoom(game, light = LIGHTS[game]) {
  const entities = [light ? ['light', { origin: '-48 16 -64', ...light }] : ['info_null', { origin: '-48 16 -64' }]]
  const doc = createRoom(game, { brushes: [formatBox(game, [16, -32, -128], [32, 32, -64])], entities })
  const bake = await bakeRoom(doc)
  return { doc, bake, light: { store: bake.store, rules: bake.bakers[0].rules } }
}

async function exportLit({ doc, light }, images, options = {}) {
  const { scale = 1 } = options
  const nodes = runToCompletion(
    buildExportModel(doc, { selection: null, keepsOccluded: false, scale, light, ...options }),
  )
  const litMeshes = runToCompletion(buildLitMeshes(nodes, images, light, scale))
  const { bytes } = await writeModel({ format: 'glb', fileName: 'a.glb', nodes, images }, litMeshes)
  const gltf = await new WebIO().registerExtensions([KHRMaterialsUnlit]).readBinary(bytes)
  const primitives = gltf
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())
  return { bytes, primitives, faceCount: countModelFaces(nodes) }
}

const readTexels = (primitive) => decode(primitive.getMaterial().getBaseColorTexture().getImage()).data
const toLinear = (srgb) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4)
const toSrgb = (linear) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055)

/** Returns the function that gives the bytes which a viewer shows for the first texel, at a point of the floor. */
function createFloorSampler(primitives, scale) {
  const triangles = primitives.flatMap((primitive) => {
    const texel = [...readTexels(primitive).subarray(0, 3)]
    const read = (name, index) => primitive.getAttribute(name).getElement(index, [])
    const vertices = Array.from(primitive.getIndices().getArray(), (index) => ({
      position: read('POSITION', index).map((value) => value / scale),
      color: read('COLOR_0', index),
    }))
    return Array.from({ length: vertices.length / 3 }, (_, index) => ({
      texel,
      corners: vertices.slice(index * 3, index * 3 + 3),
    })).filter(({ corners }) => corners.every(({ position }) => Math.abs(position[1] + 128) < 0.01))
  })
  return ([x, y, z]) => {
    for (const { texel, corners } of triangles) {
      const offsets = corners.map(({ position }) => subtract(position, [x, z, -y]))
      const areas = offsets.map((_, index) => cross(offsets[(index + 1) % 3], offsets[(index + 2) % 3])[1])
      const totalArea = dot(areas, [1, 1, 1])
      if (totalArea <= 0 || areas.some((area) => area < -0.01)) continue
      return texel.map((value, channel) => {
        const color =
          dot(
            areas,
            corners.map((corner) => corner.color[channel]),
          ) / totalArea
        return 255 * toSrgb(toLinear(value / 255) * color)
      })
    }
    throw new Error(`No triangle faces up at ${x} ${y} ${z}`)
  }
}

test.each([
  ['nightfire', [240, 200, 90], 1],
  ['halfLife', [120, 140, 160], 0.0254],
  ['quake', [100, 70, 30], 1],
  ['quake', [220, 220, 220], 1],
])('%s: a viewer shows the texel %j as the game does, at a scale of %d', async (game, texel, scale) => {
  const room = await bakeLitRoom(game)
  const { bytes, primitives } = await exportLit(room, createImages([[...texel, 255]]), { scale })
  expect((await validateBytes(bytes)).issues).toMatchObject({ numErrors: 0, numWarnings: 0 })
  expect(primitives.every((primitive) => primitive.getMaterial().getExtension('KHR_materials_unlit'))).toBe(true)

  const { byteScale, maxFactor, textureExponent } = room.light.rules.display
  const sampleFloor = createFloorSampler(primitives, scale)
  const factors = []
  for (let x = -112; x <= 112; x += 16) {
    for (const y of [-96, -48, 16, 64]) {
      const light = room.bake.probe([x, y, -128]).map((byte) => Math.min(maxFactor, byte * byteScale))
      factors.push(light[0])
      for (const [channel, shown] of sampleFloor([x, y, -128]).entries()) {
        const expected = 255 * Math.min(1, (texel[channel] / 255) ** textureExponent * light[channel])
        expect(Math.abs(shown - expected), `channel ${channel} at ${x} ${y}`).toBeLessThan(3 + expected * 0.06)
      }
    }
  }
  expect(Math.max(...factors)).toBeGreaterThan(1.2)
  expect(Math.min(...factors)).toBeLessThan(0.4)
})

test('faces towards the void are left out of a whole map only, and a selection keeps the shadows of the rest', async () => {
  const room = await bakeLitRoom('quake')
  const images = createImages([[100, 100, 100, 255]])
  expect((await exportLit(room, images)).faceCount).toBe(6 + 5)
  expect((await exportLit(room, images, { keepsOccluded: true })).faceCount).toBe(7 * 6)
  const { faceCount, primitives } = await exportLit(room, images, { selection: selectObjects([FLOOR_ID]) })
  expect(faceCount).toBe(6)
  const sampleFloor = createFloorSampler(primitives, 1)
  expect(sampleFloor([64, 0, -128])[0]).toBe(0)
  expect(sampleFloor([64, 96, -128])[0]).toBeGreaterThan(40)
})

test('fullbright texels are drawn without light, and cut out of the lit image', async () => {
  const texels = [
    [100, 100, 100, 255],
    [255, 40, 0, 255],
  ]
  const images = createImages(texels, { fullbrightMask: Uint8Array.of(0, 1) })
  const { primitives } = await exportLit(await bakeLitRoom('quake'), images)
  const summaries = primitives.map((primitive) => [
    primitive.getAttribute('COLOR_0') !== null,
    primitive.getMaterial().getAlphaMode(),
    [...readTexels(primitive)],
  ])
  expect(summaries).toEqual([
    [false, 'MASK', [100, 100, 100, 0, 255, 40, 0, 255]],
    [true, 'MASK', [200, 200, 200, 255, 255, 80, 0, 0]],
  ])
})

test('a map without light is refused', async () => {
  const { light } = await bakeLitRoom('quake', null)
  expect(() => requireLight(light)).toThrow('No light reaches any face')
})

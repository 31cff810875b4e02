import { expect, test } from 'vitest'
import { buildPalette, buildPng } from '../testing/asset-files.ts'
import { buildModel, buildSprite } from '../testing/model-files.ts'
import { buildGoldSrcModel, buildQuakeBsp, buildQuakeModel, buildSpr } from '../testing/quake-model-files.ts'
import { DEFAULT_VARIANT } from './model.ts'
import { readModel } from './read-model.ts'

const read = async (bytes, variant = {}, otherFiles = {}) => {
  const files = { 'a.mdl': bytes, 'gfx/palette.lmp': buildPalette(), ...otherFiles }
  return (await readModel('a.mdl', { ...DEFAULT_VARIANT, ...variant }, async (path) => files[path] ?? null))!
}
const round = (numbers) => Array.from(numbers, (value: number) => Math.round(value * 1000) / 1000 + 0)
const listCorners = ({ positions, meshes }) =>
  Array.from(meshes[0].indices, (index: number) => round(positions.subarray(index * 3, index * 3 + 3)).join(' '))
const getTexels = ({ meshes }, count = 1) => [...meshes[0].skin.bytes.subarray(0, count * 4)]
const withInt32 = (bytes, offset, value) =>
  Buffer.concat([bytes.subarray(0, offset), Buffer.from(Int32Array.of(value).buffer), bytes.subarray(offset + 4)])

const TWO_PARTS = buildModel({
  parts: [
    { skin: 0, indices: [0, 1, 4] },
    { skin: 1, indices: [1, 2, 4, 2, 3, 4] },
  ],
  textures: ['pole', 'blue.png', 'red'],
  families: [
    [0, 1],
    [0, 2],
  ],
})

test('a Nightfire model has its triangles, UVs and skins', async () => {
  const { positions, uvs, normals, meshes } = await read(TWO_PARTS)
  expect([...positions.slice(12), ...uvs.slice(8), ...normals.slice(12)]).toEqual([12, 0, 32, 0.5, 0.5, 0, 0, 1])
  expect(meshes).toEqual([
    { indices: Uint16Array.of(0, 1, 4), skin: 'models/textures/pole.png', blend: 'opaque' },
    { indices: Uint16Array.of(1, 2, 4, 2, 3, 4), skin: 'models/textures/blue.png', blend: 'opaque' },
  ])
})

test.each([
  [1, 'red'],
  [2, 'blue'],
  [-1, 'blue'],
])('skin %i of a model with two families is %s', async (skin, name) => {
  expect((await read(TWO_PARTS, { skin })).meshes[1].skin).toBe(`models/textures/${name}.png`)
})

test('a Quake model has its frames, skins and seam', async () => {
  const model = await read(buildQuakeModel())
  expect(model).toMatchObject({ skinCount: 2, sequenceNames: ['stand', 'jump'] })
  expect(listCorners(model).slice(0, 3)).toEqual(['16 -16 0', '-16 -16 0', '0 0 32'])
  const [, front, , , , , , , , back] = model.meshes[0].indices
  expect([model.uvs[front * 2], model.uvs[back * 2]]).toEqual([0.125, 0.625])
  expect(round(model.normals.subarray(6, 9))).toEqual([0, 0, 1])
  expect(getTexels(model)).toEqual([1, 254, 7, 255])
  const variant = await read(buildQuakeModel(), { skin: 1, sequence: 1 })
  expect([getTexels(variant), listCorners(variant)[2]]).toEqual([[2, 253, 7, 255], '0 0 40'])
})

test('a GoldSrc model is posed by its bones, and has its bodies and skins', async () => {
  const model = await read(buildGoldSrcModel())
  expect(model).toMatchObject({ skinCount: 2, bodyCount: 2, sequenceNames: ['idle', 'jump'] })
  expect(listCorners(model)).toEqual(['0 16 0', '0 16 32', '0 48 0', '0 48 0', '0 16 32', '0 48 32'])
  expect([getTexels(model), round(model.uvs.subarray(2, 4))]).toEqual([
    [10, 245, 7, 255],
    [0.25, 0.5],
  ])
  const variant = await read(buildGoldSrcModel(), { skin: 1, body: 1, sequence: 1 })
  expect(listCorners(variant)).toEqual(['0 16 8', '0 16 40', '0 48 40', '0 16 8', '0 48 40', '0 48 8'])
  expect([variant.meshes[0].blend, getTexels(variant)[3]]).toEqual(['masked', 0])
})

test('the textures of a GoldSrc model may be in a second file', async () => {
  const model = await read(buildGoldSrcModel('geometry'), {}, { 'aT.mdl': buildGoldSrcModel('textures') })
  expect(model).toEqual(await read(buildGoldSrcModel()))
})

test('a Quake BSP has its faces with their texture', async () => {
  const model = await read(buildQuakeBsp())
  expect(listCorners(model)).toEqual(['0 0 16', '0 32 16', '32 32 16', '0 0 16', '32 32 16', '32 0 16'])
  expect([getTexels(model), round(model.uvs.subarray(4, 6))]).toEqual([
    [3, 252, 7, 255],
    [2.5, -2],
  ])
})

test.each([
  [{ version: 1, orientation: 0 }, 'upright', 'masked', [255, 0]],
  [{ blendMode: 0, orientation: 3 }, 'fixed', 'masked', [255, 255]],
  [{ blendMode: 1, isGroup: true }, 'view', 'additive', [255, 255]],
  [{ blendMode: 2 }, 'view', 'masked', [64, 255]],
  [{ blendMode: 3 }, 'view', 'masked', [255, 0]],
])('a sprite with %o', async (options, facing, blend, alphas) => {
  const model = await read(buildSpr(options))
  expect(model).toMatchObject({ facing, meshes: [{ blend }] })
  expect(getTexels(model, 2).filter((_, index) => index % 4 === 3)).toEqual(alphas)
  expect(listCorners(model).slice(0, 3)).toEqual(['0 1 3', '0 -1 3', '0 -1 2'])
})

test('a Nightfire sprite has the size of its first frame', async () => {
  const model = await read(buildSprite('glow01.png', 'glow02'), {}, { 'sprites/textures/glow01.png': buildPng(8, 4) })
  expect([model.meshes[0].skin, listCorners(model)[0]]).toEqual(['sprites/textures/glow01.png', '0 4 2'])
})

test.each([
  ['not a model or sprite', Buffer.from('text')],
  ['cut short', TWO_PARTS.subarray(0, -4)],
  ['cut short', buildQuakeModel().subarray(0, -1)],
  ['cut short', buildSprite('glow01', 'glow02').subarray(0, 100)],
  ['damaged', buildModel({ parts: [{ skin: 0, indices: [0, 1, 5] }] })],
  ['no triangles', buildModel({ parts: [] })],
  ['no frames', buildSprite()],
  ['its version is 44, and only 10', withInt32(buildGoldSrcModel(), 4, 44)],
  ['its images are in aT.mdl, which is missing', buildGoldSrcModel('geometry')],
  ['it has 70000 vertices, and at most 65536', withInt32(buildQuakeModel(), 60, 70_000)],
  ['it has 300 bones, and at most 256', withInt32(buildGoldSrcModel(), 140, 300)],
])('an unreadable file is rejected with "%s"', async (message, bytes) => {
  await expect(read(bytes)).rejects.toThrow(message)
})

import { WebIO } from '@gltf-transform/core'
import * as fc from 'fast-check'
import { validateBytes } from 'gltf-validator'
import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { selectFaces, selectObjects } from '../../document/selection.ts'
import { add, cross, dot, scale, subtract } from '../../geometry/vec3.ts'
import { getOrientationVectors } from '../../queries/orientation.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  decodeLatin1,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { formatSlab } from '../../testing/room-maps.ts'
import { buildExportModel, countModelFaces } from './model.ts'
import { writeModel } from './write-model.ts'

function buildModelFromText(text, options = {}) {
  const doc = parseMapText(text)
  return runToCompletion(buildExportModel(doc, { selection: null, scale: 1, keepsOccluded: false, ...options }))
}

const WALL = new Map([['wall', { kind: 'rgba', width: 32, height: 16, bytes: new Uint8Array(32 * 16 * 4).fill(255) }]])
const exportText = (text, format, pictures = WALL) =>
  writeModel({ format, fileName: `my map.${format}`, nodes: buildModelFromText(text), images: pictures })
const formatWorld = (...brushes) => formatEntityBlock('worldspawn', ...brushes)
const formatTexturedBrush = (texture, dialect = '510') =>
  formatSlab([0, 0, 0], [64, 64, 64], { dialect, textures: [texture] })
const toYUp = ([x, y, z]) => [x, z, -y]

test.each([
  ['a small map', SMALL_MAP, WALL],
  ['a map without images', SMALL_MAP, new Map()],
  ['an empty map', '', new Map()],
  ['glass and grates', formatWorld(formatCube().replace('lightmap', 'glass').replace('lightmap', 'masked')), WALL],
])("the glTF of %s passes Khronos's validator", async (_, text, pictures) => {
  const { issues } = await validateBytes((await exportText(text, 'glb', pictures)).bytes)
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([])
})

test('each entity is a node, with Y up, outward triangles and the texels of the map', async () => {
  const root = (await new WebIO().readBinary((await exportText(SMALL_MAP, 'glb')).bytes)).getRoot()
  const nodes = root.listNodes()
  expect(nodes.map((node) => node.getName())).toEqual(['worldspawn', 'func_door_1', 'light_2', 'light_3'])
  expect([nodes[3].getTranslation(), nodes[1].getExtras()]).toEqual([
    [64, 128, 0],
    { classname: 'func_door', speed: '100' },
  ])
  const [door] = nodes[1].getMesh().listPrimitives()
  expect(door.getMaterial().getBaseColorTexture().getSize()).toEqual([32, 16])
  expect(door.getAttribute('POSITION').getMin([])).toEqual([200, 0, -64])
  const indices = [...door.getIndices().getArray()]
  expect(indices).toHaveLength(2 * 6 * 2 * 3)
  const at = (name, corner) => door.getAttribute(name).getElement(indices[corner], [])
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [0, 1, 2].map((step) => at('POSITION', corner + step))
    expect(dot(cross(subtract(b, a), subtract(c, a)), at('NORMAL', corner))).toBe(64 * 64)
    expect(at('TEXCOORD_0', corner + 1)).toEqual([b[0] / 32, b[2] / 16])
  }
})

test('an OBJ has the same corners, with V from the bottom, and names its side files', async () => {
  const { bytes, library, images } = await exportText(SMALL_MAP, 'obj')
  const lines = decodeLatin1(bytes)
    .split('\n')
    .map((line) => line.split(' '))
  const all = (kind) => lines.filter(([first]) => first === kind).map((line) => line.slice(1))
  expect([all('o').flat(), all('mtllib'), all('v').length]).toEqual([
    ['worldspawn', 'func_door_1'],
    [['my_map.mtl']],
    32,
  ])
  expect(all('f')).toHaveLength(24)
  for (const [v, vt] of all('f')
    .flat()
    .map((corner) => corner.split('/').map(Number))) {
    const [x, , z] = all('v')[v - 1].map(Number)
    expect(all('vt')[vt - 1].map(Number)).toEqual([x / 32, 1 - z / 16])
  }
  expect(decodeLatin1(library.bytes)).toContain(`map_Kd ${images[0].path}\n`)
})

test.each([
  [
    'tool textures',
    formatWorld(
      formatTexturedBrush('special/nodraw'),
      formatTexturedBrush('special/sky'),
      formatTexturedBrush('special/playerclip'),
    ),
  ],
  ["Quake's sky", formatWorld(formatTexturedBrush('sky4', 'quake'))],
  ['faces flagged NODRAW', formatWorld(formatCube(0, FACE_ENDS[510].replace('0 wld', '32 wld')))],
  ['triggers', formatEntityBlock('trigger_once', formatCube())],
  [
    'omitted layers',
    formatEntityBlock('worldspawn', '"_tb_layer_omit_from_export" "1"\n', formatTexturedBrush('wall', '220')),
  ],
])('%s are left out', (_, text) => {
  expect(countModelFaces(buildModelFromText(text))).toBe(0)
})

test.each([
  ['a neighbour', formatWorld(formatCube(0), formatCube(64)), 10],
  [
    'two neighbours together',
    formatWorld(formatCube(0), formatSlab([64, 0, 0], [96, 64, 32]), formatSlab([64, 0, 32], [96, 64, 64])),
    13,
  ],
  ['no neighbour that is flush with them', formatWorld(formatCube(0), formatCube(0)), 12],
  ['no other entity', formatWorld(formatCube(0)) + formatEntityBlock('func_door', formatCube(64)), 12],
  ['no glass', formatWorld(formatCube(0), formatCube(64).replaceAll('lightmap', 'glass')), 11],
  ['no water', formatWorld(formatCube(64), formatTexturedBrush('liquids/water')), 11],
])('faces are buried by %s', (_, text, count) => {
  expect(countModelFaces(buildModelFromText(text))).toBe(count)
  expect(countModelFaces(buildModelFromText(text, { keepsOccluded: true }))).toBe(text.match(/wld_/g).length)
})

test('of any heap of cubes, exactly the outer faces are left', async () => {
  const cell = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2))
  await forAll([fc.uniqueArray(cell, { selector: String, minLength: 1, maxLength: 20 })], (cells) => {
    const text = formatWorld(...cells.map((at) => formatSlab(scale(at, 16), scale(add(at, [1, 1, 1]), 16))))
    const touching = cells.flatMap((a) => cells.filter((b) => Math.hypot(...subtract(a, b)) === 1))
    expect(countModelFaces(buildModelFromText(text))).toBe(cells.length * 6 - touching.length)
  })
})

test('a selection brings only its own objects or faces', () => {
  const objects = buildModelFromText(SMALL_MAP, { selection: selectObjects([4, 7]) })
  expect([objects.map(({ name }) => name), countModelFaces(objects)]).toEqual([['func_door_1', 'light_3'], 6])
  expect(countModelFaces(buildModelFromText(SMALL_MAP, { selection: selectFaces([{ brush: 1, face: 2 }]) }))).toBe(1)
})

test("a point entity's node is turned as the entity is", async () => {
  const degrees = fc.integer({ min: 0, max: 80 })
  await forAll([degrees, degrees, degrees], (pitch, yaw, roll) => {
    const [x, y, z, w] = buildModelFromText(
      formatEntityBlock('item_generic', `"angles" "${pitch} ${yaw} ${roll}"\n`),
    )[0].transform.quaternion
    const turned = (v) => add(v, scale(cross([x, y, z], add(cross([x, y, z], v), scale(v, w))), 2))
    const wanted = getOrientationVectors({ pitch, yaw, roll }).flatMap(toYUp)
    expect([...turned([1, 0, 0]), ...turned([0, 1, 0])]).toEqual(wanted.map((part) => expect.closeTo(part, 9)))
  })
})

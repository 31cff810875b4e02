import { getFaces } from '../document/brush.ts'
import { getBrushIds, getEntitiesInOrder } from '../document/document.ts'
import { readMap } from '../formats/map/read-map.ts'
import { serializeMap } from '../formats/map/write-map.ts'
import { getBoxSides } from '../geometry/plane.ts'

/** One character for each byte, so that comparing texts compares bytes. */
export const encodeLatin1 = (text) => new Uint8Array(Buffer.from(text, 'latin1'))
export const decodeLatin1 = (bytes) => Buffer.from(bytes).toString('latin1')

export const parseMapText = (text, encoding) => readMap(encodeLatin1(text), encoding)
export const serializeToText = (doc) => decodeLatin1(serializeMap(doc))
export const roundTripMap = (doc) => readMap(serializeMap(doc), doc.base.encoding)

/** What follows the points of a plain face, by dialect. */
export const FACE_ENDS = {
  510: 'wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 wld_lightmap [ 16 0 ]',
  220: 'wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1',
  quake: 'wall 0 0 0 1 1',
  quake2: 'wall 0 0 0 1 1 1 2 3',
  'quake2-valve': 'wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 1 2 3',
}
export const DIALECT_IDS = Object.keys(FACE_ENDS)

/** A brush: the 64-unit cube that starts at `x` 0 0. */
export function formatCube(x = 0, faceEnd = FACE_ENDS[510]) {
  const faces = getBoxSides({ min: [x, 0, 0], max: [x + 64, 64, 64] }).map(
    (points) => `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${faceEnd}\n`,
  )
  return `{\n${faces.join('')}}\n`
}

export const formatEntityBlock = (className, ...rest) => `{\n"classname" "${className}"\n${rest.join('')}}\n`

/** Ids: the world 0 with cubes 1 and 2, a door 3 with cubes 4 and 5, and lights 6 and 7. */
export const SMALL_MAP =
  formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatCube(0), formatCube(100)) +
  formatEntityBlock('func_door', '"speed" "100"\n', formatCube(200), formatCube(300)) +
  formatEntityBlock('light', '"origin" "0 0 128"\n"style" "1"\n') +
  formatEntityBlock('light', '"origin" "64 0 128"\n')

function getFaceContent({ storesAxes }, { points, texture, projection: { s, t, rotation }, extras, material }) {
  const placement = storesAxes ? [...s.axis, s.shift, ...t.axis, t.shift] : [s.shift, t.shift]
  const numbers = [...points.flat(), ...placement, rotation, s.scale, t.scale, ...(extras ?? [])]
  // -0 is written as 0.
  return { texture, material, numbers: numbers.map((number) => number + 0) }
}

/** All that a map says, without its ids and its layout. A face's numbers are in the order of its line. */
export const getMapContent = (doc) =>
  getEntitiesInOrder(doc).map(({ id, keys }) => ({
    keys: keys.map(({ key, value }) => [key, value]),
    brushes: getBrushIds(doc, id)
      .map((brush) => doc.brushes.get(brush))
      .map((brush) => ({
        detail: brush.detail,
        faces: getFaces(brush).map((face) => getFaceContent(doc.dialect, face)),
      })),
  }))

/** The lines in which two texts differ, between their common start and their common end. */
export function diffLines(before, after) {
  const [removed, added] = [before, after].map((text) => text.match(/[^\r\n]*[\r\n]+|[^\r\n]+/g) ?? [])
  for (const [end, drop] of [
    [0, 'shift'],
    [-1, 'pop'],
  ]) {
    while (removed.length && removed.at(end) === added.at(end)) for (const lines of [removed, added]) lines[drop]()
  }
  return { removed, added }
}

/** Valve 220. Ids: world 0, locked layer 1 with brush 2, and the linked groups 3 and 5 with brushes 4 and 6. */
export const LINKED_GROUPS_MAP =
  formatEntityBlock('worldspawn', '"mapversion" "220"\n') +
  formatEntityBlock(
    'func_group',
    '"_tb_type" "_tb_layer"\n"_tb_name" "Locked"\n"_tb_id" "1"\n"_tb_layer_locked" "1"\n',
    formatCube(-256, FACE_ENDS[220]),
  ) +
  [0, 256]
    .map((x, index) =>
      formatEntityBlock(
        'func_group',
        `"_tb_type" "_tb_group"\n"_tb_name" "Copy ${index}"\n"_tb_id" "${index + 2}"\n"_tb_linked_group_id" "{a}"\n`,
        `"_tb_transformation" "1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1"\n`,
        formatCube(x, FACE_ENDS[220]),
      ),
    )
    .join('')

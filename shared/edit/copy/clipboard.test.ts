import { expect, test } from 'vitest'
import { getFaces } from '../../document/brush.ts'
import { getTexel } from '../../document/projection.ts'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  DIALECT_IDS,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  roundTripMap,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { pasteAnyDialect } from '../../testing/paste.ts'
import { copyAsText, pasteText } from './clipboard.ts'

const doc = parseMapText(SMALL_MAP)
const copyAll = (from) => copyAsText(from, selectObjects(getAllObjectIds(from)))
const createCubeMap = (faceEnd) => parseMapText(formatEntityBlock('worldspawn', formatCube(0, faceEnd)))
const getBrushTexels = (brush) =>
  getFaces(brush).flatMap(({ projection }, face) =>
    buildBrushSolid(brush)
      .getPolygon(face)
      .flatMap((vertex) => getTexel(projection, vertex)),
  )

test('a paste adds the same objects again, and selects them', () => {
  const pasted = pasteAnyDialect(doc, copyAll(doc))
  const [world, ...entities] = getMapContent(doc)
  expect(getMapContent(pasted.doc)).toEqual([
    { ...world, brushes: [...world.brushes, ...world.brushes] },
    ...entities,
    ...entities,
  ])
  expect(pasted.selection.objects).toEqual(new Set(getAllObjectIds(pasted.doc).filter((id) => id >= doc.nextId)))
})

test('within a dialect, every brush arrives with every number and name', async () => {
  await forAll(
    [arbitraryMap()],
    ({ text }) => {
      const from = parseMapText(text)
      const brushes = (map) =>
        getMapContent(map)
          .flatMap((entity) => entity.brushes.map((brush) => JSON.stringify(brush)))
          .toSorted()
      const pasted = pasteAnyDialect(from, copyAll(from))
      expect(pasted.warning).toBeUndefined()
      expect(brushes(roundTripMap(pasted.doc))).toEqual([...brushes(from), ...brushes(from)].toSorted())
    },
    50,
  )
})

test.each(DIALECT_IDS.flatMap((from) => DIALECT_IDS.map((to) => [from, to])))(
  'from %s to %s, texels stay in place',
  (from, to) => {
    // Turned axes for the top and bottom; on the sides, they would be edge-on.
    const turned = FACE_ENDS[from]
      .replace('[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1', '[ 0.6 0.8 0 3 ] [ 0.8 -0.6 0 4 ] 0 2 -0.5')
      .replace('wall 0 0 0 1 1', 'wall 3 4 30 2 -0.5')
    const source = createCubeMap(turned)
    const saved = roundTripMap(pasteAnyDialect(createCubeMap(FACE_ENDS[to]), copyAll(source)).doc)
    expect(saved.dialect.id).toBe(to)
    const onCaps = (brush) => getBrushTexels(brush).slice(-16)
    expect(onCaps(saved.brushes.get(2))).toEqual(onCaps(source.brushes.get(1)).map((texel) => expect.closeTo(texel, 6)))
  },
)

test("plain faces lose nothing, and get Nightfire's defaults", () => {
  const { doc: pasted, warning } = pasteAnyDialect(doc, formatCube(0, FACE_ENDS.quake))
  expect(warning).toBeUndefined()
  expect(getFaces(pasted.brushes.get(8))[0]).toMatchObject({ material: 'wld_lightmap', extras: [0, 16, 0] })
})

test.each([
  ['bare brushes', `// brush 0\n${formatCube()}// brush 1\n${formatCube()}`],
  ['bare brushes after a byte-order mark', `\ufeff${formatCube()}${formatCube()}`],
  ['bare brushes after a long comment', `// ${'x'.repeat(5000)}\n${formatCube()}${formatCube()}`],
  ['groups', formatEntityBlock('func_group', formatCube()).repeat(2)],
])('%s join the world', (_, text) => {
  expect(getMapContent(pasteAnyDialect(doc, text).doc).map(({ brushes }) => brushes.length)).toEqual([4, 2, 0, 0])
})

test("TrenchBroom's layer and group ids stay behind", () => {
  const pasted = pasteAnyDialect(doc, formatEntityBlock('light', '"_tb_layer" "2"\n"_tb_group" "3"\n')).doc
  expect(getMapContent(pasted).at(-1).keys).toEqual([['classname', 'light']])
})

test('letters travel between encodings', () => {
  const text = copyAll(parseMapText(formatEntityBlock('light', '"a" "\xe4\xe0"\n'), 'windows-1251'))
  expect(getMapContent(roundTripMap(pasteAnyDialect(parseMapText('', 'utf-8'), text).doc))[0].keys[1]).toEqual([
    'a',
    'да',
  ])
})

test.each([
  ['prose', 'Dear James,', 'does not hold a map. Line 1'],
  ['nothing', '', 'no brushes or entities'],
  ['an empty world', formatEntityBlock('worldspawn'), 'no brushes or entities'],
  ['a letter outside the encoding', formatEntityBlock('light', '"a" "да"\n'), 'has no "д"'],
])('pasting %s into a Quake map is refused', (_, text, cause) => {
  expect(pasteAnyDialect(createCubeMap(FACE_ENDS.quake), text)).toEqual({ error: expect.stringContaining(cause) })
})

test('text that is not pasted, such as the keys of the world, blocks nothing', () => {
  expect(pasteAnyDialect(doc, formatEntityBlock('worldspawn', '"message" "да"\n', formatCube())).changed).toEqual([8])
})

test('faces of another dialect are never taken as they are', () => {
  expect(pasteText(doc, formatCube(0, FACE_ENDS.quake)).error).toMatch(/converted first/)
})

import { expect, test } from 'vitest'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../document/selection.ts'
import { formatCube, formatEntityBlock, parseMapText, serializeToText, SMALL_MAP } from '../testing/map-text.ts'
import { deleteObjects } from './delete.ts'

const deleteFromText = (text, ...ids) => serializeToText(deleteObjects(parseMapText(text), selectObjects(ids)).doc)

test('a brush takes only its own lines with it', () => {
  expect(deleteFromText(SMALL_MAP, 4)).toBe(SMALL_MAP.replace(formatCube(200), ''))
})

test('a brush entity goes with its last brush, and the world stays', () => {
  const doc = parseMapText(SMALL_MAP)
  const { doc: emptied, selection } = deleteObjects(doc, selectObjects(getAllObjectIds(doc)))
  expect([serializeToText(emptied), selection]).toEqual([
    formatEntityBlock('worldspawn', '"mapversion" "510"\n'),
    EMPTY_SELECTION,
  ])
})

test("a plain group goes with its last brush, and one of TrenchBroom's stays", () => {
  const text =
    formatEntityBlock('func_group', formatCube()) + formatEntityBlock('func_group', '"_tb_id" "1"\n', formatCube())
  expect(deleteFromText(text, 1, 3)).toBe(formatEntityBlock('func_group', '"_tb_id" "1"\n'))
})

test("comments go with the object that they precede, except the file's first and last", () => {
  const text = `// Game\n${formatEntityBlock('a')}// about b\n${formatEntityBlock('b')}// about c\n${formatEntityBlock('c')}// end`
  expect(deleteFromText(text, 0, 1)).toBe(`// Game\n// about c\n${formatEntityBlock('c')}// end`)
})

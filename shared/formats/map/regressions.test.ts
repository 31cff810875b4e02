// Faults of loading and saving that mappers have reported in other editors.
import { expect, onTestFinished, test, vi } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getFaces } from '../../document/brush.ts'
import { buildDocumentIndexTask } from '../../document/document-index.ts'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { copyAsText, pasteText } from '../../edit/copy/clipboard.ts'
import { setTexture } from '../../edit/faces/face-fields.ts'
import { moveObjects } from '../../edit/move.ts'
import {
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
} from '../../testing/map-text.ts'

const formatWorld = (...brushes) => formatEntityBlock('worldspawn', ...brushes)
const selectAll = (doc) => selectObjects(getAllObjectIds(doc))
const moveAll = (doc, offset) => moveObjects(doc, selectAll(doc), offset, true).doc
const getTextureNames = (doc) => [
  ...new Set(doc.brushes.values().flatMap((brush) => getFaces(brush).map((face) => face.texture))),
]
const roundTripClipboard = (doc) => roundTripMap(pasteText(doc, copyAsText(doc, selectAll(doc))).doc)

test('a texture name with a space reopens and pastes in Nightfire, and is refused elsewhere', () => {
  const nightfire = parseMapText(formatWorld(formatCube()))
  expect(getTextureNames(roundTripClipboard(setTexture(nightfire, selectAll(nightfire), 'old wall').doc))).toEqual([
    'old wall',
  ])
  const halfLife = parseMapText(formatWorld(formatCube(0, FACE_ENDS[220])))
  expect(setTexture(halfLife, selectAll(halfLife), 'old wall').error).toContain('space')
})

test.each(['{fence', '{', '007', '1e5'].flatMap((name) => ['220', 'quake'].map((dialect) => [name, dialect])))(
  'the texture name %s is no brace and no number in %s',
  (name, dialect) => {
    const doc = roundTripClipboard(parseMapText(formatWorld(formatCube(0, FACE_ENDS[dialect].replace('wall', name)))))
    expect([doc.brushes.size, getTextureNames(doc)]).toEqual([2, [name]])
  },
)

test('fractions have a decimal point in every locale, and a decimal comma is refused at its line', () => {
  const inGerman = vi.spyOn(Number.prototype, 'toLocaleString').mockImplementation(function () {
    return new Intl.NumberFormat('de').format(this)
  })
  onTestFinished(() => inGerman.mockRestore())
  const text = serializeToText(moveAll(parseMapText(formatWorld(formatCube())), [1000.5, 0, 0]))
  expect(text).toContain('( 1000.5 ')
  expect(text).not.toContain(',')
  expect(() => parseMapText(text.replaceAll('.', ','))).toThrow(
    expect.objectContaining({ line: 4, message: expect.stringContaining('decimal comma') }),
  )
})

test.each(['', '"mapversion" "510"\n'])('a Valve 220 map is known by its faces, with the keys %j', (key) => {
  expect(parseMapText(formatWorld(key, formatCube(0, FACE_ENDS[220]))).dialect.id).toBe('220')
})

test('exponents are read, and never written', () => {
  const doc = parseMapText(formatWorld(formatCube(0, 'wall [ 1 0 -2.5e-007 1E2 ] [ 0 -1 0 0 ] 0 1 1')))
  expect(getFaces(doc.brushes.get(1))[0].projection.s).toEqual({ axis: [1, 0, -2.5e-7], shift: 100, scale: 1 })
  const copy = copyAsText(doc, selectAll(doc))
  expect(copy).toContain('[ 1 0 -0.00000025 100 ]')
  expect(copy).not.toMatch(/\de/i)
})

test('malformed solids are listed and kept, and the rest of the map opens', () => {
  const open = formatCube(100).replace(/\(.*\n/, '')
  const doc = parseMapText(formatWorld(formatCube(), open, '{\n}\n', formatCube(200)))
  expect([...runToCompletion(buildDocumentIndexTask(doc)).invalidBrushes]).toEqual([2, 3])
  const edited = moveObjects(doc, selectObjects([1, 4]), [16, 0, 0], true).doc
  expect(serializeToText(edited)).toContain(`${open}{\n}\n`)
})

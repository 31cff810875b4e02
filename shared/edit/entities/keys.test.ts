import { expect, test } from 'vitest'
import { EMPTY_SELECTION, selectFaces, selectObjects } from '../../document/selection.ts'
import {
  diffLines,
  formatCube,
  formatEntityBlock,
  getMapContent,
  parseMapText,
  roundTripMap,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { getKeyOwners, getKeyRows, removeKey, renameKey, setKey } from './keys.ts'

const doc = parseMapText(SMALL_MAP)
const LIGHTS = selectObjects([6, 7])
const createKeyRef = (key, overriddenBy = 0) => ({ key, overriddenBy })

const REPEATS = formatEntityBlock('worldspawn', '"wait" "1" // first\n\t"Wait"  "5"\n')
const repeats = parseMapText(REPEATS)
const getChangedLines = ({ doc: edited }) => diffLines(REPEATS, serializeToText(edited))

test.each([
  ['nothing', EMPTY_SELECTION, [0]],
  ['a world brush', selectObjects([1]), [0]],
  ['two brushes of a door', selectObjects([4, 5]), [3]],
  ['a face of a door', selectFaces([{ brush: 4, face: 0 }]), [3]],
  ['a world brush and a light', selectObjects([1, 6]), [6]],
])('with %s selected, the keys of the right entities show', (_, selection, ids) => {
  expect(getKeyOwners(doc, selection).map(({ id }) => id)).toEqual(ids)
})

test('a row has a value only where all entities agree', () => {
  expect(getKeyRows(getKeyOwners(doc, LIGHTS)).map(({ key, value }) => [key, value])).toEqual([
    ['classname', 'light'],
    ['origin', null],
    ['style', null],
  ])
})

test('a value goes to every entity, and changes only those that differ', () => {
  const { doc: edited, changed } = setKey(doc, LIGHTS, createKeyRef('STYLE'), '1')
  expect(changed).toEqual([7])
  expect(diffLines(SMALL_MAP, serializeToText(edited))).toEqual({ removed: [], added: ['"STYLE" "1"\n'] })
  expect(setKey(edited, LIGHTS, createKeyRef('style'), '1').changed).toEqual([])
})

test('each line of a repeated key is a row, and is edited alone', () => {
  expect(getKeyRows(getKeyOwners(repeats, EMPTY_SELECTION)).slice(1)).toEqual([
    { ...createKeyRef('wait', 1), value: '1' },
    { ...createKeyRef('Wait'), value: '5' },
  ])
  expect(getChangedLines(setKey(repeats, EMPTY_SELECTION, createKeyRef('wait'), '6')).added).toEqual([
    '\t"Wait"  "6"\n',
  ])
  expect(getChangedLines(setKey(repeats, EMPTY_SELECTION, createKeyRef('wait', 1), '2')).added).toEqual([
    '"wait" "2" // first\n',
  ])
  expect(getChangedLines(renameKey(repeats, EMPTY_SELECTION, createKeyRef('wait', 1), 'delay')).added).toEqual([
    '"delay" "1" // first\n',
  ])
  expect(getChangedLines(removeKey(repeats, EMPTY_SELECTION, createKeyRef('wait')))).toEqual({
    removed: ['\t"Wait"  "5"\n'],
    added: [],
  })
})

test('backslashes are never doubled', () => {
  expect(getChangedLines(setKey(repeats, EMPTY_SELECTION, createKeyRef('a'), 'one\\ntwo\\')).added).toEqual([
    '"a" "one\\ntwo\\"\n',
  ])
})

test('a new key stands before the brushes, also if an old one stands after them', () => {
  const late = parseMapText(formatEntityBlock('worldspawn', formatCube(), '"late" "1"\n'))
  expect(serializeToText(setKey(late, EMPTY_SELECTION, createKeyRef('mapversion'), '510').doc)).toMatch(
    /"mapversion" "510"\n\{/,
  )
})

test('a map without a world gets one, in first place, with its first key', () => {
  const edited = setKey(parseMapText(formatEntityBlock('light')), EMPTY_SELECTION, createKeyRef('message'), 'Hello').doc
  const [world, light] = getMapContent(roundTripMap(edited)).map(({ keys }) => Object.fromEntries(keys))
  expect([world, light]).toMatchObject([
    { classname: 'worldspawn', mapversion: '510', message: 'Hello' },
    { classname: 'light' },
  ])
})

test('a point entity that becomes a group leaves the selection', () => {
  expect(setKey(doc, LIGHTS, createKeyRef('classname'), 'func_group').selection).toEqual(EMPTY_SELECTION)
})

const classless = parseMapText(`${formatEntityBlock('worldspawn')}{\n"a" "worldspawn"\n"b" ""\n}\n`)

test.each([
  ['a quote', () => setKey(doc, LIGHTS, createKeyRef('a'), 'say "hi"'), 'double quote'],
  ['a line break in a key', () => setKey(doc, LIGHTS, createKeyRef('one\ntwo'), '1'), 'line break'],
  ['a lone brace in a value', () => setKey(doc, LIGHTS, createKeyRef('a'), 'one\n}'), 'lone brace'],
  ['a letter outside the encoding', () => setKey(doc, LIGHTS, createKeyRef('a'), 'да'), 'windows-1252, has no "д"'],
  ['a blank key', () => setKey(doc, LIGHTS, createKeyRef(' '), '1'), 'needs a name'],
  ['a blank class', () => setKey(doc, LIGHTS, createKeyRef('classname'), ''), 'needs a classname'],
  ['a second world', () => setKey(doc, selectObjects([6]), createKeyRef('classname'), 'Worldspawn'), 'only one'],
  ['another class for the world', () => setKey(doc, EMPTY_SELECTION, createKeyRef('classname'), 'light'), 'must stay'],
  ['removing the class', () => removeKey(doc, LIGHTS, createKeyRef('ClassName')), 'needs a classname'],
  ['renaming the class', () => renameKey(doc, LIGHTS, createKeyRef('classname'), 'a'), 'needs a classname'],
  ['renaming to a key in use', () => renameKey(doc, LIGHTS, createKeyRef('style'), 'Origin'), 'already'],
  ['renaming to a quote', () => renameKey(doc, LIGHTS, createKeyRef('style'), '"'), 'double quote'],
  [
    'a second world by renaming',
    () => renameKey(classless, selectObjects([1]), createKeyRef('a'), 'classname'),
    'only one',
  ],
  [
    'a blank class by renaming',
    () => renameKey(classless, selectObjects([1]), createKeyRef('b'), 'classname'),
    'needs a classname',
  ],
])('%s is refused', (_, edit, cause) => {
  expect(edit()).toEqual({ error: expect.stringContaining(cause) })
})

import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getProperty, withProperty } from '../../document/entity.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import { selectObjects } from '../../document/selection.ts'
import { copyAsText, pasteText } from '../../edit/copy/clipboard.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { renameKey } from '../../edit/entities/keys.ts'
import { moveObjects } from '../../edit/move.ts'
import { convertMap, serializeConvertedMap } from '../../features/convert/convert-map.ts'
import { compareMapsTask } from '../../features/diff/comparison.ts'
import { findConflicts } from '../../features/merge/conflicts.ts'
import { mergeMaps } from '../../features/merge/merge.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatEntityBlock, parseMapText, roundTripMap, serializeToText, SMALL_MAP } from '../../testing/map-text.ts'
import { encodeRecord, replayRecords } from '../journal/journal-record.ts'
import { getMapFormat, getTargetFormat } from './map-format.ts'
import { readMap } from './read-map.ts'
import { validateKeyValue } from './storable.ts'
import { writeVerifiedMapTask } from './write-verified-map.ts'

const VALUE = 'first\n\n// second\n  third'
const LIGHT_ID = 6
const LIGHT = selectObjects([LIGHT_ID])

const listMessages = (doc) => doc.entities.values().flatMap((entity) => getProperty(entity, 'message') ?? [])

describe.each(['\n', '\r\n', '\r'])('with the line end %j, a value that spans lines', (lineEnd) => {
  const createText = (value = VALUE) =>
    SMALL_MAP.replace('"style" "1"', `"message" "${value}" // note`).replaceAll('\n', lineEnd)
  const text = createText()
  const doc = parseMapText(text)

  test('is read with line feeds, and saved byte for byte', () => {
    expect([listMessages(doc), serializeToText(doc)]).toEqual([[VALUE], text])
  })

  test('survives a move, a rename of its key, a duplicate and a paste', () => {
    expect(serializeToText(moveObjects(doc, LIGHT, [8, 0, 0], true).doc)).toBe(text.replace('"0 0 128"', '"8 0 128"'))
    const renamed = renameKey(doc, LIGHT, { key: 'message', overriddenBy: 0 }, 'text').doc
    expect(serializeToText(renamed)).toBe(text.replace('"message"', '"text"'))
    for (const result of [duplicateObjects(doc, LIGHT, [8, 0, 0], true), pasteText(doc, copyAsText(doc, LIGHT))]) {
      expect(serializeToText(result.doc).split(VALUE.replaceAll('\n', lineEnd))).toHaveLength(3)
    }
  })

  test('survives the journal and a conversion', () => {
    const patch = { ...EMPTY_PATCH, entities: [withProperty(doc.entities.get(LIGHT_ID), 'message', 'a\nb')] }
    expect(serializeToText(replayRecords(doc, [encodeRecord(patch, doc.base)]).doc)).toBe(createText('a\nb'))
    const converted = runToCompletion(
      convertMap(doc, { from: getMapFormat(doc), to: getTargetFormat('quake', 'quake'), prefix: '' }),
    )
    expect(listMessages(readMap(runToCompletion(serializeConvertedMap(converted))))).toEqual([VALUE])
  })

  test('is compared and merged as one value, whatever the line ends of the other side', () => {
    const base = parseMapText(text.replaceAll(lineEnd, '\n'))
    expect(runToCompletion(compareMapsTask(base, doc)).list()).toEqual([])
    const theirs = parseMapText(createText('their\ntext'))
    expect(serializeToText(mergeMaps({ base, ours: doc, theirs }).doc)).toBe(createText('their\ntext'))
    const conflicted = roundTripMap(mergeMaps({ base, ours: parseMapText(createText('our\ntext')), theirs }).doc)
    expect([listMessages(conflicted), findConflicts(conflicted).length]).toEqual([['our\ntext'], 1])
  })
})

test.each([
  '"b" "c"\n',
  '"#b" "c"\n',
  '"" "c"\n',
  'b "c"\n',
  '// "b"\n',
  '}\n{ // 12"\n',
  '<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> theirs\nd"\n',
])('a missing closing quote is reported at its own line when %j follows', (following) => {
  expect(() => parseMapText(formatEntityBlock('light', '"a" "unclosed\n', following))).toThrow(
    expect.objectContaining({ line: 3, message: 'The value has no closing quote.' }),
  )
})

test('every value that passes validation reads back, also on a line that it shares', async () => {
  const doc = parseMapText('{ "classname" "light" "message" "a" "style" "1" }')
  const unit = fc.constantFrom('\n', '\n', 'a', ' ', '{', '}', '//', '#', '\\', '<<<<<<<')
  await forAll([fc.string({ unit }), fc.constantFrom('message', 'style', 'added')], (value, key) => {
    fc.pre(validateKeyValue(doc, value) === null)
    const edited = applyPatch(doc, { entities: [withProperty(doc.entities.get(0), key, value)] })
    runToCompletion(writeVerifiedMapTask(edited))
    expect(getProperty(roundTripMap(edited).entities.get(0), key)).toBe(value)
  })
})

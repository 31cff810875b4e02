import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { removeKey } from '../../edit/entities/keys.ts'
import { moveObjects } from '../../edit/move.ts'
import {
  DIALECT_IDS,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
} from '../../testing/map-text.ts'
import { writeVerifiedMapTask } from './write-verified-map.ts'

const deleteIds = (doc, ...ids) => deleteObjects(doc, selectObjects(ids)).doc

describe('an $include line', () => {
  const world = formatEntityBlock('worldspawn', '"mapversion" "510"\n')
  const [light, start] = [formatEntityBlock('light'), formatEntityBlock('info_player_start')]

  test('stays in its place when the entity after it is deleted', () => {
    const doc = parseMapText(`${world}// of the light\n$include a.map\n$include "b c.map"\n${light}${start}`)
    expect(serializeToText(deleteIds(doc, 1))).toBe(`${world}$include a.map\n$include "b c.map"\n${start}`)
    expect(serializeToText(deleteIds(doc, 1, 2))).toBe(`${world}$include a.map\n$include "b c.map"\n`)
    expect(serializeToText(deleteIds(doc, 2))).toBe(
      `${world}// of the light\n$include a.map\n$include "b c.map"\n${light}`,
    )
  })

  test('stays in its entity when the brush or key after it is deleted, and is never doubled', () => {
    const doc = parseMapText(
      formatEntityBlock('worldspawn', '$include keys\n"a" "b"\n$include brushes\n', formatCube(), formatCube(99)),
    )
    const selection = selectObjects([1])
    const edits = [
      deleteIds(doc, 1),
      moveObjects(doc, selection, [16, 0, 0], true).doc,
      removeKey(doc, selection, { key: 'a', overriddenBy: 0 }).doc,
    ]
    for (const edited of edits) {
      expect(
        serializeToText(edited)
          .match(/^\$include .*/gm)
          .toSorted(),
      ).toEqual(['$include brushes', '$include keys'])
      expect(serializeToText(edited)).toMatch(/\}\n$/)
      runToCompletion(writeVerifiedMapTask(edited))
    }
  })

  test('is not what a bare value of that spelling is', () => {
    const text = formatEntityBlock('worldspawn', 'message $include\n"a" "b"\n')
    expect(serializeToText(parseMapText(text))).toBe(text)
  })

  test('before the first entity and after the last is written once', () => {
    expect(serializeToText(deleteIds(parseMapText(`$include a\n${light}${world}$include z\n`), 0))).toBe(
      `$include a\n${world}$include z\n`,
    )
  })
})

describe('a map that has lost its last brush', () => {
  test.each(DIALECT_IDS)('reopens as %s, without a mapversion', (dialect) => {
    const doc = parseMapText(formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS[dialect])))
    const reopened = roundTripMap(deleteIds(doc, ...getAllObjectIds(doc)))
    expect(reopened.dialect.id).toBe(dialect)
    expect(reopened.entities.get(0).keys).toHaveLength(1)
    expect(serializeToText(roundTripMap(reopened))).toBe(serializeToText(reopened))
  })

  test.each([
    ['', '"mapversion" "220"\n'],
    ['// Game: Half-Life\r\n// Format: Valve\r\n', ''],
  ])('gains nothing where the file tells its dialect: %j %j', (head, key) => {
    const doc = parseMapText(head + formatEntityBlock('worldspawn', key, formatCube(0, FACE_ENDS[220])))
    expect(serializeToText(deleteIds(doc, 1))).toBe(head + formatEntityBlock('worldspawn', key))
    expect(roundTripMap(deleteIds(doc, 1)).dialect.id).toBe('220')
  })
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getGroupId, getGroupTree, isOmitted } from '../../document/group-tree.ts'
import { createGroup, INITIAL_DEFAULT_LAYER } from '../../document/group.ts'
import { createSnapshot } from '../../document/patch.ts'
import { expandToEntity, getAllObjectIds } from '../../document/selection.ts'
import { encodeRecord, replayRecords } from '../../formats/journal/journal-record.ts'
import { writeVerifiedMapTask } from '../../formats/map/write-verified-map.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText, serializeToText } from '../../testing/map-text.ts'
import { getGroupStructure, withGroupStructure, withoutGroupStructure } from './group-patch.ts'

const GROUPS = [
  { ...INITIAL_DEFAULT_LAYER, locked: true },
  { ...createGroup(1, 'layer', 'Roof // é'), omitted: true },
  createGroup(2, 'group', 'Chimney', 1),
  { ...createGroup(3, 'group', '', 2), hidden: true },
]

const getSortedGroupIds = (doc) =>
  getAllObjectIds(doc)
    .map((id) => getGroupId(doc, id))
    .sort((a, b) => a - b)

test('an outline survives saving and the journal in every dialect and layout', async () => {
  await forAll([arbitraryMap(), fc.nat(3)], ({ text }, shift) => {
    const plain = parseMapText(text)
    const places = new Map(getAllObjectIds(plain).map((id) => [id, (expandToEntity(plain, id)[0] + shift) % 4]))
    const doc = withGroupStructure(plain, { groups: GROUPS, groupIds: places })
    runToCompletion(writeVerifiedMapTask(doc))
    const reopened = parseMapText(serializeToText(doc))
    expect(getGroupStructure(reopened).groups).toEqual(GROUPS)
    expect(getSortedGroupIds(reopened)).toEqual([...places.values()].sort((a, b) => a - b))
    expect(serializeToText(withoutGroupStructure(reopened))).not.toMatch(/brushfire|_tb_(?:type|layer|group)/)
    const changed = [...doc.brushes.diffIds(plain.brushes), ...doc.entities.diffIds(plain.entities)]
    expect(
      serializeToText(replayRecords(parseMapText(text), [encodeRecord(createSnapshot(doc, changed), doc.base)]).doc),
    ).toBe(serializeToText(doc))
  })
})

test('a Nightfire map gains comment lines and nothing else, and loses them again', () => {
  const text = formatEntityBlock(
    'worldspawn',
    formatCube().replace('{\n', '{ // Brush 0\n"BRUSHFLAGS" "DETAIL"\n'),
    formatCube(99),
  )
  const doc = withGroupStructure(parseMapText(text), { groups: GROUPS, groupIds: new Map([[1, 3]]) })
  expect(serializeToText(doc)).toContain('{ // Brush 0\n// brushfire: in 3\n"BRUSHFLAGS" "DETAIL"\n')
  expect(serializeToText(doc).replaceAll(/^\/\/ brushfire: .*\n/gm, '')).toBe(text)
  expect(serializeToText(withoutGroupStructure(parseMapText(serializeToText(doc))))).toBe(text)
  expect([0, 1, 2].map((id) => isOmitted(doc, id))).toEqual([false, true, false])
})

test('groups in a circle, or with no parent, stand in the default layer', () => {
  const comments = ['group 1 in 2 "a"', 'group 2 in 1 "b"', 'group 3 in 9 "c"'].map((line) => `// brushfire: ${line}\n`)
  const doc = parseMapText(formatEntityBlock('worldspawn', formatCube()).replace('{\n', `{\n${comments.join('')}`))
  expect([...getGroupTree(doc).groups.values()].map(({ parent }) => parent)).toEqual([0, 0, 1, 0])
})

import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getBrushIds, getWorldspawn } from '../../document/document.ts'
import { getClassname, getProperty, isWorldspawn } from '../../document/entity.ts'
import { CLOSED_GROUPS } from '../../document/group-scope.ts'
import { getGroupAncestors, getGroupTree } from '../../document/group-tree.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { createTransaction } from '../../document/transaction.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { createBrushEntity, moveToWorld } from '../../edit/entities/brush-entities.ts'
import { connectEntities } from '../../edit/entities/connect.ts'
import { removeKey, setKey } from '../../edit/entities/keys.ts'
import { createGroupPatch } from '../../edit/groups/group-patch.ts'
import { normalizeGroups } from '../../edit/groups/normalize.ts'
import { addLayer, groupObjects, moveToGroup, removeGroups, renameGroup } from '../../edit/groups/operations.ts'
import { moveObjects } from '../../edit/move.ts'
import { findDanglingTargets } from '../../queries/links.ts'
import { getTargetname } from '../../queries/references.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { applyEditSequence, canonicalizeMap } from '../merge/testing/sides.ts'
import { compareMapsTask } from './comparison.ts'
import { describeChange } from './describe.ts'
import { revertChanges } from './revert.ts'
import { splitChange } from './split-change.ts'

const setValue = (ids, key, value) => (doc) => setKey(doc, selectObjects(ids), { key, overriddenBy: 0 }, value)
const listRows = (comparison) => comparison.list().flatMap((change) => splitChange(comparison, change))

/** Reverts `rows` as the Changes panel does, and updates `comparison`. */
function revertRows(comparison, rows) {
  const result = revertChanges(comparison, rows)
  for (const [beforeId, afterId] of result.restored) comparison.matches.pair(beforeId, afterId)
  runToCompletion(comparison.update(normalizeGroups(comparison.after, result).doc))
  return comparison.after
}

/** Reverts the first row whose description matches `pattern`. */
function revertRow(before, after, pattern) {
  const comparison = runToCompletion(compareMapsTask(before, after))
  const row = listRows(comparison).find((change) => pattern.test(describeChange(comparison, change).join('; ')))
  return revertRows(comparison, [row])
}

/** Ids: world 0 with brushes 1 and 2, door 3 with brushes 4 and 5, relay 6, manager 7, light 8. */
const createLinkedMapText = (dialectId) =>
  formatEntityBlock(
    'worldspawn',
    `"mapversion" "${dialectId}"\n"message" "Old"\n`,
    ...[0, 100].map((x) => formatCube(x, FACE_ENDS[dialectId])),
  ) +
  formatEntityBlock(
    'func_door',
    '"targetname" "door"\n',
    ...[200, 300].map((x) => formatCube(x, FACE_ENDS[dialectId])),
  ) +
  formatEntityBlock('trigger_relay', '"origin" "0 0 128"\n"targetname" "relay"\n"target" "door"\n') +
  formatEntityBlock('multi_manager', '"origin" "0 64 128"\n"door" "1"\n"relay" "2"\n') +
  formatEntityBlock('light', '"origin" "64 0 128"\n"targetname" "lamp"\n')

test("reverting worldspawn's title keeps a new layer, and reverting the layer keeps the title", () => {
  const start = parseMapText(createLinkedMapText(510))
  const doc = applyEditSequence(start, setValue([], 'message', 'New'), (now) =>
    addLayer(now, EMPTY_SELECTION, [1, 8], CLOSED_GROUPS),
  )
  expect(serializeToText(revertRow(start, doc, /message/))).toBe(serializeToText(doc).replace('"New"', '"Old"'))
  expect(serializeToText(revertRow(start, doc, /layers/))).toBe(serializeToText(start).replace('"Old"', '"New"'))
})

test('reverting one key keeps the other changes to its entity', () => {
  const start = parseMapText(SMALL_MAP)
  const doc = applyEditSequence(
    start,
    setValue([6], 'style', '2'),
    setValue([6], 'origin', '8 0 128'),
    setValue([6], 'wait', '1'),
  )
  expect(serializeToText(revertRow(start, doc, /style/))).toBe(
    serializeToText(doc).replace('"style" "2"', '"style" "1"'),
  )
  expect(serializeToText(revertRow(start, doc, /moved/))).toBe(serializeToText(doc).replace('"8 0 128"', '"0 0 128"'))
})

test('a removed key returns to its line, with its comment', () => {
  const text = SMALL_MAP.replace('"origin" "0 0 128"\n', '// Above the door\n"wait" "1"\n$&')
  const start = parseMapText(text)
  const removed = applyEditSequence(start, (now) =>
    removeKey(now, selectObjects([6]), { key: 'wait', overriddenBy: 0 }),
  )
  const doc = revertRow(start, applyEditSequence(removed, setValue([6], 'style', '2')), /wait/)
  expect(serializeToText(doc)).toBe(text.replace('"style" "1"', '"style" "2"'))
})

describe('a rename', () => {
  const start = parseMapText(createLinkedMapText(510))
  const renamed = applyEditSequence(start, setValue([4], 'targetname', 'gate'))

  test.each([/^targetname/, /^target "/, /^gate .* door /])(
    'is reverted with all references from the row %s',
    (row) => {
      expect(serializeToText(revertRow(start, renamed, row))).toBe(serializeToText(start))
      expect(canonicalizeMap(revertRow(start, roundTripMap(renamed), row))).toEqual(canonicalizeMap(start))
    },
  )

  test('is reverted in a reference that was added after it', () => {
    const doc = revertRow(start, applyEditSequence(renamed, setValue([8], 'target', 'gate')), /^targetname/)
    expect(getProperty(doc.entities.get(8), 'target')).toBe('door')
  })

  test('applies to the reference of a restored entity', () => {
    const doc = applyEditSequence(renamed, (now) => deleteObjects(now, selectObjects([6])))
    expect(getProperty(revertRow(start, doc, /^at 0 0 128/).entities.get(6), 'target')).toBe('gate')
  })
})

const createGroupText = (id, keys, ...brushes) =>
  formatEntityBlock('func_group', `"_tb_type" "_tb_group"\n"_tb_name" "G${id}"\n"_tb_id" "${id}"\n${keys}`, ...brushes)
const VALVE_WORLD = formatEntityBlock('worldspawn', '"mapversion" "220"\n')

test('reverting the parent of a TrenchBroom group makes no cycle', () => {
  const createMap = (firstKeys, secondKeys) =>
    parseMapText(
      VALVE_WORLD +
        createGroupText(1, firstKeys, formatCube(0, FACE_ENDS[220])) +
        createGroupText(2, secondKeys, formatCube(100, FACE_ENDS[220])),
    )
  const start = createMap('"_tb_group" "2"\n', '')
  expect(serializeToText(revertRow(start, createMap('', '"_tb_group" "1"\n'), /removed/))).toBe(serializeToText(start))
})

test("reverting a linked group's transformation moves its contents back", () => {
  const createCopy = (id, x) =>
    createGroupText(
      id,
      `"_tb_linked_group_id" "{a}"\n"_tb_transformation" "1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1"\n`,
      formatCube(x, FACE_ENDS[220]),
    )
  const start = parseMapText(VALVE_WORLD + createCopy(1, 0) + createCopy(2, 100))
  const doc = applyEditSequence(start, (now) => moveObjects(now, selectObjects([4]), [0, 32, 0], true))
  expect(serializeToText(revertRow(start, doc, /_tb_transformation/))).toBe(serializeToText(start))
})

const pickGroup = (doc, choice) => [...getGroupTree(doc).groups.values()].at(choice % getGroupTree(doc).groups.size)
const pickNamed = (doc, choice) => {
  const named = doc.entities.values().filter(getTargetname)
  return named[choice % named.length]
}

/** Each takes a document, a selection, a small integer and a unique word. None breaks a link, except `delete`. */
const EDITS = {
  title: (doc, _, __, word) => setValue([], 'message', word)(doc),
  move: (doc, selection) => moveObjects(doc, selection, [0, 16, 0], true),
  delete: (doc, selection) => deleteObjects(doc, selection),
  layer: (doc, selection) => addLayer(doc, selection, selection.objects, CLOSED_GROUPS),
  group: (doc, selection) => groupObjects(doc, selection, CLOSED_GROUPS),
  regroup: (doc, selection, choice) =>
    moveToGroup(doc, selection, { openGroup: null, ignoreGroups: choice > 4 }, pickGroup(doc, choice)),
  reparent(doc, selection, choice) {
    const [group, parent] = [pickGroup(doc, choice), pickGroup(doc, selection.objects.size)]
    if (group.kind === 'layer' || getGroupAncestors(getGroupTree(doc), parent.id).includes(group)) return null
    return createTransaction(doc, '', createGroupPatch(doc, { put: [{ ...group, parent: parent.id }] }), selection)
  },
  dissolve: (doc, selection, choice) =>
    pickGroup(doc, choice).id && removeGroups(doc, selection, [pickGroup(doc, choice)]),
  renameGroup: (doc, selection, choice, word) => renameGroup(doc, selection, pickGroup(doc, choice), word),
  makeEntity: (doc, selection) => createBrushEntity(doc, selection, 'func_wall'),
  moveToWorld: (doc, selection) => moveToWorld(doc, selection),
  rename: (doc, _, choice, word) =>
    pickNamed(doc, choice) && setValue([pickNamed(doc, choice).id], 'targetname', word)(doc),
  connect: (doc, selection, choice) =>
    pickNamed(doc, choice) && connectEntities(doc, selection, [...selection.objects], pickNamed(doc, choice).id),
}

const createEditArbitrary = (kinds, maxLength) =>
  fc.array(fc.record({ kind: fc.constantFrom(...kinds), mask: fc.integer({ min: 1, max: 127 }), choice: fc.nat(9) }), {
    minLength: 2,
    maxLength,
  })

function applyEdits(start, edits) {
  return edits.reduce((doc, { kind, mask, choice }, index) => {
    const selection = selectObjects(getAllObjectIds(doc).filter((_, bit) => (mask >> bit) & 1))
    const result = EDITS[kind](doc, selection, choice, `word${index}`)
    return result?.doc ? normalizeGroups(doc, result).doc : doc
  }, start)
}

/** Checks the saved file, from its raw keys and comments: `getGroupTree` would hide dangling ids and cycles. */
function expectConsistentMap(unsaved) {
  const doc = roundTripMap(unsaved)
  const entities = doc.entities.values()
  expect(doc.brushes.values()).toHaveLength(unsaved.brushes.values().length)
  expect(entities.filter(isWorldspawn)).toHaveLength(1)
  for (const entity of entities.filter((one) => /^func_(?!group)/.test(getClassname(one))))
    expect(getBrushIds(doc, entity.id)).not.toEqual([])

  const getParentId = (object) =>
    (object.keys && Number(getProperty(object, '_tb_layer') ?? getProperty(object, '_tb_group'))) || object.group || 0
  const groups = [
    ...(getWorldspawn(doc).groups ?? []),
    ...entities
      .filter((one) => getProperty(one, '_tb_type'))
      .map((one) => ({ id: Number(getProperty(one, '_tb_id')), parent: getParentId(one) })),
  ]
  const parentIds = new Map(groups.map(({ id, parent }) => [id, parent]))
  expect(parentIds.size).toBe(groups.length)
  for (const startId of [...parentIds.keys(), ...[...entities, ...doc.brushes.values()].map(getParentId)]) {
    let id = startId
    for (let depth = 0; id && depth <= groups.length; depth++) id = parentIds.get(id)
    expect(id, `root of group ${startId}`).toBe(0)
  }
  for (const entity of entities) {
    for (const type of ['_tb_layer', '_tb_group'].filter((key) => getProperty(entity, key)))
      expect(
        getProperty(
          entities.find((one) => getProperty(one, '_tb_id') === getProperty(entity, type)),
          '_tb_type',
        ),
      ).toBe(type)
  }
}

/** Reverts the rows that `choices` pick, one or two at a time, and then the rest. Calls `check` after each revert. */
function revertInOrder(before, after, choices, check) {
  const comparison = runToCompletion(compareMapsTask(before, after))
  for (const choice of choices) {
    const rows = listRows(comparison)
    if (rows.length > 0) check(revertRows(comparison, rows.slice(choice % rows.length).slice(0, choice > 80 ? 2 : 1)))
  }
  const doc = revertRows(comparison, listRows(comparison))
  check(doc)
  expect(canonicalizeMap(roundTripMap(doc))).toEqual(canonicalizeMap(before))
}

const parseEdits = (...edits) => edits.map(([kind, mask, choice = 0]) => ({ kind, mask, choice }))

test('a brush that returns to its entity leaves the group that it was in as a world brush', () => {
  const start = parseMapText(createLinkedMapText(510))
  const doc = applyEdits(start, parseEdits(['moveToWorld', 12], ['group', 12]))
  expect(serializeToText(revertRow(start, doc, /with 2 brushes/))).not.toContain('// brushfire:')
})

test('a TrenchBroom group that is matched with a layer of the other file loses its parent as it becomes that layer', () => {
  const start = roundTripMap(
    applyEdits(parseMapText(createLinkedMapText(220)), parseEdits(['layer', 54], ['layer', 1])),
  )
  const doc = applyEdits(start, parseEdits(['group', 69], ['dissolve', 1, 5], ['group', 1]))
  revertInOrder(start, roundTripMap(doc), [0], expectConsistentMap)
})

describe.each([510, 220])('any sequence of reverts in dialect %i', (dialectId) => {
  const choiceArbitrary = fc.array(fc.nat(99), { minLength: 4, maxLength: 10 })

  test('leaves valid layers, groups and brush entities', () =>
    forAll(
      [
        createEditArbitrary(['layer', 'group', 'reparent'], 5),
        createEditArbitrary(Object.keys(EDITS), 10),
        choiceArbitrary,
        fc.boolean(),
      ],
      (setupEdits, edits, choices, isOtherFile) => {
        const start = roundTripMap(applyEdits(parseMapText(createLinkedMapText(dialectId)), setupEdits))
        const doc = applyEdits(start, edits)
        revertInOrder(start, isOtherFile ? roundTripMap(doc) : doc, choices, expectConsistentMap)
      },
      100,
    ))

  test('breaks no link', () =>
    forAll([createEditArbitrary(['rename', 'connect', 'move', 'group'], 8), choiceArbitrary], (edits, choices) => {
      const start = parseMapText(createLinkedMapText(dialectId))
      revertInOrder(start, applyEdits(start, edits), choices, (doc) => expect(findDanglingTargets(doc)).toEqual([]))
    }))
})

import { expect, test } from 'vitest'
import { runToCompletion } from '../base/task.ts'
import { getProperty } from '../document/entity.ts'
import { CLOSED_GROUPS } from '../document/group-scope.ts'
import { getGroupTree, getLayers } from '../document/group-tree.ts'
import { EMPTY_SELECTION, selectObjects } from '../document/selection.ts'
import { createTransaction } from '../document/transaction.ts'
import { compareMapsTask } from '../features/diff/comparison.ts'
import { revertChanges } from '../features/diff/revert.ts'
import { applyEditSequence } from '../features/merge/testing/sides.ts'
import { createRemoveKeysFix } from '../features/problems/fixes.ts'
import { computeVisibility, NO_OVERRIDES } from '../queries/visibility.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../testing/map-text.ts'
import { deleteObjects } from './delete.ts'
import { addToEntity, moveToWorld } from './entities/brush-entities.ts'
import { replaceInBulk, setInBulk } from './entities/bulk.ts'
import { connectEntities } from './entities/connect.ts'
import { setKey } from './entities/keys.ts'
import { replaceTexture } from './faces/replace.ts'
import { addLayer, groupObjects, removeGroups, setGroupFlag } from './groups/operations.ts'
import { moveObjects } from './move.ts'
import { filterUnlockedItems } from './skip-locked.ts'
import { validateLocks } from './validate-locks.ts'

/** Ids: world 0 with brush 1, door 2 with brushes 3 and 4, light 5, relay 6, light 7. */
const createMap = (dialectId = 510) =>
  parseMapText(
    formatEntityBlock('worldspawn', `"mapversion" "${dialectId}"\n`, formatCube(0, FACE_ENDS[dialectId])) +
      formatEntityBlock(
        'func_door',
        '"targetname" "old_door"\n"target" "old_lamp"\n',
        ...[100, 200].map((x) => formatCube(x, FACE_ENDS[dialectId])),
      ) +
      formatEntityBlock('light', '"origin" "0 0 128"\n"targetname" "old_lamp"\n') +
      formatEntityBlock(
        'trigger_relay',
        '"origin" "0 64 128"\n"target" "old_door"\n"killtarget" "old_lamp"\n"message" "old"\n',
      ) +
      formatEntityBlock('light', '"origin" "64 0 128"\n"targetname" "old_spot"\n'),
  )
const doc = createMap()
const lockObjects = (map, ids) => computeVisibility(map, { ...NO_OVERRIDES, locked: new Set(ids) })
const setValue = (id, key, value) => (map) => setKey(map, selectObjects([id]), { key, overriddenBy: 0 }, value)

function revertAll(before, after) {
  const comparison = runToCompletion(compareMapsTask(before, after))
  return revertChanges(comparison, comparison.list())
}

test.each(
  Object.entries({
    'a bulk edit': () => setInBulk(doc, EMPTY_SELECTION, doc.entities.values(), 'speed', '1').result,
    'a bulk replacement': () =>
      replaceInBulk(doc, EMPTY_SELECTION, doc.entities.values(), { find: 'old', replacement: 'x' }).result,
    'a rename of its target': () => setValue(5, 'targetname', 'lamp')(doc),
    'a connection': () => connectEntities(doc, EMPTY_SELECTION, [3], 7),
    'a problem fix': () => createRemoveKeysFix('', ({ key }) => key === 'target').apply({ doc }, [{ object: 2 }]),
    'a move to the world': () => moveToWorld(doc, selectObjects([3])),
    'an added brush': () => addToEntity(doc, selectObjects([1]), 2),
    'the detail flag': () =>
      createTransaction(doc, '', { brushes: [{ ...doc.brushes.get(3), detail: true }] }, EMPTY_SELECTION),
  }),
)('a locked brush entity refuses %s', (_, createEdit) => {
  expect(validateLocks(doc, lockObjects(doc, [3, 4]), createEdit()).error).toMatch(/the locked .*func_door "old_door"/)
  expect(validateLocks(doc, lockObjects(doc, []), createEdit())).not.toHaveProperty('error')
})

test.each([
  ['the keys of a brush entity', setValue(3, 'speed', '1'), [3, 4]],
  ['the keys of a point entity', setValue(5, 'style', '1'), [5]],
  ['a brush deleted from an entity', (map) => deleteObjects(map, selectObjects([4])), [3]],
])('a lock refuses reverting %s', (_, change, lockedIds) => {
  const after = applyEditSequence(doc, change)
  expect(validateLocks(after, lockObjects(after, lockedIds), revertAll(doc, after)).error).toContain('locked')
})

test("one locked brush locks its entity's keys, but neither its other brushes nor worldspawn", () => {
  const visibility = lockObjects(doc, [1, 3])
  expect(validateLocks(doc, visibility, setValue(4, 'speed', '1')(doc))).toHaveProperty('error')
  for (const edit of [moveObjects(doc, selectObjects([4]), [8, 0, 0], true), setValue(0, 'message', 'Title')(doc)])
    expect(validateLocks(doc, visibility, edit)).toBe(edit)
})

test.each([510, 220])('nothing leaves a locked layer in dialect %i, but the layer can be unlocked', (dialectId) => {
  const start = createMap(dialectId)
  for (const objectIds of [[1], [3, 4]]) {
    for (const isGrouped of [false, true]) {
      const grouped = isGrouped ? groupObjects(start, selectObjects(objectIds), CLOSED_GROUPS).doc : start
      const locked = applyEditSequence(
        grouped,
        (map) => addLayer(map, EMPTY_SELECTION, objectIds, CLOSED_GROUPS),
        (map) => setGroupFlag(map, EMPTY_SELECTION, [getLayers(map)[1]], 'locked', true),
      )
      const layer = getLayers(locked)[1]
      const guard = (edit) => validateLocks(locked, lockObjects(locked, []), edit)
      expect(guard(revertAll(grouped, locked))).toHaveProperty('error')
      expect(guard(removeGroups(locked, EMPTY_SELECTION, [layer]))).toHaveProperty('error')
      const groups = getGroupTree(locked).groups.values()
      expect(guard(setGroupFlag(locked, EMPTY_SELECTION, groups, 'locked', false))).not.toHaveProperty('error')
    }
  }
})

test('an edit of a hidden brush entity has a warning', () => {
  const visibility = computeVisibility(doc, { ...NO_OVERRIDES, hidden: new Set([3, 4]) })
  expect(validateLocks(doc, visibility, setValue(3, 'speed', '1')(doc)).warning).toContain('1 hidden object')
})

test('skipping locked entities also skips the renames that they refer to, and keeps all links', () => {
  const entities = doc.entities.values()
  const createEdit = (items) => {
    const skippedEntities = entities.filter((entity) => !items.includes(entity))
    return replaceInBulk(doc, EMPTY_SELECTION, items, { find: 'old', replacement: 'new' }, skippedEntities).result
  }
  const batch = { items: entities, getObjectId: ({ id }) => id, createEdit }
  const result = createEdit(runToCompletion(filterUnlockedItems(doc, lockObjects(doc, [3, 4]), batch)))
  expect(result.changed).toEqual([6, 7])
  const relayValues = ['target', 'killtarget', 'message'].map((key) => getProperty(result.doc.entities.get(6), key))
  expect(relayValues).toEqual(['old_door', 'old_lamp', 'new'])
})

test('Replace Texture can skip brushes', () => {
  expect(replaceTexture(doc, EMPTY_SELECTION, 'map', 'wall', 'floor', new Set([3, 4])).changed).toEqual([1])
})

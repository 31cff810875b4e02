import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getProperty } from '../../document/entity.ts'
import { getGroupMembers } from '../../document/group-members.ts'
import { CLOSED_GROUPS, expandToUnits } from '../../document/group-scope.ts'
import { getGroupAncestors, getGroupId, getGroupTree, getLayers } from '../../document/group-tree.ts'
import { applyHistoryEntries, createHistory, recordTransaction } from '../../document/history.ts'
import { createSnapshot } from '../../document/patch.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { encodeRecord, replayRecords } from '../../formats/journal/journal-record.ts'
import { writeVerifiedMapTask } from '../../formats/map/write-verified-map.ts'
import { createRotation } from '../../geometry/transforms.ts'
import { computeVisibility, NO_OVERRIDES, updateVisibility } from '../../queries/visibility.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  DIALECT_IDS,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
} from '../../testing/map-text.ts'
import { pasteAnyDialect } from '../../testing/paste.ts'
import { hollowBrushes } from '../brushes/csg.ts'
import { copyAsText } from '../copy/clipboard.ts'
import { duplicateObjects } from '../copy/duplicate.ts'
import { createBox } from '../create.ts'
import { deleteObjects } from '../delete.ts'
import { createBrushEntity, moveToWorld } from '../entities/brush-entities.ts'
import { moveObjects } from '../move.ts'
import { transformObjects } from '../transform.ts'
import { normalizeGroups } from './normalize.ts'
import {
  addLayer,
  groupObjects,
  moveToGroup,
  removeGroups,
  renameGroup,
  setGroupFlag,
  ungroupObjects,
} from './operations.ts'

/** Cubes 1, 2 and 3 in the world, a door of cubes 5 and 6, and light 7. */
function formatMap(dialect) {
  const cubes = (...places) => places.map((x) => formatCube(x, FACE_ENDS[dialect]))
  const light = formatEntityBlock('light', '"origin" "0 0 128"\n')
  return (
    formatEntityBlock('worldspawn', ...cubes(0, 100, 200)) + formatEntityBlock('func_door', ...cubes(300, 400)) + light
  )
}

const getGroupPath = (doc, id) =>
  getGroupAncestors(getGroupTree(doc), getGroupId(doc, id))
    .map(({ name }) => name)
    .reverse()
    .join('/')
const getSelectedPaths = ({ doc, selection }) => [...selection.objects].map((id) => getGroupPath(doc, id)).sort()
const getAllPaths = (doc) => getSelectedPaths({ doc, selection: selectObjects(getAllObjectIds(doc)) })
const applyNormalized = (doc, operation, ids, ...rest) =>
  normalizeGroups(doc, operation(doc, selectObjects(ids), ...rest))
const addBox = (doc) => createBox(doc, { min: [0, 0, 99], max: [8, 8, 128] }, { texture: 'wall', scale: 1 })

describe.each(DIALECT_IDS)('in a %s map', (dialect) => {
  const plain = parseMapText(formatMap(dialect))
  const inner = applyNormalized(plain, groupObjects, [1, 7], CLOSED_GROUPS).doc
  const outer = applyNormalized(inner, groupObjects, [1, 5], CLOSED_GROUPS).doc
  const { doc } = addLayer(outer, EMPTY_SELECTION, [7, 2], CLOSED_GROUPS)
  const [INNER, OUTER, LAYER] = ['Layer 1/Group 2/Group 1', 'Layer 1/Group 2', 'Layer 1']
  const GROUPED = [1, 5, 6, 7]

  test('groups nest, and a click takes the outermost that is not open', () => {
    expect(getAllPaths(roundTripMap(doc))).toEqual(['Default Layer', LAYER, OUTER, OUTER, INNER, INNER])
    const clicked = (scope) => expandToUnits(doc, [1], { ...CLOSED_GROUPS, ...scope }).sort((a, b) => a - b)
    expect([{}, { openGroup: 2 }, { openGroup: 1 }, { ignoreGroups: true }].map(clicked)).toEqual([
      GROUPED,
      [1, 7],
      [1],
      [1],
    ])
  })

  test('a map whose groups are taken apart again is as it was', () => {
    expect(serializeToText(applyNormalized(inner, ungroupObjects, [1], CLOSED_GROUPS).doc)).toBe(formatMap(dialect))
  })

  test('a copy of a group is a new group, and a copy of a member joins the old one', () => {
    const copied = applyNormalized(doc, duplicateObjects, GROUPED, [0, 64, 0], true)
    expect(getSelectedPaths(copied)).toEqual([OUTER, OUTER, INNER, INNER])
    expect(
      expandToUnits(roundTripMap(copied.doc), [getAllObjectIds(roundTripMap(copied.doc)).at(-1)], CLOSED_GROUPS),
    ).toHaveLength(4)
    expect(
      expandToUnits(applyNormalized(doc, duplicateObjects, [1], [0, 64, 0], true).doc, [1], CLOSED_GROUPS),
    ).toHaveLength(5)
  })

  test.each(['510', 'quake'])('pasting into a %s map brings groups and layers', (other) => {
    const text = copyAsText(doc, selectObjects([...GROUPED, 2]))
    const first = pasteAnyDialect(parseMapText(formatMap(other)), text)
    const second = pasteAnyDialect(first.doc, text)
    expect(getSelectedPaths(second)).toEqual([LAYER, OUTER, OUTER, INNER, INNER])
    expect(getGroupTree(roundTripMap(second.doc)).groups.size).toBe(6)
    expect(getSelectedPaths(pasteAnyDialect(plain, copyAsText(doc, selectObjects([7]))))).toEqual([LAYER])
  })

  test('pieces and converted brushes stay where they were', () => {
    expect(new Set(getSelectedPaths(applyNormalized(doc, hollowBrushes, [1], 8)))).toEqual(new Set([INNER]))
    expect(getSelectedPaths(applyNormalized(doc, createBrushEntity, [1], 'func_wall'))).toEqual([INNER])
    expect(getSelectedPaths(applyNormalized(doc, moveToWorld, [5, 6]))).toEqual([OUTER, OUTER])
  })

  test('new objects go to the current layer, and copies do not', () => {
    expect(getSelectedPaths(normalizeGroups(doc, addBox(doc), 3))).toEqual([LAYER])
    expect(
      getSelectedPaths(normalizeGroups(doc, pasteAnyDialect(doc, copyAsText(doc, selectObjects([3]))), 1)),
    ).toEqual([INNER])
    expect(
      getSelectedPaths(normalizeGroups(doc, duplicateObjects(doc, selectObjects([3]), [0, 0, 0], true), 3)),
    ).toEqual(['Default Layer'])
  })

  test('a group goes with its last member, and a layer stays', () => {
    const left = roundTripMap(applyNormalized(doc, deleteObjects, [...GROUPED, 2]).doc)
    expect([...getGroupTree(left).groups.values()].map(({ name }) => name)).toEqual(['Default Layer', LAYER])
  })

  test('a name that the file cannot hold is refused', () => {
    for (const name of ['', 'a"b', 'a\nb', '屋', 'Default Layer']) {
      expect(renameGroup(doc, EMPTY_SELECTION, getLayers(doc)[1], name)).toHaveProperty('error')
    }
  })

  const groupAt = (map, at) => [...getGroupTree(map).groups.values()].at(at % getGroupTree(map).groups.size)
  const EDITS = [
    (map, some) => groupObjects(map, some, CLOSED_GROUPS),
    (map, some) => groupObjects(map, some, { openGroup: null, ignoreGroups: true }),
    (map, some) => ungroupObjects(map, some, CLOSED_GROUPS),
    (map, some) => addLayer(map, some, some.objects, CLOSED_GROUPS),
    (map, some, at) => moveToGroup(map, some, CLOSED_GROUPS, groupAt(map, at)),
    (map, some, at) => setGroupFlag(map, some, [groupAt(map, at)], at % 2 ? 'hidden' : 'locked', at % 3 > 0),
    (map, some, at) => (groupAt(map, at).id ? removeGroups(map, some, [groupAt(map, at)]) : addBox(map)),
    (map, some) => duplicateObjects(map, some, [0, 64, 0], true),
    (map, some) => pasteAnyDialect(map, copyAsText(map, some)),
    (map, some) => createBrushEntity(map, some, 'trigger_once'),
    (map, some) => deleteObjects(map, some),
    moveToWorld,
    addBox,
  ]

  test('any edits save, replay and undo, and what follows them agrees with a fresh look', async () => {
    const step = fc.tuple(fc.nat(EDITS.length - 1), fc.array(fc.nat(99), { minLength: 1, maxLength: 4 }), fc.nat(99))
    await forAll(
      [fc.array(step, { minLength: 4, maxLength: 12 })],
      (steps) => {
        const start = parseMapText(serializeToText(doc))
        const overrides = { ...NO_OVERRIDES, filters: new Set(['triggers']) }
        let [map, history, visibility] = [start, createHistory(), computeVisibility(start, overrides)]
        const records = []
        function advance(next, changed) {
          visibility = updateVisibility(visibility, map, next, changed)
          map = next
          const { hidden, locked } = computeVisibility(map, overrides)
          expect(visibility).toMatchObject({ hidden, locked })
          for (const id of getGroupTree(map).groups.keys()) {
            expect(getGroupMembers(map, id)).toEqual(
              new Set(getAllObjectIds(map).filter((object) => getGroupId(map, object) === id)),
            )
          }
        }
        for (const [which, picks, at] of steps) {
          const all = getAllObjectIds(map)
          if (all.length === 0) break
          const result = EDITS[which](map, selectObjects(picks.map((pick) => all[pick % all.length])), at)
          if ('error' in result) continue
          const edit = normalizeGroups(map, result, groupAt(map, at).id)
          history = recordTransaction(history, map, EMPTY_SELECTION, edit)
          records.push(encodeRecord(createSnapshot(edit.doc, edit.changed), edit.doc.base))
          advance(edit.doc, edit.changed)
        }
        runToCompletion(writeVerifiedMapTask(map))
        expect(getAllPaths(roundTripMap(map))).toEqual(getAllPaths(map))
        expect(serializeToText(replayRecords(parseMapText(serializeToText(doc)), records).doc)).toBe(
          serializeToText(map),
        )
        for (let back; (back = applyHistoryEntries(history, map, 'undo')); history = back.history) {
          advance(back.transaction.doc, back.transaction.changed)
        }
        expect(serializeToText(map)).toBe(serializeToText(doc))
      },
      25,
    )
  })
})

describe("TrenchBroom's linked groups", () => {
  const lamp = (id, x) =>
    formatEntityBlock(
      'func_group',
      `"_tb_type" "_tb_group"\n"_tb_name" "lamp"\n"_tb_id" "${id}"\n"_tb_linked_group_id" "{a}"\n`,
      `"_tb_transformation" "1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1"\n`,
      formatCube(x, FACE_ENDS[220]),
    ) + formatEntityBlock('light', `"origin" "${x} 0 0"\n"_tb_group" "${id}"\n`)
  // The second lamp is entity 4, with brush 5 and light 6.
  const doc = parseMapText(formatEntityBlock('worldspawn') + lamp(1, 0) + lamp(2, 128))
  const keyOf = (edit, key) => getProperty(edit.doc.entities.get(4), key)

  test('follow a transform, and stay linked', () => {
    const moved = applyNormalized(doc, moveObjects, [5, 6], [0, 16, 0], true)
    expect(keyOf(moved, '_tb_transformation')).toBe('1 0 0 128 0 1 0 16 0 0 1 0 0 0 0 1')
    const turned = applyNormalized(
      moved.doc,
      transformObjects,
      [5, 6],
      createRotation([0, 0, 0], [0, 0, 1], 90),
      true,
      'Turn',
    )
    expect(keyOf(turned, '_tb_transformation')).toBe('0 -1 0 -16 1 0 0 128 0 0 1 0 0 0 0 1')
    expect([keyOf(turned, '_tb_linked_group_id'), turned.warning]).toEqual(['{a}', undefined])
  })

  test.each([
    ['moving a member', () => applyNormalized(doc, moveObjects, [6], [0, 16, 0], true)],
    ['deleting a member', () => applyNormalized(doc, deleteObjects, [6])],
    ['adding a member', () => normalizeGroups(doc, addBox(doc), 2)],
  ])('are unlinked by %s, with a notice', (_, make) => {
    expect(keyOf(make(), '_tb_linked_group_id')).toBeUndefined()
    expect(make().warning).toContain('no longer linked')
    expect(make().doc.entities.get(1)).toBe(doc.entities.get(1))
  })

  test('stay linked when they are grouped, put in a layer or copied', () => {
    const edits = [
      applyNormalized(doc, groupObjects, [5], CLOSED_GROUPS),
      applyNormalized(doc, addLayer, [], [5], CLOSED_GROUPS),
      applyNormalized(doc, duplicateObjects, [5, 6], [0, 64, 0], true),
    ]
    expect(edits.map((edit) => getGroupTree(edit.doc).links.size)).toEqual([2, 2, 2])
  })
})

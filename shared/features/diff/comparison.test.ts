import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectFaces, selectObjects } from '../../document/selection.ts'
import { setDetail } from '../../edit/brushes/detail.ts'
import { moveFaces } from '../../edit/brushes/push-faces.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { addToEntity, createBrushEntity } from '../../edit/entities/brush-entities.ts'
import { setKey } from '../../edit/entities/keys.ts'
import { changeFaceField, setTexture } from '../../edit/faces/face-fields.ts'
import { moveObjects } from '../../edit/move.ts'
import { transformObjects } from '../../edit/transform.ts'
import { createRotation } from '../../geometry/transforms.ts'
import { formatObjectName } from '../../queries/object-names.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText, roundTripMap, SMALL_MAP } from '../../testing/map-text.ts'
import { applyEditSequence, simulateResave } from '../merge/testing/sides.ts'
import { compareMapsTask } from './comparison.ts'
import { describeChange, getChangeSubject } from './describe.ts'

const describeChanges = (comparison) =>
  comparison
    .list()
    .map(
      (change) =>
        `${change.kind} ${formatObjectName(...getChangeSubject(comparison, change))}: ${describeChange(comparison, change).join('; ')}`,
    )
const diffMaps = (before, after) => describeChanges(runToCompletion(compareMapsTask(before, after)))
const selectIds = (...ids) => selectObjects(ids)
const topFaceSelection = selectFaces([{ brush: 1, face: 5 }])
const createSetKeyEdit = (id, name, value) => (doc) => setKey(doc, selectIds(id), { key: name, overriddenBy: 0 }, value)

test.each([
  [(doc) => moveObjects(doc, selectIds(1), [0, 24, 0.125], true), 'changed brush: moved by 0 24 0.125'],
  [(doc) => moveObjects(doc, selectIds(1), [0, 24, 0], false), 'changed brush: moved by 0 24 0'],
  [(doc) => moveObjects(doc, selectIds(6), [0, 0, -8], true), 'changed light: moved by 0 0 -8'],
  [(doc) => setTexture(doc, topFaceSelection, 'roof'), 'changed brush: 1 face retextured: wall → roof'],
  [(doc) => changeFaceField(doc, topFaceSelection, 'scaleT', () => 2), 'changed brush: 1 face realigned'],
  [
    (doc) => moveFaces(doc, EMPTY_SELECTION, [{ brush: 4, face: 5 }], 8, false),
    'changed brush of func_door: 1 face moved',
  ],
  [(doc) => setDetail(doc, selectIds(2), true), 'changed brush: made detail'],
  [createSetKeyEdit(6, 'style', '2'), 'changed light: style "1" → "2"'],
  [createSetKeyEdit(7, 'classname', 'light_spot'), 'changed light_spot: classname "light" → "light_spot"'],
  [createSetKeyEdit(4, 'targetname', 'gate'), 'changed func_door "gate": targetname "gate" added'],
  [(doc) => deleteObjects(doc, selectIds(1)), 'removed brush: wall'],
  [(doc) => deleteObjects(doc, selectIds(4, 5)), 'removed func_door: with 2 brushes'],
  [(doc) => duplicateObjects(doc, selectIds(7), [0, 8, 0], true), 'added light: at 64 8 128'],
  [(doc) => addToEntity(doc, selectIds(1), 3), 'changed brush of func_door: taken from worldspawn'],
  [(doc) => createBrushEntity(doc, selectIds(1), 'func_wall'), 'added func_wall: with 1 brush'],
])('an edit is told alike in the open map, in its file, and after another editor saved it (%#)', (edit, expected) => {
  const before = parseMapText(SMALL_MAP)
  const after = applyEditSequence(before, edit)
  for (const later of [after, roundTripMap(after), parseMapText(simulateResave(after))])
    expect(diffMaps(before, later)).toEqual([expected])
})

test('a turn is one change', () => {
  const before = parseMapText(SMALL_MAP)
  const after = applyEditSequence(before, (doc) =>
    transformObjects(doc, selectIds(1), createRotation([0, 0, 0], [0, 0, 1], 30), true, 'Turn'),
  )
  expect(diffMaps(before, roundTripMap(after))).toEqual(['changed brush: turned'])
})

test('the spelling of numbers counts only in names', () => {
  const respelt = SMALL_MAP.replace('"0 0 128"', '"0.0 -0  1.28e2"').replace('"style"', '"Style"')
  expect(diffMaps(parseMapText(SMALL_MAP), parseMapText(respelt))).toEqual([])
  const [a, b] = ['1', '1.0'].map((name) => parseMapText(formatEntityBlock('light', `"targetname" "${name}"\n`)))
  expect(diffMaps(a, b)).toEqual(['changed light "1.0": targetname "1" → "1.0"'])
})

test('a whole map that moved onto its own like brushes moved as one, in any order', () => {
  const odd = [-1000, -2000].map((x) => formatCube(x).replaceAll(' 64 )', ' 8 )'))
  const before = parseMapText(formatEntityBlock('worldspawn', ...odd, ...[0, 128, 256, 640].map((x) => formatCube(x))))
  const after = applyEditSequence(before, (doc) =>
    moveObjects(doc, selectObjects(getAllObjectIds(doc)), [128, 0, 0], false),
  )
  expect(diffMaps(before, parseMapText(simulateResave(after)))).toEqual(
    Array(6).fill('changed brush: moved by 128 0 0'),
  )
})

test('entities with identical brushes are not mixed up when they move and change places in the file', () => {
  const [a, b] = ['a', 'b'].map(
    (name) => (x) => formatEntityBlock('trigger_once', `"target" "${name}"\n`, formatCube(x)),
  )
  expect(diffMaps(parseMapText(a(0) + b(0)), parseMapText(b(8) + a(8)))).toEqual(
    Array(2).fill('changed brush of trigger_once: moved by 8 0 0'),
  )
})

test('nameless entities that hold one identical brush are told apart by their others', () => {
  const [a, b] = [128, 256].map((x) => formatEntityBlock('func_wall', formatCube(0), formatCube(x)))
  expect(diffMaps(parseMapText(a + b), parseMapText(b + a))).toEqual([])
})

test('order, numbering, plane points and spelling are no changes', () =>
  forAll([arbitraryMap()], ({ text }) => {
    const doc = parseMapText(text)
    expect(diffMaps(doc, parseMapText(simulateResave(doc)))).toEqual([])
  }))

test('a comparison that follows edits, and their undoing, agrees with a fresh one', () =>
  forAll(
    [arbitraryEdits],
    (edits) => {
      const start = parseMapText(SMALL_MAP)
      const steps = replayEdits(start, edits).map(({ transaction }) => transaction.doc)
      const comparison = runToCompletion(compareMapsTask(start, start))
      for (const doc of steps) {
        runToCompletion(comparison.update(doc))
        const followed = describeChanges(comparison)
        runToCompletion(comparison.recomputeChanges([...Array(start.nextId).keys()], [...Array(doc.nextId).keys()]))
        expect(followed).toEqual(describeChanges(comparison))
      }
      for (const doc of [start, ...steps].reverse()) runToCompletion(comparison.update(doc))
      expect(describeChanges(comparison)).toEqual([])
    },
    300,
  ))

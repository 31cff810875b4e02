import { expect, test } from 'vitest'
import { getGroupId, getGroupTree } from '../document/group-tree.ts'
import { selectObjects } from '../document/selection.ts'
import { createDefaultShape } from '../geometry/shape.ts'
import { computeVisibility, NO_OVERRIDES } from '../queries/visibility.ts'
import { LINKED_GROUPS_MAP, parseMapText } from '../testing/map-text.ts'
import { FACE_DEFAULTS } from '../testing/modelling.ts'
import { createShape } from './brushes/create-shape.ts'
import { commitTransaction } from './commit-transaction.ts'
import { deleteObjects } from './delete.ts'
import { setTexture } from './faces/face-fields.ts'
import { moveObjects } from './move.ts'

const doc = parseMapText(LINKED_GROUPS_MAP)
const context = { doc, visibility: computeVisibility(doc, NO_OVERRIDES) }
const moveBrush = (id, x) => moveObjects(doc, selectObjects([id]), [x, 0, 0], true)

test('an error and a replay are returned unchanged', () => {
  for (const result of [{ error: 'No selection.' }, { ...moveBrush(2, 50_000), isReplay: true }]) {
    expect(commitTransaction(context, result)).toBe(result)
  }
})

test('an edit of a locked brush is refused, unless visibility is null', () => {
  const edit = moveBrush(2, 8)
  expect(commitTransaction(context, edit).error).toMatch(/locked/)
  expect(commitTransaction({ doc, visibility: null }, edit).doc).toBe(edit.doc)
})

test.each([context.visibility, null])('a brush outside the world is refused (%#)', (visibility) => {
  expect(commitTransaction({ doc, visibility }, moveBrush(4, 50_000)).error).toMatch(/outside the world/)
})

test('a new brush joins the target group', () => {
  const box = { min: [0, 0, 128], max: [64, 64, 192] }
  const edit = createShape(doc, createDefaultShape('box'), box, 2, FACE_DEFAULTS, 8)
  const result = commitTransaction({ ...context, targetGroupId: 3 }, edit)
  expect(getGroupId(result.doc, edit.addedIds[0])).toBe(3)
})

test('a group whose last object is deleted is removed', () => {
  const result = commitTransaction(context, deleteObjects(doc, selectObjects([4])))
  expect([...getGroupTree(result.doc).groups.keys()]).toEqual([0, 1, 3])
})

test.each([8, 0])('a linked group that is moved by %i stays linked', (x) => {
  expect(getGroupTree(commitTransaction(context, moveBrush(4, x)).doc).links.size).toBe(2)
})

test('a linked group that is retextured is unlinked, with a warning', () => {
  const result = commitTransaction(context, setTexture(doc, selectObjects([4]), 'other'))
  expect(getGroupTree(result.doc).links.size).toBe(0)
  expect(result.warning).toMatch(/no longer linked/)
})

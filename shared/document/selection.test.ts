import { expect, test } from 'vitest'
import { parseMapText, SMALL_MAP } from '../testing/map-text.ts'
import {
  expandToEntity,
  getAllObjectIds,
  getTargetFaces,
  selectFaces,
  selectObjects,
  toggleFaces,
  toggleObjects,
} from './selection.ts'

const doc = parseMapText(SMALL_MAP)

test('objects are brushes and point entities, and a click takes a brush entity whole', () => {
  expect(getAllObjectIds(doc)).toEqual([1, 2, 4, 5, 6, 7])
  expect([1, 5, 6].map((id) => expandToEntity(doc, id))).toEqual([[1], [4, 5], [6]])
})

test('toggling deselects only what is selected whole', () => {
  expect(toggleObjects(selectObjects([1, 4]), [4, 5])).toEqual(selectObjects([1, 4, 5]))
  expect(toggleObjects(selectObjects([1, 4, 5]), [4, 5])).toEqual(selectObjects([1]))
})

test('toggling a face leaves no object selected, and no brush without faces', () => {
  const face = { brush: 2, face: 3 }
  const selection = toggleFaces(doc, selectObjects([1]), [face])
  expect(selection).toEqual(selectFaces([face, face]))
  expect(toggleFaces(doc, selection, [face])).toEqual(selectFaces([]))
})

test('texture edits act on all faces of selected brushes', () => {
  expect(getTargetFaces(doc, selectObjects([1, 2, 6]))).toHaveLength(12)
})

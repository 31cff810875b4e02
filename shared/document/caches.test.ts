import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { runToCompletion } from '../base/task.ts'
import { moveObjects } from '../edit/move.ts'
import { convertMap } from '../features/convert/convert-map.ts'
import { DIALECTS } from '../games/dialects.ts'
import { getLinkIndex } from '../queries/link-index.ts'
import { LINKED_GROUPS_MAP, parseMapText, SMALL_MAP } from '../testing/map-text.ts'
import { getGroupMembers } from './group-members.ts'
import { getGroupId, getGroupTree } from './group-tree.ts'
import { selectObjects } from './selection.ts'
import { getObjectSolid } from './solids.ts'

test('maps with the same ids do not evict solids from each other', () => {
  const docs = Array.from({ length: 3 }, () => parseMapText(SMALL_MAP))
  const solids = docs.map((doc) => getObjectSolid(doc, 1))
  for (const [index, doc] of docs.entries()) expect(getObjectSolid(doc, 1)).toBe(solids[index])
})

test('an edit reuses the group tree, although another map was queried in between', () => {
  const doc = parseMapText(LINKED_GROUPS_MAP)
  const tree = getGroupTree(doc)
  const edited = moveObjects(doc, selectObjects([4]), [8, 0, 0], true).doc
  getGroupTree(parseMapText(LINKED_GROUPS_MAP.replace('Locked', 'Other')))
  expect(getGroupTree(edited)).toBe(tree)
})

test('converted maps do not evict solids from their source', () => {
  const doc = parseMapText(LINKED_GROUPS_MAP)
  const solid = getObjectSolid(doc, 4)
  for (const dialect of [DIALECTS.quake, DIALECTS[510]]) {
    const options = { from: { dialect: doc.dialect, game: 'quake' }, to: { dialect, game: 'quake' }, prefix: '' }
    expect(getObjectSolid(runToCompletion(convertMap(doc, options)).doc, 4).volume).toBe(solid.volume)
  }
  expect(getObjectSolid(doc, 4)).toBe(solid)
})

test('the caches do not retain a map that is unreachable', async () => {
  function populateCaches() {
    const doc = parseMapText(LINKED_GROUPS_MAP)
    getGroupId(doc, 4)
    const derived = [getObjectSolid(doc, 4), getGroupTree(doc), getGroupMembers(doc, 2), getLinkIndex(doc)]
    return [doc.base, doc.brushes.get(4), ...derived].map((value) => new WeakRef(value))
  }
  const references = populateCaches()
  setFlagsFromString('--expose-gc')
  await setImmediate()
  runInNewContext('gc')()
  expect(references.map((reference) => reference.deref())).toEqual(references.map(() => undefined))
})

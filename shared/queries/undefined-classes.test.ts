import { expect, test } from 'vitest'
import { createEntityMap } from '../testing/entities.ts'
import { listAvailableClasses } from './undefined-classes.ts'

test('the classes that only the map has are listed once each, with their kind', () => {
  const doc = createEntityMap([['light'], ['mod_tower'], ['MOD_Tower'], ['func_mod_gate'], ['']])
  const added = listAvailableClasses(doc).slice(doc.definitions.classes.length)
  expect(added.map(({ name, kind, category }) => [name, kind, category])).toEqual([
    ['func_mod_gate', 'solid', 'In this map'],
    ['mod_tower', 'point', 'In this map'],
  ])
})

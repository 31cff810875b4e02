import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getClassname } from '../../document/entity.ts'
import { EMPTY_SELECTION } from '../../document/selection.ts'
import { GAME_IDS } from '../../games/game.ts'
import { getAllLinks } from '../../queries/links.ts'
import { createEntityMap, createGameMap, getEntityKeys } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { connectEntities, connectToEntities } from './connect.ts'

const listClasses = (doc) => doc.entities.values().map(getClassname).slice(1)

/** The entities that `from` fires, through those whose id is `firstAddedId` or higher. */
const listFiredIds = (doc, from, firstAddedId) =>
  getAllLinks(doc)
    .filter((link) => link.from === from)
    .flatMap(({ to }) => (to >= firstAddedId ? listFiredIds(doc, to, firstAddedId) : [to]))
    .sort((a, b) => a - b)

test('targets without a name share one', () => {
  const { doc, warning } = connectToEntities(
    createEntityMap([['trigger_auto'], ['light'], ['light']]),
    EMPTY_SELECTION,
    2,
    [3, 4],
  )
  expect([2, 3, 4].map((id) => getEntityKeys(doc, id))).toEqual([
    { target: 'light1' },
    { targetname: 'light1' },
    { targetname: 'light1' },
  ])
  expect(warning).toBeUndefined()
})

const NAMED_LIGHTS = ['a', 'b', 'c'].map((targetname) => ['light', { targetname }])

test('named targets go into one multi_manager beside the source, in the current layer', async () => {
  const before = await createGameMap('halfLife', [['func_button'], ...NAMED_LIGHTS])
  const { doc, addedIds, warning } = connectToEntities(before, EMPTY_SELECTION, 3, [4, 5, 6])
  expect([getEntityKeys(doc, 2), getEntityKeys(doc, 7)]).toEqual([
    { target: 'manager1' },
    { origin: '32 32 36', targetname: 'manager1', a: '0', b: '0', c: '0' },
  ])
  expect([addedIds, warning]).toEqual([[7], 'Added a multi_manager, so that func_button fires both a and b.'])
  expect(connectEntities(doc, EMPTY_SELECTION, [3], 5).changed).toEqual([])
})

test('Quake, which has no multi_manager, gets a relay for each target', async () => {
  const { doc } = connectToEntities(
    await createGameMap('quake', [['func_button'], ...NAMED_LIGHTS]),
    EMPTY_SELECTION,
    3,
    [4, 5, 6],
  )
  expect(listClasses(doc).slice(4)).toEqual(Array(3).fill('trigger_relay'))
  expect([2, 7, 8, 9].map((id) => getEntityKeys(doc, id))).toMatchObject([
    { target: 'relay1' },
    ...['a', 'b', 'c'].map((target) => ({ targetname: 'relay1', target })),
  ])
})

test('a source that sends On gets relays that do too', async () => {
  const before = await createGameMap('halfLife', [
    ['trigger_auto', { triggerstate: '1', target: 'a' }],
    ...NAMED_LIGHTS,
  ])
  const { doc } = connectEntities(before, EMPTY_SELECTION, [2], 4)
  expect([6, 7].map((id) => getEntityKeys(doc, id))).toMatchObject(
    ['a', 'b'].map((target) => ({ target, triggerstate: '1' })),
  )
})

test('a link to a position, and one in a named key, is replaced', () => {
  const doc = createEntityMap([['light_spot', { target: 'a' }], ['trigger_relay', { target: 'a' }], ...NAMED_LIGHTS])
  for (const [from, key] of [[2], [3, 'target']]) {
    const result = connectEntities(doc, EMPTY_SELECTION, [from], 5, key)
    expect([getEntityKeys(result.doc, from).target, result.warning]).toEqual(['b', expect.stringContaining('was a')])
  }
})

test('a multi_manager gets at most 16 targets', async () => {
  const lights = Array.from({ length: 20 }, (_, index) => ['light', { targetname: `lamp${index}` }])
  const before = await createGameMap('halfLife', [['func_button'], ...lights])
  const ids = lights.map((_, index) => index + 4)
  const { doc } = connectToEntities(before, EMPTY_SELECTION, 3, ids)
  expect([24, 25].map((id) => Object.keys(getEntityKeys(doc, id)).length - 2)).toEqual([16, 5])
  expect(listFiredIds(doc, 2, before.nextId)).toEqual(ids)
})

test.each(GAME_IDS)('in %s a source keeps what it fired, and no other source changes', async (game) => {
  const { definitions, dialect } = await createGameMap(game, [])
  const connections = fc.array(fc.tuple(fc.constantFrom(2, 4), fc.integer({ min: 6, max: 10 })), { maxLength: 8 })
  const before = createEntityMap(
    [['func_button'], ['func_door'], ['light'], ['light'], ...NAMED_LIGHTS],
    dialect.id,
    definitions,
  )
  await forAll([connections], (pairs) => {
    let doc = before
    for (const [from, to] of pairs) {
      const getFired = (id) => listFiredIds(doc, id, before.nextId)
      const [own, other] = [getFired(from), getFired(6 - from)]
      doc = connectEntities(doc, EMPTY_SELECTION, [from], to).doc
      const { targetname } = getEntityKeys(doc, to)
      const namesakes = [6, 7, 8, 9, 10].filter((id) => getEntityKeys(doc, id).targetname === targetname)
      expect(getFired(from)).toEqual([...new Set([...own, ...namesakes])].sort((a, b) => a - b))
      expect(getFired(6 - from)).toEqual(other)
    }
  })
})

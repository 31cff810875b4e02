import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyHistoryEntries, createHistory, recordTransaction } from '../../document/history.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../../document/selection.ts'
import {
  completeName,
  findConnectedLinks,
  findDanglingTargets,
  getAllLinks,
  getEntityLinks,
} from '../../queries/links.ts'
import { createEntityMap, getEntityKeys } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import { serializeToText } from '../../testing/map-text.ts'
import { copyAsText, pasteText } from '../copy/clipboard.ts'
import { duplicateInSeries, pasteInSeries } from '../copy/copies.ts'
import { duplicateObjects } from '../copy/duplicate.ts'
import { deleteObjects } from '../delete.ts'
import { createBrushEntity } from './brush-entities.ts'
import { appendPathCorner, connectEntities } from './connect.ts'
import { setKey } from './keys.ts'
import { createPointEntity } from './point-entities.ts'
import { setFlag } from './values.ts'

const selectIds = (...ids) => selectObjects(ids)
const O = [0, 0, 0]
const setKeyValue = (doc, selection, key, value) => setKey(doc, selection, { key, overriddenBy: 0 }, value)
const formatLinks = (links) => links.map(({ from, to, kind }) => `${from} ${kind} ${to}`).sort()
const collectValues = (doc, key) => doc.entities.values().flatMap(({ id }) => getEntityKeys(doc, id)[key] ?? [])

const WIRED = [
  ['multi_manager', { targetname: 'mm', origin: '0 0 0', wait: '1', lamp: '0', 'lamp#1': '2', gone: '3' }],
  ['light', { targetname: 'lamp' }],
  ['trigger_relay', { Target: 'mm', killtarget: 'lamp', master: 'lock' }],
  ['multisource', { targetname: 'lock' }],
  ['path_corner', { targetname: 'p1', target: 'p2', message: '!activator' }],
  ['path_corner', { targetname: 'p2', message: 'Lamp' }],
]

test('links are found for all, for some and for everything connected', () => {
  const doc = createEntityMap(WIRED)
  const logic = ['2 target 3', '2 target 3', '4 killtarget 3', '4 master 5', '4 target 2']
  expect(formatLinks(getAllLinks(doc))).toEqual([...logic, '6 path 7'])
  expect(formatLinks(getEntityLinks(doc, [doc.entities.get(5)]))).toEqual(['4 master 5'])
  expect(formatLinks(findConnectedLinks(doc, [doc.entities.get(5)]))).toEqual(logic)
  expect(findDanglingTargets(doc)).toEqual([
    { from: 2, key: 'gone', name: 'gone' },
    { from: 7, key: 'message', name: 'Lamp' },
  ])
  expect(completeName(doc, 'P', 'link')).toEqual(['p1', 'p2', 'lamp'])
  expect(completeName(doc, 'g', 'name')).toEqual(['gone'])
})

test('the index that follows edits, in any order, agrees with a fresh one', () => {
  const step = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.constantFrom('targetname', 'target', 'a', 'copy', 'delete'),
    fc.constantFrom('a', 'lamp', 'mm', ''),
  )
  return forAll([fc.array(step, { maxLength: 10 })], (steps) => {
    const docs = [createEntityMap(WIRED)]
    for (const [which, object, key, value] of steps) {
      const before = docs[which % docs.length]
      const objects = getAllObjectIds(before)
      const selection = selectIds(objects[object % objects.length], objects.at(-1))
      const edits = {
        copy: () => duplicateObjects(before, selection, O, true),
        delete: () => deleteObjects(before, selection),
      }
      if (objects.length < 3) continue
      const { doc = before } = edits[key]?.() ?? setKeyValue(before, selection, key, value)
      const fresh = { ...doc, base: { ...doc.base } }
      expect([formatLinks(getAllLinks(doc)), findDanglingTargets(doc)]).toEqual([
        formatLinks(getAllLinks(fresh)),
        findDanglingTargets(fresh),
      ])
      docs.push(doc)
    }
  })
})

test("references follow a new name, also in a manager's keys", () => {
  const { doc, warning } = setKeyValue(createEntityMap(WIRED), selectIds(3), 'targetname', 'bulb')
  expect(Object.keys(getEntityKeys(doc, 2))).toEqual(['targetname', 'origin', 'wait', 'bulb', 'bulb#1', 'gone'])
  expect([getEntityKeys(doc, 4).killtarget, getEntityKeys(doc, 7).message, warning]).toEqual([
    'bulb',
    'Lamp',
    undefined,
  ])
  for (const name of ['gone', 'origin']) {
    const clashing = setKeyValue(createEntityMap(WIRED), selectIds(3), 'targetname', name).doc
    expect(getEntityKeys(clashing, 2)).toMatchObject({ origin: '0 0 0', gone: '3' })
    expect(Object.keys(getEntityKeys(clashing, 2))).toHaveLength(6)
    expect(formatLinks(getAllLinks(clashing))).toEqual(expect.arrayContaining(['2 target 3']))
  }
})

test('references stay with a name until its last holder gives it up', () => {
  const doc = createEntityMap([
    ['light', { targetname: 'a' }],
    ['light', { targetname: 'a' }],
    ['trigger_relay', { target: 'a' }],
  ])
  const results = [
    setKeyValue(doc, selectIds(2), 'targetname', 'b'),
    setKeyValue(doc, selectIds(2, 3), 'targetname', 'b'),
    setKeyValue(doc, selectIds(2, 3), 'targetname', ''),
  ]
  expect(results.map((result) => [getEntityKeys(result.doc, 4).target, result.warning])).toEqual([
    ['a', expect.stringContaining('still named a')],
    ['b', undefined],
    ['a', expect.stringContaining('nowhere')],
  ])
})

test('connecting uses the natural key, and makes a name that nothing has or uses', () => {
  const doc = createEntityMap([['multi_manager'], ['trigger_relay', { target: 'light1' }], ['light']])
  const once = connectEntities(doc, EMPTY_SELECTION, [2, 3], 4)
  const twice = connectEntities(once.doc, EMPTY_SELECTION, [2], 4).doc
  expect([2, 3, 4].map((id) => getEntityKeys(twice, id))).toEqual([
    { light2: '0', 'light2#1': '0' },
    { target: 'light2' },
    { targetname: 'light2' },
  ])
  expect(once.warning).toContain('was light1')
  expect(getEntityKeys(connectEntities(doc, EMPTY_SELECTION, [3], 4, 'killtarget').doc, 3)).toEqual({
    target: 'light1',
    killtarget: 'light2',
  })
  for (const to of [1, 3]) expect(connectEntities(doc, EMPTY_SELECTION, [3], to)).toHaveProperty('error')
})

test('a path is laid corner by corner, and one can be put in between', () => {
  let doc = createEntityMap([['func_train']])
  for (const after of [3, 4, 4]) doc = appendPathCorner(doc, after, O).doc
  expect(formatLinks(getAllLinks(doc))).toEqual(['2 path 4', '4 path 6', '6 path 5'])
  expect(collectValues(doc, 'targetname')).toEqual(['corner1', 'corner2', 'corner3'])
  expect(collectValues(duplicateObjects(doc, selectIds(4, 6), O, true).doc, 'target').slice(3)).toEqual([
    'corner5',
    'corner2',
  ])
})

const SERIES = { count: 2, offset: [64, 0, 0], rotation: O, pivot: O }
const ASSEMBLY = selectIds(2, 3)

test.each([
  ['duplicate', (doc) => duplicateObjects(doc, ASSEMBLY, O, true), ['lamp', 'lamp2']],
  ['paste', (doc) => pasteText(doc, copyAsText(doc, ASSEMBLY)), ['lamp', 'lamp2']],
  ['a series', (doc) => duplicateInSeries(doc, ASSEMBLY, SERIES, true), ['lamp', 'lamp2', 'lamp3']],
  ['cut and paste', (doc) => pasteText(deleteObjects(doc, ASSEMBLY).doc, copyAsText(doc, ASSEMBLY)), ['lamp']],
  [
    'cut and a pasted series',
    (doc) => pasteInSeries(deleteObjects(doc, ASSEMBLY).doc, copyAsText(doc, ASSEMBLY), SERIES, true),
    ['lamp', 'lamp2'],
  ],
])('%s renames inner links that are taken, and keeps outer ones', (_, copy, lamps) => {
  const { doc } = copy(createEntityMap(WIRED))
  expect(collectValues(doc, 'targetname').filter((name) => /^(lamp|mm)/.test(name))).toEqual(
    lamps.flatMap((lamp) => ['mm', lamp]),
  )
  for (const lamp of lamps) expect([collectValues(doc, lamp), collectValues(doc, `${lamp}#1`)]).toEqual([['0'], ['2']])
  expect(collectValues(doc, 'gone')).toHaveLength(lamps.length)
  expect(collectValues(doc, 'killtarget')).toEqual(['lamp'])
})

test('links between a button, a door, a relay and a light survive duplication and renaming', () => {
  let doc = createEntityMap([
    ['func_door', { Spawnflags: '256', oddity: 'kept' }],
    ['multisource', { targetname: 'power' }],
  ])
  const commit = (result) => (doc = result.doc)
  const [BUTTON, RELAY, LIGHT] = [5, 6, 7]
  commit(createBrushEntity(doc, selectIds(1), 'func_button'))
  commit(connectEntities(doc, selectIds(1), [1], 3))
  commit(connectEntities(doc, selectIds(1), [1], 4, 'master'))
  expect([getEntityKeys(doc, BUTTON).target, getEntityKeys(doc, 2).targetname]).toEqual(['door1', 'door1'])

  commit(createPointEntity(doc, 'trigger_relay', O))
  commit(setKeyValue(doc, selectIds(RELAY), 'delay', '2'))
  commit(createPointEntity(doc, 'light', O))
  commit(connectEntities(doc, EMPTY_SELECTION, [3], RELAY))
  commit(connectEntities(doc, EMPTY_SELECTION, [RELAY], LIGHT))
  expect(formatLinks(findConnectedLinks(doc, [doc.entities.get(LIGHT)]))).toEqual([
    '2 target 6',
    '5 master 4',
    '5 target 2',
    '6 target 7',
  ])

  commit(setFlag(doc, selectIds(1, 3), 'spawnflags', 32, true))
  expect(getEntityKeys(doc, 2)).toMatchObject({ Spawnflags: '288', oddity: 'kept' })
  expect(getEntityKeys(doc, BUTTON)).toMatchObject({ spawnflags: '32', speed: '5' })

  commit(duplicateObjects(doc, selectIds(1, 3, RELAY, LIGHT), [256, 0, 0], true))
  expect(collectValues(doc, 'target')).toEqual(['relay1', 'door1', 'light1', 'door2', 'relay2', 'light2'])
  expect(collectValues(doc, 'master')).toEqual(['power', 'power'])

  const renamed = setKeyValue(doc, selectIds(3), 'targetname', 'vault')
  expect([getEntityKeys(renamed.doc, BUTTON).target, findDanglingTargets(renamed.doc)]).toEqual(['vault', []])
  const undone = applyHistoryEntries(
    recordTransaction(createHistory(), doc, EMPTY_SELECTION, renamed),
    renamed.doc,
    'undo',
  ).transaction.doc
  expect(serializeToText(undone)).toBe(serializeToText(doc))

  expect(findDanglingTargets(deleteObjects(doc, selectIds(LIGHT)).doc)).toEqual([
    { from: RELAY, key: 'target', name: 'light1' },
  ])
})

test('a new name is free, whatever gaps its series has', () =>
  forAll([fc.uniqueArray(fc.nat(40), { minLength: 1, maxLength: 40, size: 'max' })], (numbers) => {
    const names = numbers.map((number) => `stop${number}`)
    const doc = createEntityMap(names.map((targetname) => ['path_corner', { targetname }]))
    const copied = duplicateObjects(doc, selectObjects(getAllObjectIds(doc)), O, true).doc
    expect(new Set(collectValues(copied, 'targetname')).size).toBe(2 * names.length)
  }))

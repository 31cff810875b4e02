import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getProperty } from '../../document/entity.ts'
import { findDanglingTargets, getAllLinks } from '../../queries/links.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { expectCleanMerge, expectConflict, formatEntity, getContent } from './testing/scenes.ts'
import { mergeTexts } from './testing/sides.ts'

const formatMap = (...entities) => formatEntityBlock('worldspawn', formatCube(-512)) + entities.join('')
const formatDoor = (name, x = 0) => formatEntity('func_door', name ? { targetname: name } : {}, formatCube(x))
const formatRelay = (target, y = 0) => formatEntity('trigger_relay', { origin: `0 ${y} 0`, ...(target && { target }) })

describe.each([
  ['trigger_relay', 'target'],
  ['trigger_relay', 'KillTarget'],
  ['trigger_relay', 'target3'],
  ['game_counter', 'master'],
  ['path_corner', 'pathtarget'],
  ['path_corner', 'message'],
  ['path_track', 'altpath'],
  ['path_track', 'netname'],
  ['trigger_changetarget', 'm_iszNewTarget'],
  ['scripted_sequence', 'm_iszEntity'],
  ['env_beam', 'LightningEnd'],
  ['trigger_camera', 'moveto'],
  ['enemy_generic', 'TriggerTarget'],
  ['enemy_videocamera', 'alarmtarget'],
  ['multi_manager', ''],
  ['multi_manager', '#1'],
])('a link by %s "%s"', (classname, key) => {
  const formatLink = (name, y = 500) =>
    formatEntity(classname, {
      origin: `0 ${y} 0`,
      ...(classname === 'multi_manager' ? { [name + key]: 2 } : { [key]: name }),
    })

  test("follows the other side's rename", () => {
    const renamed = formatMap(formatDoor('gate'), formatRelay('gate'))
    const base = formatMap(formatDoor('door1'), formatRelay('door1'))
    expectCleanMerge(base, renamed, base + formatLink('door1'), renamed + formatLink('gate'))
  })

  test('follows the rename of a name that both sides added', () => {
    const ours = formatMap(formatDoor('door1'), formatRelay('door1'))
    const { conflicts, text } = mergeTexts(formatMap(), ours, formatMap(formatDoor('door1', 200), formatLink('door1')))
    expect([conflicts, getContent(text)]).toEqual([
      [],
      getContent(ours + formatDoor('door2', 200) + formatLink('door2')),
    ])
  })

  test('conflicts with the deletion of its target', () => {
    const base = formatMap(formatDoor('door1'))
    const unlinked = formatMap(formatEntity(classname, { origin: '0 500 0' }))
    expectConflict(base, base + formatLink('door1'), formatMap(), 'deleted its target', [
      base + formatLink('door1'),
      unlinked,
    ])
  })
})

test('a name that both sides added is separated if only one side links to it', () => {
  const [linked, unlinked] = [formatMap(formatDoor('door1'), formatRelay('door1')), formatMap(formatDoor('door1', 200))]
  const expected = (name, otherName) =>
    getContent(formatMap(formatDoor(name), formatRelay(name), formatDoor(otherName, 200)))
  expect(getContent(mergeTexts(formatMap(), linked, unlinked).text)).toEqual(expected('door1', 'door2'))
  expect(getContent(mergeTexts(formatMap(), unlinked, linked).text)).toEqual(expected('door2', 'door1'))
})

test("a name that both sides added is a conflict if theirs may be used by a mod's key", () => {
  const theirs = formatMap(formatDoor('door1', 200), formatEntity('item_charger', { fire_on_empty: 'door1' }))
  const { conflicts, text } = mergeTexts(formatMap(), formatMap(formatDoor('door1')), theirs)
  expect([conflicts.length, text.includes('door2')]).toEqual([1, false])
})

test('one relay that each side linked to its own new "door1" is a conflict', () => {
  const [ours, theirs] = [0, 200].map((x) => formatMap(formatRelay('door1'), formatDoor('door1', x)))
  expect(mergeTexts(formatMap(formatRelay()), ours, theirs).conflicts).toMatchObject([
    { message: expect.stringContaining('"target"') },
  ])
})

describe('with a relay that opens a door', () => {
  const base = formatMap(formatDoor('door1'), formatRelay('door1'))
  const renamed = formatMap(formatDoor('gate'), formatRelay('gate'))
  const linked = base + formatRelay('door1', 500)

  test('a new entity with the old name follows a rename', () => {
    expectCleanMerge(base, renamed, base + formatDoor('door1', 200), renamed + formatDoor('gate', 200))
  })

  test("a multi_manager's new delay follows a rename", () => {
    const formatManaged = (name, delay) => formatMap(formatDoor(name), formatEntity('multi_manager', { [name]: delay }))
    expectCleanMerge(
      formatManaged('door1', 1),
      formatManaged('gate', 1),
      formatManaged('door1', 5),
      formatManaged('gate', 5),
    )
  })

  test('a new link follows two names that were swapped', () => {
    const formatDoors = (...names) => formatMap(...names.map((name, index) => formatDoor(name, index * 200)))
    expectCleanMerge(
      formatDoors('a', 'b'),
      formatDoors('b', 'a'),
      formatDoors('a', 'b') + formatRelay('a'),
      formatDoors('b', 'a') + formatRelay('b'),
    )
  })

  test('a new entity with the old name keeps it if the relay did not follow the rename', () => {
    const unfollowed = formatMap(formatDoor('gate'), formatRelay('door1'))
    expectCleanMerge(base, unfollowed, base + formatDoor('door1', 200), unfollowed + formatDoor('door1', 200))
  })

  test('a new link conflicts with another entity that takes the name', () => {
    expectConflict(base, linked, base + formatDoor('door1', 200), 'gave that name to another entity', [
      linked + formatDoor('', 200),
      linked + formatDoor('door1', 200),
    ])
  })

  test('a new link conflicts with a rename to a name that is in use', () => {
    const gate = formatDoor('gate', 200)
    expectConflict(base + gate, linked + gate, renamed + gate, 'renamed its target', [
      linked + gate,
      renamed + gate + formatRelay('', 500),
    ])
  })

  test('a new link conflicts with the rename of one of its two targets', () => {
    const second = formatDoor('door1', 200)
    const split = base + formatDoor('gate', 200)
    expectConflict(base + second, linked + second, split, 'renamed its target', [
      linked + second,
      split + formatRelay('', 500),
    ])
  })

  test('a new entity with the name conflicts with the deletion of the relay', () => {
    const second = formatDoor('door1', 200)
    const deleted = formatMap(formatDoor('door1'))
    expectConflict(base, base + second, deleted, 'removed the link', [base + second, deleted + second])
  })

  test('the deletion of a different one of two targets on each side is a conflict', () => {
    const second = formatDoor('door1', 200)
    expectConflict(base + second, base, formatMap(formatRelay('door1'), second), 'have no target')
  })

  test("a mod's key with the old name as its value is not rewritten, and conflicts with a rename", () => {
    const formatCharger = (keys) => formatEntity('item_charger', { origin: '0 500 0', ...keys })
    expectConflict(base, base + formatCharger({ fire_on_empty: 'door1' }), renamed, 'renamed its target', [
      base + formatCharger({ fire_on_empty: 'door1' }),
      renamed + formatCharger({}),
    ])
  })

  test.each([
    ['two new links to one name', linked, base + formatRelay('door1', 900), linked + formatRelay('door1', 900)],
    [
      'a link and the entity that it awaited',
      base + formatRelay('exit', 500),
      base + formatDoor('exit', 200),
      base + formatRelay('exit', 500) + formatDoor('exit', 200),
    ],
    [
      'a link that one side broke itself',
      formatMap(formatRelay('door1')),
      base + formatRelay('', 500),
      formatMap(formatRelay('door1'), formatRelay('', 500)),
    ],
    [
      'a name on both sides that nothing links to',
      base + formatDoor('x', 200),
      base + formatDoor('x', 400),
      base + formatDoor('x', 200) + formatDoor('x', 400),
    ],
  ])('%s merge without a conflict', (_, first, second, expected) => expectCleanMerge(base, first, second, expected))
})

test('a key that may hold a classname is a link if it resolves, and no problem if it does not', () => {
  const sequences = ['door1', 'monster_barney'].map((name) => formatEntity('scripted_sequence', { m_iszEntity: name }))
  const doc = parseMapText(formatMap(formatDoor('door1'), ...sequences))
  expect([getAllLinks(doc).map(({ key }) => key), findDanglingTargets(doc)]).toEqual([['m_iszEntity'], []])
})

test('a merge without conflicts keeps each new link, and makes none that neither side had', () => {
  const names = fc.constantFrom('a', 'b', 'c', 'd')
  const edits = fc.array(fc.tuple(fc.constantFrom('rename', 'name', 'link', 'add', 'delete'), fc.nat(9), names), {
    maxLength: 3,
  })
  const base = [{ targetname: 'a' }, { targetname: 'b' }, { target: 'a' }, { target: 'b' }, {}].map((keys, index) => ({
    id: index,
    ...keys,
  }))
  const applyEdits = (list, firstId) =>
    list.reduce((entities, [kind, number, name], step) => {
      const index = number % entities.length
      const renameValue = (value) => (value && value === entities[index].targetname ? name : value)
      if (kind === 'rename')
        return entities.map(({ id, targetname, target }) => ({
          id,
          targetname: renameValue(targetname),
          target: renameValue(target),
        }))
      if (kind === 'add') return [...entities, { id: firstId + step, [number % 2 ? 'target' : 'targetname']: name }]
      if (kind === 'delete') return entities.toSpliced(index, 1)
      return entities.with(index, { ...entities[index], [kind === 'link' ? 'target' : 'targetname']: name })
    }, base)
  const formatEntities = (entities) =>
    formatMap(
      ...entities.map(({ id, ...keys }) =>
        formatEntity(`class${id}_relay`, {
          id,
          origin: `${id * 512} 0 0`,
          ...Object.fromEntries(Object.entries(keys).filter(([, value]) => value)),
        }),
      ),
    )
  const listLinks = (text) => {
    const doc = parseMapText(text)
    return getAllLinks(doc).map(({ from, to }) =>
      [from, to].map((id) => getProperty(doc.entities.get(id), 'id')).join('>'),
    )
  }
  return forAll(
    [edits, edits],
    (ourEdits, theirEdits) => {
      const sides = [applyEdits(ourEdits, 10), applyEdits(theirEdits, 20)]
      // A link without a target may be meant for the other side's entity.
      const hasDanglingLink = (entities) =>
        entities.some(({ target }) => target && !entities.some(({ targetname }) => targetname === target))
      const texts = [base, ...sides].map(formatEntities)
      const { conflicts, text, doc } = mergeTexts(...texts)
      // A new entity with the name of a deleted one is matched as that entity, whatever its `id` key.
      const mayReplace = (list) => ['add', 'delete'].every((expected) => list.some(([kind]) => kind === expected))
      if (conflicts.length > 0 || sides.some(hasDanglingLink) || [ourEdits, theirEdits].some(mayReplace)) return
      const [baseLinks, ourLinks, theirLinks, mergedLinks] = [...texts, text].map((map) => new Set(listLinks(map)))
      const sideLinks = ourLinks.union(theirLinks)
      // A side may delete either end of a link or set the key of its source, and both may have made the same link.
      const getTargets = (id) => sides.map((entities) => entities.find((entity) => entity.id === Number(id))?.target)
      const hasLinkEdit = [...ourEdits, ...theirEdits].some(([kind]) => kind === 'link')
      const isRetargeted = (id) =>
        (hasLinkEdit && base[id]?.target) ||
        getTargets(id).every((target, _, [first]) => target === first && target !== base[id]?.target)
      const lostLinks = [...sideLinks.difference(baseLinks).difference(mergedLinks)]
        .map((link) => link.split('>'))
        .filter((ids) => ids.every((id) => text.includes(`"id" "${id}"`)) && !isRetargeted(ids[0]))
      expect([[...mergedLinks.difference(sideLinks)], lostLinks, findDanglingTargets(doc)]).toEqual([[], [], []])
    },
    500,
  )
})

import { describe, expect, test } from 'vitest'
import { createGroup } from '../../document/group.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectObjects } from '../../document/selection.ts'
import { createTransaction } from '../../document/transaction.ts'
import { createGroupPatch } from '../../edit/groups/group-patch.ts'
import { transformObjects } from '../../edit/transform.ts'
import { createScaling, createTranslation } from '../../geometry/affine.ts'
import { createReflection, createRotation } from '../../geometry/transforms.ts'
import { formatEntityBlock, parseMapText, serializeToText } from '../../testing/map-text.ts'
import { findLeak } from '../leaks/find-leak.ts'
import { mergeMaps } from './merge.ts'
import { expectCleanMerge, expectConflict, formatBox, formatEntity, formatRoom, getContent } from './testing/scenes.ts'
import { applyEditSequence, mergeTexts, resolveAllConflicts, simulateResave } from './testing/sides.ts'

const formatPoint = (classname, origin) => formatEntity(classname, { origin })
const START = formatPoint('info_player_start', '64 64 40')
const WEAPON = formatPoint('weapon_mp9', '400 300 8')
const formatWorld = (...brushes) => formatEntityBlock('worldspawn', ...brushes.flat())

function transformText(text, transform, ids, textureLock = true) {
  const transformDocument = (doc) =>
    transformObjects(doc, selectObjects(ids ?? getAllObjectIds(doc)), transform, textureLock, 'Transform')
  return serializeToText(applyEditSequence(parseMapText(text), transformDocument))
}

describe.each([
  ['nightfire', '510', 'special/origin'],
  ['halfLife', '220', 'ORIGIN'],
  ['quake', 'quake', 'origin'],
])('in %s', (game, dialect, originTexture) => {
  const formatBrush = (min, max, texture = 'crate') => formatBox(min, max, texture, dialect)
  const room = formatRoom(0, dialect)
  const base = formatWorld(room) + START
  const crate = formatBrush([200, 100, 0], [232, 148, 24])

  test.each([
    ['a move', createTranslation([2048, 64, 0]), true],
    ['a move without texture lock', createTranslation([2051, 67, 5]), false],
    ['a move by less than the room', createTranslation([16, 0, 0]), true],
    ['a quarter turn', createRotation([900, 0, 0], [0, 0, 1], 90), true],
    ['a half turn that maps the walls onto each other', createRotation([256, 192, 0], [0, 0, 1], 180), true],
    ['a mirror', createReflection([-100, 0, 0], [1, 0, 0]), true],
    ['a scale', createScaling([2, 2, 2], [0, 0, 0]), true],
  ])('additions and edits follow %s of the whole map', (_, transform, textureLock) => {
    const extended = formatWorld(room, crate) + formatPoint('info_player_start', '96 64 40') + WEAPON
    const [transformed, expected] = [base, extended].map((text) => transformText(text, transform, null, textureLock))
    expectCleanMerge(base, transformed, extended, expected)
  })

  test('additions and edits follow a rotation of the whole map by 30 degrees, up to rounding', () => {
    const rotateText = (text) => transformText(text, createRotation([900, 0, 0], [0, 0, 1], 30))
    const roundContent = (text) => getContent(text.replaceAll(/(\.\d{6})\d+/g, '$1'))
    const extended = formatWorld(room, crate) + formatPoint('info_player_start', '96 64 40') + WEAPON
    const { conflicts, text } = mergeTexts(base, rotateText(base), extended)
    expect([conflicts, roundContent(text)]).toEqual([[], roundContent(rotateText(extended))])
  })

  test('an addition follows a move of the whole map that another editor saved', () => {
    const resaveMoved = (text) => simulateResave(parseMapText(transformText(text, createTranslation([2048, 0, 0]))))
    const { conflicts, doc } = mergeTexts(base, resaveMoved(base), base + WEAPON)
    expect([conflicts, serializeToText(doc).includes('"2448 300 8"')]).toEqual([[], true])
  })

  test('an addition follows its room, and one in another room stays', () => {
    const rooms = formatWorld(room, formatRoom(1024, dialect)) + formatPoint('light', '1100 64 64')
    const extended = rooms + WEAPON + formatPoint('weapon_mp9', '1200 64 8')
    const [offset, walls] = [createTranslation([0, 1024, 0]), [1, 2, 3, 4, 5, 6]]
    expectCleanMerge(
      rooms,
      transformText(rooms, offset, walls),
      extended,
      transformText(extended, offset, [...walls, 14]),
    )
  })

  describe('an origin brush that one side added to a door', () => {
    const hinge = formatBrush([196, 96, 0], [204, 104, 8], originTexture)
    const formatDoor = (...brushes) => base + formatEntityBlock('func_door_rotating', ...brushes)

    test.each([
      ['move', createTranslation([128, 0, 0])],
      ['rotation', createRotation([300, 200, 0], [0, 0, 1], 90)],
    ])("follows the other side's %s", (_, transform) => {
      const [moved, expected] = [
        transformText(formatDoor(crate), transform, [9]),
        transformText(formatDoor(crate, hinge), transform, [9, 10]),
      ]
      expectCleanMerge(formatDoor(crate), moved, formatDoor(crate, hinge), expected)
    })

    test('conflicts with a move that also resized the door', () => {
      const resized = formatBrush([300, 100, 0], [364, 148, 24])
      expectConflict(formatDoor(crate), formatDoor(crate, hinge), formatDoor(resized), 'moved and changed its entity', [
        formatDoor(resized, hinge),
        formatDoor(resized),
      ])
    })

    test('stays if the door only grew', () => {
      const taller = formatBrush([200, 100, 0], [232, 148, 96])
      expectCleanMerge(formatDoor(crate), formatDoor(crate, hinge), formatDoor(taller), formatDoor(taller, hinge))
    })

    test("conflicts with the other side's origin brush", () => {
      const otherHinge = formatBrush([228, 96, 0], [236, 104, 8], originTexture)
      expectConflict(formatDoor(crate), formatDoor(crate, hinge), formatDoor(crate, otherHinge), 'Both sides added')
    })
  })

  describe('a leak that neither side has', () => {
    const light = formatPoint('light', '100 100 100')

    test('is a conflict if each side deleted one of two walls, and the unrelated edits survive either choice', () => {
      const outerWall = formatBrush([-32, -16, -16], [-16, 400, 272], 'outer')
      const [inner, outer] = [[room], [room.slice(1), outerWall]]
      expectConflict(
        formatWorld(room, outerWall) + START,
        formatWorld(...inner) + START + light,
        formatWorld(...outer) + START + WEAPON,
        'Neither side leaks',
        [formatWorld(...inner) + START + light + WEAPON, formatWorld(...outer) + START + light + WEAPON],
      )
    })

    test.each([
      ['added', '', WEAPON],
      ['moved', WEAPON.replace('400 300', '100 300'), WEAPON],
    ])('is a conflict if one side shrank the room and the other %s a weapon there', (_, before, after) => {
      const shrunk = formatWorld(room.with(1, formatBrush([256, -16, -16], [272, 400, 272], 'wall'))) + START
      expectConflict(base + before, shrunk + before, base + after, 'Neither side leaks')
    })

    test('is a conflict that either choice seals if one side deleted a room and the other filled it', () => {
      const rooms = formatWorld(room, formatRoom(1024, dialect)) + START
      const lights = Array.from({ length: 40 }, (_, index) => formatPoint('light', `${1040 + index * 12} 64 64`))
      const { doc, conflicts } = mergeTexts(rooms, base, rooms + lights.join(''))
      expect(conflicts).toHaveLength(1)
      expect(
        ['ours', 'theirs'].map((side) => findLeak({ ...parseMapText(resolveAllConflicts(doc, side)), game }).kind),
      ).toEqual(['sealed', 'sealed'])
    })

    test('is no conflict if one side leaks already', () => {
      const open = formatWorld(room.slice(1)) + START
      expectCleanMerge(base, open, base + WEAPON, open + WEAPON)
    })
  })
})

const ROOM = formatRoom()
const BASE = formatWorld(ROOM) + START
const CRATE = formatBox([200, 100, 0], [232, 148, 24], 'crate')

test("a Nightfire door's new pivot key follows the other side's move", () => {
  const formatDoor = (keys) => BASE + formatEntity('func_door_rotating', keys, CRATE)
  const moveDoor = (text) => transformText(text, createTranslation([128, 0, 0]), [9])
  const pivoted = formatDoor({ origin: '200 100 0' })
  expectCleanMerge(formatDoor({}), moveDoor(formatDoor({})), pivoted, moveDoor(pivoted))
})

test("a new member of a group follows the other side's move of the group", () => {
  const groupObjects = (text, ids) => {
    const change = { put: [createGroup(1, 'group', 'Stack')], moves: new Map(ids.map((id) => [id, 1])) }
    return serializeToText(
      applyEditSequence(parseMapText(text), (doc) =>
        createTransaction(doc, 'Group', createGroupPatch(doc, change), EMPTY_SELECTION),
      ),
    )
  }
  const base = groupObjects(formatWorld(ROOM, CRATE) + START, [7])
  const extended = groupObjects(formatWorld(ROOM, CRATE) + START + WEAPON, [7, 9])
  const offset = createTranslation([0, -64, 0])
  expectCleanMerge(base, transformText(base, offset, [7]), extended, transformText(extended, offset, [7, 9]))
})

test('a brush that was added outside the walls follows a move of all but one brush', () => {
  const stray = formatBox([-900, -900, -900], [-800, -800, -800], 'stray')
  const base = formatWorld(ROOM, stray) + START
  const extended = formatWorld(ROOM, stray, formatBox([100, 100, 272], [132, 132, 400], 'chimney')) + START
  const [offset, walls] = [createTranslation([2048, 0, 0]), [1, 2, 3, 4, 5, 6]]
  expectCleanMerge(
    base,
    transformText(base, offset, [...walls, 8]),
    extended,
    transformText(extended, offset, [...walls, 8, 9]),
  )
})

test('a detail brush that one side made a wall and the other moved is a leak conflict', () => {
  const wall = formatBox([-32, -16, -16], [-16, 400, 272], 'outer')
  const base = formatWorld(ROOM, wall.replace('{\n', '{\n"BRUSHFLAGS" "DETAIL"\n')) + START
  const moved = transformText(base, createTranslation([-64, 0, 0]), [7])
  expectConflict(base, formatWorld(ROOM.slice(1), wall) + START, moved, 'Neither side leaks')
})

test('different moves of the whole map conflict, and are not added up', () => {
  const [ours, theirs] = [64, 128].map((x) => transformText(BASE, createTranslation([x, 0, 0])))
  expect(getContent(resolveAllConflicts(mergeTexts(BASE, ours, theirs).doc, 'theirs'))).toEqual(getContent(theirs))
})

describe('an object that both sides changed beyond recognition', () => {
  test('is one weapon, whichever side is kept', () => {
    const [base, ours, theirs] = [
      ['weapon_mp9', '100 0 8'],
      ['weapon_raptor', '116 0 8'],
      ['info_target', '400 300 8'],
    ].map(([classname, origin]) => BASE + formatPoint(classname, origin))
    expectConflict(base, ours, theirs, 'may have replaced it')
  })

  const versions = [CRATE, formatBox([8, 8, 0], [24, 40, 100], 'a'), formatBox([400, 300, 64], [500, 380, 72], 'b')]
  test.each([
    ['the last brush', (brush) => formatWorld(ROOM, brush) + START],
    ['the first brush', (brush) => formatWorld(brush, ROOM) + START],
    ["a door's only brush", (brush) => BASE + formatEntityBlock('func_door', brush)],
  ])('is one brush if it is %s', (_, formatMap) => expectConflict(...versions.map(formatMap), 'may have replaced it'))

  test('is one brush if the sides also added others, and another editor reordered the file', () => {
    const extra = formatBox([2000, 0, 0], [2008, 8, 8], 'extra')
    const [base, ours, theirs] = versions.map(
      (brush, index) => formatWorld(ROOM, brush, index === 1 ? extra : []) + START,
    )
    const { doc, conflicts } = mergeTexts(base, simulateResave(parseMapText(ours)), theirs)
    expect([conflicts.length, parseMapText(resolveAllConflicts(doc, 'ours')).brushes.size]).toEqual([1, 8])
  })

  test('is not assumed where both deleted a brush and added unrelated ones', () => {
    const [base, ours, theirs] = [
      [CRATE, ROOM],
      [ROOM, versions[1]],
      [ROOM, versions[2]],
    ].map((brushes) => formatWorld(...brushes) + START)
    expectCleanMerge(base, ours, theirs, formatWorld(ROOM, versions.slice(1)) + START)
  })
})

test('different weapons that both sides added at one position conflict', () => {
  expectConflict(BASE, BASE + WEAPON, BASE + WEAPON.replace('mp9', 'raptor'), '"classname"')
})

test.each(['', '\n', '// no entities\n'])(
  'a side that has only %j is refused, even if the other is unchanged',
  (empty) => {
    const mergeFiles = (...texts) =>
      mergeMaps({ base: parseMapText(texts[0]), ours: parseMapText(texts[1]), theirs: parseMapText(texts[2]) })
    expect(mergeFiles(BASE, BASE, empty).error).toContain('Their file has no entities')
    expect(mergeFiles(BASE, empty, BASE + WEAPON).error).toContain('Our file has no entities')
    expect(serializeToText(mergeFiles(empty, BASE, empty).doc)).toBe(BASE)
  },
)

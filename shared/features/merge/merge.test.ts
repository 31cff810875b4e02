import { describe, expect, test } from 'vitest'
import { getFace } from '../../document/brush.ts'
import { createGroup } from '../../document/group.ts'
import { EMPTY_SELECTION, getAllObjectIds, selectFaces, selectObjects } from '../../document/selection.ts'
import { computeBounds, buildBrushSolid } from '../../document/solids.ts'
import { createTransaction } from '../../document/transaction.ts'
import { clipBrushes } from '../../edit/brushes/clip.ts'
import { setDetail } from '../../edit/brushes/detail.ts'
import { moveFaces } from '../../edit/brushes/push-faces.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { createBox } from '../../edit/create.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { addToEntity, createBrushEntity, moveToWorld } from '../../edit/entities/brush-entities.ts'
import { connectEntities } from '../../edit/entities/connect.ts'
import { removeKey, setKey } from '../../edit/entities/keys.ts'
import { changeFaceField, setTexture } from '../../edit/faces/face-fields.ts'
import { createGroupPatch, getGroupStructure } from '../../edit/groups/group-patch.ts'
import { moveObjects } from '../../edit/move.ts'
import { transformObjects } from '../../edit/transform.ts'
import { createRotation } from '../../geometry/transforms.ts'
import { getAllLinks } from '../../queries/links.ts'
import {
  diffLines,
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  serializeToText,
  SMALL_MAP,
} from '../../testing/map-text.ts'
import { findConflicts, resolveConflict } from './conflicts.ts'
import { applyEditSequence, canonicalizeMap, mergeTexts, resolveAllConflicts, simulateResave } from './testing/sides.ts'

const selectIds = (ids) => selectObjects([ids].flat())
const selectFace = (brush, face) => selectFaces([{ brush, face }])
const createMoveEdit =
  (ids, offset, lock = true) =>
  (doc) =>
    moveObjects(doc, selectIds(ids), offset, lock)
const createRotateEdit = (id) => (doc) =>
  transformObjects(doc, selectIds(id), createRotation([0, 0, 0], [0, 0, 1], 30), true, 'Turn')
const createTextureEdit = (id, face, name) => (doc) => setTexture(doc, selectFace(id, face), name)
const createScaleEdit = (id, face, scale) => (doc) => changeFaceField(doc, selectFace(id, face), 'scaleT', () => scale)
const createFaceMoveEdit = (brush, face, distance) => (doc) =>
  moveFaces(doc, EMPTY_SELECTION, [{ brush, face }], distance, false)
const createSetKeyEdit = (id, name, value) => (doc) => setKey(doc, selectIds(id), { key: name, overriddenBy: 0 }, value)
const createRemoveKeyEdit = (id, name) => (doc) => removeKey(doc, selectIds(id), { key: name, overriddenBy: 0 })
const createDeleteEdit = (ids) => (doc) => deleteObjects(doc, selectIds(ids))
const createBoxEdit =
  (y, texture = 'new') =>
  (doc) =>
    createBox(doc, { min: [0, y, 0], max: [8, y + 8, 8] }, { texture, scale: 1 })
const createBrushEntityEdit = (ids, className) => (doc) => createBrushEntity(doc, selectIds(ids), className)
const createClipEdit = (id, x, keep) => (doc) =>
  clipBrushes(
    doc,
    selectIds(id),
    [
      [x, 0, 0],
      [x, 0, 8],
      [x + 4, 8, 0],
    ],
    keep,
  )
const createGroupEdit =
  (ids, name, id = 1) =>
  (doc) =>
    createTransaction(
      doc,
      'Group',
      createGroupPatch(doc, { put: [createGroup(id, 'group', name)], moves: new Map(ids.map((one) => [one, id])) }),
      EMPTY_SELECTION,
    )

const getEditedText = (base, edits) => serializeToText(applyEditSequence(parseMapText(base), ...[edits].flat()))
const canonicalizeText = (text) => canonicalizeMap(parseMapText(text))
const mergeEdits = (base, ours, theirs) => mergeTexts(base, getEditedText(base, ours), getEditedText(base, theirs))

describe.each([
  ['edits to neighbouring faces', createTextureEdit(1, 0, 'a'), createTextureEdit(1, 2, 'b')],
  ['pushes of neighbouring faces', createFaceMoveEdit(1, 1, 8), createFaceMoveEdit(1, 3, 16)],
  ['a push and a new texture on that face', createFaceMoveEdit(1, 1, 8), createTextureEdit(1, 1, 'b')],
  ['a move and a new texture', createMoveEdit(1, [0, 24, 8]), createTextureEdit(1, 5, 'b')],
  ['a move with lock and a new alignment', createMoveEdit(1, [8, 24, 0]), createScaleEdit(1, 5, 2)],
  ['a move without lock and a new alignment', createMoveEdit(1, [8, 24, 0], false), createScaleEdit(1, 5, 2)],
  ['a move sideways and a push upwards', createMoveEdit(1, [0, 24, 0]), createFaceMoveEdit(1, 5, 8)],
  ['a turn and a new texture', createRotateEdit(1), createTextureEdit(1, 1, 'b')],
  ['a clip and a new texture', createClipEdit(1, 40, 'back'), createTextureEdit(1, 5, 'b')],
  ['detail and a new texture', (doc) => setDetail(doc, selectIds(1), true), createTextureEdit(1, 0, 'b')],
  ['different keys', createSetKeyEdit(6, 'style', '2'), createSetKeyEdit(6, 'pitch', '5')],
  ['a moved entity and a new key', createMoveEdit(6, [8, 0, 0]), createSetKeyEdit(6, 'pitch', '5')],
  ['a new class and a new key', createSetKeyEdit(4, 'classname', 'func_wall'), createSetKeyEdit(4, 'speed', '5')],
  ['a new name and a move', createSetKeyEdit(6, 'targetname', 'lamp'), createMoveEdit(6, [0, 8, 0])],
  [
    'a brush that joins an entity and a new texture',
    (doc) => addToEntity(doc, selectIds(1), 3),
    createTextureEdit(1, 0, 'b'),
  ],
  ['a new entity and a move of its brush', createBrushEntityEdit(1, 'func_wall'), createMoveEdit(1, [0, 0, 8])],
  ['a dissolved entity and a new texture', (doc) => moveToWorld(doc, selectIds([4, 5])), createTextureEdit(4, 0, 'b')],
  ['additions at one place in the file', createBoxEdit(100), createBoxEdit(200)],
  ['each brush of an entity deleted', createDeleteEdit(4), createDeleteEdit(5)],
  ['a new group and detail', createGroupEdit([1, 6], 'Tower'), (doc) => setDetail(doc, selectIds(1), true)],
])('%s', (_, ours, theirs) => {
  const expected = canonicalizeText(getEditedText(SMALL_MAP, [theirs, ours]))
  test('join, whichever side is ours', () => {
    for (const { conflicts, text } of [mergeEdits(SMALL_MAP, ours, theirs), mergeEdits(SMALL_MAP, theirs, ours)]) {
      expect([conflicts, canonicalizeText(text)]).toEqual([[], expected])
    }
  })
  test('join when another editor saved their side', () => {
    const { conflicts, text } = mergeTexts(
      SMALL_MAP,
      getEditedText(SMALL_MAP, ours),
      simulateResave(applyEditSequence(parseMapText(SMALL_MAP), theirs), { shuffles: false }),
    )
    expect([conflicts, canonicalizeText(text)]).toEqual([[], expected])
  })
})

test.each([
  ['a move', createMoveEdit([1, 6], [8, 0, 0])],
  ['a deletion', createDeleteEdit([2, 4, 5, 7])],
  ['a new brush', createBoxEdit(100)],
  ['a new entity', createBrushEntityEdit(1, 'func_wall')],
  ['a clip', createClipEdit(1, 20, 'both')],
  ['a key', createSetKeyEdit(6, 'pitch', '5')],
  ['a group', createGroupEdit([1], 'Tower')],
])('%s that both sides made is made once', (_, edit) => {
  const base = SMALL_MAP + formatEntityBlock('info_null', '"origin" "9 9 9"\n')
  const theirs = getEditedText(base, [createSetKeyEdit(8, 'wait', '9'), edit])
  expect(mergeTexts(base, getEditedText(base, edit), theirs).text).toBe(theirs)
})

test.each([
  [
    'one key',
    createSetKeyEdit(6, 'style', '2'),
    createSetKeyEdit(6, 'style', '3'),
    'We set "style" of this light to "2", and they to "3".',
  ],
  ['a removed key', createRemoveKeyEdit(6, 'style'), createSetKeyEdit(6, 'style', '3'), 'We removed "style"'],
  [
    'one texture',
    createTextureEdit(1, 0, 'a'),
    createTextureEdit(1, 0, 'b'),
    "We set a face's texture to a, and they to b.",
  ],
  [
    'two moves',
    createMoveEdit(1, [0, 8, 0]),
    createMoveEdit(1, [0, 0, 8]),
    'We moved this brush by 0 8 0, and they by 0 0 8.',
  ],
  ['one face pushed', createFaceMoveEdit(1, 1, 8), createFaceMoveEdit(1, 1, 16), 'moved the same face'],
  ['pushes that cross', createFaceMoveEdit(1, 0, -40), createFaceMoveEdit(1, 1, -40), 'would spoil it'],
  ['a move and a clip', createMoveEdit(1, [8, 0, 0]), createClipEdit(1, 40, 'back'), 'the shape or the place'],
  ['a split and a new texture', createClipEdit(1, 20, 'both'), createTextureEdit(1, 5, 'b'), 'cut it up'],
  ['a deleted brush', createDeleteEdit(1), createTextureEdit(1, 0, 'b'), 'We deleted this brush, and they changed it.'],
  [
    'a deleted entity',
    createSetKeyEdit(6, 'style', '3'),
    createDeleteEdit(6),
    'They deleted this light, and we changed it.',
  ],
  ['a brush of a deleted entity', createDeleteEdit([4, 5]), createTextureEdit(4, 0, 'b'), 'We deleted this func_door'],
  [
    'a brush added to a deleted entity',
    createDeleteEdit([4, 5]),
    (doc) => addToEntity(doc, selectIds(1), 3),
    'We deleted this func_door',
  ],
  [
    'a key of a dissolved entity',
    (doc) => moveToWorld(doc, selectIds([4, 5])),
    createSetKeyEdit(4, 'speed', '5'),
    'We deleted this func_door',
  ],
  [
    'two entities for one brush',
    createBrushEntityEdit(1, 'func_wall'),
    createBrushEntityEdit(1, 'func_water'),
    'into another entity',
  ],
  ['one new brush in two textures', createBoxEdit(100, 'a'), createBoxEdit(100, 'b'), 'Both sides added this brush'],
  [
    'a brush that was redrawn',
    [createDeleteEdit(2), createBoxEdit(500, 'wall')],
    createTextureEdit(2, 0, 'b'),
    'may have replaced it',
  ],
])('%s is a conflict, and each choice gives that side', (_, ours, theirs, message) => {
  const { doc, conflicts } = mergeEdits(SMALL_MAP, ours, theirs)
  expect(conflicts.map((conflict) => conflict.message)).toEqual([expect.stringContaining(message)])
  expect(doc.brushes.values().every((brush) => buildBrushSolid(brush).volume > 0)).toBe(true)
  expect(resolveAllConflicts(doc, 'ours')).toBe(getEditedText(SMALL_MAP, ours))
  expect(resolveAllConflicts(doc, 'theirs')).toBe(getEditedText(SMALL_MAP, theirs))
})

test('a choice keeps the changes to that brush that did join', () => {
  const { doc } = mergeEdits(
    SMALL_MAP,
    [createTextureEdit(1, 0, 'a'), createTextureEdit(1, 1, 'mine')],
    [createTextureEdit(1, 0, 'b'), createTextureEdit(1, 2, 'yours')],
  )
  expect(resolveAllConflicts(doc, 'theirs')).toBe(
    getEditedText(SMALL_MAP, [
      createTextureEdit(1, 0, 'b'),
      createTextureEdit(1, 1, 'mine'),
      createTextureEdit(1, 2, 'yours'),
    ]),
  )
})

test('marks outlast editing and saving, and a version that was deleted by hand cannot be chosen', () => {
  const { doc } = mergeEdits(
    SMALL_MAP,
    [createTextureEdit(1, 0, 'a'), createSetKeyEdit(6, 'style', '2')],
    [createTextureEdit(1, 0, 'b'), createSetKeyEdit(6, 'style', '3')],
  )
  const later = parseMapText(
    serializeToText(
      applyEditSequence(doc, createMoveEdit(getAllObjectIds(doc), [0, 0, 16]), createSetKeyEdit(7, 'style', '4')),
    ),
  )
  const [brush, light] = findConflicts(later)
  expect([brush.ours, brush.theirs, light.ours, light.theirs]).toEqual([[1], [2], [7], [7]])
  expect(resolveConflict(applyEditSequence(later, createDeleteEdit(2)), brush, 'theirs').error).toContain(
    'no longer in the map',
  )
  expect(resolveAllConflicts(later, 'ours')).not.toContain('merge')
})

test('only the changed lines differ, each as its side wrote it, and comments of both sides stay', () => {
  const base = `// plan\n${SMALL_MAP}`.replace('"style" "1"', '// flickers\n"style"\t"1"')
  const ours = base.replace('"speed" "100"', '"speed"   "1e2" // tuned').replace('// flickers', '// pulses')
  const theirs = base.replace('"style"\t"1"', '"Style" "05"').replace('// plan\n', '// plan\n// by the river\n')
  const expected = ours.replace('"style"\t"1"', '"Style" "05"').replace('// plan\n', '// plan\n// by the river\n')
  expect(mergeTexts(base, ours, theirs).text).toBe(expected)
})

test('a comment on a face joins a new texture, and one in a deleted brush is a conflict', () => {
  const noted = SMALL_MAP.replace('[ 16 0 ]\n', '[ 16 0 ] // leaks\n')
  const { text } = mergeTexts(SMALL_MAP, noted, getEditedText(SMALL_MAP, createTextureEdit(1, 0, 'b')))
  expect(diffLines(SMALL_MAP, text).added).toEqual([expect.stringMatching(/\) b \[.* \/\/ leaks\n$/)])
  expect(mergeTexts(SMALL_MAP, noted, getEditedText(SMALL_MAP, createDeleteEdit(1))).conflicts).toHaveLength(1)
})

test('the line ends are those of the side that changed them', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  const [ours, theirs] = [createBoxEdit(100), createSetKeyEdit(6, 'pitch', '5')]
  const both = getEditedText(SMALL_MAP, [ours, theirs])
  expect(mergeTexts(SMALL_MAP, getEditedText(SMALL_MAP, ours), crlf(getEditedText(SMALL_MAP, theirs))).text).toBe(
    crlf(both),
  )
  expect(mergeTexts(crlf(SMALL_MAP), getEditedText(SMALL_MAP, ours), crlf(getEditedText(SMALL_MAP, theirs))).text).toBe(
    both,
  )
})

describe('identical brushes', () => {
  const duplicates = formatEntityBlock('worldspawn', formatCube(0), formatCube(0), formatCube(0))
  test.each([
    [createTextureEdit(1, 0, 'a'), createMoveEdit(2, [0, 128, 0])],
    [createDeleteEdit(1), createMoveEdit(3, [0, 128, 0])],
    [createDeleteEdit(2), createTextureEdit(1, 0, 'a')],
  ])('are edited one by one (%#)', (ours, theirs) => {
    const { conflicts, text } = mergeEdits(duplicates, ours, theirs)
    expect([conflicts, canonicalizeText(text)]).toEqual([
      [],
      canonicalizeText(getEditedText(duplicates, [ours, theirs])),
    ])
  })

  test('in a row that moved by its spacing keep their textures', () => {
    const pillars = formatEntityBlock('worldspawn', ...[0, 128, 256, 384, 1024].map((x) => formatCube(x)))
    const { conflicts, doc } = mergeEdits(
      pillars,
      createMoveEdit([1, 2, 3, 4], [128, 0, 0], false),
      createTextureEdit(2, 0, 'b'),
    )
    const painted = doc.brushes.values().find((brush) => getFace(brush, 0).texture === 'b')
    expect([conflicts, computeBounds(doc, [painted.id]).min]).toEqual([[], [256, 0, 0]])
  })
})

test('a copy that took the place of the last brush in the file is not taken for it', () => {
  const base = formatEntityBlock('worldspawn', ...[0, 1, 2, 3].map((at) => `// brush ${at}\n${formatCube(at * 128)}`))
  const copy = (doc) => duplicateObjects(doc, selectIds(1), [0, 128, 0], true)
  expect(mergeEdits(base, [createDeleteEdit(4), copy], createTextureEdit(4, 0, 'b')).conflicts).toHaveLength(1)
  expect(mergeEdits(base, createMoveEdit(4, [-384, 128, 0]), createTextureEdit(4, 0, 'b')).conflicts).toEqual([])
})

test('with no base, what both have is kept once, and what differs is a conflict', () => {
  const { doc, conflicts } = mergeTexts(
    '',
    getEditedText(SMALL_MAP, [createBoxEdit(100), createSetKeyEdit(6, 'style', '2')]),
    getEditedText(SMALL_MAP, createMoveEdit(1, [0, 8, 0])),
  )
  expect(conflicts).toHaveLength(2)
  expect(canonicalizeText(resolveAllConflicts(doc, 'theirs'))).toEqual(
    canonicalizeText(getEditedText(SMALL_MAP, [createBoxEdit(100), createMoveEdit(1, [0, 8, 0])])),
  )
})

test('links that both sides made up the same name for stay apart, unless they lead to one entity', () => {
  const base = SMALL_MAP + [0, 8].map((y) => formatEntityBlock('trigger_relay', `"origin" "0 ${y} 0"\n`)).join('')
  const link = (from, to) => (doc) => connectEntities(doc, EMPTY_SELECTION, [from], to)
  const linksAfter = (ours, theirs) =>
    getAllLinks(mergeEdits(base, ours, theirs).doc)
      .map(({ from, to }) => `${from}>${to}`)
      .sort()
  expect(linksAfter(link(8, 6), link(9, 7))).toEqual(['8>6', '9>7'])
  expect(linksAfter(link(8, 6), link(9, 6))).toEqual(['8>6', '9>6'])
})

test('sides in different dialects are refused', () => {
  const valve = SMALL_MAP.replaceAll(FACE_ENDS[510], FACE_ENDS[220])
  expect(() => mergeTexts(SMALL_MAP, valve, getEditedText(SMALL_MAP, createDeleteEdit(6)))).toThrow(
    'Our map is Valve 220 and theirs is Nightfire 510',
  )
})

describe.each(['510', '220'])('groups in dialect %s', (dialect) => {
  const base = SMALL_MAP.replaceAll(FACE_ENDS[510], FACE_ENDS[dialect])
  const membersIn = (text) => {
    const doc = parseMapText(text)
    const { groups, groupIds } = getGroupStructure(doc)
    const xOf = ([id]) => computeBounds(doc, [id]).max[0]
    return groups
      .filter(({ id }) => id > 0)
      .map(({ id, name }) =>
        [
          name,
          ...[...groupIds]
            .filter((place) => place[1] === id)
            .map(xOf)
            .sort((a, b) => a - b),
        ].join(' '),
      )
  }

  test('that got the same id stay apart', () => {
    const { conflicts, text } = mergeEdits(base, createGroupEdit([1, 6], 'Group'), createGroupEdit([2, 7], 'Group'))
    expect([conflicts, membersIn(text)]).toEqual([[], ['Group 8 64', 'Group 72 164']])
  })

  test('that both sides put one object into are a conflict', () => {
    const { doc, conflicts } = mergeEdits(base, createGroupEdit([1, 6], 'A'), createGroupEdit([1, 6], 'B'))
    expect(conflicts).toHaveLength(2)
    expect(membersIn(resolveAllConflicts(doc, 'theirs'))).toContain('B 8 64')
  })

  test('that both sides renamed are a conflict', () => {
    const grouped = getEditedText(base, createGroupEdit([1], 'Old'))
    const { doc, conflicts } = mergeEdits(grouped, createGroupEdit([], 'Mine'), createGroupEdit([], 'Yours'))
    expect(conflicts).toHaveLength(1)
    expect(resolveAllConflicts(doc, 'ours')).toBe(getEditedText(grouped, createGroupEdit([], 'Mine')))
    expect(resolveAllConflicts(doc, 'theirs')).toBe(getEditedText(grouped, createGroupEdit([], 'Yours')))
  })
})

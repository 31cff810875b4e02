import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { getFace } from '../../document/brush.ts'
import { withDefinitions } from '../../document/definitions.ts'
import { buildDocumentIndexTask, updateDocumentIndex } from '../../document/document-index.ts'
import { getTexel } from '../../document/projection.ts'
import { selectObjects } from '../../document/selection.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { moveObjects } from '../../edit/move.ts'
import { createDefinitions } from '../../games/definitions.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { BUILT_IN_FGD } from '../../testing/entities.ts'
import { forAll } from '../../testing/for-all.ts'
import {
  FACE_ENDS,
  formatCube,
  formatEntityBlock,
  parseMapText,
  roundTripMap,
  serializeToText,
} from '../../testing/map-text.ts'
import { formatSlab } from '../../testing/room-maps.ts'
import { mergeTexts } from '../merge/testing/sides.ts'
import { ProblemIndex } from './problem-index.ts'

const definitions = createDefinitions(BUILT_IN_FGD.classes)

function checkDocument(read, facts = {}) {
  const { doc } = withDefinitions(read, definitions, facts.game)
  const space = runToCompletion(buildDocumentIndexTask(doc))
  const context = { doc, index: space.index, hasOwnFgd: false, ...facts }
  const problemIndex = new ProblemIndex(context)
  problemIndex.runChecks()
  const kinds = Object.fromEntries(problemIndex.getProblemGroups().map((findings) => [findings.check.id, findings]))
  function fix(id) {
    const [first] = kinds[id].check.fixes
    return first.apply(
      context,
      [...kinds[id].problems.values()].filter((problem) => first.isSafe?.(context, problem) ?? true),
    ).doc
  }
  return {
    context,
    space,
    problemIndex,
    ids: Object.keys(kinds),
    fix,
    messages: (id) => [...kinds[id].problems.values()].map(({ message }) => message),
  }
}

const listProblems = (problemIndex) =>
  problemIndex
    .getProblemGroups()
    .flatMap(({ check: { id }, problems }) =>
      [...problems.values()].map(({ object, message }) => `${id} ${object} ${message}`),
    )
    .sort()

const formatPointEntity = (name, keys = {}) =>
  formatEntityBlock(
    name,
    ...Object.entries({ origin: '0 0 128', ...keys }).map(([key, value]) => `"${key}" "${value}"\n`),
  )
const SPAWN = formatPointEntity('info_player_start')
const formatWorld = (...rest) => formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatCube(), ...rest) + SPAWN
const formatModifiedCube = (end) => formatCube(100, FACE_ENDS[510].replace(...end))
const formatValveWorld = (...rest) => formatEntityBlock('worldspawn', ...rest, formatCube(0, FACE_ENDS[220])) + SPAWN
const formatTeam = (number) =>
  formatPointEntity('item_ctfflag', { goal_no: number }) + formatPointEntity('item_ctfbase', { goal_no: number })
const CTF = formatTeam(1) + formatTeam(2) + formatPointEntity('info_ctfspawn')

// The test cube has one projection on all its sides.
test('a sound map has no problems', () => {
  const sample = readFileSync(new URL('../../../assets/samples/dm_monastery.map', import.meta.url), 'latin1')
  for (const text of [formatWorld(), formatValveWorld(), formatWorld('"defaultctf" "1"\n') + CTF, sample])
    expect(checkDocument(parseMapText(text)).ids.filter((id) => text === sample || id !== 'smeared')).toEqual([])
})

/** The checks that offer no quick fix. Every other case below must have one. */
const UNFIXABLE_IDS = new Set([
  'second-world',
  'false-version',
  'over-limit',
  'outside-world',
  'flags-comment',
  'mixed-contents',
  'origin-in-world',
  'soft-bounds',
  'off-grid',
  'only-origin',
  'not-in-game',
  'point-with-brushes',
  'no-hinge',
  'long-key',
  'no-spawn',
  'ctf-set',
  'unused-name',
  'long-name',
])

describe.each([
  ['no-volume', formatWorld(formatCube(100).replace(/\(.*\n/, ''))],
  ['twin-sides', formatWorld(formatCube(100).replace(/\(.*\n/, '$&$&'))],
  ['outside-world', formatWorld(formatCube(16_380))],
  ['flags-comment', formatWorld(formatSlab([100, 0, 0], [164, 64, 64], { head: '"BRUSHFLAGS" "DETAIL" // why\n' }))],
  ['duplicate-brush', formatWorld(formatCube())],
  ['mixed-contents', formatWorld(formatSlab([100, 0, 0], [164, 64, 64], { textures: ['special/clip', 'wall'] }))],
  ['origin-in-world', formatWorld(formatModifiedCube(['wall', 'special/origin']))],
  ['soft-bounds', formatValveWorld('"_tb_soft_map_bounds" "-32 -32 -32 32 32 32"\n')],
  ['off-grid', formatWorld(formatCube(100.5))],
  ['long-name', formatWorld(formatModifiedCube(['wall', 'w'.repeat(64)]))],
  ['smeared', formatWorld(formatCube(100))],
  ['no-class', `${formatWorld()}{\n}\n`],
  ['long-key', formatWorld() + formatPointEntity('light', { ['k'.repeat(31)]: 1 })],
  ['quote', formatWorld() + formatPointEntity('light', { message: 'a \\"b\\" c' })],
  ['only-origin', formatWorld() + formatEntityBlock('func_wall', formatModifiedCube(['wall', 'special/origin']))],
  ['func-detail', formatWorld() + formatEntityBlock('func_detail', formatCube(100))],
  ['func-group', formatWorld() + formatEntityBlock('func_group', formatCube(100))],
  ['not-in-game', formatWorld() + formatPointEntity('env_bubbles')],
  ['no-brushes', formatWorld() + formatPointEntity('func_wall')],
  ['point-with-brushes', formatWorld() + formatEntityBlock('light', formatCube(100))],
  ['no-hinge', formatWorld() + formatEntityBlock('func_door_rotating', formatCube(100))],
  ['key-case', formatWorld() + formatPointEntity('light', { Style: 1 })],
  ['empty-key', formatWorld() + formatPointEntity('light', { '': 1 })],
  ['repeated-key', formatWorld() + formatPointEntity('light', { wait: 1, Wait: 2 })],
  ['empty-value', formatWorld() + formatPointEntity('light', { message: '' })],
  ['no-spawn', formatWorld().replace(SPAWN, '')],
  ['ctf-set', formatWorld('"defaultctf" "1"\n') + formatTeam(1)],
  ['ctf-mode', formatWorld() + CTF],
  ['buried', formatWorld() + formatPointEntity('weapon_mp9', { origin: '32 32 32' })],
  ['dangling-target', formatWorld() + formatPointEntity('trigger_relay', { target: 'nobody' })],
  ['unused-name', formatWorld() + formatPointEntity('light', { targetname: 'lamp' })],
  ['no-world', SPAWN],
  ['second-world', formatWorld() + formatEntityBlock('worldspawn')],
  ['map-version', formatEntityBlock('worldspawn', formatCube(), '"mapversion" "510"\n') + SPAWN],
  ['false-version', formatValveWorld('"mapversion" "510"\n')],
  [
    'over-limit',
    formatWorld() +
      Array.from({ length: 33 }, (_, at) => formatPointEntity('light', { targetname: at, target: at })).join(''),
  ],
  [
    'empty-group',
    formatValveWorld() + formatEntityBlock('func_group', '"_tb_type" "_tb_group"\n"_tb_name" "g"\n"_tb_id" "1"\n'),
  ],
  ['wad-separators', formatValveWorld('"wad" "a\\b.wad"\n')],
])('%s', (id, text) => {
  test('is found, and a fix leaves a saved map without it', () => {
    const found = checkDocument(parseMapText(text))
    expect(found.ids).toContain(id)
    const { check } = found.problemIndex.getProblemGroups().find((group) => group.check.id === id)
    expect(Boolean(check.fixes?.length)).toBe(!UNFIXABLE_IDS.has(id))
    if (UNFIXABLE_IDS.has(id)) return
    expect(checkDocument(roundTripMap(found.fix(id))).ids).not.toContain(id)
  })
})

const checkCase = (name) =>
  checkDocument(
    parseMapText(
      readFileSync(new URL(`../../formats/map/testing/cases/ordinary/${name}.map`, import.meta.url), 'latin1'),
    ),
  )

test('the format cases give their problems', () => {
  expect(checkCase('empty-texture-name').messages('no-texture')).toEqual([expect.stringContaining('6 faces')])
  expect(checkCase('non-finite-shift').messages('non-finite')).toEqual([expect.stringContaining('side 0')])
  expect(checkCase('open-brush').ids).toContain('no-volume')
  expect(serializeToText(checkCase('no-mapversion').fix('map-version'))).toMatch(/"mapversion" "510"\n\{/)
  expect(checkCase('collinear-face').fix('collinear-points').brushes.get(1).faceCount).toBe(6)
  expect(serializeToText(checkCase('world-not-first').fix('world-not-first'))).toMatch(
    /^\{.*\n"classname" "worldspawn"[^]*"light"/,
  )
  expect(checkDocument(checkCase('long-axis-zero-scale').fix('zero-scale')).ids).not.toContain('zero-scale')
})

test('func_detail becomes detail brushes of the world', () => {
  const doc = roundTripMap(
    checkDocument(parseMapText(formatWorld() + formatEntityBlock('func_detail', formatCube(100)))).fix('func-detail'),
  )
  expect(doc.brushes.values().map(({ entity, detail }) => [entity, detail])).toEqual([
    [0, false],
    [0, true],
  ])
  expect(doc.entities.size).toBe(2)
})

test('making axes perpendicular moves no texel', () => {
  const found = checkDocument(parseMapText(formatWorld(formatModifiedCube(['[ 0 -1 0 0 ]', '[ 0.5 -1 0.3 7 ]']))))
  const texels = (doc) =>
    buildBrushSolid(doc.brushes.get(2))
      .getPolygons()
      .flatMap((polygon, face) =>
        polygon.flatMap((vertex) => getTexel(getFace(doc.brushes.get(2), face).projection, vertex)),
      )
  const fixed = roundTripMap(found.fix('skewed-axes'))
  expect(texels(fixed)).toEqual(texels(found.context.doc).map((texel) => expect.closeTo(texel, 6)))
  expect(checkDocument(fixed).ids).not.toContain('skewed-axes')
})

test('a copy that differs in its textures is left to the mapper', () => {
  expect(
    checkDocument(parseMapText(formatWorld(formatCube(0, FACE_ENDS[510].replace('wall', 'other'))))).fix(
      'duplicate-brush',
    ).brushes.size,
  ).toBe(2)
})

test('files are missed only where they are known', () => {
  const doc = parseMapText(formatWorld() + formatPointEntity('item_generic', { model: 'models/gone.mdl' }))
  const known = { lacksTexture: () => true, lacksFile: () => true }
  expect(new Set(checkDocument(doc, known).ids).difference(new Set(checkDocument(doc).ids))).toEqual(
    new Set(['missing-file', 'missing-texture']),
  )
})

/** Applies each transaction, restarting the task after every step, and compares with a full check. */
function expectIncrementalMatch(first, transactions) {
  const { problemIndex, context, space } = checkDocument(first)
  for (const { doc: edited, changed } of transactions) {
    const doc = { ...edited, definitions }
    updateDocumentIndex(space, doc, changed)
    problemIndex.invalidate({ ...context, doc, index: space.index }, changed)
    while (!problemIndex.runChecks.asTask().next().done);
    const fresh = checkDocument(doc, { game: context.doc.game }).problemIndex
    expect([listProblems(problemIndex), problemIndex.getBudget()]).toEqual([listProblems(fresh), fresh.getBudget()])
  }
}

test('a brush that comes and goes takes along what it buried and doubled', () => {
  const doc = parseMapText(formatWorld() + formatPointEntity('light', { origin: '200 32 32' }))
  const steps = [duplicateObjects(doc, selectObjects([1]), [0, 0, 0], true)]
  steps.push(moveObjects(steps[0].doc, selectObjects([1]), [160, 0, 0], true))
  steps.push(deleteObjects(steps[1].doc, selectObjects([1])))
  expect(steps.map((step) => checkDocument(step.doc).ids.filter((id) => id !== 'smeared'))).toEqual([
    ['duplicate-brush'],
    ['buried'],
    [],
  ])
  expectIncrementalMatch(doc, steps)
})

test('following any edits gives the result of a full check', () =>
  forAll(
    [arbitraryMap(), arbitraryEdits],
    ({ text }, edits) => {
      const doc = parseMapText(text)
      expectIncrementalMatch(
        doc,
        replayEdits(doc, edits).map(({ transaction }) => transaction),
      )
    },
    60,
  ))

test('what is omitted from export doubles no wall, and is no target', () => {
  const keys = '"_tb_type" "_tb_layer"\n"_tb_name" "old"\n"_tb_id" "1"\n"_tb_layer_omit_from_export" "1"\n'
  const lamp = formatPointEntity('light', { targetname: 'lamp', _tb_layer: 1 })
  const layer = formatEntityBlock('func_group', keys, formatCube(0, FACE_ENDS[220]))
  const { ids } = checkDocument(
    parseMapText(formatValveWorld() + layer + lamp + formatPointEntity('trigger_relay', { target: 'lamp' })),
  )
  expect(ids.filter((id) => id !== 'smeared')).toEqual(['omitted-target'])
})

test('the two versions in a merge conflict are not offered as duplicates to delete', () => {
  const version = (name) =>
    formatEntityBlock('worldspawn', `"message" "${name}"\n`, formatCube(0, FACE_ENDS[510].replace('wall', name)))
  const { ids, messages } = checkDocument(mergeTexts(version('base'), version('ours'), version('theirs')).doc)
  expect(messages('conflict')).toHaveLength(2)
  expect(ids.filter((id) => /duplicate|repeated/.test(id))).toEqual([])
})

test('a player who is partly in a brush is found, and moved clear by the shortest way', () => {
  const { ids, messages, fix } = checkDocument(
    parseMapText(formatWorld() + formatPointEntity('info_player_deathmatch', { origin: '32 32 88' })),
  )
  expect([ids.includes('buried'), messages('buried')]).toEqual([true, [expect.stringContaining('stuck')]])
  expect(serializeToText(fix('buried'))).toContain('"32 32 100"')
})

import { expect, test } from 'vitest'
import { runToCompletion } from '../../base/task.ts'
import { buildDocumentIndexTask } from '../../document/document-index.ts'
import { createEntityMap, createGameMap, getEntityKeys } from '../../testing/entities.ts'
import { FACE_ENDS, formatCube, formatEntityBlock, parseMapText } from '../../testing/map-text.ts'
import { ProblemIndex } from './problem-index.ts'

function runCheck(doc, id, hasOwnFgd = false) {
  const context = { doc, index: runToCompletion(buildDocumentIndexTask(doc)).index, hasOwnFgd }
  const problemIndex = new ProblemIndex(context)
  problemIndex.runChecks()
  const {
    check,
    severity,
    problems = new Map(),
  } = problemIndex.getProblemGroups().find((group) => group.check.id === id) ?? {}
  const found = [...problems.values()]
  const applyFix = ([fix] = check.fixes) =>
    fix.apply(
      context,
      found.filter((problem) => fix.isSafe?.(context, problem) ?? true),
    ).doc
  return { context, check, severity, problems: found, messages: found.map(({ message }) => message), applyFix }
}

test('each origin that cannot be read is an error, and only a decimal comma is fixed', () => {
  const origins = ['nan nan nan', '-nan(ind) 40 inf', '10,5 40 30', '64 64', '1,000 0 0', ' 1e2 +4 .5']
  const doc = createEntityMap(origins.map((origin) => ['light', { origin }]))
  const { severity, problems, applyFix } = runCheck(doc, 'invalid-origin')
  expect([severity, problems.map(({ object }) => object)]).toEqual(['error', [2, 3, 4, 5, 6]])
  const fixed = applyFix()
  expect(origins.map((_, index) => getEntityKeys(fixed, index + 2).origin)).toEqual(origins.with(2, '10.5 40 30'))
})

test('an origin that cannot be read is not also reported as inside a wall', () => {
  expect(runCheck(createEntityMap([['light', { origin: '32,5 32 32' }]]), 'buried').problems).toEqual([])
})

test('other values of the wrong type are warnings, unless a later line overrides them', () => {
  const doc = createEntityMap([
    ['multi_manager', { door: '1,5' }],
    [
      'light',
      [
        ['_fade', 'x'],
        ['_fade', '2'],
        ['mod_key', '1,5'],
      ],
    ],
  ])
  expect(runCheck(doc, 'invalid-value')).toMatchObject({
    severity: 'warning',
    messages: ['Its door is "1,5", and must be a number, such as 100 or 1.5.'],
  })
})

test('each path with a backslash is a warning in Quake alone', async () => {
  const entities = [
    ['misc_model', { model: 'progs\\lamp.mdl', noise: 'sound\\new.wav', message: 'see\\nread.me', note: 'a\\nb' }],
  ]
  const { severity, problems, applyFix } = runCheck(await createGameMap('quake', entities), 'backslash-path')
  expect([severity, problems.map(({ subject }) => subject)]).toEqual(['warning', ['model', 'noise']])
  expect(getEntityKeys(applyFix(), 2)).toEqual({ ...entities[0][1], model: 'progs/lamp.mdl', noise: 'sound/new.wav' })
  expect(runCheck(await createGameMap('halfLife', entities), 'backslash-path').problems).toEqual([])
  const world = parseMapText(`// Game: Quake\n${formatEntityBlock('worldspawn', '"wad" "c:\\wads\\"\n')}`)
  expect(['backslash-path', 'wad-separators'].map((id) => runCheck(world, id).problems.length)).toEqual([1, 0])
})

test('a texture name of over 15 characters is a warning in Quake, but not in Quake 2', () => {
  const getMessages = (dialectId) => {
    const cube = formatCube(0, FACE_ENDS[dialectId].replace('wall', 'sixteen_letters_'))
    return runCheck(parseMapText(formatEntityBlock('worldspawn', cube)), 'long-name').messages
  }
  expect(['quake', 'quake2'].map(getMessages)).toEqual([['sixteen_letters_ has more than 15 characters.'], []])
})

test.each([
  ['nightfire', 'monster_ogre', 'Nightfire'],
  ['halfLife', 'weapon_pp9', 'Half-Life'],
  ['quake', 'func_breakable', 'Quake'],
])('in %s the class %s is reported once, and selects all of its entities', async (game, className, title) => {
  const doc = await createGameMap(game, [['light'], [className], [className]])
  const { messages, problems, check, context } = runCheck(doc, 'undefined-class')
  expect(messages).toEqual([`${title} has no ${className}, and drops 2 entities. For a mod, choose its FGD.`])
  expect(check.getRelatedIds(context, problems[0])).toHaveLength(2)
})

test("Nightfire's single-player classes are known without an FGD, and missed under one that lacks them", () => {
  const doc = createEntityMap([['enemy_generic'], ['trigger_bondmoment'], ['env_bubbles']])
  expect([false, true].map((hasOwnFgd) => runCheck(doc, 'undefined-class', hasOwnFgd).problems.length)).toEqual([0, 2])
})

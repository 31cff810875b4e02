import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { findConflicts } from '#shared/features/merge/conflicts.ts'
import { formatCube, formatEntityBlock, parseMapText, SMALL_MAP } from '#shared/testing/map-text.ts'
import { createTemporaryDirectory } from '../electron/services/testing/temporary-directory.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const MANUAL = readFileSync(join(import.meta.dirname, '../docs/teamwork.md'), 'utf8')

const paintFace = (text, face, name) => {
  const line = formatCube(0).split('\n')[face + 1]
  return text.replace(line, line.replace('wall', name))
}
const withStyle = (style) => SMALL_MAP.replace('"style" "1"', `"style" "${style}"`)

/** A repository that is set up by the very lines of the manual. */
function createRepository() {
  const home = createTemporaryDirectory()
  const directory = join(home, 'maps')
  mkdirSync(directory)
  writeFileSync(
    join(home, 'brushfire'),
    `#!/bin/sh\nexec "${process.execPath}" "${join(import.meta.dirname, 'brushfire.ts')}" "$@"\n`,
  )
  chmodSync(join(home, 'brushfire'), 0o755)
  const env = { PATH: home + delimiter + process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' }
  const shell = (script) => spawnSync('sh', ['-ec', script], { cwd: directory, env, encoding: 'utf8' })
  const setUp = /## Git\n[^]*?```sh\n([^]*?)```/.exec(MANUAL)[1]
  const start = `git init -qb main; git config user.name Test; git config user.email test@example.com\n${setUp}git add .; git commit -qm Start`
  expect(shell(start)).toMatchObject({ status: 0 })
  const path = join(directory, 'my level.map')
  const commit = (text) => {
    writeFileSync(path, text)
    expect(shell('git add .; git commit -qm Edit').status).toBe(0)
  }
  return function mergeBranches(base, ours, theirs) {
    if (base) commit(base)
    shell('git checkout -qb theirs')
    commit(theirs)
    shell('git checkout -q main')
    commit(ours)
    const { status, stdout, stderr } = shell('git merge --no-edit theirs')
    return { status, stdout, stderr, text: readFileSync(path, 'latin1'), state: shell('git status --short').stdout }
  }
}

test.skipIf(process.platform === 'win32').each([
  [
    'neighbouring lines',
    SMALL_MAP,
    paintFace(SMALL_MAP, 0, 'a'),
    paintFace(SMALL_MAP, 1, 'b'),
    paintFace(paintFace(SMALL_MAP, 0, 'a'), 1, 'b'),
  ],
  [
    'a map that both added',
    null,
    SMALL_MAP,
    SMALL_MAP.replace('"style" "1"\n', '$&"pitch" "5"\n'),
    SMALL_MAP.replace('"style" "1"\n', '$&"pitch" "5"\n'),
  ],
])('git merges %s', (_, base, ours, theirs, text) => {
  expect(createRepository()(base, ours, theirs)).toMatchObject({ status: 0, state: '', text })
})

test.skipIf(process.platform === 'win32')('git stops at a conflict, and leaves a map with both versions', () => {
  const { status, stdout, state, text } = createRepository()(SMALL_MAP, withStyle(2), withStyle(3))
  expect([status, state]).toEqual([1, 'UU "my level.map"\n'])
  expect(stdout).toContain('my level.map:44: conflict: We set "style" of this light to "2", and they to "3".')
  expect(findConflicts(parseMapText(text))).toHaveLength(1)
})

test.each([
  ['{\n', 'theirs:1: The file ends inside the entity opened on line 1.\n'],
  ['', expect.stringContaining('out.map: Their file has no entities')],
  [SMALL_MAP.replaceAll(' 0 wld_lightmap [ 16 0 ]', ''), expect.stringContaining('out.map: Our map is Nightfire 510')],
])('bad input exits with 2, and writes nothing (%#)', (theirs, stderr) => {
  const result = runOnFiles(
    { base: SMALL_MAP, ours: withStyle(2), theirs },
    ...'merge base ours theirs -o out.map'.split(' '),
  )
  expect(result).toMatchObject({ status: 2, stderr })
  expect(existsSync(join(result.directory, 'out.map'))).toBe(false)
})

test('git is told which side of which map is broken', () => {
  const { stderr } = createRepository()(SMALL_MAP, withStyle(2), '{\n"a" "b\n')
  expect(stderr).toContain('my level.map (theirs):2: The value has no closing quote.')
})

test('a repair is printed, and `check` lists a link that the merge would break', () => {
  const base = SMALL_MAP.replace('"speed"', '"targetname" "door1"\n$&')
  const ours = base + formatEntityBlock('trigger_relay', '"origin" "8 8 8"\n"target" "door1"\n')
  const runMerge = (theirs) => runOnFiles({ base, ours, theirs }, ...'merge base ours theirs -o out.map'.split(' '))
  expect(runMerge(base.replace('door1', 'gate'))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('out.map: they renamed "door1" to "gate"'),
  })
  const { status, directory } = runMerge(SMALL_MAP)
  const { stdout } = runOnFiles({ 'out.map': readFileSync(join(directory, 'out.map'), 'latin1') }, 'check', 'out.map')
  expect([status, stdout]).toEqual([1, expect.stringMatching(/error: Merge conflict.*We linked to "door1"/)])
})

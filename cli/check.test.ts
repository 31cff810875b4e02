import { expect, test } from 'vitest'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { CEILING_BOUNDS, formatLight, formatOpenRoom, formatSlab } from '#shared/testing/room-maps.ts'
import { runOnFiles } from './testing/run-on-files.ts'

const buildRoomText = (lid, ...rest) =>
  formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatOpenRoom(), lid) +
  formatEntityBlock('info_player_start', '"origin" "0 0 1"\n') +
  rest.join('')
const SEALED = buildRoomText(formatSlab(...CEILING_BOUNDS))

const runCheck = (files, ...words) => runOnFiles(files, 'check', 'a.map', ...words)

test('hints alone are no findings, and --leaks says whether the map is sealed', () => {
  const { status, stdout } = runCheck({ 'a.map': SEALED }, '--json', '--leaks')
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { game: 'nightfire', sealed: true, errors: 0, warnings: 0 }])
  const open = runCheck({ 'a.map': buildRoomText('') }, '--json', '--leaks')
  expect([open.status, JSON.parse(open.stdout)]).toMatchObject([1, { sealed: false, errors: 1 }])
  expect(JSON.parse(runCheck({ 'a.map': buildRoomText('') }, '--json').stdout)).not.toHaveProperty('sealed')
})

test('a problem names its line and its numbers, and sends the terminal no codes', () => {
  const { status, stdout } = runCheck({ 'a.map': SEALED + formatEntityBlock('trigger_relay', '"target" "\x1b[2J"\n') })
  const line = SEALED.split('\n').length
  expect(status).toBe(1)
  expect(stdout).toContain(
    `a.map:${line}: warning: Link that leads nowhere (trigger_relay: Entity 2). Nothing is named ?[2J`,
  )
})

test('--game and --fgd choose the rules, and bad input exits with 2', () => {
  const files = {
    'a.map': buildRoomText(
      formatSlab(...CEILING_BOUNDS, { textures: ['special/trigger'] }),
      formatEntityBlock('mod_thing', '"origin" "0 0 1"\n'),
    ),
    'b.fgd': '@PointClass = light []',
  }
  for (const name of ['halflife', 'Half-Life']) {
    expect(JSON.parse(runCheck(files, '--json', '--game', name).stdout).game).toBe('halflife')
  }
  const report = JSON.parse(runCheck(files, '--json', '--leaks', '--game', 'quake', '--fgd', 'b.fgd').stdout)
  expect([report.sealed, report.problems.map(({ code }) => code)]).toEqual([
    true,
    expect.arrayContaining(['undefined-class']),
  ])
  for (const words of [
    ['--fgd', 'gone.fgd'],
    ['--game', 'doom'],
  ])
    expect(runCheck(files, ...words).status).toBe(2)
  expect(runCheck({ 'a.map': '{\n"a' })).toMatchObject({ status: 2, stderr: expect.stringMatching(/^a\.map:2: /) })
})

const checkLeaks = (files) => {
  const { status, stdout } = runCheck(files, '--json', '--leaks')
  return { status, ...JSON.parse(stdout) }
}

test('--leaks counts the brushes and entities of included files', () => {
  const lid = {
    'parts/lid.map': '$include brush.map',
    'brush.map': `${formatSlab(...CEILING_BOUNDS)}$include brush.map`,
  }
  expect(checkLeaks({ 'a.map': buildRoomText('$include parts\\lid.map\n'), ...lid })).toMatchObject({
    status: 0,
    sealed: true,
    unreadIncludes: [],
  })
  const door = formatEntityBlock('func_wall', '$include brush.map\n')
  expect(checkLeaks({ 'a.map': buildRoomText('', door), ...lid })).toMatchObject({ sealed: false, unreadIncludes: [] })

  const leaking = checkLeaks({ 'a.map': `${SEALED}$include "b.map"`, 'b.map': formatLight('0 0 900') })
  expect(leaking).toMatchObject({ status: 1, sealed: false })
  expect(leaking.problems[0]).toMatchObject({ code: 'leak', message: 'light in b.map is out in the open.' })
})

test.each([
  ['missing.map', 'is no .map file'],
  ['../outside.map', 'is no .map file'],
  ['broken.map', 'has a syntax error on line 1'],
])('a map that includes %s is not reported as sealed', (name, cause) => {
  const files = {
    'maps/a.map': `; $include comment.map\n$include ${name}\n${SEALED}`,
    'maps/broken.map': '{',
    'outside.map': formatLight(),
  }
  const { status, stdout } = runOnFiles(files, 'check', 'maps/a.map', '--leaks')
  expect([status, stdout]).toEqual([1, expect.stringContaining(`includes ${name}, which ${cause}`)])
  expect(stdout.endsWith(`. The leak check is incomplete: it does not cover ${name}\n`)).toBe(true)
  const report = JSON.parse(runOnFiles(files, 'check', 'maps/a.map', '--leaks', '--json').stdout)
  expect(report).toMatchObject({ sealed: false, unreadIncludes: [name] })
})

test('skipped checks are listed, and do not change the exit code', () => {
  const files = { 'a.map': SEALED, 'b.fgd': '@PointClass = info_player_start []' }
  const listSkipped = (...args) => JSON.parse(runCheck(files, '--json', ...args).stdout).skipped.map(({ code }) => code)
  expect(listSkipped()).toEqual(['missing-file', 'missing-texture', 'leak'])
  expect(listSkipped('--leaks', '--fgd', 'b.fgd')).toEqual(['missing-file', 'missing-texture'])
  expect(listSkipped('--game', 'quake')).not.toContain('no-brushes')
  const { status, stdout } = runCheck({ 'a.map': `${SEALED}$include b.map` })
  expect([status, stdout]).toEqual([0, expect.stringContaining('a.map: skipped: Missing texture. No textures were')])
  expect(stdout).toContain('skipped: Included files. These $include files were not checked: b.map.')
})

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { WAD_KEY_PLACEHOLDER } from '#shared/features/compile/wad-key-placeholder.ts'
import { readWadDirectory } from '#shared/formats/archives/wad.ts'
import { buildPng, buildWad2, buildWad3, createRangeReader } from '#shared/formats/testing/asset-files.ts'
import { formatCube } from '#shared/testing/map-text.ts'
import { writeFiles } from '../testing/game-files.ts'
import { createTestHost } from '../testing/test-host.ts'
import { createMockTools, isAlive, MOCK_TOOL_PATH } from './testing/mock-tools.ts'

vi.setConfig({ testTimeout: 30_000 })
const waitUntil = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 })
const isWindows = process.platform === 'win32'

/** Stands in for the game's startup timeout, which therefore never expires by itself. */
let startupTimeout
beforeEach(() => {
  startupTimeout = new AbortController()
  vi.spyOn(AbortSignal, 'timeout').mockReturnValue(startupTimeout.signal)
  vi.spyOn(console, 'error').mockReturnValue()
})
afterEach(() => vi.restoreAllMocks())

async function setUp(options = {}, game = 'nightfire') {
  const host = createTestHost()
  const page = await host.pageWithMap()
  const tools = createMockTools(host.directory, options, game)
  await page.api.saveSettings(tools.settings)
  const dialect = game === 'nightfire' ? '510' : '220'
  const usual = { map: page.map, dialect, wadKey: '', game, profile: 'fast', name: 'dm_test.map', isCordoned: false }
  const content = { bytes: Buffer.from('now\n'), isMultiplayer: false, textures: [], starters: [], externalMaps: [] }

  async function start(request = {}) {
    const run = crypto.randomUUID()
    await page.api.startCompile({ ...usual, ...content, run, ...request })
    return async () => {
      const events = () => page.events.filter((event) => event.run === run)
      await waitUntil(() => expect(events().at(-1)).toHaveProperty('result'))
      const lines = events().flatMap((event) => event.lines ?? [])
      const warnings = lines.filter(({ kind }) => kind === 'warning').map(({ text }) => text)
      return { ...events().at(-1).result, lines, warnings }
    }
  }
  const called = async (role) =>
    waitUntil(() => tools.calls().find((call) => call.role === role) ?? expect.unreachable())
  const inGame = (path) => readFileSync(join(tools.data, path), 'latin1')
  return { ...host, ...page, ...tools, start, called, inGame, compile: async (request) => (await start(request))() }
}

test('the chain runs in order on a copy, and the game starts with its BSP', async () => {
  const { compile, calls, called, inGame, root, path } = await setUp()
  const result = await compile({ profile: 'final', isMultiplayer: true })
  expect(result).toMatchObject({ outcome: 'done', pointfile: null, portals: expect.any(String) })
  expect((await called('game')).cwd).toBe(root)
  expect(calls().map(({ role, args }) => [role, ...args].join(' '))).toEqual([
    'bsp -final dm_test.map',
    'vis -final dm_test.bsp',
    'light -final dm_test.bsp',
    'game -final -maxplayers 8 +map dm_test',
  ])
  expect(inGame('maps/dm_test.bsp')).toBe('now\n// lit for brad')
  expect(readFileSync(path, 'utf8')).toBe('base')
})

test.each([
  [['-leak'], 'leaked', 'found a leak'],
  [['-quiet-leak'], 'leaked', 'found a leak'],
  [['-say', 'Error: Entity 0, Brush 2, Side 1: plane with no normal'], 'failed', 'plane with no normal'],
  [['-say', '************ ERROR ************\nline 7: bad brush'], 'failed', 'line 7: bad brush'],
  [['-exit', '3'], 'failed', 'exit code is 3'],
  [['-no-bsp'], 'failed', 'left no BSP'],
])('%j stops the chain, and nothing reaches the game', async (bsp, outcome, message) => {
  const { compile, calls, data } = await setUp({ bsp })
  const result = await compile()
  expect(result).toMatchObject({ outcome, message: expect.stringContaining(message) })
  expect(result.pointfile !== null).toBe(outcome === 'leaked')
  expect(calls().map(({ role }) => role)).toEqual(['bsp'])
  expect(readdirSync(data)).toEqual([])
})

test('the portal file is readable after vis has failed', async () => {
  const { compile, api } = await setUp({ vis: ['-exit', '1'] })
  const { outcome, portals } = await compile()
  expect(outcome).toBe('failed')
  expect(Buffer.from((await api.readCompilerFile(portals)).bytes).toString()).toMatch(/^ZPRT/)
})

test.each([
  [3, 'failed'],
  [0, 'done'],
])('a game that exits at once with code %i is reported with its output', async (exitCode, outcome) => {
  const { compile } = await setUp({ game: ['-say', 'Error: no video mode', '-exit', String(exitCode)] })
  const result = await compile()
  expect(result.outcome).toBe(outcome)
  expect(result.message).toMatch(
    new RegExp(`^Compiled dm_test.bsp, but .* exited at once: its exit code is ${exitCode}`),
  )
  expect(result.lines.slice(-2)).toEqual([
    { kind: 'output', text: 'game begins' },
    { kind: 'error', text: 'Error: no video mode' },
  ])
})

test.each([
  ['the startup timeout', 'Compiled dm_test.bsp and started the game.'],
  ['a cancel', 'The compile was cancelled.'],
])('the game keeps running after %s', async (trigger, message) => {
  const { start, api, map, called } = await setUp({ game: ['-stay'] })
  const waitForResult = await start()
  const [pid] = (await called('game')).pids
  onTestFinished(async () => {
    process.kill(pid)
    await waitUntil(() => expect(isAlive(pid)).toBe(false))
  })
  if (trigger === 'a cancel') await api.cancelCompile(map)
  else startupTimeout.abort()
  expect((await waitForResult()).message).toBe(message)
  expect(isAlive(pid)).toBe(true)
})

test('maps whose names reduce to the same text keep separate BSP files', async () => {
  const { compile, data, inGame } = await setUp()
  for (const name of ['карта.map', 'замок.map']) await compile({ name, bytes: Buffer.from(name.codePointAt(0) + '\n') })
  const firstLines = readdirSync(join(data, 'maps')).map((fileName) => inGame(`maps/${fileName}`).split('\n')[0])
  expect(firstLines.toSorted()).toEqual(['1079', '1082'])
})

test.runIf(process.platform === 'linux')('maps whose names differ only in case keep separate BSP files', async () => {
  const { compile, api, directory, data } = await setUp()
  writeFiles(directory, { 'room.map': '', 'Room.map': '' })
  for (const name of ['room.map', 'Room.map']) {
    const { map } = await api.openMap((await api.pickPath(directory, name)).file.handle)
    await compile({ map, name })
  }
  expect(readdirSync(join(data, 'maps')).toSorted()).toEqual([expect.stringMatching(/^Room_\w{8}\.bsp$/), 'room.bsp'])
})

test('no file of an earlier run is taken for one of this run', async () => {
  const { compile, api, directory, data } = await setUp({ bsp: ['-leak'] })
  const { bytes } = await api.readCompilerFile((await compile()).pointfile)
  expect(Buffer.from(bytes).toString()).toContain('160 160 192')
  await api.saveSettings(createMockTools(directory, { bsp: ['-no-bsp'] }).settings)
  expect(await compile()).toMatchObject({ outcome: 'failed', pointfile: null })
  expect(readdirSync(data)).toEqual([])
})

test('a BSP that we did not write is backed up, and a backup is never replaced', async () => {
  const { compile, data, inGame, api, settings } = await setUp()
  await api.saveSettings({ ...settings, compile: { ...settings.compile, launch: false } })
  writeFiles(data, { 'Maps/DM_TEST.bsp': 'retail' })
  await compile()
  await compile({ bytes: Buffer.from('second') })
  expect(readdirSync(join(data, 'Maps')).toSorted()).toEqual(['DM_TEST.bsp', 'DM_TEST.bsp.bak'])
  writeFiles(data, { 'Maps/DM_TEST.bsp': 'a friend' })
  await compile()
  expect(['.bak', '.2.bak', ''].map((end) => inGame(`Maps/DM_TEST.bsp${end}`).slice(0, 3))).toEqual([
    'ret',
    'a f',
    'now',
  ])
})

test.each(['cancel', 'lost page', 'next run'])('a %s ends the tool and its children', async (how) => {
  const { start, api, map, setConnected, called, calls, events, data } = await setUp({ vis: ['-hang'] })
  const ended = await start()
  const { pids } = await called('vis')
  await waitUntil(() => expect(events.at(-1).activity).toMatch(/: 20%\.\.\.$/))
  expect(pids.map(isAlive)).toEqual([true, true])
  if (how === 'lost page') await setConnected(false)
  else {
    await (how === 'cancel' ? api.cancelCompile(map) : start())
    expect((await ended()).outcome).toBe('cancelled')
  }
  await waitUntil(() => expect(pids.map(isAlive)).toEqual([false, false]))
  expect(calls().map(({ role }) => role)).not.toContain('light')
  expect(readdirSync(data)).toEqual([])
})

test('starting and cancelling the compile of another map leaves a run and its directory intact', async () => {
  const { start, api, map, called, calls } = await setUp({ vis: ['-hang'] })
  const waitForFirst = await start()
  const first = await called('vis')
  const otherMap = await api.createMap('dm_other.map', Buffer.from('other'))
  const waitForSecond = await start({ map: otherMap, name: 'dm_other.map' })
  await waitUntil(() => expect(calls().filter(({ role }) => role === 'vis')).toHaveLength(2))
  await api.cancelCompile(otherMap)
  expect((await waitForSecond()).outcome).toBe('cancelled')
  expect([...first.pids.map(isAlive), existsSync(first.cwd)]).toEqual([true, true, true])
  await api.cancelCompile(map)
  expect((await waitForFirst()).outcome).toBe('cancelled')
})

test.skipIf(isWindows).each(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s to the host ends the tool too', async (signal) => {
  const { directory, called } = await setUp()
  const invocation = {
    path: process.execPath,
    args: [MOCK_TOOL_PATH, 'vis', '-hang', '-calls', 'calls.txt', 'a'],
    cwd: directory,
  }
  const script = `import { runTool } from ${JSON.stringify(import.meta.resolve('./run-tool.ts'))}
    await runTool(${JSON.stringify(invocation)}, { add() {}, setActivity() {} }, new AbortController().signal)`
  const host = spawn(process.execPath, ['--input-type=module', '-e', script])
  onTestFinished(() => void host.kill())
  const { pids } = await called('vis')
  host.kill(signal)
  expect(await once(host, 'exit')).toEqual([null, signal])
  await waitUntil(() => expect(pids.map(isAlive)).toEqual([false, false]))
})

test('a flood of output is thinned, and an error within it is kept', async () => {
  const { compile, events } = await setUp({ bsp: ['-say', 'Error: early', '-flood'] })
  const { lines, outcome } = await compile()
  expect([outcome, lines.at(-1).text]).toEqual(['failed', 'face 59999'])
  expect(lines).toContainEqual({ kind: 'error', text: 'Error: early' })
  expect(Math.max(...events.map((event) => event.lines?.length ?? 0))).toBeLessThanOrEqual(2000)
})

test('textures that the game lacks are copied, none is replaced, and the rest are listed', async () => {
  const { compile, api, settings, directory, root, data, inGame } = await setUp()
  const png = buildPng(4, 4)
  writeFiles(data, { 'Textures/Starter/GRID.png': 'the game’s own' })
  writeFiles(directory, { 'library/textures/mine/wall.png': png })
  await api.saveSettings({
    ...settings,
    games: { nightfire: { gameFolder: root, modFolder: join(directory, 'library') } },
  })
  const starters = ['starter/grid', 'starter/brick', '../../out'].map((name) => ({ name, bytes: png }))
  const { warnings } = await compile({
    starters,
    textures: [...starters.map(({ name }) => name), 'MINE/wall', 'no/such'],
  })
  expect(inGame('Textures/Starter/GRID.png')).toContain('own')
  const files = readdirSync(root, { recursive: true }).filter((path) => path.endsWith('.png'))
  expect(files.map((path) => path.replaceAll('\\', '/')).toSorted()).toEqual(
    ['Starter/GRID', 'Starter/brick', 'mine/wall'].map((name) => `bond/Textures/${name}.png`),
  )
  expect(warnings).toEqual([expect.stringMatching(/out .*no plain path/), expect.stringMatching(/nowhere .*no\/such/)])
})

test.each([
  [{}, 'No water model step'],
  [{ water: [] }, 'not converted'],
  [{ water: [], waterConvert: [] }, null],
])('water with the steps %j', async (steps, cause) => {
  const { compile, data } = await setUp({ bsp: ['-water'], ...steps })
  writeFiles(data, { 'textures/a.png': buildPng(4, 4) })
  const { outcome, warnings } = await compile()
  expect(outcome).toBe('done')
  expect(warnings).toEqual(cause ? [expect.stringMatching(`will be missing.*${cause}`)] : [])
  expect(existsSync(join(data, 'models/water/dm_test_water_1.mdl'))).toBe(!cause)
})

test('a Half-Life map gets its WADs and light files, and is played in its mod', async () => {
  const { compile, api, settings, directory, root, called } = await setUp({ light: ['-lights', 'extra'] }, 'halfLife')
  writeFiles(directory, { 'extra.rad': 'lamp' })
  writeFiles(directory, { 'Mine.wad': buildWad3([{ name: 'wall' }]), 'dm test.rad': 'lamp', 'the game/mod/a': '' })
  await api.saveSettings({ ...settings, games: { halfLife: { gameFolder: root, modFolder: join(root, 'mod') } } })
  const wadKey = String.raw`C:\wads\mine.wad;lost.wad`
  const { warnings } = await compile({ wadKey, textures: ['WALL', 'roof'] })
  expect(warnings).toEqual([expect.stringContaining('lost.wad'), expect.stringContaining('roof')])
  expect(readdirSync((await called('csg')).cwd)).toEqual(
    expect.arrayContaining(['Mine.wad', 'dm_test.rad', 'extra.rad']),
  )
  expect((await called('game')).args).toEqual(['-game', 'mod', '+map', 'dm_test'])
  expect(readdirSync(join(root, 'mod/maps'))).toEqual(['dm_test.bsp'])
})

test('included maps come along only from the map’s own folder', async () => {
  const { compile, directory, called } = await setUp()
  writeFiles(directory, { 'parts/a.map': '$include "b.map"', 'b.map': '$include parts/a.map', 'notes.txt': 'x' })
  const including = (name) => compile({ bytes: Buffer.from(`// $include gone.map\n$include ${name}\n`) })
  expect((await including(String.raw`parts\a.map`)).outcome).toBe('done')
  expect(existsSync(join((await called('bsp')).cwd, 'b.map'))).toBe(true)
  const outside = createTestHost().path
  if (!isWindows) symlinkSync(outside, join(directory, 'link.map'))
  for (const name of [`"${outside}"`, '../x.map', 'notes.txt', 'link.map']) {
    expect(await including(name)).toMatchObject({ outcome: 'failed', message: expect.stringContaining('includes') })
  }
})

test.skipIf(isWindows)('an .exe runs through Wine, and missing tools are named before any runs', async () => {
  const { compile, api, directory, called } = await setUp()
  const wine = join(directory, 'wine')
  writeFiles(directory, { 'tools/BBSP.EXE': '', 'tools/brad': '' })
  const compileSettings = { wine, nightfire: { toolFolder: join(directory, 'tools') } }
  await api.saveSettings({ compile: compileSettings })
  expect(await compile()).toMatchObject({
    outcome: 'not-set-up',
    message: expect.stringMatching(/BBSP.EXE needs Wine.* bvis was not found.*brad is not marked as executable/),
  })
  writeFileSync(
    wine,
    `#!/bin/sh\nexec '${process.execPath}' '${MOCK_TOOL_PATH}' bsp -calls '${directory}/calls.txt' "$@"`,
  )
  chmodSync(wine, 0o755)
  Object.assign(compileSettings.nightfire, { vis: { program: '' }, light: { program: '' } })
  await api.saveSettings({ compile: compileSettings })
  expect((await api.inspectTools('nightfire')).tools).toMatchObject({ bsp: { wine }, vis: { kind: 'unused' } })
  expect((await compile()).outcome).toBe('done')
  expect((await called('bsp')).args).toEqual([join(directory, 'tools/BBSP.EXE'), 'dm_test.map'])
})

test('a request cannot name a program, nor a file that was not chosen or is too large', async () => {
  const { start, api, path, handle } = await setUp()
  await expect(start({ program: process.execPath })).rejects.toThrow('malformed')
  await expect(api.readCompilerFile(dirname(path))).rejects.toThrow('not chosen')
  truncateSync(path, 33 * 2 ** 20)
  await expect(api.readCompilerFile(handle)).rejects.toThrow('limit of 32 MB')
})

const listImages = (...names) => names.map((name) => ({ name }))

/** Compiles a text that is only the `wad` value, and returns each WAD of that value with its format and textures. */
async function compileWads({ compile, called }, request) {
  const result = await compile({ bytes: Buffer.from(WAD_KEY_PLACEHOLDER), ...request })
  const { cwd } = await called('bsp')
  const descriptions = readFileSync(join(cwd, 'dm_test.map'), 'utf8')
    .split(';')
    .map(async (wadName) => {
      const { kind, textures } = await readWadDirectory(createRangeReader(readFileSync(join(cwd, wadName))))
      return [wadName, kind, ...textures.map(({ name }) => name)].join(' ')
    })
  return { ...result, cwd, wads: await Promise.all(descriptions) }
}

test('a Half-Life map without a wad key gets a WAD for every texture', async () => {
  const page = await setUp({}, 'halfLife')
  const { api, settings, directory, data, called } = page
  writeFiles(data, {
    'frames.wad': buildWad3(listImages('+1fan')),
    'halflife.wad': buildWad3(listImages('wall', '+0fan')),
    'unused.wad': buildWad3(listImages('floor')),
  })
  writeFiles(directory, {
    'sdk/tools/sdhlt.wad': buildWad3(listImages('HINT')),
    'q.wad': buildWad2(listImages('rune')),
  })
  const halfLife = { ...settings.compile.halfLife, toolFolder: join(directory, 'sdk') }
  await api.saveSettings({ compile: { halfLife } })
  const { wads, warnings } = await compileWads(page, {
    textures: ['WALL', '+0fan', 'hint', 'CLIP', 'rune', '+1lost', 'starter/grid'],
    starters: [{ name: 'starter/grid', bytes: buildPng(16, 16) }],
  })
  expect(wads).toEqual([
    'brushfire.wad wad3 rune CLIP +0lost +1lost starter/grid NULL SKIP',
    'frames.wad wad3 +1fan',
    'halflife.wad wad3 wall +0fan',
    'sdhlt.wad wad3 HINT',
  ])
  expect(warnings).toEqual([expect.stringMatching(/as a checker: \+0lost, \+1lost\.$/)])
  expect((await called('csg')).args).toEqual(['-wadinclude', 'brushfire.wad', 'dm_test.map'])
})

test.each(['sdhlt.wad', 'zhlt.wad'])('%s in the key is found beside the compilers', async (wadName) => {
  const page = await setUp({}, 'halfLife')
  writeFiles(page.directory, { 'sdk/sdhlt.wad': buildWad3(listImages('SKIP', 'NULL')) })
  const halfLife = { ...page.settings.compile.halfLife, toolFolder: join(page.directory, 'sdk') }
  await page.api.saveSettings({ compile: { halfLife } })
  const { wads, warnings } = await compileWads(page, { wadKey: `C:\\tools\\${wadName}` })
  expect([wads, warnings]).toEqual([['sdhlt.wad wad3 SKIP NULL'], []])
})

test('a Quake map gets its external maps and their WADs, with the WAD that the editor prefers last', async () => {
  const page = await setUp({}, 'quake')
  writeFiles(page.directory, {
    'a.wad': buildWad2(listImages('wall')),
    'b;c.wad': buildWad2(listImages('wall', 'rune')),
    'parts/arch.map': formatCube(0, 'rune 0 0 0 1 1'),
  })
  const { wads, cwd } = await compileWads(page, { wadKey: 'a.wad', externalMaps: ['parts/arch.map'] })
  expect(wads).toEqual(['b_c.wad wad2 wall rune', 'a.wad wad2 wall', 'brushfire.wad wad2 skip hintskip'])
  expect(existsSync(join(cwd, 'parts/arch.map'))).toBe(true)
  expect(await page.compile({ externalMaps: ['../arch.map'] })).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('../arch.map'),
  })
})

test.skipIf(isWindows)(
  'the compilers are found under their SDHLT names, below a directory that starts with ~',
  async () => {
    const { api, directory } = await setUp()
    vi.stubEnv('HOME', directory)
    onTestFinished(() => vi.unstubAllEnvs())
    const paths = ['sdHLCSG', 'sdHLBSP_x64.exe', 'hlvis_x64.exe', 'sdHLRAD.exe'].map((name) => `sdk/tools/${name}`)
    writeFiles(directory, Object.fromEntries([...paths, 'wine'].map((path) => [path, ''])))
    chmodSync(join(directory, paths[0]), 0o755)
    await api.saveSettings({ compile: { wine: '~/wine', halfLife: { toolFolder: '~/sdk' } } })
    const { csg, bsp, vis, light } = (await api.inspectTools('halfLife')).tools
    expect([csg, bsp, vis, light].map(({ path }) => path)).toEqual(paths.map((path) => join(directory, path)))
  },
)

test.each([
  ['during', ['-hang']],
  ['after', []],
])('closing a map %s its compile leaves no process and no work directory', async (_, bsp) => {
  const { start, api, map, called } = await setUp({ bsp })
  const waitForResult = await start()
  const { cwd, pids = [] } = await called('bsp')
  if (pids.length === 0) await waitForResult()
  await api.closeMap(map)
  await waitUntil(() => expect([existsSync(cwd), pids.some(isAlive)]).toEqual([false, false]))
  await expect(start()).rejects.toThrow('no longer open')
})

async function openNamesake({ api, directory }) {
  writeFiles(directory, { 'other/dm test.map': '' })
  return (await api.openMap((await api.pickPath(directory, 'other/dm test.map')).file.handle)).map
}

test('a compile that replaces the BSP of a map of the same name says so, once', async () => {
  const page = await setUp()
  const { compile, api, settings, path } = page
  await api.saveSettings({ compile: { ...settings.compile, launch: false } })
  const map = await openNamesake(page)
  expect((await compile()).message).not.toContain('replaces')
  expect((await compile({ map })).message).toContain(`dm_test.bsp replaces the BSP of ${path}`)
  expect((await compile({ map })).message).not.toContain('replaces')
})

test('a BSP is not replaced by that of a map of the same name while the game starts with it', async () => {
  const page = await setUp({ game: ['-stay'] })
  const { start, called, calls, inGame, events } = page
  onTestFinished(() => calls().forEach(({ pids = [] }) => pids.forEach((pid) => process.kill(pid))))
  await start({ bytes: Buffer.from('first') })
  await called('game')
  const waitForSecond = await start({ map: await openNamesake(page), bytes: Buffer.from('second') })
  await waitUntil(() => expect(calls().filter(({ role }) => role === 'light')).toHaveLength(2))
  await setTimeout(300)
  expect([inGame('maps/dm_test.bsp').slice(0, 5), events.filter(({ result }) => result)]).toEqual(['first', []])
  startupTimeout.abort()
  await waitForSecond()
  await waitUntil(() => expect(calls().filter(({ role }) => role === 'game')).toHaveLength(2))
  expect(inGame('maps/dm_test.bsp')).toMatch(/^second/)
})

test('starter textures are renamed for Quake’s compiler, which ignores directories', async () => {
  const { compile, called, directory } = await setUp({}, 'quake')
  writeFiles(directory, { 'a.wad': buildWad2(listImages('brick')) })
  const formatText = (name) => `"_surface" "${name}"\n"message" "starter/brick"\n${formatCube(0, `${name} 0 0 0 1 1`)}`
  const { warnings } = await compile({
    bytes: Buffer.from(formatText('starter/brick')),
    textures: ['starter/brick', 'base/brick'],
    starters: [{ name: 'starter/brick', bytes: buildPng(16, 16) }],
  })
  const { cwd } = await called('bsp')
  expect([readFileSync(join(cwd, 'dm_test.map'), 'utf8'), warnings]).toEqual([formatText('starter_brick'), []])
  expect(readFileSync(join(cwd, 'brushfire.wad'), 'latin1')).toContain('starter_brick')
})

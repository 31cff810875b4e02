import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { findLeak } from '#shared/features/leaks/find-leak.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { createMockTools, isAlive } from '../electron/services/compile/testing/mock-tools.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const LEAK = [255, 59, 78]
const PORTAL = [88, 166, 255]
const CORDON = [255, 216, 74]

async function openRoom({ launch, directory, home }, options = {}) {
  const tools = createMockTools(directory, options)
  const data = { ...tools.settings, keymap: 'hammer' }
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ version: 1, data }))
  const editor = await launch(await writeMapFile(directory))
  const { page } = editor
  await expect(page.getByRole('status')).toContainText('brush')
  const mapper = new EditorDriver(page, join(directory, 'room.map'))
  await mapper.menu('View', 'Panels', 'Compile Output')
  const panel = page.getByRole('region', { name: 'Panels' })
  const press = (name) => panel.getByRole('button', { name, exact: true }).click()
  const top = await mapper.aim('Top')
  const shows = async (point, colour) =>
    (await mapper.pixels(top(point), 2)).some((pixel) => getColourDistance(pixel, colour) < 40)
  const called = async (role) => {
    await expect.poll(() => tools.calls().map((call) => call.role)).toContain(role)
    return tools.calls().findLast((call) => call.role === role)
  }
  return { ...tools, editor, page, mapper, panel, press, top, shows, called }
}

test('unsaved work is compiled and played, with the starter textures', async ({ launch, directory, home }) => {
  const { mapper, panel, press, top, called, data, shows } = await openRoom(
    { launch, directory, home },
    { game: ['-stay'] },
  )
  await mapper.click(top([32, 96, 0]))
  await mapper.press('Delete')
  await mapper.menu('Map', 'Compile and Run')
  const [gamePid] = (await called('game')).pids
  using _game = { [Symbol.dispose]: () => process.kill(gamePid) }
  await expect(panel).toContainText('Compiled room.bsp and started the game.', { timeout: 30_000 })
  await expect(panel).toContainText('light begins')
  expect((await called('game')).args).toEqual(['+map', 'room'])
  expect(readMap(readFileSync(join(data, 'maps/room.bsp'))).brushes.size).toBe(2)
  expect(readdirSync(join(data, 'textures/starter')).toSorted()).toEqual(['brick.png', 'paving.png'])
  expect(readFileSync(mapper.path, 'latin1')).toBe(ROOM)
  await press('Show Portals')
  await expect.poll(() => shows([70, 0, 0], PORTAL)).toBe(true)
})

test('a compile finds the leak, and its line shows until the next one', async ({ launch, directory, home }) => {
  const { page, mapper, panel, press, shows, calls } = await openRoom({ launch, directory, home }, { bsp: ['-leak'] })
  await press('Compile and Run')
  await expect(panel).toContainText('found a leak')
  await expect.poll(() => shows([160, 40, 0], LEAK)).toBe(true)
  expect(calls().map(({ role }) => role)).toEqual(['bsp'])

  await press('Set Up Compilers…')
  const options = await mapper.field('BSP fast options').inputValue()
  await mapper.type('BSP fast options', options.replace(' -leak', ''))
  await mapper.type('Game program', 'no-such-game')
  await expect(page.getByRole('dialog')).toContainText('no-such-game was not found.')
  await page.getByRole('button', { name: 'Done' }).click()
  await press('Compile and Run')
  await expect(panel).toContainText('but the game did not start')
  expect(await shows([160, 40, 0], LEAK)).toBe(false)
})

test('an outside pointfile is loaded, walked along and unloaded', async ({ launch, directory, home }) => {
  const { editor, page, mapper, press, shows } = await openRoom({ launch, directory, home })
  const load = (name, text) => {
    writeFileSync(join(directory, name), text)
    return editor.answerFileDialog(() => mapper.menu('Map', 'Load Pointfile or Portals…'), join(directory, name))
  }
  await load('bad.pts', '0 0 0\n1 2\n')
  await expect(page.getByText('bad.pts:2: Expected a point')).toBeVisible()
  await load('room.pts', '-100 -200 32\n-100 200 32\n')
  await expect.poll(() => shows([-100, -40, 0], LEAK)).toBe(true)
  await press('Walk Along Pointfile')
  await press('Walk Along Pointfile')
  const { x, y, width, height } = await mapper.view('Top').boundingBox()
  const centre = [x + width / 2, y + height / 2]
  const [across, up] = await mapper.cursorAt(...centre)
  expect(Math.hypot(across + 100, up + 120)).toBeLessThan(16)
  await press('Unload Pointfile and Portals')
  expect((await mapper.pixels(centre, 3)).some((pixel) => getColourDistance(pixel, LEAK) < 40)).toBe(false)
})

test('a cordon is compiled sealed, and an error leads to its brush after edits', async ({
  launch,
  directory,
  home,
}) => {
  const error = 'Error: Entity 0, Brush 1, Side 0: plane with no normal'
  const { mapper, panel, press, top, shows, called } = await openRoom(
    { launch, directory, home },
    { vis: ['-say', error] },
  )
  await mapper.click(top([32, 96, 0]))
  await press('Cordon the Selection')
  await mapper.type('Cordon from X', '-140')
  await mapper.type('Cordon from Z', '-8')
  await mapper.type('Cordon to Z', '200')
  await expect.poll(() => shows([-140, 96, 0], CORDON)).toBe(true)
  await press('Compile and Run')
  await expect(panel).toContainText('failed: Error: Entity 0')
  const copy = readMap(readFileSync(join((await called('vis')).cwd, 'room_cordon.map')))
  expect([copy.brushes.size, findLeak(copy).kind]).toEqual([2 + 6, 'sealed'])

  await expect(panel.getByRole('button', { name: 'Show Portals' })).toBeEnabled()
  await press('Use Cordon')
  await mapper.click(top([-256, -100, 0]))
  await mapper.press('Delete')
  // The wall was outside the cordon, so the copy's second brush is the crate.
  await press(error)
  await mapper.press('Delete')
  expect((await mapper.save()).text.match(/starter\/\w+/g)).toEqual(Array(6).fill('starter/brick'))
})

test('cancelling and closing the page end the tools', async ({ launch, directory, home }) => {
  const { page, panel, press, calls } = await openRoom({ launch, directory, home }, { bsp: ['-hang'] })
  for (const end of [() => press('Cancel Compile'), () => page.close()]) {
    await press('Compile and Run')
    await expect(panel).toContainText('20%...')
    const { pids } = calls().at(-1)
    expect(pids.map(isAlive)).toEqual([true, true])
    await end()
    await expect.poll(() => pids.map(isAlive)).toEqual([false, false])
  }
})

test('closing a tab during its compile ends the tools, and removes the work directory', async ({
  launch,
  directory,
  home,
}) => {
  const { mapper, press, called } = await openRoom({ launch, directory, home }, { bsp: ['-hang'] })
  await press('Compile and Run')
  const { pids, cwd } = await called('bsp')
  await mapper.page.getByRole('tab', { name: 'room.map' }).click({ button: 'middle' })
  await expect.poll(() => [...pids.map(isAlive), existsSync(cwd)]).toEqual([false, false, false])
})

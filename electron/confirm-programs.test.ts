import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createMockTools } from './services/compile/testing/mock-tools.ts'
import { writeFiles } from './services/testing/game-files.ts'
import { createTestHost } from './services/testing/test-host.ts'
import { startBuiltApp } from './testing/start-built-app.ts'

const pressButton = (label) => async (_window, options) => ({ response: options.buttons.indexOf(label) })

test.each([
  ['BSP program: "/opt/x"', { compile: { quake: { bsp: { program: '/opt/x' } } } }],
  ['Game program: "x"', { compile: { halfLife: { game: { program: 'x' } } } }],
  ['Water model program: "x"', { compile: { nightfire: { water: { program: 'x' } } } }],
  ['Game fast options: "-dll" "x y"', { compile: { halfLife: { game: { fast: ['-dll', 'x y'] } } } }],
  ['Light final options: none', { compile: { quake: { light: { final: [] } } } }],
  ['Tool folder: "/opt/x"', { compile: { quake: { toolFolder: '/opt/x' } } }],
  ['Wine: "/opt/x"', { compile: { wine: '/opt/x' } }],
  ['Game folder: "/opt/x"', { games: { quake: { gameFolder: '/opt/x' } } }],
  ['Mod folder: "/opt/x/mod"', { games: { quake: { gameFolder: '/opt/x', modFolder: '/opt/x/mod' } } }],
  ['WAD folder: "/opt/x"', { wadDirectories: ['/opt/x'] }],
  ['Wine: "a<U+a><U+22><U+202e>"', { compile: { wine: 'a\n"\u202E' } }],
])('%s is stored only after Allow', async (expectedLine, change) => {
  const { api, dialog } = await startBuiltApp()
  const { settings } = await api.start()
  dialog.showMessageBox.mockImplementation(pressButton('Cancel'))
  await expect(api.saveSettings(change)).rejects.toThrow('not confirmed')
  expect((await api.start()).settings).toEqual(settings)
  const { detail, buttons, defaultId, cancelId } = dialog.showMessageBox.mock.lastCall[1]
  expect(detail.split('\n')).toContain(expectedLine)
  expect([buttons[defaultId], buttons[cancelId]]).toEqual(['Cancel', 'Cancel'])

  dialog.showMessageBox.mockImplementation(pressButton('Allow'))
  await api.saveSettings(change)
  expect((await api.start()).settings).toMatchObject(change)
})

test('the dialog names the programs in a new directory, and later calls wait for the response', async () => {
  const { api, dialog, directory } = await startBuiltApp()
  const path = join(directory, 'tools/qbsp')
  writeFiles(directory, { 'tools/qbsp': '' })
  chmodSync(path, 0o755)
  const response = Promise.withResolvers()
  dialog.showMessageBox.mockReturnValue(response.promise)
  const saving = api.saveSettings({ compile: { quake: { toolFolder: join(directory, 'tools') } } })
  const inspecting = api.inspectTools('quake')
  await expect.poll(() => dialog.showMessageBox).toHaveBeenCalled()
  expect(dialog.showMessageBox.mock.lastCall[1].detail).toContain(`BSP: "${path}"\nVisibility: "vis" (not found)`)
  response.resolve({ response: 0 })
  await saving
  expect((await inspecting).tools.bsp).toMatchObject({ kind: 'found', path })
})

test('a change that is too long for the dialog is rejected', async () => {
  const { api, dialog } = await startBuiltApp()
  await expect(api.saveSettings({ compile: { wine: 'x'.repeat(5000) } })).rejects.toThrow('exceeds 4000 characters')
  expect(dialog.showMessageBox).not.toHaveBeenCalled()
})

test('programs in settings.json run without a dialog, also after other settings have changed', async () => {
  const { api, dialog, directory, home, events } = await startBuiltApp()
  const tools = createMockTools(directory)
  writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data: tools.settings }) })
  const { settings, file } = await api.start()
  await api.saveSettings({
    theme: 'light',
    compile: { ...settings.compile, profile: 'final', launch: false, maxPlayers: 4 },
    games: { ...settings.games, quake: { modFolder: directory } },
  })
  const { map, bytes } = await api.openMap(file.handle)
  const context = { map, dialect: '510', wadKey: '', run: 'run', game: 'nightfire', profile: 'final' }
  const content = {
    name: file.name,
    bytes,
    isCordoned: false,
    isMultiplayer: false,
    textures: [],
    starters: [],
    externalMaps: [],
  }
  await api.startCompile({ ...context, ...content })
  await expect.poll(() => events.at(-1)?.result, { timeout: 25_000 }).toMatchObject({ outcome: 'done' })
  expect(tools.calls().map(({ role }) => role)).toEqual(['bsp', 'vis', 'light'])
  expect(dialog.showMessageBox).not.toHaveBeenCalled()
})

test('under serve the change is stored, and printed to the terminal', async () => {
  const printError = vi.spyOn(console, 'error').mockReturnValue()
  onTestFinished(() => printError.mockRestore())
  const { api } = createTestHost().newPage()
  await api.saveSettings({ compile: { wine: '/opt/wine' } })
  expect((await api.start()).settings.compile.wine).toBe('/opt/wine')
  expect(printError).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('Wine: "/opt/wine"'))
})

import * as fs from 'node:fs'
import { join, relative } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createSplice, toBytes } from '../testing/host-client.ts'
import { readBackups } from '../testing/read-backups.ts'
import { createTestHost } from '../testing/test-host.ts'
import { replaceMapWithBackup } from './replace-map.ts'

function createCommandLineHost() {
  const host = createTestHost()
  vi.stubEnv('BRUSHFIRE_HOME', host.home)
  onTestFinished(() => vi.unstubAllEnvs())
  return host
}

test('the command line backs up the map that it replaces, and rotates by the saved preference', async () => {
  const { path, pageWithMap } = createCommandLineHost()
  vi.setSystemTime(Date.now() - (Date.now() % 3600_000))
  onTestFinished(() => vi.useRealTimers())
  const page = await pageWithMap()
  await page.api.closeMap(page.map)
  await page.api.saveSettings({ keptSaves: 3 })
  for (const content of '123456') await replaceMapWithBackup(relative('.', path), [toBytes(content)])
  expect(fs.readFileSync(path, 'utf8')).toBe('6')
  expect(await readBackups(page)).toEqual({ base: 'unknown', 3: 'command-line', 4: 'command-line', 5: 'command-line' })
})

test("the editor's and the command line's versions are pinned when the other replaces them, and backed up once", async () => {
  const { path, pageWithMap } = createCommandLineHost()
  const page = await pageWithMap()
  const { api, map, handle } = page
  await api.saveSettings({ keptSaves: 3 })
  await api.saveMap(map, handle, createSplice(0, 'edited'), false)
  for (const content of '123456') await replaceMapWithBackup(path, [toBytes(content)])
  for (const content of 'abcdef') await api.saveMap(map, handle, createSplice(0, content), true)
  await api.clearJournal(map)
  expect(await readBackups(page)).toMatchObject({ edited: 'editor', 6: 'command-line' })
})

test.skipIf(process.platform === 'win32')('a map created through a linked directory has one backup list', async () => {
  const { directory, newPage } = createCommandLineHost()
  fs.symlinkSync(directory, join(directory, 'link'))
  for (const content of '12') await replaceMapWithBackup(join(directory, 'link', 'new.map'), [toBytes(content)])
  const { api } = newPage()
  const { handle } = (await api.pickPath(directory, 'new.map')).file
  expect(await readBackups({ api, handle })).toEqual({ 1: 'command-line' })
})

test('the command line warns and still writes the map if the data directory is unusable', async () => {
  const { home, path, directory } = createCommandLineHost()
  fs.writeFileSync(home, 'not a directory')
  const warn = vi.fn()
  await replaceMapWithBackup(join(directory, 'new.map'), [toBytes('new')], warn)
  await replaceMapWithBackup(path, [toBytes('new')], warn)
  expect(fs.readFileSync(path, 'utf8')).toBe('new')
  expect(warn.mock.calls).toEqual([[expect.stringContaining('dm test.map could not be kept as a backup')]])
})

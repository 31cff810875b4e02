import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createSplice, toBytes, toText } from './testing/host-client.ts'
import { createTestHost } from './testing/test-host.ts'

describe('calls', () => {
  test.each([
    ['toString', [], 'does not offer'],
    ['openMap', [7], 'malformed'],
    ['start', 'nothing', 'malformed'],
    ['saveSettings', [{ theme: 'pink' }], 'malformed'],
    ['discardRecovery', ['..'], 'malformed'],
    ['saveMap', [randomUUID(), '', { ranges: [2, 0, 0], fresh: toBytes('') }, false], 'malformed'],
    ['saveMap', [randomUUID(), '', { ranges: [0, 0, 0.5], fresh: toBytes('') }, false], 'malformed'],
  ])('%s with %j is refused', async (method, args, message) => {
    expect(await createTestHost().newPage().call(method, args)).toEqual({
      ok: false,
      message: expect.stringContaining(message),
    })
  })

  test("a path is no handle, and one page cannot use another's map", async () => {
    const { path, newPage, pageWithMap } = createTestHost()
    const { map, handle } = await pageWithMap()
    await expect(newPage().api.openMap(path)).rejects.toThrow('not chosen')
    await expect(newPage().api.saveMap(map, handle, createSplice(0, ''), true)).rejects.toThrow('no longer open')
  })
})

describe('opening', () => {
  test('refuses a file over the limit', async () => {
    const { path, pageWithMap } = createTestHost()
    fs.truncateSync(path, 512 * 2 ** 20 + 1)
    await expect(pageWithMap()).rejects.toThrow(
      'Could not open dm test.map: the file is larger than the limit of 512 MB.',
    )
  })

  test.skipIf(process.platform === 'win32')('refuses a pipe without waiting for a writer', async () => {
    const { path, pageWithMap } = createTestHost()
    fs.rmSync(path)
    execFileSync('mkfifo', [path])
    await expect(pageWithMap()).rejects.toThrow('not an ordinary file')
  })
})

describe('saving', () => {
  test('every save refers to the bytes that were opened', async () => {
    const { path, pageWithMap } = createTestHost()
    const { api, map, handle, bytes: opened } = await pageWithMap()
    expect(toText(opened)).toBe('base')
    await api.saveMap(map, handle, createSplice(0, 'other'), false)
    expect(await api.saveMap(map, handle, createSplice(4, 'ment'), false)).toBe('saved')
    expect(fs.readFileSync(path, 'utf8')).toBe('basement')
  })

  test("another program's change is overwritten only on request", async () => {
    const { path, pageWithMap } = createTestHost()
    const { api, map, handle } = await pageWithMap()
    fs.writeFileSync(path, 'theirs')
    expect(await api.saveMap(map, handle, createSplice(4, ''), false)).toBe('changed-on-disk')
    expect(fs.readFileSync(path, 'utf8')).toBe('theirs')
    expect(await api.saveMap(map, handle, createSplice(4, ''), true)).toBe('saved')
    expect(fs.readFileSync(path, 'utf8')).toBe('base')
  })

  test('a deleted file is written again', async () => {
    const { path, pageWithMap } = createTestHost()
    const { api, map, handle } = await pageWithMap()
    fs.rmSync(path)
    await api.saveMap(map, handle, createSplice(4, ''), false)
    expect(fs.readFileSync(path, 'utf8')).toBe('base')
  })

  test('a failure names the file and the cause', async () => {
    const { directory, pageWithMap } = createTestHost()
    const { api, map } = await pageWithMap()
    const { file } = await api.pickPath(directory, 'gone/b.map')
    await expect(api.saveMap(map, file.handle, createSplice(4, ''), false)).rejects.toThrow(
      'Could not save b.map: there is no such file or folder.',
    )
  })
})

describe('the picker', () => {
  test('lists folders, then maps, from the folder of the most recent map', async () => {
    const { directory, pageWithMap } = createTestHost()
    const { api, handle } = await pageWithMap()
    for (const name of ['e10.map', 'e2.MAP', 'notes.txt', '.hidden.map']) fs.writeFileSync(join(directory, name), '')
    await api.rememberFile(handle)
    const { entries } = await api.listDirectory(null)
    expect(entries.map(({ name }) => name)).toEqual(['home', 'dm test.map', 'e2.MAP', 'e10.map'])
  })

  test('tells folders, old files and new files apart, and gives one path one handle', async () => {
    const { directory, path, pageWithMap } = createTestHost()
    const { api, handle } = await pageWithMap()
    expect(await api.pickPath(join(directory, 'sub'), '..')).toEqual({ kind: 'folder', path: directory })
    expect(await api.pickPath('/', path)).toMatchObject({ exists: true, file: { handle } })
    expect(await api.pickPath(directory, 'new.map')).toMatchObject({
      exists: false,
      file: { name: 'new.map', directory },
    })
  })

  test('is closed to a page that has native dialogs', async () => {
    const { directory, newPage } = createTestHost()
    const { api } = newPage({ hasMenu: false })
    await expect(api.listDirectory(directory)).rejects.toThrow('dialogs')
    await expect(api.pickPath(directory, 'dm test.map')).rejects.toThrow('dialogs')
  })
})

describe('settings and recent files', () => {
  test('the newest file comes first, once', async () => {
    const { directory, newPage } = createTestHost()
    const { api } = newPage()
    const picks = await Promise.all(['a.map', 'b.map', 'c.map', 'a.map'].map((name) => api.pickPath(directory, name)))
    await Promise.all(picks.map(({ file }) => api.rememberFile(file.handle)))
    expect((await api.recentFiles()).map(({ name }) => name)).toEqual(['a.map', 'c.map', 'b.map'])
  })

  test.each(['{"version": 1, "da', '{"version": 2, "data": {"theme": "light"}}'])(
    '%s is set aside',
    async (content) => {
      const { home, newPage } = createTestHost()
      fs.mkdirSync(home)
      fs.writeFileSync(join(home, 'settings.json'), content)
      const { api } = newPage()
      const { settings, warning } = await api.start()
      expect(warning).toContain('settings.json is damaged')
      expect(settings.theme).toBe('dark')

      await api.saveSettings({ ...settings, textureScale: 2 })
      expect((await newPage().api.start()).settings.textureScale).toBe(2)
      const aside = fs.readdirSync(home).filter((name) => name !== 'settings.json')
      expect(aside.map((name) => fs.readFileSync(join(home, name), 'utf8'))).toEqual([content])
    },
  )
})

test('a page stores only the settings that it changed, and a number out of range costs no others', async () => {
  const { newPage } = createTestHost()
  const [first, second] = [newPage().api, newPage().api]
  await first.saveSettings({ theme: 'light', lookSpeed: 2 })
  await second.saveSettings({ fieldOfView: 500, invertLook: true })
  expect((await first.start()).settings).toMatchObject({
    theme: 'light',
    lookSpeed: 2,
    fieldOfView: 90,
    invertLook: true,
  })
})

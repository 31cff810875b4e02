import * as fs from 'node:fs'
import { link, realpath, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createJournalEntry, createSplice, toBytes, toText } from '../testing/host-client.ts'
import { readBackups } from '../testing/read-backups.ts'
import { createTestHost } from '../testing/test-host.ts'
import { readBesideMap } from './included-files.ts'

vi.mock('node:fs/promises', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs/promises')>()
  return { ...original, link: vi.fn(original.link), realpath: vi.fn(original.realpath), rename: vi.fn(original.rename) }
})
vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn(() => Promise.resolve()) }))

const { platform } = process
const setPlatform = (value) => Object.defineProperty(process, 'platform', { value })
const createError = (code) => Object.assign(new Error(code), { code })

afterEach(() => {
  setPlatform(platform)
  vi.resetAllMocks()
})

/** Makes every `rename` fail `failureCount` times with `code` before it succeeds. */
function injectRenameFaults(code, failureCount) {
  let attempt = 0
  vi.mocked(rename).mockImplementation(async (source, target) => {
    if (attempt++ % (failureCount + 1) < failureCount) throw createError(code)
    fs.renameSync(source, target)
  })
}

async function openMapOn(platformName) {
  const host = createTestHost()
  const page = await host.pageWithMap()
  setPlatform(platformName)
  return { ...host, ...page, save: () => page.api.saveMap(page.map, page.handle, createSplice(0, 'new'), false) }
}

describe('a failing rename', () => {
  test.each(['EPERM', 'EACCES', 'EBUSY'])('is retried on Windows after %s, for every stored file', async (code) => {
    const page = await openMapOn('win32')
    const { api, map, path, home, events, save } = page
    injectRenameFaults(code, 3)
    // Forces the backup to be copied and renamed.
    vi.mocked(link).mockRejectedValue(createError('EXDEV'))
    await api.appendJournal(map, createJournalEntry('one', true))
    expect(await save()).toBe('saved')
    await api.clearJournal(map)
    await api.appendJournal(map, createJournalEntry('two'))
    await api.releaseMap(map)
    fs.writeFileSync(join(home, 'settings.json'), 'damaged')
    await api.saveSettings({ theme: 'light' })

    const [{ id }] = await api.listRecoveries()
    expect((await api.restoreRecovery(id)).records.map(toText)).toEqual(['one', 'two'])
    expect([fs.readFileSync(path, 'utf8'), await readBackups(page), events]).toEqual(['new', { base: 'unknown' }, []])
    expect((await api.start()).settings.theme).toBe('light')
  })

  test('is reported after a few seconds of retries, and leaves the old file', async () => {
    const { path, directory, save } = await openMapOn('win32')
    injectRenameFaults('EBUSY', 1000)
    await expect(save()).rejects.toThrow('another program is using the file')
    expect(vi.mocked(sleep).mock.calls.reduce((sum, [delay]) => sum + delay, 0)).toBe(3300)
    expect([fs.readFileSync(path, 'utf8'), fs.readdirSync(directory).toSorted()]).toEqual([
      'base',
      ['dm test.map', 'home'],
    ])
  })

  test('is not retried over a version that the blocking program has written', async () => {
    const { path, save } = await openMapOn('win32')
    injectRenameFaults('EPERM', 1)
    vi.mocked(sleep).mockImplementation(async () => fs.writeFileSync(path, 'theirs'))
    await expect(save()).rejects.toThrow('another program is changing the file')
    expect(fs.readFileSync(path, 'utf8')).toBe('theirs')
  })

  test.each([
    ['linux', 'EPERM', 'permission is denied'],
    ['win32', 'ENOSPC', 'the disk is full'],
  ])('is not retried on %s after %s', async (platformName, code, message) => {
    const { save } = await openMapOn(platformName)
    injectRenameFaults(code, 1)
    await expect(save()).rejects.toThrow(message)
  })
})

describe('a failing realpath', () => {
  test.each(['EISDIR', 'UNKNOWN'])('with %s does not prevent saves, backups or the journal', async (code) => {
    const page = await openMapOn(platform)
    const { api, map, path, directory, save } = page
    vi.mocked(realpath).mockRejectedValue(createError(code))
    await api.appendJournal(map, createJournalEntry('one', true))
    expect(await save()).toBe('saved')
    expect([fs.readFileSync(path, 'utf8'), await readBackups(page)]).toEqual(['new', { base: 'unknown' }])
    const { file } = await api.pickPath(directory, 'created.map')
    await api.saveMap(await api.createMap('untitled.map', toBytes('created')), file.handle, createSplice(7, ''), false)
    expect(fs.readFileSync(join(directory, 'created.map'), 'utf8')).toBe('created')
  })

  test.skipIf(platform === 'win32')('reads an included file, but none through a linked directory', async () => {
    const { path, directory: folder, home } = await openMapOn(platform)
    fs.mkdirSync(join(folder, 'parts'))
    fs.mkdirSync(home, { recursive: true })
    fs.symlinkSync(home, join(folder, 'linked'))
    for (const directory of [join(folder, 'parts'), home]) fs.writeFileSync(join(directory, 'a.map'), 'included')
    vi.mocked(realpath).mockRejectedValue(createError('UNKNOWN'))
    expect(toText(await readBesideMap(path, 'parts/a.map'))).toBe('included')
    await expect(readBesideMap(path, 'linked/a.map')).rejects.toThrow('UNKNOWN')
  })

  test.skipIf(platform === 'win32')('does not let a save replace a symbolic link', async () => {
    const { api, map, path, directory } = await openMapOn(platform)
    fs.symlinkSync(path, join(directory, 'link.map'))
    const { file } = await api.pickPath(directory, 'link.map')
    vi.mocked(realpath).mockRejectedValue(createError('UNKNOWN'))
    await expect(api.saveMap(map, file.handle, createSplice(0, 'new'), false)).rejects.toThrow(
      'Could not save link.map',
    )
    expect(fs.readlinkSync(join(directory, 'link.map'))).toBe(path)
  })
})

import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createSplice, toText } from '../testing/host-client.ts'
import { readBackups } from '../testing/read-backups.ts'
import { createTemporaryDirectory } from '../testing/temporary-directory.ts'
import { createTestHost } from '../testing/test-host.ts'
import { getBackupDirectory, listBackups, rotateBackups } from './backups.ts'

async function saveVersions(...contents) {
  const host = createTestHost()
  const page = await host.pageWithMap()
  const save = (content, overwrite = false) =>
    page.api.saveMap(page.map, page.handle, createSplice(0, content), overwrite)
  for (const content of contents) await save(content)
  async function earlier() {
    // This waits its turn behind the rotation.
    await page.api.clearJournal(page.map)
    const backups = await page.api.listBackups(page.handle)
    const opened = await Promise.all(backups.map(({ id }) => page.api.openBackup(page.handle, id, 'copy')))
    return opened.map(({ bytes }) => toText(bytes))
  }
  return { ...host, ...page, save, earlier, backups: await getBackupDirectory(join(host.home, 'backups'), host.path) }
}

test('each save keeps the file that it replaces, with its time, and nothing lands beside the map', async () => {
  const { path, directory, api, handle, save, earlier } = await saveVersions('one')
  fs.utimesSync(path, 1000, 1000)
  await save('two')
  expect(await earlier()).toEqual(['base', 'one'])
  expect((await api.listBackups(handle))[1]).toMatchObject({ time: 1_000_000, size: 3 })
  expect(fs.readdirSync(directory).toSorted()).toEqual(['dm test.map', 'home'])
})

test("another program's version is kept when it is overwritten, even if that program can still write to it", async () => {
  const { path, directory, save, earlier } = await saveVersions()
  fs.writeFileSync(path, 'theirs')
  fs.linkSync(path, join(directory, 'second name'))
  await save('ours', true)
  fs.writeFileSync(join(directory, 'second name'), 'later')
  expect((await earlier()).toSorted()).toEqual(['base', 'theirs'])
})

test('a restored backup changes the file only when it is saved', async () => {
  const { api, handle, path, earlier } = await saveVersions('one')
  const [{ id }] = await api.listBackups(handle)
  const { map, name } = await api.openBackup(handle, id, 'restore')
  expect([name, fs.readFileSync(path, 'utf8')]).toEqual(['dm test.map', 'one'])
  expect(await api.saveMap(map, handle, createSplice(4, ''), false)).toBe('saved')
  expect([fs.readFileSync(path, 'utf8'), await earlier()]).toEqual(['base', ['one', 'base']])
})

test('a save between opening a backup and showing it is no change on disk for the restored map', async () => {
  const { api, handle, save, earlier } = await saveVersions('one')
  const [{ id }] = await api.listBackups(handle)
  const [restored, reopened] = [await api.openBackup(handle, id, 'restore'), await api.openMap(handle)]
  await save('second')
  expect(await api.saveMap(reopened.map, handle, createSplice(3, ''), false)).toBe('changed-on-disk')
  expect(await api.saveMap(restored.map, handle, createSplice(4, ''), false)).toBe('saved')
  expect((await earlier()).toSorted()).toEqual(['base', 'one', 'second'])
})

test('the save that Restore prompts for does not rotate out the listed backups', async () => {
  const { api, map, handle, save } = await saveVersions(...Array.from({ length: 13 }, (_, index) => String(index)))
  await api.clearJournal(map)
  const listed = await api.listBackups(handle)
  await save('prompted')
  await api.clearJournal(map)
  expect(await api.listBackups(handle)).toEqual(expect.arrayContaining(listed))
})

test('a save that changes nothing makes no backup', async () => {
  const { earlier } = await saveVersions('one', ...Array(12).fill('two'))
  expect((await earlier()).toSorted()).toEqual(['base', 'one'])
})

describe('retention for 14 days', () => {
  const DAY_MS = 24 * 3600_000

  /** Saves 12 distinct versions in each of `hourCount` hours, evenly spread over `dayCount` days. */
  async function saveRepeatedly({ api, map, handle }, dayCount = 0, hourCount = 1) {
    onTestFinished(() => vi.useRealTimers())
    for (let hour = 0; hour < hourCount; hour++) {
      vi.setSystemTime(Date.now() + (dayCount * DAY_MS) / hourCount)
      for (let index = 0; index < 12; index++)
        await api.saveMap(map, handle, createSplice(0, crypto.randomUUID()), false)
    }
    // Waits for the rotation.
    await api.clearJournal(map)
  }

  test("covers another program's overwritten version and the save that it replaced, and then ends", async () => {
    const page = await saveVersions('ours')
    fs.writeFileSync(page.path, 'theirs')
    await page.save('overwrite', true)
    await saveRepeatedly(page)
    await saveRepeatedly(page, 13.9, 3)
    expect(await readBackups(page)).toMatchObject({ base: 'unknown', ours: 'editor', theirs: 'external' })
    await saveRepeatedly(page, 0.2)
    expect(await readBackups(page)).not.toHaveProperty('theirs')
  })

  test("labels another program's version of a map that Brushfire has never saved", async () => {
    const page = await saveVersions()
    fs.writeFileSync(page.path, 'theirs')
    await page.save('overwrite', true)
    expect(await readBackups(page)).toEqual({ base: 'unknown', theirs: 'external' })
  })

  test("covers another program's version that was reloaded, saved unchanged and then edited", async () => {
    const page = await saveVersions('ours')
    await page.api.closeMap(page.map)
    fs.writeFileSync(page.path, 'theirs')
    const reloaded = { ...page, ...(await page.api.openMap(page.handle)) }
    await page.api.saveMap(reloaded.map, page.handle, createSplice(6, ''), false)
    await saveRepeatedly(reloaded)
    expect(await readBackups(page)).toMatchObject({ theirs: 'external' })
  })

  test('covers a map that Save As replaced', async () => {
    const page = await saveVersions('victim')
    await page.api.closeMap(page.map)
    await saveRepeatedly({ ...page, map: await page.api.createMap('untitled.map', new Uint8Array()) })
    expect(await readBackups(page)).toMatchObject({ victim: 'editor' })
  })

  test('covers the version that a restored backup replaced', async () => {
    const page = await saveVersions('latest')
    await page.api.closeMap(page.map)
    const [{ id }] = await page.api.listBackups(page.handle)
    await saveRepeatedly({ ...page, ...(await page.api.openBackup(page.handle, id, 'restore')) })
    expect(await readBackups(page)).toMatchObject({ latest: 'editor' })
  })

  test('does not cover an own save whose file was only touched', async () => {
    const page = await saveVersions('touched')
    fs.utimesSync(page.path, 1, 1)
    await page.save('next')
    expect(await page.api.listBackups(page.handle)).toContainEqual(
      expect.objectContaining({ id: expect.stringMatching(/Z\.editor\.map$/), size: 7 }),
    )
  })

  test('exempts pinned backups from the 1 GB limit, and gives own saves priority over unpinned external ones', async () => {
    const directory = createTemporaryDirectory()
    const suffixes = ['external.pinned', 'editor', 'external', 'external', 'external.pinned']
    const names = suffixes.map((suffix, index) => {
      const name = `${new Date(Date.now() - 60_000 + index * 1000).toISOString().replaceAll(':', '-')}.${suffix}.map`
      fs.writeFileSync(join(directory, name), '')
      fs.truncateSync(join(directory, name), 400 * 2 ** 20)
      return name
    })
    await rotateBackups(directory, 10)
    expect(fs.readdirSync(directory).toSorted()).toEqual(names.toSpliced(2, 1))
  })
})

test("a backup's id cannot name another file", async () => {
  const { api, handle } = await saveVersions('one')
  await expect(api.openBackup(handle, '../../../dm test.map', 'copy')).rejects.toThrow('malformed')
})

test('a backup that fails is reported, and the map is saved all the same', async () => {
  const { home, path, save, events } = await saveVersions()
  fs.writeFileSync(home, 'not a folder')
  expect(await save('one')).toBe('saved')
  expect(fs.readFileSync(path, 'utf8')).toBe('one')
  expect(events).toEqual([{ kind: 'warning', message: expect.stringContaining('could not be kept as a backup') }])
})

describe('rotation', () => {
  test('carries on among files that it did not name, and leaves them alone', async () => {
    const { backups, save, earlier } = await saveVersions('0')
    const strangers = [
      'notes.txt',
      'dm test.1.map',
      '2001-01-01T00-00-00.000Z.map.bak',
      '2001-01-01T00-00-00.000Z (2).map',
    ]
    for (const name of strangers) fs.writeFileSync(join(backups, name), 'theirs')
    fs.mkdirSync(join(backups, '2001-01-01T00-00-00.000Z.map'))
    for (let count = 1; count <= 14; count++) await save(String(count))
    const kept = await earlier()
    expect(kept.slice(0, 10)).toEqual(['13', '12', '11', '10', '9', '8', '7', '6', '5', '4'])
    // The original file is pinned, and one more stays if the hour has just changed.
    expect(kept.length).toBeLessThanOrEqual(12)
    expect(fs.readdirSync(backups)).toEqual(expect.arrayContaining([...strangers, '2001-01-01T00-00-00.000Z.map']))
  })

  async function keptOf(times, size = 0) {
    const directory = createTemporaryDirectory()
    for (const time of times) {
      const path = join(directory, `${new Date(time).toISOString().replaceAll(':', '-')}.map`)
      fs.writeFileSync(path, '')
      fs.truncateSync(path, size)
    }
    await rotateBackups(directory, 10)
    return (await listBackups(directory))
      .map(({ id }) => id.slice(8, 16))
      .toSorted()
      .toReversed()
  }

  test('keeps the last 10 saves, the last of 12 hours and the last of 14 days', async () => {
    const days = Array.from({ length: 20 }, (_, day) => [9, 10].map((hour) => Date.UTC(2020, 0, day + 1, hour)))
    const minutes = Array.from({ length: 15 }, (_, minute) => Date.UTC(2020, 0, 21, 12, 10 + minute))
    const kept = await keptOf([...days.flat(), ...minutes])
    expect(kept.slice(9, 13)).toEqual(['21T12-15', '20T10-00', '20T09-00', '19T10-00'])
    expect(kept.slice(19, 23)).toEqual(['16T09-00', '15T10-00', '14T10-00', '13T10-00'])
    expect(kept.at(-1)).toBe('08T10-00')
  })

  test('keeps at most 1 GB', async () => {
    expect(await keptOf([0, 60_000, 120_000], 400 * 2 ** 20)).toEqual(['01T00-02', '01T00-01'])
  })
})

test('the temporary file of a save that was killed is swept up, unless it may still be written', async () => {
  const { directory, save, earlier } = await saveVersions()
  const [old, fresh] = [0, 1].map(() => `.brushfire-${crypto.randomUUID()}.tmp`)
  for (const name of [old, fresh, '.theirs.tmp']) fs.writeFileSync(join(directory, name), '')
  for (const name of [old, '.theirs.tmp']) fs.utimesSync(join(directory, name), 0, 0)
  await save('one')
  await earlier()
  expect(
    fs
      .readdirSync(directory)
      .filter((name) => name.endsWith('.tmp'))
      .toSorted(),
  ).toEqual([fresh, '.theirs.tmp'])
})

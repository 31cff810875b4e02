import { createHash } from 'node:crypto'
import { cpSync, globSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { replayRecords } from '#shared/formats/journal/journal-record.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeToText } from '#shared/testing/map-text.ts'
import { openInstallManifest } from './compile/install.ts'
import { getBackupDirectory } from './maps/backups.ts'
import { createSplice, toText } from './testing/host-client.ts'
import { createTestHost } from './testing/test-host.ts'

const getFixtureUrl = (path) => new URL(`testing/home-1/${path}`, import.meta.url)

// Mappers' disks hold homes like this. If this fails, add a version and a migration; never renew the fixture.
test('a home of version 1 is still read', async () => {
  const { home, newPage } = createTestHost()
  cpSync(getFixtureUrl('home'), home, { recursive: true })
  const { api } = newPage()
  expect(await api.start()).toMatchObject({
    settings: { theme: 'light', encoding: 'windows-1251', fieldOfView: 90, layout: { inspectorWidth: 300 } },
    warning: undefined,
  })
  expect(await api.recentFiles()).toMatchObject([{ name: 'dm test.map' }])
  expect(Object.keys(await api.loadHotspots())).toEqual(['trim'])

  const [{ id, name }] = await api.listRecoveries()
  const { bytes, encoding, records, quarantineDirectory } = await api.restoreRecovery(id)
  expect([name, quarantineDirectory]).toEqual(['dm test.map', null])
  expect(serializeToText(replayRecords(readMap(bytes, encoding), records).doc)).toBe(
    readFileSync(getFixtureUrl('restored.map'), 'latin1'),
  )
})

describe('a data directory with every kind of file of version 1', () => {
  const STORED_MAP_PATH = '/maps/dm test.map'
  const STORED_BACKUP_DIRECTORY = 'dm_test.map-a58d0e89a8e35ae7'
  const getUrl = (path) => new URL(`testing/home-1-complete/${path}`, import.meta.url)
  const readText = (path) => readFileSync(getUrl(path), 'latin1')
  const readData = (name) => JSON.parse(readFileSync(getUrl(`home/${name}`), 'utf8')).data

  /** Copies the fixture, and rebinds what it stores for `STORED_MAP_PATH` to the test's own map. */
  async function openFixture() {
    const host = createTestHost()
    const { home, path } = host
    cpSync(getUrl('home'), home, { recursive: true })
    for (const name of globSync(['*.json', 'recovery/*/journal.json'], { cwd: home })) {
      const json = readFileSync(join(home, name), 'utf8')
      writeFileSync(
        join(home, name),
        json.replaceAll(JSON.stringify(STORED_MAP_PATH), () => JSON.stringify(path)),
      )
    }
    renameSync(join(home, 'backups', STORED_BACKUP_DIRECTORY), await getBackupDirectory(join(home, 'backups'), path))
    return { ...host, ...(await host.pageWithMap()) }
  }

  test('has its settings, recent maps, hotspots, bookmarks, cameras and installed files', async () => {
    const { api, map, home } = await openFixture()
    expect(await api.start()).toMatchObject({ settings: readData('settings.json'), warning: undefined })
    expect(await api.recentFiles()).toMatchObject([{ name: 'dm test.map' }, { name: 'карта.map' }])
    expect(await api.loadHotspots()).toMatchObject(readData('hotspots.json'))
    expect(await api.loadBookmarks(map)).toMatchObject(readData('bookmarks.json')[STORED_MAP_PATH])
    expect(await api.loadCameras(map)).toMatchObject(readData('cameras.json')[0].cameras)
    expect(await openInstallManifest(home).hashes.readOrReject()).toEqual({
      '/maps/dm_test.bsp': createHash('sha256').update('compiled').digest('hex'),
    })
  })

  test.each([
    ['listRecoveries', { name: 'dm test.map', file: { name: 'dm test.map' } }, 'offered.map'],
    ['listDiscardedRecoveries', { name: 'untitled.map', file: null }, 'discarded.map'],
  ])('has the unsaved work of %s', async (method, identity, expectedMap) => {
    const { api } = await openFixture()
    const recoveries = await api[method]()
    expect(recoveries).toMatchObject([identity])
    const { bytes, encoding, records, quarantineDirectory } = await api.restoreRecovery(recoveries[0].id)
    expect(quarantineDirectory).toBeNull()
    expect(serializeToText(replayRecords(readMap(bytes, encoding), records).doc)).toBe(readText(expectedMap))
  })

  test('has its backups, also after a save', async () => {
    const { api, map, handle } = await openFixture()
    await api.saveMap(map, handle, createSplice(0, 'new'), false)
    // Waits for the rotation.
    await api.clearJournal(map)
    const backups = await api.listBackups(handle)
    const firstLines = []
    for (const { id } of backups)
      firstLines.push(toText((await api.openBackup(handle, id, 'copy')).bytes).split('\n')[0])
    expect(firstLines.toSorted((a, b) => a.localeCompare(b, 'en'))).toEqual(['// first', '// second', 'base'])
    expect(backups.map(({ author }) => author)).toEqual(['unknown', 'unknown', 'unknown'])
  })

  test('names the backup directory of a path as before', async () => {
    expect(await getBackupDirectory('backups', STORED_MAP_PATH)).toBe(join('backups', STORED_BACKUP_DIRECTORY))
  })

  test('has its prefabs', async () => {
    const { api } = await openFixture()
    const { prefabs } = await api.listPrefabs()
    expect(prefabs).toMatchObject([{ path: 'crate.map' }, { path: 'doors/sliding door.map' }])
    for (const { path } of prefabs) expect(toText(await api.readPrefab(path))).toBe(readText(`home/prefabs/${path}`))
  })

  test('keeps what was set aside, and sets nothing else aside', async () => {
    const { api, home } = await openFixture()
    await api.saveSettings({ theme: 'dark' })
    await api.listRecoveries()
    expect(readdirSync(home).toSorted()).toEqual(readdirSync(getUrl('home')).toSorted())
    const paths = globSync(['*.set-aside-*', 'set-aside/*/*'], { cwd: getUrl('home') })
    expect(paths).toHaveLength(4)
    for (const path of paths) expect(readFileSync(join(home, path), 'latin1')).toBe(readText(`home/${path}`))
  })
})

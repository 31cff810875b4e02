import * as fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { createSplice, toText } from '../testing/host-client.ts'
import { readBackups } from '../testing/read-backups.ts'
import { createTestHost } from '../testing/test-host.ts'

/** Long enough for a change to have been reported. */
const REPORT_DELAY_MS = 1300

test("another program's change is reported once, and what it replaced becomes a backup", async () => {
  const { path, pageWithMap } = createTestHost()
  const { api, map, handle, events } = await pageWithMap()
  fs.writeFileSync(path, 'same')
  fs.utimesSync(path, 1, 1)
  await expect.poll(() => events).toEqual([{ kind: 'map-changed', map, status: 'changed' }])
  const [{ id }] = await api.listBackups(handle)
  expect(toText((await api.openBackup(handle, id, 'copy')).bytes)).toBe('base')
  fs.rmSync(path)
  await expect.poll(() => events.slice(1)).toEqual([{ kind: 'map-changed', map, status: 'missing' }])
})

test.each([
  ['moved back', 'missing', ({ path }) => fs.renameSync(`${path}.old`, path)],
  ['restored', 'changed', ({ path }) => fs.writeFileSync(path, 'base')],
  ['saved over', 'changed', ({ api, map, handle }) => api.saveMap(map, handle, createSplice(4, ' 2'), true)],
])('a reported file that is %s is reported as unchanged, also after a reconnection', async (_, status, revert) => {
  const { path, pageWithMap } = createTestHost()
  const page = await pageWithMap()
  const getStatuses = () => page.events.map((event) => event.status)
  fs.renameSync(path, `${path}.old`)
  if (status === 'changed') fs.writeFileSync(path, 'theirs')
  await expect.poll(getStatuses).toEqual([status])
  if (status === 'missing') await page.setConnected(false)
  await revert({ ...page, path })
  await page.setConnected(true)
  await expect.poll(getStatuses).toEqual([status, 'unchanged'])
})

test("another program's version that a reload replaces is backed up with its time, outside the rotation", async () => {
  const { path, pageWithMap } = createTestHost()
  const page = await pageWithMap()
  const { api, handle, events } = page
  await api.saveSettings({ keptSaves: 3 })
  let { map } = page
  for (const [index, content] of ['first', 'second'].entries()) {
    fs.writeFileSync(path, content)
    fs.utimesSync(path, index + 1, index + 1)
    await expect.poll(() => events).toHaveLength(index + 1)
    await api.releaseMap(map)
    map = (await api.openMap(handle)).map
  }
  for (const content of '123456') await api.saveMap(map, handle, createSplice(0, content), false)
  await api.clearJournal(map)
  expect(await readBackups(page)).toMatchObject({ base: 'unknown', first: 'external', second: 'external' })
  expect((await api.listBackups(handle)).slice(-2).map(({ time }) => time)).toEqual([2000, 1000])
})

test('our own save, a file that was only touched and a map that was closed are no news', async () => {
  const [ours, closed] = [createTestHost(), createTestHost()]
  const [page, other] = [await ours.pageWithMap(), await closed.pageWithMap()]
  await other.api.closeMap(other.map)
  fs.writeFileSync(closed.path, 'theirs')
  await page.api.saveMap(page.map, page.handle, createSplice(4, 'ment'), false)
  fs.utimesSync(ours.path, 1, 1)
  await sleep(REPORT_DELAY_MS)
  expect([page.events, other.events]).toEqual([[], []])
  expect(await page.api.saveMap(page.map, page.handle, createSplice(4, ''), false)).toBe('saved')
})

test('of two windows that save at the same moment, one is asked first', async () => {
  const { path, pageWithMap } = createTestHost()
  const pages = [await pageWithMap(), await pageWithMap()]
  const outcomes = await Promise.all(
    pages.map(({ api, map, handle }, index) => api.saveMap(map, handle, createSplice(4, ` ${index}`), false)),
  )
  expect(outcomes.toSorted()).toEqual(['changed-on-disk', 'saved'])
  expect(fs.readFileSync(path, 'utf8')).toBe(`base ${outcomes.indexOf('saved')}`)
  await expect.poll(() => pages[outcomes.indexOf('changed-on-disk')].events).toMatchObject([{ kind: 'map-changed' }])
})

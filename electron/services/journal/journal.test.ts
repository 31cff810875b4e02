import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createJournalEntry, createSplice, toBytes, toText } from '../testing/host-client.ts'
import { createTestHost } from '../testing/test-host.ts'

/** A page that has journalled "one" and "two", and a second page of the same host. */
async function createEditedPage() {
  const host = createTestHost()
  const page = await host.pageWithMap()
  await page.api.appendJournal(page.map, createJournalEntry('one', true))
  await page.api.appendJournal(page.map, createJournalEntry('two'))
  const root = join(host.home, 'recovery')
  const [id] = fs.readdirSync(root)
  return { ...host, ...page, root, id, other: host.newPage().api }
}

/** The records of every journal on offer. */
async function listRecoverableRecords(api) {
  const journals = []
  for (const { id } of await api.listRecoveries()) {
    const { map, records } = await api.restoreRecovery(id)
    await api.releaseMap(map)
    journals.push(records.map(toText).join(' '))
  }
  return journals.toSorted()
}

test('opening a map writes nothing', async () => {
  const { home, pageWithMap } = createTestHost()
  await pageWithMap()
  expect(fs.existsSync(home)).toBe(false)
})

test('work is offered once its page has gone, and not before', async () => {
  const { other, setConnected, id, path } = await createEditedPage()
  expect(await other.listRecoveries()).toEqual([])
  await expect(other.restoreRecovery(id)).rejects.toThrow('open in another window')
  await expect(other.discardRecovery(id)).rejects.toThrow('open in another window')

  await setConnected(false)
  fs.rmSync(path)
  expect(await other.listRecoveries()).toMatchObject([{ id, name: 'dm test.map', file: { name: 'dm test.map' } }])
  const restored = await other.restoreRecovery(id)
  expect([toText(restored.bytes), restored.encoding, restored.records.map(toText)]).toEqual([
    'base',
    'utf-8',
    ['one', 'two'],
  ])
  expect(await other.listRecoveries()).toEqual([])
})

test('entries that are under way when the page goes are in the offer, in order', async () => {
  const { newPage } = createTestHost()
  const { api, setConnected } = newPage()
  const map = await api.createMap('Untitled', toBytes('base'))
  for (const record of ['1', '2', '3', '4']) void api.appendJournal(map, createJournalEntry(record))
  void setConnected(false)
  expect(await listRecoverableRecords(newPage().api)).toEqual(['1 2 3 4'])
})

test('a complete entry replaces the earlier ones', async () => {
  const { api, map, other } = await createEditedPage()
  await api.appendJournal(map, createJournalEntry('all', true))
  await api.appendJournal(map, createJournalEntry('more'))
  await api.releaseMap(map)
  expect(await listRecoverableRecords(other)).toEqual(['all more'])
})

test.each(['closeMap', 'releaseMap'])('%s of a saved map leaves nothing behind', async (method) => {
  const { api, map, root } = await createEditedPage()
  await api.clearJournal(map)
  await api[method](map)
  expect(fs.readdirSync(root)).toEqual([])
})

test('a page that disconnects with everything saved leaves nothing behind', async () => {
  const { api, map, setConnected, root } = await createEditedPage()
  await api.clearJournal(map)
  await setConnected(false)
  expect(fs.readdirSync(root)).toEqual([])
})

test('entries after a restore do not go behind a tear', async () => {
  const { setConnected, other, root, id } = await createEditedPage()
  await setConnected(false)
  const records = join(root, id, 'records')
  fs.truncateSync(records, fs.statSync(records).size - 1)
  const { map } = await other.restoreRecovery(id)
  await other.appendJournal(map, createJournalEntry('three'))
  await other.releaseMap(map)
  expect(await listRecoverableRecords(other)).toEqual(['one three'])
})

test('an entry that could not be written is reported, and written with the next', async () => {
  const { api, map, other, root, id } = await createEditedPage()
  const records = join(root, id, 'records')
  fs.rmSync(records)
  fs.mkdirSync(records)
  await expect(api.appendJournal(map, createJournalEntry('three'))).rejects.toThrow('Could not autosave')
  fs.rmdirSync(records)
  fs.writeFileSync(records, 'torn')
  await api.appendJournal(map, createJournalEntry('four'))
  await api.releaseMap(map)
  expect(await listRecoverableRecords(other)).toEqual(['one two three four'])
})

test.skipIf(process.platform === 'win32')('a journal whose home was deleted is written again', async () => {
  const { api, map, other, home } = await createEditedPage()
  fs.rmSync(home, { recursive: true })
  await api.appendJournal(map, createJournalEntry('three'))
  expect(await listRecoverableRecords(other)).toEqual([])
  await api.releaseMap(map)
  expect(await listRecoverableRecords(other)).toEqual(['one two three'])
})

test('Save As renames the journal, and a restored map notices a later change to that file', async () => {
  const { api, map, other, directory, id } = await createEditedPage()
  const { file } = await api.pickPath(directory, 'renamed.map')
  await api.saveMap(map, file.handle, createSplice(4, ''), false)
  await api.releaseMap(map)
  fs.writeFileSync(join(directory, 'renamed.map'), 'theirs')
  const restored = await other.restoreRecovery(id)
  expect(restored).toMatchObject({ name: 'renamed.map', file })
  expect(await other.saveMap(restored.map, file.handle, createSplice(4, ''), false)).toBe('changed-on-disk')
})

test("the page's own saves are no change on disk for a map that it restores afterwards", async () => {
  const { api, map, handle, id, path } = await createEditedPage()
  await api.releaseMap(map)
  const current = await api.openMap(handle)
  for (const suffix of [' 1', ' 22']) await api.saveMap(current.map, handle, createSplice(4, suffix), false)
  const restored = await api.restoreRecovery(id)
  expect(await api.saveMap(restored.map, handle, createSplice(4, ' restored'), false)).toBe('saved')
  expect(fs.readFileSync(path, 'utf8')).toBe('base restored')
})

test("another program's change before the page's own save is still a change on disk for a restored map", async () => {
  const { api, map, handle, id, path } = await createEditedPage()
  await api.releaseMap(map)
  fs.writeFileSync(path, 'theirs')
  await api.saveMap((await api.openMap(handle)).map, handle, createSplice(6, ' and ours'), false)
  const restored = await api.restoreRecovery(id)
  expect(await api.saveMap(restored.map, handle, createSplice(4, ''), false)).toBe('changed-on-disk')
})

test('a journal of a newer version is neither offered nor touched', async () => {
  const { setConnected, other, root, id } = await createEditedPage()
  await setConnected(false)
  const metadata = join(root, id, 'journal.json')
  fs.writeFileSync(metadata, JSON.stringify({ ...JSON.parse(fs.readFileSync(metadata, 'utf8')), version: 1000 }))
  expect(await other.listRecoveries()).toEqual([])
  expect(fs.readdirSync(join(root, id))).toContain('records')
})

describe('a page that comes back', () => {
  test('takes the offer back and carries on', async () => {
    const { api, map, setConnected, other } = await createEditedPage()
    await setConnected(false)
    await setConnected(true)
    expect(await listRecoverableRecords(other)).toEqual([])
    await api.appendJournal(map, createJournalEntry('three'))
    await setConnected(false)
    expect(await listRecoverableRecords(other)).toEqual(['one two three'])
  })

  test('does not keep the lock for a call that arrives while it is away', async () => {
    const { api, map, setConnected, other } = await createEditedPage()
    await setConnected(false)
    await api.appendJournal(map, createJournalEntry('late'))
    expect(await listRecoverableRecords(other)).toEqual(['one two late'])
  })

  test('loses nothing if its work was discarded meanwhile', async () => {
    const { api, map, setConnected, other, id } = await createEditedPage()
    await setConnected(false)
    await other.discardRecovery(id)
    expect(await listRecoverableRecords(other)).toEqual([])
    await setConnected(true)
    await api.appendJournal(map, createJournalEntry('three'))
    await setConnected(false)
    expect(await listRecoverableRecords(other)).toEqual(['one two three'])
  })

  test.each(['open', 'released'])('leaves alone a journal that another page continued (%s)', async (state) => {
    const { api, map, setConnected, other, id } = await createEditedPage()
    await setConnected(false)
    const theirs = (await other.restoreRecovery(id)).map
    await other.appendJournal(theirs, createJournalEntry('theirs'))
    if (state === 'released') await other.releaseMap(theirs)
    await setConnected(true)
    await api.appendJournal(map, createJournalEntry('ours'))
    await setConnected(false)
    if (state === 'open') await other.releaseMap(theirs)
    expect(await listRecoverableRecords(other)).toEqual(['one two ours', 'one two theirs'])
  })
})

test('a record in parts is stored whole or not at all', async () => {
  const { api, map, other, setConnected } = await createEditedPage()
  const part = (content, index) => api.appendJournal(map, { ...createJournalEntry(content), part: index, parts: 2 })
  await part('lost', 0)
  await setConnected(false)
  expect(await listRecoverableRecords(other)).toEqual(['one two'])
  await part('th', 0)
  await part('ree', 1)
  await expect(part('stray', 1)).rejects.toThrow('did not arrive')
  expect(await listRecoverableRecords(other)).toEqual(['one two three'])
})

test('the first entry after a save builds on the earlier ones, without writing them again', async () => {
  const { api, map, other, root, id } = await createEditedPage()
  const fileOf = () => fs.statSync(join(root, id, 'records')).ino
  // A second name keeps the number from being given to another file.
  fs.linkSync(join(root, id, 'records'), join(root, id, 'first'))
  const before = fileOf()
  await api.clearJournal(map)
  expect(fs.existsSync(join(root, id, 'records'))).toBe(false)
  await api.appendJournal(map, createJournalEntry('three'))
  expect(fileOf()).toBe(before)
  await api.releaseMap(map)
  expect(await listRecoverableRecords(other)).toEqual(['one two three'])
})

describe.each(['discardRecovery', 'closeMap'])('work discarded by %s', (method) => {
  async function discarded(daysAgo) {
    const journal = await createEditedPage()
    if (method === 'closeMap') await journal.api.closeMap(journal.map)
    await journal.setConnected(false)
    if (method === 'discardRecovery') await journal.other.discardRecovery(journal.id)
    const time = new Date(Date.now() - daysAgo * 24 * 3600_000)
    fs.utimesSync(join(journal.root, journal.id, 'discarded'), time, time)
    return journal
  }

  test('is not offered, but can be restored for a week', async () => {
    const { other, id } = await discarded(6.9)
    expect([await other.listRecoveries(), await other.listDiscardedRecoveries()]).toMatchObject([[], [{ id }]])
    await other.releaseMap((await other.restoreRecovery(id)).map)
    expect(await listRecoverableRecords(other)).toEqual(['one two'])
  })

  test('is then deleted', async () => {
    const { other, root } = await discarded(7.1)
    expect([await other.listDiscardedRecoveries(), fs.readdirSync(root)]).toEqual([[], []])
  })
})

describe('damage', () => {
  async function damaged(name, change) {
    const journal = await createEditedPage()
    await journal.setConnected(false)
    const path = join(journal.root, journal.id, name)
    const content = change(fs.readFileSync(path, 'latin1'))
    fs.writeFileSync(path, content, 'latin1')
    return { ...journal, content }
  }

  test.each([
    ['records', (content) => content.replace('two', 'tw0'), 'dm test.map', ['one']],
    ['journal.json', (content) => content.slice(0, 20), 'recovered.map', ['one', 'two']],
  ])('to %s costs no more than it must, and the file is set aside', async (file, change, name, records) => {
    const { other, id, content } = await damaged(file, change)
    expect(await other.listRecoveries()).toMatchObject([{ name }])
    const restored = await other.restoreRecovery(id)
    expect(restored.records.map(toText)).toEqual(records)
    await other.appendJournal(restored.map, createJournalEntry('all', true))
    await other.closeMap(restored.map)
    expect(fs.readFileSync(join(restored.quarantineDirectory, file), 'latin1')).toBe(content)
  })

  test('to the base is refused, and the files stay', async () => {
    const { other, id, root } = await damaged('base.map', () => 'bass')
    await expect(other.restoreRecovery(id)).rejects.toThrow('its copy of the map is damaged')
    expect(fs.readdirSync(join(root, id))).toContain('records')
  })

  test("files that are nobody's journal neither hide the offer nor are touched", async () => {
    const { other, root, setConnected } = await createEditedPage()
    await setConnected(false)
    fs.writeFileSync(join(root, 'notes.txt'), '')
    fs.mkdirSync(join(root, 'theirs'))
    expect(await listRecoverableRecords(other)).toEqual(['one two'])
    expect([fs.readdirSync(root).length, fs.readdirSync(join(root, 'theirs'))]).toEqual([3, []])
  })
})

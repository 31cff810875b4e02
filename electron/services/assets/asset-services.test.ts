import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createTextureContext } from '../testing/asset-page.ts'
import { writeFiles } from '../testing/game-files.ts'
import { createJournalEntry, createSplice } from '../testing/host-client.ts'
import { createTestHost } from '../testing/test-host.ts'
import { limitGameIo } from './game-file.ts'

test('hotspots are kept in a versioned file', async () => {
  const { home, newPage } = createTestHost()
  const all = { 'trims/metal': [{ x: 0, y: 16, width: 256, height: 32, mayTurn: true, tiles: true }] }
  expect(await newPage().api.loadHotspots()).toEqual({})
  await newPage().api.saveHotspots(all)
  await expect(newPage().api.saveHotspots({ a: [{ x: 0 }] })).rejects.toThrow('malformed')
  expect(await newPage().api.loadHotspots()).toEqual(all)
  expect(JSON.parse(readFileSync(join(home, 'hotspots.json'), 'utf8'))).toEqual({ version: 1, data: all })
})

test('a damaged file of hotspots is reported, and never overwritten', async () => {
  const { home, newPage } = createTestHost()
  writeFiles(home, { 'hotspots.json': '{ "version": 1,' })
  await expect(newPage().api.loadHotspots()).rejects.toThrow('hotspots.json is damaged')
  await newPage().api.saveHotspots({})
  expect(readdirSync(home)).toContainEqual(expect.stringContaining('set-aside'))
})

test('settings that name only some games get the rest by default', async () => {
  const { home, newPage } = createTestHost()
  writeFiles(home, {
    'settings.json': JSON.stringify({ version: 1, data: { games: { quake: { gameFolder: '/q' } } } }),
  })
  expect((await newPage().api.start()).settings).toMatchObject({
    games: { nightfire: { gameFolder: null, modFolder: null }, quake: { gameFolder: '/q', modFolder: null } },
    textureFilter: 'smooth',
  })
})

test("saving does not wait for the game's disk", async () => {
  const { api, map, handle } = await createTestHost().pageWithMap()
  const stall = Promise.withResolvers()
  onTestFinished(() => stall.resolve())
  for (let job = 0; job < 8; job++) void limitGameIo(() => stall.promise)
  const opening = api.openTextures(map, createTextureContext('220'), {})
  await api.appendJournal(map, createJournalEntry('one', true))
  expect(await api.saveMap(map, handle, createSplice(4, 'ment'), false)).toBe('saved')
  stall.resolve()
  await opening
})

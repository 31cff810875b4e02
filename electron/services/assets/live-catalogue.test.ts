import * as fs from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { buildArchive, buildPalette, buildPng, buildWad2, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage } from '../testing/asset-page.ts'
import { DEBOUNCE_MS } from './disk-watcher.ts'

const buildTestPng = (width) => buildPng(width, 2)
const LOOSE = { 'nightfire/textures/set/A.png': buildTestPng(1), 'nightfire/textures/set/b.png': buildTestPng(1) }

async function waitForEvent(events) {
  await expect.poll(() => events.length).toBeGreaterThan(0)
  return events.shift()
}

async function expectNoEvents(events) {
  await setTimeout(3 * DEBOUNCE_MS)
  expect(events).toEqual([])
}

test('a file that is written in several steps is reported once', async () => {
  const { open, write, widths, events } = await createAssetPage(LOOSE)
  const { id } = await open()
  await widths('set/a', 'set/b')
  for (const content of ['', buildTestPng(2), buildTestPng(3)]) write({ 'nightfire/textures/set/A.png': content })
  expect(await waitForEvent(events)).toEqual({ kind: 'textures-changed', id, names: ['set/a'], catalogue: null })
  expect(await widths('set/a')).toEqual([3])
  await expectNoEvents(events)
})

test('folders that appear, go and come back are followed', async () => {
  const { open, write, at, widths, events } = await createAssetPage({ 'nightfire/readme.txt': '' })
  await open()
  write(LOOSE)
  expect(await waitForEvent(events)).toMatchObject({ names: ['set/a', 'set/b'], catalogue: { problems: [] } })
  fs.renameSync(at('nightfire/textures/set'), at('away'))
  expect(await waitForEvent(events)).toMatchObject({ names: ['set/a', 'set/b'], catalogue: { textures: [] } })
  write(LOOSE)
  await waitForEvent(events)
  await widths('set/b')
  write({ 'nightfire/textures/set/b.png': buildTestPng(2) })
  expect((await waitForEvent(events)).names).toEqual(['set/b'])
})

test('a new archive is never read at the old offsets, and a loose file can hide it', async () => {
  const { open, write, widths, events } = await createAssetPage({
    'nightfire/assets.007': buildArchive({ 'textures/a.png': buildTestPng(1) }, { compress: () => false }),
  })
  await open()
  write({ 'nightfire/assets.007': buildArchive({ 'textures/b.png': buildTestPng(2) }, { compress: () => false }) })
  expect(await widths('a')).toEqual([undefined])
  expect((await waitForEvent(events)).names).toEqual(['a', 'b'])
  write({ 'nightfire/textures/b.png': buildTestPng(3) })
  expect((await waitForEvent(events)).names).toEqual(['b'])
  expect(await widths('b')).toEqual([3])
})

test('a missing WAD and a missing palette are taken up when they arrive', async () => {
  const { open, write, events } = await createAssetPage({ 'other.wad': buildWad3([{ name: 'other' }]) })
  await open('quake', 'wads/a.wad')
  write({ 'wads/a.wad': buildWad2([{ name: 'wall' }]) })
  expect(await waitForEvent(events)).toMatchObject({ names: ['wall'], catalogue: { palette: null } })
  write({ 'palette.lmp': buildPalette() })
  expect(await waitForEvent(events)).toMatchObject({ names: ['wall'], catalogue: { problems: [] } })
})

test('the next catalogue ends the watch on the last', async () => {
  const { open, write, events } = await createAssetPage(LOOSE)
  const [first, second] = await Promise.all([open(), open('quake2')])
  expect(first.id).not.toBe(second.id)
  write({ 'nightfire/textures/new.png': buildTestPng(1) })
  await expectNoEvents(events)
})

test('a page that was away hears what it missed', async () => {
  const { open, write, widths, events, setConnected } = await createAssetPage(LOOSE)
  await open()
  await widths('set/a')
  await setConnected(false)
  write({ 'nightfire/textures/set/A.png': buildTestPng(200) })
  await expectNoEvents(events)
  await setConnected(true)
  expect((await waitForEvent(events)).names).toEqual(['set/a'])
})

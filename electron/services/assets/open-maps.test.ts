import type { watch } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { buildPng, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage, createTextureContext } from '../testing/asset-page.ts'

const openWatchers = vi.hoisted(() => new Set())

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<{ watch: typeof watch }>()
  function trackWatch(...args: Parameters<typeof watch>) {
    const watcher = fs.watch(...args)
    openWatchers.add(watcher)
    return watcher.on('close', () => openWatchers.delete(watcher))
  }
  return { ...fs, watch: trackWatch }
})

/** Opens a Nightfire map and a Half-Life map, whose `wall` textures and sounds differ. */
async function openTwoMaps() {
  const page = await createAssetPage({
    'nightfire/textures/wall.png': buildPng(4, 2),
    'nightfire/sound/a.wav': 'Nightfire',
    'halfLife/valve/a.wad': buildWad3([{ name: 'wall', width: 32 }]),
    'halfLife/valve/sound/a.wav': 'Half-Life',
  })
  const { api, map, games } = page
  const otherMap = await api.createMap('other.map', new Uint8Array())
  const catalogues = [
    await api.openTextures(map, createTextureContext('510'), games),
    await api.openTextures(otherMap, createTextureContext('220'), games),
  ]
  await api.openEntityFiles(map, 'nightfire', games.nightfire)
  await api.openEntityFiles(otherMap, 'halfLife', games.halfLife)
  return { ...page, otherMap, catalogues }
}

test('two maps of different games each read their own files, and both catalogues are watched', async () => {
  const { api, map, otherMap, catalogues, write, events } = await openTwoMaps()
  expect(await api.readTextures(map, ['wall'])).toMatchObject([{ kind: 'png', width: 4 }])
  expect(await api.readTextures(otherMap, ['wall'])).toMatchObject([{ kind: 'rgba', width: 32 }])
  const readSound = async (mapId) => Buffer.from((await api.readEntityFile(mapId, 'sound/a.wav')).bytes).toString()
  expect([await readSound(map), await readSound(otherMap)]).toEqual(['Nightfire', 'Half-Life'])

  write({
    'nightfire/textures/wall.png': buildPng(8, 2),
    'halfLife/valve/a.wad': buildWad3([{ name: 'wall', width: 64 }]),
  })
  await expect.poll(() => new Set(events.map(({ id }) => id))).toEqual(new Set(catalogues.map(({ id }) => id)))
  expect(await api.textureSizes(map, ['wall'])).toMatchObject([{ width: 8 }])
  expect(await api.textureSizes(otherMap, ['wall'])).toMatchObject([{ width: 64 }])
})

test.each(['closeMap', 'releaseMap'])("%s frees that map's assets and watchers only", async (method) => {
  const { api, map, otherMap, games } = await openTwoMaps()
  await api.openTextures(map, createTextureContext('510'), games)
  await api[method](map)
  await expect(api.readTextures(map, ['wall'])).rejects.toThrow('No textures have been opened')
  await expect(api.readEntityFile(map, 'sound/a.wav')).rejects.toThrow('have not been opened')
  await expect(api.openTextures(map, createTextureContext('510'), games)).rejects.toThrow('no longer open')
  expect(await api.textureSizes(otherMap, ['wall'])).toMatchObject([{ width: 32 }])
  expect(openWatchers.size).toBeGreaterThan(0)
  await api[method](otherMap)
  await expect.poll(() => openWatchers.size).toBe(0)
})

test('each open FGD is watched until a call omits it', async () => {
  const { api, map, at, write, events } = await createAssetPage({ 'a/a.fgd': '', 'b/b.fgd': '' })
  const paths = [at('a/a.fgd'), at('b/b.fgd')]
  await api.closeMap(map)
  await api.openFgds(paths, 'utf-8')
  write({ 'a/a.fgd': '@PointClass = one []', 'b/b.fgd': '@PointClass = two []' })
  await expect.poll(() => new Set(events.map(({ path }) => path))).toEqual(new Set(paths))
  expect(await api.openFgds([], 'utf-8')).toEqual([])
  await expect.poll(() => openWatchers.size).toBe(0)
})

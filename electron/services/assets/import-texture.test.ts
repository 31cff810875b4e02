import { chmodSync, readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { expect, test, vi } from 'vitest'
import { writeWad } from '#shared/formats/archives/write-wad.ts'
import { QUAKE_PALETTE } from '#shared/formats/images/palette.ts'
import { buildPng } from '#shared/formats/testing/asset-files.ts'
import { createAssetPage, createTextureContext } from '../testing/asset-page.ts'

const createImage = (name, colour = [200, 40, 40, 255]) => ({
  name,
  width: 16,
  height: 16,
  bytes: new Uint8Array(1024).map((_, offset) => colour[offset % 4]),
})

async function createModPage(dialect, files, modDirectory = 'mod') {
  const page = await createAssetPage({ 'mod/readme.txt': '', ...files })
  const context = createTextureContext(dialect)
  page.games[context.game].modFolder = modDirectory && page.at(modDirectory)
  // The host logs each change of a game's directories.
  vi.spyOn(console, 'error').mockReturnValue()
  await page.api.saveSettings({ games: page.games })
  return {
    ...page,
    importImage: (image, overwrite = false) => page.api.importTexture(page.map, context, image, overwrite),
    async readFirstTexel(name) {
      await page.open(dialect)
      const [{ bytes }] = await page.api.readTextures(page.map, [name])
      return [...bytes.subarray(0, 4)]
    },
  }
}

test('a PNG file is replaced, or the game’s overridden, only on request', async () => {
  const old = buildPng(4, 4, () => [1, 2, 3])
  const page = await createModPage('510', { 'mod/Textures/Custom/A.PNG': old, 'nightfire/bond/textures/b.png': old })
  const path = page.at('mod/Textures/Custom/A.PNG')
  expect(await page.importImage(createImage('custom/a'))).toEqual({ kind: 'exists', path })
  expect(await page.importImage(createImage('b'))).toMatchObject({ kind: 'overrides' })
  expect(new Uint8Array(readFileSync(path))).toEqual(new Uint8Array(old))
  expect(await page.importImage(createImage('custom/a'), true)).toEqual({ kind: 'saved', path })
  expect([...decode(readFileSync(path)).data.subarray(0, 3)]).toEqual([200, 40, 40])
})

test('concurrent imports all reach the WAD, and none takes the name of another WAD’s texture', async () => {
  const page = await createModPage('220', {
    'halfLife/valve/a.wad': writeWad('wad3', [createImage('OLD')], QUAKE_PALETTE),
  })
  await Promise.all([page.importImage(createImage('a')), page.importImage(createImage('b', [1, 2, 3, 255]))])
  expect(await page.importImage(createImage('B'))).toEqual({ kind: 'exists', path: page.at('mod/imported.wad') })
  expect(await page.importImage(createImage('old'), true)).toMatchObject({ kind: 'shadowed' })
  expect(await page.readFirstTexel('a')).toEqual([200, 40, 40, 255])
  expect(await page.readFirstTexel('b')).toEqual([1, 2, 3, 255])
})

test('Quake’s first WAD uses the mod’s own palette', async () => {
  const page = await createModPage('quake', { 'mod/gfx/palette.lmp': new Uint8Array(768).fill(77, 15, 18) })
  await page.importImage(createImage('a', [77, 77, 77, 255]))
  expect(await page.readFirstTexel('a')).toEqual([77, 77, 77, 255])
})

test('bad names, sizes, directories and WADs are refused with their cause', async () => {
  const page = await createModPage('220', { 'mod/imported.wad': 'WAD3 is not all it takes' })
  await expect(page.importImage(createImage('a'))).rejects.toThrow(
    'imported.wad was not written, because its directory',
  )
  expect(readFileSync(page.at('mod/imported.wad'), 'utf8')).toBe('WAD3 is not all it takes')
  page.write({ 'mod/imported.wad': writeWad('wad3', [], QUAKE_PALETTE) })
  chmodSync(page.at('mod/imported.wad'), 0o444)
  await expect(page.importImage(createImage('a'))).rejects.toThrow('read-only')
  await expect(page.importImage(createImage('../a'))).rejects.toThrow('name is not valid')
  await expect(page.importImage({ ...createImage('a'), width: 8, height: 32 })).rejects.toThrow('8 × 32')
  await expect((await createModPage('510', {}, 'gone')).importImage(createImage('a'))).rejects.toThrow(
    'cannot be found',
  )
  await expect((await createModPage('510', {}, null)).importImage(createImage('a'))).rejects.toThrow('is not set')
})

import { join } from 'node:path'
import { expect } from '@playwright/test'
import { buildWad2 } from '#shared/formats/testing/asset-files.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const WALL = [-128, 256, 128]
/** In Quake's palette. */
const [RED_INDEX, BLUE_INDEX] = [251, 208]

const buildColourWad = (name, colourIndex) => buildWad2([{ name, index: () => colourIndex }])

const formatQuakeRoom = (keys) =>
  `// Game: Quake\r\n${ROOM}`
    .replace('"510"', `"220"${keys}`)
    .replaceAll(' 0 wld_lightmap [ 16 0 ]', '')
    .replaceAll('starter/', '')

async function expectDominantChannel(mapper, point, channel) {
  const pixel = (await mapper.aim('3D'))(point)
  const getMargin = (colour) => colour[channel] - Math.max(...colour.toSpliced(channel, 1))
  await expect.poll(async () => getMargin(await mapper.meanColour(pixel))).toBeGreaterThan(100)
}

test('a WAD outside the map’s directory is allowed with a click, and an applied texture adds its WAD', async ({
  launch,
  directory,
}) => {
  writeFiles(directory, {
    'wads/far.wad': buildColourWad('brick', RED_INDEX),
    'maps/near.wad': buildColourWad('rune', BLUE_INDEX),
  })
  const path = await writeMapFile(join(directory, 'maps'), formatQuakeRoom('\r\n"_wad" "../wads/far.wad"'))
  const mapper = await EditorDriver.open(launch, path)
  const { page } = mapper
  await page.getByRole('tab', { name: 'Textures' }).click()
  await page.getByRole('button', { name: `Allow ${join(directory, 'wads')}` }).click()
  await expectDominantChannel(mapper, WALL, 0)

  await mapper.click((await mapper.aim('3D'))([0, 64, 32]))
  await page.getByRole('searchbox', { name: 'Search textures' }).fill('rune')
  await page.getByRole('option', { name: 'rune' }).click()
  await expect(page.getByRole('region', { name: 'Texture details' })).not.toContainText('adds the WAD')
  await expect(page.getByRole('option', { name: 'rune' })).toHaveAttribute('data-active', 'true')
  expect((await mapper.save()).text).toContain('"_wad" "../wads/far.wad;near.wad"')

  await mapper.menu('Textures', 'Set Up Games…')
  await page.getByRole('button', { name: /^Disallow/ }).click()
  await expect(page.getByRole('dialog').getByRole('button', { name: /^Allow/ })).toBeVisible()
})

test('Set Up Games opens on the map’s game, and offers its installation', async ({ launch, directory }) => {
  writeFiles(directory, { 'GOG Games/Quake/id1/base.wad': buildColourWad('brick', BLUE_INDEX) })
  const homeKey = process.platform === 'win32' ? 'USERPROFILE' : 'HOME'
  const userHome = process.env[homeKey]
  process.env[homeKey] = directory
  using _restore = { [Symbol.dispose]: () => void (process.env[homeKey] = userHome) }
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, formatQuakeRoom('')))
  await mapper.menu('Textures', 'Set Up Games…')
  await mapper.page.getByRole('button', { name: `Use ${join(directory, 'GOG Games/Quake')}` }).click()
  await expect(mapper.page.getByRole('list', { name: 'Found' })).toContainText('base.wad')
  await mapper.page.getByRole('button', { name: 'Done' }).click()
  await expectDominantChannel(mapper, WALL, 2)
})

import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { buildArchive, buildPalette, buildPng, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const COLOURS = { red: [220, 0, 0], green: [0, 220, 0], blue: [0, 0, 220] }
const WALL = [-128, 256, 160]
const FLOOR = [-128, 0, 0]
const CRATE = [0, 64, 32]

const CASTLE = ROOM.replaceAll('starter/brick', 'Castle/BRICK')
  .replaceAll('starter/paving', 'castle/floor')
  .replaceAll('starter/crate', 'props/crate')

const buildColourPng = (colour, width = 32, height = 32) => buildPng(width, height, () => COLOURS[colour])

const ARCHIVE = {
  'textures/castle/brick.png': buildColourPng('red', 64, 32),
  'textures/castle/floor.png': buildColourPng('red'),
  'textures/castle/old/brick_mossy.png': buildColourPng('green'),
  'textures/props/crate.png': buildColourPng('red'),
  'textures/props/barrel.png': buildColourPng('blue'),
}

/** Which of `COLOURS` a pixel of the page has, whatever the light on it. */
async function getColourAt(mapper, pixel) {
  const colour = await mapper.meanColour(pixel, 3)
  const strongest = Math.max(...colour)
  return colour.filter((value) => value > strongest / 3).length === 1
    ? Object.keys(COLOURS)[colour.indexOf(strongest)]
    : 'none'
}

async function expectColourAt(mapper, point, colour) {
  const pixel = (await mapper.aim('3D'))(point)
  await expect.poll(() => getColourAt(mapper, pixel)).toBe(colour)
}

const getButton = (mapper, name) => mapper.page.getByRole('button', { name, exact: true })
const getTextureList = (mapper) => mapper.page.getByRole('listbox', { name: 'Textures' })
const getTile = (mapper, name) => getTextureList(mapper).getByRole('option', { name, exact: true })
const getListedNames = (mapper) =>
  getTextureList(mapper)
    .getByRole('option')
    .evaluateAll((tiles) => tiles.map(({ title }) => title))
const expectListed = (mapper, names) => expect.poll(() => getListedNames(mapper)).toEqual(names)

async function openCastle({ launch, directory, home }, files = ARCHIVE as object, text = CASTLE) {
  const gameFolder = join(directory, 'game')
  writeFiles(gameFolder, { 'bond/assets.007': buildArchive({ ...files }) })
  writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data: { games: { nightfire: { gameFolder } } } }) })
  return EditorDriver.open(launch, await writeMapFile(directory, text))
}

test('set-up finds the archive and loose files, and the mod comes first', async ({ launch, directory }) => {
  writeFiles(directory, {
    'game/bond/assets.007': buildArchive(ARCHIVE),
    'game/bond/textures/CASTLE/Floor.png': buildColourPng('green'),
    'game/bond/textures/props/crate.png': buildColourPng('green'),
    'mod/textures/props/crate.png': buildColourPng('blue'),
  })
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, CASTLE))
  await mapper.page.getByRole('tab', { name: 'Textures' }).click()
  await getButton(mapper, 'Missing').click()
  await expectListed(mapper, ['Castle/BRICK', 'castle/floor', 'props/crate'])
  await getButton(mapper, 'Set Up Games…').click()

  const found = mapper.page.getByRole('region', { name: 'What was found' })
  await mapper.type('Game folder', join(directory, 'nowhere'))
  await expect(found).toContainText('cannot be found')
  await expect(mapper.page.getByRole('dialog')).toContainText('room.map has 3 missing textures')
  await mapper.type('Game folder', `"${join(directory, 'game')}"`)
  await mapper.type('Mod folder', join(directory, 'mod'))
  await expect(found.getByRole('listitem')).toHaveText([
    'mod/textures 1 texture',
    'bond/textures 2 textures',
    'bond/assets.007 5 textures',
  ])
  await getButton(mapper, 'Done').click()
  await expect(mapper.page.getByText('Every texture of the map was found.')).toBeVisible()
  await expectColourAt(mapper, WALL, 'red')
  await expectColourAt(mapper, FLOOR, 'green')
  await expectColourAt(mapper, CRATE, 'blue')

  await mapper.menu('Textures', 'Set Up Games…')
  await getButton(mapper, 'Clear mod folder').click()
  await getButton(mapper, 'Done').click()
  await expectColourAt(mapper, CRATE, 'green')
})

test('the welcome screen leads to set-up, where a folder can be picked', async ({ launch, directory }) => {
  writeFiles(directory, { 'game/bond/assets.007': buildArchive(ARCHIVE, { layout: 'demo' }) })
  const mapper = new EditorDriver((await launch()).page, '')
  test.skip(await mapper.page.evaluate(() => 'brushfire' in globalThis), 'Electron shows the system’s dialog.')
  await mapper.page.getByRole('button', { name: 'Set Up Games…' }).click()
  await mapper.type('Game folder', directory)
  await getButton(mapper, 'Choose game folder').click()
  await getButton(mapper, 'game').click()
  await expect(getButton(mapper, 'bond')).toBeVisible()
  await getButton(mapper, 'Choose Folder').click()
  await expect(mapper.field('Game folder')).toHaveValue(/game$/)
  await expect(mapper.page.getByRole('list', { name: 'Found' })).toHaveText('bond/assets.007 5 textures')
})

test('a texture follows its file as that appears, changes, breaks and goes', async ({ launch, directory, home }) => {
  const mapper = await openCastle({ launch, directory, home })
  const loose = 'game/bond/textures/castle/brick.png'
  await mapper.menu('Textures', 'Browse Textures')
  await expectColourAt(mapper, WALL, 'red')
  writeFiles(directory, { [loose]: buildColourPng('green') })
  await expectColourAt(mapper, WALL, 'green')

  writeFiles(directory, { [loose]: buildColourPng('blue', 256, 48) })
  await expectColourAt(mapper, WALL, 'blue')
  await expect(getTile(mapper, 'castle/brick')).toContainText('256×48')
  const { x, y, width, height } = (await getTile(mapper, 'castle/brick').locator('canvas').boundingBox())!
  await expect.poll(() => getColourAt(mapper, [x + width / 2, y + height / 2])).toBe('blue')

  writeFiles(directory, { [loose]: buildColourPng('blue').subarray(0, 40) })
  await expectColourAt(mapper, WALL, 'none')
  await mapper.page.getByRole('button', { name: '1 problem' }).click()
  await expect(mapper.page.getByRole('list', { name: 'Problems' })).toContainText('castle/brick')

  await rm(join(directory, loose))
  await expectColourAt(mapper, WALL, 'red')
  await expect(mapper.page.getByRole('list', { name: 'Problems' })).toBeHidden()
})

test('WADs beside a map are read in the order of its wad key', async ({ launch, directory }) => {
  const wad = (colour, ...names) =>
    buildWad3(
      names.map((name) => ({ name })),
      buildPalette(() => COLOURS[colour]),
    )
  writeFiles(directory, { 'castle.wad': wad('red', 'BRICK'), 'extra.wad': wad('blue', 'BRICK', 'PAVING') })
  const text = ROOM.replace('"510"', '"220"\r\n"wad" "C:\\old\\Castle.wad;gone.wad"')
    .replaceAll(' 0 wld_lightmap [ 16 0 ]', '')
    .replaceAll('starter/', '')
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  await expectColourAt(mapper, WALL, 'red')
  await expectColourAt(mapper, FLOOR, 'blue')

  await mapper.page.getByRole('tab', { name: 'Textures' }).click()
  await mapper.page.getByRole('button', { name: '1 problem' }).click()
  await expect(mapper.page.getByRole('list', { name: 'Problems' })).toContainText('gone.wad')
  await mapper.page.getByRole('combobox', { name: 'Folder' }).selectOption('extra.wad')
  await expectListed(mapper, ['PAVING'])
  await expect(mapper.page.getByRole('region', { name: 'Texture details' })).toContainText('adds the WAD')

  await mapper.page.getByRole('tab', { name: 'Entity' }).click()
  await mapper.page.locator('input[value$="gone.wad"]').fill('extra.wad')
  await mapper.press('Enter')
  await expectColourAt(mapper, WALL, 'blue')
})

test('two maps of different games show their own image of one texture name', async ({ launch, directory, home }) => {
  const gameFolder = join(directory, 'game')
  const buildColourWad = (colour) =>
    buildWad3(
      [{ name: 'brick' }],
      buildPalette(() => COLOURS[colour]),
    )
  writeFiles(directory, { 'game/bond/textures/brick.png': buildColourPng('red'), 'a.wad': buildColourWad('blue') })
  writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data: { games: { nightfire: { gameFolder } } } }) })
  const nightfireText = ROOM.replaceAll('starter/brick', 'brick')
  const valveText = nightfireText.replace('"510"', '"220"\r\n"wad" "a.wad"').replaceAll(' 0 wld_lightmap [ 16 0 ]', '')
  const paths = [await writeMapFile(directory, valveText, 'valve.map'), await writeMapFile(directory, nightfireText)]
  const { page } = await launch(...paths)
  const driver = new EditorDriver(page, paths[1])
  await expect(page).toHaveTitle(/room\.map/)
  await page.getByRole('tab', { name: 'Textures' }).click()
  await page.getByRole('searchbox', { name: 'Search textures' }).fill('brick')

  async function expectTabColour(name, colour) {
    await page.getByRole('tab', { name, exact: true }).click()
    await expectColourAt(driver, WALL, colour)
    const box = await getTile(driver, 'brick').locator('canvas').boundingBox()
    await expect.poll(() => getColourAt(driver, [box.x + box.width / 2, box.y + box.height / 2])).toBe(colour)
  }

  await expectTabColour('room.map', 'red')
  await expectTabColour('valve.map', 'blue')
  await expectTabColour('room.map', 'red')
  writeFiles(directory, { 'a.wad': buildColourWad('green') })
  await expectTabColour('valve.map', 'green')
  await expectTabColour('room.map', 'red')
})

test('the browser searches, applies, keeps favourites and selects users', async ({ launch, directory, home }) => {
  const mapper = await openCastle({ launch, directory, home })
  const search = mapper.page.getByRole('searchbox', { name: 'Search textures' })
  await mapper.click((await mapper.aim('3D'))(CRATE))
  await mapper.menu('Textures', 'Browse Textures')
  await expect(search).toBeFocused()
  await search.fill('BRICK cas')
  await expectListed(mapper, ['castle/brick', 'castle/old/brick_mossy'])
  await expect(getTile(mapper, 'castle/brick')).toContainText('64×32')
  await getTile(mapper, 'castle/old/brick_mossy').click()
  const applied = CASTLE.replaceAll('props/crate', 'castle/old/brick_mossy')
  const names = (text) => text.match(/(?<=\) )[^\s(]+/g)
  expect(names((await mapper.save()).text)).toEqual(names(applied))

  await getTextureList(mapper).click({ position: { x: 100, y: 300 } })
  await expect(getTile(mapper, 'castle/old/brick_mossy')).toHaveAttribute('aria-selected', 'true')

  // By keys alone: the barrel becomes a favourite and current, and is not applied.
  await search.fill('props/')
  await mapper.press('ArrowDown', 'End', 'ArrowLeft', 'f', 'Shift+Enter')
  await expect(getTile(mapper, 'props/barrel')).toHaveAttribute('aria-selected', 'true')
  await expect(mapper.page).not.toHaveTitle(/●/)
  await search.fill('')
  await getButton(mapper, 'Favourites').click()
  await expectListed(mapper, ['props/barrel'])
  await getButton(mapper, 'Recent').click()
  await expectListed(mapper, ['props/barrel', 'castle/old/brick_mossy'])
  await getButton(mapper, 'Used').click()
  await expectListed(mapper, ['castle/brick', 'castle/floor', 'castle/old/brick_mossy'])
  await expect(getTile(mapper, 'castle/floor').getByTitle('Used on 6 faces')).toHaveText('6')

  await getTile(mapper, 'castle/brick').click({ button: 'right' })
  await mapper.menu('Select Its Faces')
  await mapper.expectSelected('6 faces')
  await getTile(mapper, 'castle/floor').click()
  expect(names((await mapper.save()).text)).toEqual(names(applied.replaceAll('Castle/BRICK', 'castle/floor')))
  await expectListed(mapper, ['castle/floor', 'castle/old/brick_mossy'])
  await expectColourAt(mapper, CRATE, 'green')
})

test('5,000 textures are listed a screenful at a time', async ({ launch, directory, home }) => {
  const image = buildColourPng('blue')
  const files = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`textures/set${n % 50}/t${n}.png`, image]))
  const mapper = await openCastle({ launch, directory, home }, files, ROOM)
  await mapper.menu('Textures', 'Browse Textures')
  await mapper.page.getByRole('searchbox').fill('set')
  await mapper.press('ArrowDown', 'End')
  await expect(getTile(mapper, 'set49/t4999')).toBeInViewport()
  await expect(getTile(mapper, 'set49/t4999')).toContainText('32×32')
  expect((await getListedNames(mapper)).length).toBeLessThan(100)
})

test('replace counts first, and changes only those names, and no flags', async ({ launch, directory, home }) => {
  // No Decals on the wall, and a decompiler's No Draw pair on the crate.
  const text = CASTLE.replaceAll(/(?<=BRICK.*) 0 wld/g, ' 262144 wld')
    .replaceAll(/(?<=crate.*) 0 wld/g, ' 544 wld')
    .replaceAll('props/crate', 'castle/brick')
  const mapper = await openCastle({ launch, directory, home }, ARCHIVE, text)
  const combobox = (name) => mapper.page.getByRole('combobox', { name, exact: true })
  const dialog = mapper.page.getByRole('dialog')
  await mapper.click((await mapper.aim('3D'))(CRATE))
  await mapper.menu('Textures', 'Replace Texture…')
  await expect(combobox('From')).toHaveValue('castle/brick')
  await expect(dialog).toContainText('6 faces in the selection will change')
  await combobox('Replace in').selectOption('map')
  await expect(dialog).toContainText('12 faces in the map will change')
  await combobox('Replace in').selectOption('selection')
  await combobox('To').fill('')
  await combobox('To').pressSequentially('barr')
  await mapper.page.getByRole('option', { name: 'props/barrel' }).click()
  await getButton(mapper, 'Replace').click()
  expect((await mapper.save()).text).toBe(text.replaceAll('castle/brick', 'props/barrel'))

  await mapper.press('Control+z', 'Escape')
  await mapper.menu('Textures', 'Replace Texture…')
  await combobox('From').fill('CASTLE/brick')
  await combobox('To').fill('props/barrel')
  await mapper.press('Enter')
  expect((await mapper.save()).text).toBe(text.replaceAll(/castle\/brick/gi, 'props/barrel'))
  await expectColourAt(mapper, WALL, 'blue')
})

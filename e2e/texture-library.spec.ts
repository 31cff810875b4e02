import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { expect } from '@playwright/test'
import { decode } from 'fast-png'
import sharp from 'sharp'
import { getFace } from '#shared/document/brush.ts'
import { getWadKey } from '#shared/document/document.ts'
import { getTexel } from '#shared/document/projection.ts'
import { getFaceRefs } from '#shared/document/selection.ts'
import { readWadDirectory } from '#shared/formats/archives/wad.ts'
import { decodeMiptex } from '#shared/formats/images/miptex.ts'
import { buildPng, createRangeReader } from '#shared/formats/testing/asset-files.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const WALL = { brush: 2, face: 2 }
const CRATE_FRONT = { brush: 3, face: 2 }
const WALL_POINT = [-128, 256, 160]
const CRATE_POINT = [0, 64, 32]

const HALF_LIFE_ROOM = `// Game: Half-Life\r\n${ROOM}`
  .replace('"510"', '"220"')
  .replaceAll(' 0 wld_lightmap [ 16 0 ]', '')

const getButton = (mapper, name) => mapper.page.getByRole('button', { name, exact: true })
const readStoredData = (home, name) => JSON.parse(readFileSync(join(home, name), 'utf8')).data
const saveFace = async (mapper, ref) => resolveFace((await mapper.save()).doc, ref)

async function openWithMod({ launch, directory, home }, game, text) {
  const games = { [game]: { modFolder: join(directory, 'mod') } }
  writeFiles(directory, { 'mod/readme.txt': '' })
  writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data: { games } }) })
  return EditorDriver.open(launch, await writeMapFile(directory, text))
}

/** Drops `files`, given as contents by name, on the element at a pixel. */
function dropFiles({ page }, [x, y], files: Record<string, Uint8Array>) {
  const entries = Object.entries(files).map(([name, bytes]) => [name, [...bytes]] as const)
  return page.evaluate(
    ([clientX, clientY, contents]) => {
      const dataTransfer = new DataTransfer()
      for (const [name, bytes] of contents) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name))
      const event = new DragEvent('drop', { dataTransfer, clientX, clientY, bubbles: true, cancelable: true })
      document.elementFromPoint(clientX, clientY)!.dispatchEvent(event)
    },
    [x, y, entries] as const,
  )
}

test('images become Nightfire textures by drop and by dialog, and bad ones are explained', async ({
  launch,
  directory,
  home,
}) => {
  const mapper = await openWithMod({ launch, directory, home }, 'nightfire', ROOM)
  const { page } = mapper
  const wallPixel = (await mapper.aim('3D'))(WALL_POINT)
  const readPng = (name) => decode(readFileSync(join(directory, `mod/textures/custom/${name}.png`)))
  const png = buildPng(30, 70, () => [220, 0, 0])
  await dropFiles(mapper, wallPixel, { 'My Wall.png': png })
  await expect(page).toHaveTitle(/●/)
  expect((await saveFace(mapper, WALL)).texture).toBe('custom/my_wall')
  expect(readPng('my_wall')).toMatchObject({ width: 32, height: 64 })

  const jpeg = await sharp({ create: { width: 1200, height: 600, channels: 3, background: '#00dc00' } })
    .jpeg()
    .toBuffer()
  writeFiles(directory, { 'my wall.jpg': jpeg })
  await mapper.press('Alt+i')
  test.skip(await page.evaluate(() => 'brushfire' in globalThis), 'Electron shows the system’s dialog.')
  await page.getByRole('dialog').getByRole('textbox').last().fill(join(directory, 'my wall.jpg'))
  await mapper.press('Enter')
  await mapper.field('Texture name').press('Enter')
  expect(readPng('my_wall').width).toBe(32)
  await getButton(mapper, 'Replace').click()
  await expect.poll(async () => (await mapper.meanColour(wallPixel))[1]).toBeGreaterThan(100)
  expect(readPng('my_wall')).toMatchObject({ width: 512, height: 256 })

  // Only the header and its checksum are changed, since the pixels must not be decoded.
  const huge = Buffer.from(png)
  for (const offset of [16, 20]) huge.writeUInt32BE(9000, offset)
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29)
  await dropFiles(mapper, wallPixel, {
    'short.png': png.subarray(0, png.length - 30),
    'half.jpg': jpeg.subarray(0, jpeg.length / 2),
    'text.png': Buffer.from('no image'),
    'huge.png': huge,
  })
  await expect(page.getByRole('dialog')).toContainText(
    /short.png: the image is damaged.*half.jpg: the image is damaged.*text.png: it is not a PNG.*huge.png: it has 9000 × 9000/s,
  )
  expect(readdirSync(join(directory, 'mod/textures/custom'))).toEqual(['my_wall.png'])
})

test('images go into a Half-Life WAD, which joins the map’s key', async ({ launch, directory, home }) => {
  const mapper = await openWithMod({ launch, directory, home }, 'halfLife', HALF_LIFE_ROOM)
  const wallPixel = (await mapper.aim('3D'))(WALL_POINT)
  const data = Buffer.alloc(32 * 16 * 4).map((_, offset) => [200, 100, 0, offset % 128 < 64 ? 0 : 255][offset % 4])
  const fence = await sharp(data, { raw: { width: 32, height: 16, channels: 4 } })
    .png()
    .toBuffer()
  await dropFiles(mapper, wallPixel, { 'fence.png': fence, 'стена.png': buildPng(100, 70, () => [1, 2, 3]) })
  await mapper.type('Texture name', 'wall')
  await expect(mapper.page).toHaveTitle(/●/)
  const { doc } = await mapper.save()
  expect([resolveFace(doc, WALL).texture, getWadKey(doc)]).toEqual(['{fence', 'mod/imported.wad'])
  const wad = readFileSync(join(directory, 'mod/imported.wad'))
  const { textures } = await readWadDirectory(createRangeReader(wad))
  const [cutOut, wall] = textures.map(({ name, offset }) => decodeMiptex(name, wad.subarray(offset), null))
  expect([...cutOut.bytes.subarray(60, 68)]).toEqual([200, 100, 0, 0, 200, 100, 0, 255])
  expect([wall.width, wall.height, ...wall.bytes.subarray(0, 3)]).toEqual([96, 64, 1, 2, 3])
})

test('a texture set is stored, and applied to a selection and to new brushes', async ({ launch, directory, home }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.click((await mapper.aim('3D'))(CRATE_POINT))
  await mapper.press('Alt+y')
  await getButton(mapper, 'New Set').click()
  await mapper.type('Name', 'Hall')
  await mapper.type('Floor texture', 'marb')
  await mapper.type('Wall texture', 'plast')
  await mapper.type('Wall scale', '2')
  await mapper.page.getByRole('checkbox', { name: 'Use for new brushes' }).check()
  await getButton(mapper, 'Done').click()
  await mapper.view('3D').focus()
  await mapper.press('Shift+Y', 'Escape', 'Shift+B')
  await expect(mapper.page.getByRole('combobox', { name: 'New brushes get' })).toHaveValue('Hall')
  const top = await mapper.aim('Top')
  await mapper.drag([top([64, -128, 0]), top([192, 0, 0])])
  await mapper.press('Enter')
  const { doc } = await mapper.save()
  expect(doc.brushes.values()).toHaveLength(4)
  for (const brush of doc.brushes.values().slice(2)) {
    const faces = getFaceRefs(brush).map((ref) => resolveFace(doc, ref))
    const summaries = faces.map(
      ({ plane, texture, projection }) => `${plane.normal[2] + 0} ${texture} ${projection.s.scale}`,
    )
    expect(new Set(summaries)).toEqual(new Set(['1 starter/marble 0.5', '0 starter/plaster 2', '-1 starter/crate 0.5']))
  }
  expect(readStoredData(home, 'texture-sets.json')).toMatchObject({ nightfire: [{ name: 'Hall', wall: { scale: 2 } }] })
})

test('the full-window browser, the size of a missing texture, and the face panel’s fields', async ({
  launch,
  directory,
}) => {
  const longName = 'lost/a_folder_with_a_long_name/{iron_fence_256x64_rusty'
  const text = ROOM.replaceAll(/starter\/crate(.*)wld_lightmap \[ 16/g, `${longName}$1wld_masked [ -99999`)
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  const { page } = mapper
  const eye = await mapper.aim('3D')
  await mapper.view('3D').hover()
  await mapper.press('Shift+A')
  await mapper.click(eye(CRATE_POINT))
  await page
    .locator('.number-field', { has: mapper.field('Lightmap scale') })
    .locator('.scrubber')
    .click()
  for (const [width, open] of [
    ['960', () => mapper.press('Alt+Shift+I')],
    ['96', () => getButton(mapper, 'Set Texture Size…').click()],
  ] as const) {
    await open()
    await mapper.field('Width').fill(width)
    await mapper.type('Height', '48')
    await expect(page.getByRole('dialog')).toBeHidden()
  }
  await expect(mapper.field('Texture')).toHaveCSS('font-variant-ligatures', 'none')
  await mapper.view('3D').focus()
  await mapper.press('f', 'F12')
  const caption = page.getByRole('dialog').getByRole('option', { name: longName }).locator('.tile-whole-name')
  await expect(caption).toHaveText(longName)
  expect(await caption.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  for (const key of ['F12', 'Escape']) {
    await mapper.press(key)
    await expect(page.getByRole('dialog')).toBeHidden()
    await mapper.press('F12')
    await expect(page.getByRole('dialog').getByRole('searchbox')).toBeFocused()
  }
  await page.keyboard.type('pine')
  await mapper.press('Shift+Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
  await mapper.click(eye(WALL_POINT), { button: 'right' })

  const { doc } = await mapper.save()
  expect(resolveFace(doc, WALL)).toMatchObject({ texture: 'starter/pine', material: 'wld_lightmap' })
  expect(getFace(doc.brushes.get(CRATE_FRONT.brush)!, CRATE_FRONT.face).extras).toEqual([0, -99999, 0])
  const { polygon, projection } = resolveFace(doc, CRATE_FRONT)
  expect(Math.max(...polygon.map((vertex) => getTexel(projection, vertex)[0]))).toBeCloseTo(96, 3)
  await mapper.type('Texture', 'marb')
  expect((await saveFace(mapper, CRATE_FRONT)).texture).toBe('starter/marble')
})

test('keys in the hotspot editor change hotspots, and not the map', async ({ launch, directory, home }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.click((await mapper.aim('3D'))(CRATE_POINT), { keys: ['Shift'] })
  await mapper.press('ArrowRight')
  const { text } = await mapper.save()
  await getButton(mapper, 'Hotspots').click()
  await mapper.press('Control+z', 'ArrowLeft')
  await getButton(mapper, 'Add Hotspot').click()
  await mapper.press('Control+z')
  await expect(mapper.field('Hotspot x')).toBeHidden()
  await mapper.press('Control+y')
  await mapper.type('Hotspot width', '32')
  await mapper.press('ArrowRight', 'Control+ArrowRight', 'Shift+ArrowRight', 'PageUp', 'ArrowRight', 'Delete')
  await mapper.press('Control+z', 'Control+z')
  await expect
    .poll(() => readStoredData(home, 'hotspots.json'))
    .toMatchObject({ 'starter/crate': [{ x: 9, width: 40 }] })
  expect((await mapper.save()).text).toBe(text)
})

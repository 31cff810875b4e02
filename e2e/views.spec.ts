import { expect } from '@playwright/test'
import { EditorDriver, getColourDistance, isSelectionColour } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const getRedRange = (pixels) => Math.max(...pixels.map(([red]) => red)) - Math.min(...pixels.map(([red]) => red))

test('the 3D view draws textured, flat and wireframe, with the grid on faces', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const wall = (await mapper.aim('3D'))([-128, 256, 160])
  await mapper.press('Shift+R')
  await expect.poll(async () => getRedRange(await mapper.pixels(wall, 12))).toBeGreaterThan(40)
  const textured = await mapper.meanColour(wall, 24)

  await mapper.page.getByRole('button', { name: 'Flat' }).click()
  expect(getRedRange(await mapper.pixels(wall, 12))).toBeLessThan(2)
  expect(getColourDistance(await mapper.meanColour(wall), textured)).toBeLessThan(15)
  await mapper.press('Shift+R', ']', ']')
  expect(getRedRange(await mapper.pixels(wall, 24))).toBeGreaterThan(5)

  await mapper.menu('View', 'Wireframe')
  expect(await mapper.meanColour(wall)).toEqual([0x13, 0x14, 0x17])
})

test('missing textures are checkers, tinted by their names', async ({ launch, directory }) => {
  const text = ROOM.replaceAll('starter/brick', 'lost/one').replaceAll('starter/paving', 'lost/other')
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  const eye = await mapper.aim('3D')
  await mapper.press('Shift+R')
  expect(getRedRange(await mapper.pixels(eye([-128, 256, 160]), 12))).toBeGreaterThan(10)
  const hue = async (point) => (await mapper.meanColour(eye(point))).map((value, _, [red]) => value / red)
  expect(getColourDistance(await hue([-128, 256, 160]), await hue([-128, 0, 0]))).toBeGreaterThan(0.05)
})

test('a 2D view zooms about the cursor and pans', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const [x, y] = (await mapper.aim('Top'))([128, -64, 0]).map(Math.round)
  await mapper.page.mouse.move(x, y)
  await mapper.page.mouse.wheel(0, -600)
  await expect.poll(async () => (await mapper.cursorAt(x + 64, y))[0]).toBe(160)
  expect(await mapper.cursorAt(x, y)).toEqual([128, -64])
  await mapper.drag(
    [
      [x, y],
      [x - 90, y - 70],
    ],
    { button: 'right' },
  )
  expect(await mapper.cursorAt(x - 90, y - 70)).toEqual([128, -64])
})

test('the 3D camera flies, orbits, pans, looks and frames the selection', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  const [x, y] = (await mapper.aim('3D'))([0, 256, 128]).map(Math.round)
  const near = (a, b) => expect(getColourDistance(a, b)).toBeLessThan(4)
  const aside = await mapper.cursorAt(x + 60, y)

  await mapper.drag(
    [
      [x, y],
      [x + 100, y + 20],
    ],
    { button: 'right', keys: ['Alt'] },
  )
  near(await mapper.cursorAt(x, y), [0, 256, 128])
  expect(await mapper.cursorAt(x + 60, y)).not.toEqual(aside)
  await mapper.drag(
    [
      [x, y],
      [x - 40, y],
    ],
    { button: 'middle' },
  )
  near(await mapper.cursorAt(x - 40, y), [0, 256, 128])
  const ahead = await mapper.cursorAt(x, y)
  await mapper.drag(
    [
      [x, y],
      [x, y - 30],
    ],
    { button: 'right' },
  )
  const higher = await mapper.cursorAt(x, y)
  expect(higher[2]).toBeGreaterThan(ahead[2] + 30)
  await page.keyboard.press('a', { delay: 150 })
  expect((await mapper.cursorAt(x, y + 1))[0]).toBeLessThan(higher[0] - 20)

  await mapper.click((await mapper.aim('Top'))([32, 96, 0]))
  await mapper.press('Control+e', 'Escape')
  await mapper.click([x, y])
  await mapper.expectSelected('64 × 64 × 64')
})

test('framing the selection stops short of a wall that would hide it', async ({ launch, directory }) => {
  const behind = buildBoxText([-256, 16, 0], [256, 32, 256], 'starter/brick')
  const mapper = await EditorDriver.open(
    launch,
    await writeMapFile(directory, ROOM.replace('{ // Brush 2', `${behind}\r\n$&`)),
  )
  await mapper.click((await mapper.aim('Top'))([32, 96, 0]))
  await mapper.press('Control+e', 'Escape')
  await mapper.view('3D').click()
  await mapper.expectSelected('64 × 64 × 64')
})

test('views are resized and maximised, and go on drawing in the right place', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const showsCrate = async () =>
    (await mapper.pixels((await mapper.aim('Top'))([32, 76, 0]), 2)).some(isSelectionColour)
  await mapper.click((await mapper.aim('3D'))([0, 64, 32]))
  const before = (await mapper.view('Top').boundingBox())!
  await mapper.drag([
    [before.x - 2, 200],
    [before.x - 152, 200],
  ])
  expect((await mapper.view('Top').boundingBox())!.width).toBeCloseTo(before.width + 150, -1)
  expect(await showsCrate()).toBe(true)

  await mapper.press('Shift+Z')
  await expect(mapper.view('3D')).toBeHidden()
  expect((await mapper.view('Top').boundingBox())!.width).toBeGreaterThan(900)
  expect(await showsCrate()).toBe(true)
  await mapper.page.getByRole('button', { name: 'Show All Views' }).click()
  await expect(mapper.view('3D')).toBeVisible()
  expect(await showsCrate()).toBe(true)
})

test('a brush without a volume is counted, kept, and can be selected', async ({ launch, directory }) => {
  const flat = buildBoxText([0, 0, 0], [64, 64, 0], 'lost/flat')
  const mapper = await EditorDriver.open(
    launch,
    await writeMapFile(directory, ROOM.replace('{ // Brush 2', `${flat}\r\n$&`)),
  )
  await mapper.click((await mapper.aim('3D'))([0, 64, 32]))
  await mapper.press('Delete')
  expect((await mapper.save()).text).toContain(flat)
  await mapper.page.getByRole('button', { name: '1 without a volume' }).click()
  await mapper.press('Delete')
  expect((await mapper.save()).text).not.toContain('lost/flat')
})

test('the palette runs commands, and preferences last', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.press('Control+p')
  await mapper.page.getByRole('combobox').fill('prefer')
  await mapper.press('Enter')
  await mapper.page.getByLabel('Theme').selectOption('Light')
  await mapper.type('Texture scale', '0,25')
  await mapper.page.getByRole('button', { name: 'Done' }).click()

  const next = await EditorDriver.open(launch, mapper.path)
  const top = await next.aim('Top')
  expect((await next.meanColour(top([-100, -100, 0])))[2]).toBeGreaterThan(200)
  await next.press('Shift+B')
  await next.drag([top([-160, 0, 0]), top([-96, 64, 0])])
  await next.press('Enter')
  expect((await next.save()).text.match(/ 0 0\.25 0\.25 0 /g)).toHaveLength(6)
})

test(
  'a drag, which draws only parts of the views again, leaves the same pixels as a whole frame',
  { tag: '@scaled' },
  async ({ launch, directory }) => {
    const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
    const [top, eye] = [await mapper.aim('Top'), await mapper.aim('3D')]
    const pictureOf = async () => {
      await mapper.nextFrame()
      return mapper.page.locator('.viewports').screenshot()
    }
    async function meanwhile() {
      const partial = await pictureOf()
      for (let press = 0; press < 2; press++)
        await mapper.page.getByRole('button', { name: 'Show Grid' }).dispatchEvent('click')
      expect((await pictureOf()).equals(partial)).toBe(true)
    }
    await mapper.click(eye([-16, 64, 16]))
    await mapper.drag([top([0, 96, 0]), top([160, -32, 0]), top([-96, 208, 0])], { meanwhile })
    await mapper.press('Shift+V')
    await mapper.drag([top([-64, 176, 0]), top([64, 32, 0]), top([0, 128, 0])], { meanwhile })
    await mapper.expectSelected('128 × 112 × 64')
  },
)

import { expect } from '@playwright/test'
import { getFaces } from '#shared/document/brush.ts'
import { getProperty } from '#shared/document/entity.ts'
import { getTexel } from '#shared/document/projection.ts'
import { buildBrushSolid } from '#shared/document/solids.ts'
import { EditorDriver, getColourDistance, isSelectionColour } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const getBoxes = (doc) => doc.brushes.values().map((brush) => buildBrushSolid(brush).box)
const CRATE_FRONT = [0, 64, 32]

test('draws, moves, edits a key and a face, undoes, redoes and saves', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  const [top, eye] = [await mapper.aim('Top'), await mapper.aim('3D')]
  const newBrushFront = eye([-128, 0, 32])
  await expect.poll(async () => (await mapper.meanColour(eye([0, 256, 160])))[0]).toBeGreaterThan(90)
  const [floorBefore, crateBefore] = [await mapper.meanColour(newBrushFront), await mapper.meanColour(eye(CRATE_FRONT))]

  await page.getByRole('tab', { name: 'Face' }).click()
  await mapper.type('Texture', 'starter/pine')
  await mapper.press('Shift+B')
  await mapper.drag([top([-160, 0, 0]), top([-96, 64, 0])])
  await mapper.press('Enter')
  await expect(page.getByRole('status')).toContainText('4 brushes')
  await mapper.press('Shift+S', 'Escape')
  await expect
    .poll(async () => getColourDistance(await mapper.meanColour(newBrushFront), floorBefore))
    .toBeGreaterThan(40)

  await mapper.click(eye(CRATE_FRONT))
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  await mapper.drag([top([0, 96, 0]), top([128, 96, 0])])
  expect((await mapper.pixels(top([160, 80, 0]), 2)).some(isSelectionColour)).toBe(true)
  expect(getColourDistance(await mapper.meanColour(eye(CRATE_FRONT)), crateBefore)).toBeGreaterThan(30)

  await mapper.click(eye([160, 152, 192]))
  await page.getByRole('tab', { name: 'Entity' }).click()
  await page.getByRole('button', { name: 'Raw Keys' }).click()
  await mapper.type('_light', '255 0 0 300')

  await mapper.click(eye([-100, 256, 160]), { keys: ['Shift'] })
  await mapper.type('Shift X', '48/3')
  await mapper.press('Control+z')
  await expect(mapper.field('Shift X')).toHaveValue('0')
  await mapper.press('Control+y')
  await expect(mapper.field('Shift X')).toHaveValue('16')

  const { text, doc } = await mapper.save()
  expect(getBoxes(doc).slice(2)).toEqual([
    { min: [96, 64, 0], max: [160, 128, 64] },
    { min: [-160, 0, 0], max: [-96, 64, 64] },
  ])
  const [, wall, crate] = doc.brushes.values()
  expect(getFaces(wall).map(({ projection }) => projection.s.shift)).toEqual([0, 0, 16, 0, 0, 0])
  expect(getTexel(getFaces(crate)[2].projection, [128, 64, 32])).toEqual([0, -64])
  expect(getProperty(doc.entities.values()[2], '_light')).toBe('255 0 0 300')
  expect(text.match(/starter\/pine .* 0 0\.5 0\.5 0 wld_lightmap \[ 16 0 \]\r\n/g)).toHaveLength(6)
  const lines = new Set(text.split('\r\n'))
  expect(ROOM.split('\r\n').filter((line) => !lines.has(line))).toHaveLength(6 + 1 + 1)

  await mapper.press('Control+z', 'Control+z', 'Control+z')
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  await mapper.press('Control+z')
  expect(getColourDistance(await mapper.meanColour(eye(CRATE_FRONT)), crateBefore)).toBeLessThan(3)
  expect((await mapper.save()).text).toBe(ROOM)
})

test('a key that cannot act says why, and undoing back to the saved state clears the unsaved mark', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.view('Top').hover()
  await mapper.press('Control+h')
  await expect(mapper.page.getByText('Hollow: Select objects first.')).toBeVisible()
  await mapper.press('Control+a', 'ArrowRight')
  const tab = mapper.page.getByRole('tab', { name: 'room.map', exact: true })
  await expect(tab).toHaveAccessibleDescription('Unsaved')
  await mapper.press('Control+z')
  await expect(tab).not.toHaveAccessibleDescription('Unsaved')
})

test('the arrows move along the view under the pointer', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.click((await mapper.aim('3D'))(CRATE_FRONT))
  await mapper.press('ArrowUp')
  await mapper.page.getByRole('button', { name: 'Larger Grid' }).click()
  await mapper.view('Side').hover()
  await mapper.press('ArrowUp', '[', '[', 'ArrowLeft')
  expect(getBoxes((await mapper.save()).doc)[2].min).toEqual([-40, 80, 32])
})

test('a handle resizes without stretching the texture, and Esc cancels a drag', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const top = await mapper.aim('Top')
  await mapper.click(top([32, 96, 0]))
  await mapper.drag([top([0, 96, 0]), top([-128, 0, 0])], { meanwhile: () => mapper.press('Escape') })
  const handle = (x) => [top([x, 96, 0])[0] + 7, top([x, 96, 0])[1]]
  await mapper.drag([handle(32), handle(160)], { meanwhile: () => mapper.expectSelected('192 × 64 × 64') })
  const { doc, text } = await mapper.save()
  expect(getBoxes(doc)[2]).toEqual({ min: [-32, 64, 0], max: [160, 128, 64] })
  expect(text.match(/crate \[ \S+ \S+ \S+ 0 \] \[ \S+ \S+ \S+ 0 \] 0 0\.5 0\.5/g)).toHaveLength(6)
})

test('selects by Ctrl+click and by marquee in 2D and 3D', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const [side, eye] = [await mapper.aim('Side'), await mapper.aim('3D')]
  await mapper.drag([side([-64, 0, 80]), side([200, 0, 220])])
  await mapper.expectSelected('1 selected · 16 × 16 × 16')
  await mapper.click(eye(CRATE_FRONT), { keys: ['Control'] })
  await mapper.expectSelected('2 selected')
  await mapper.press('Escape')
  await mapper.drag([eye([-64, 64, 100]), eye([64, 64, -20])])
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  await mapper.press('Delete')
  expect((await mapper.save()).text).not.toContain('crate')
})

test('draws on a surface in 3D, and drags along the ground and upwards', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const eye = await mapper.aim('3D')
  await mapper.press('Shift+B')
  await mapper.drag([eye([64, 0, 0]), eye([128, 64, 0])])
  await mapper.press('Shift+S')
  await mapper.drag([eye([80, 16, 16]), eye([-112, 16, 16])])
  await mapper.drag([eye([-112, 16, 16]), eye([-112, 16, 80])], { keys: ['Alt'] })
  expect(getBoxes((await mapper.save()).doc)[3]).toEqual({ min: [-128, 0, 64], max: [-64, 64, 80] })
})

test('copies as map text, cuts, pastes and duplicates', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const status = mapper.page.getByRole('status')
  await mapper.click((await mapper.aim('3D'))(CRATE_FRONT))
  await mapper.press('Control+x')
  await expect(status).toContainText('2 brushes')
  expect(await mapper.page.evaluate(() => navigator.clipboard.readText())).toContain('starter/crate [ 1 0 0 0 ]')
  await mapper.press('Control+v')
  await expect(status).toContainText('3 brushes')
  await mapper.press('Control+d')
  expect(getBoxes((await mapper.save()).doc).map(({ min }) => min[0])).toEqual([-256, -256, -32, -16])

  await mapper.page.evaluate(() => navigator.clipboard.writeText('a shopping list'))
  await mapper.menu('Edit', 'Paste')
  await expect(mapper.page.getByRole('alert')).toContainText('does not hold a map')
})

test('keys are added, renamed and removed, and a value that a map cannot hold is refused', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.page.getByRole('button', { name: 'Raw Keys' }).click()
  await mapper.type('New key', 'message')
  await mapper.type('New value', '<b>Café</b>')
  await mapper.type('Key message', 'title')
  await mapper.type('title', 'say "no"')
  await expect(mapper.page.getByRole('alert')).toContainText('double quote')
  await mapper.press('Escape')
  await expect(mapper.field('title')).toHaveValue('<b>Café</b>')
  // Saving takes what is typed, without Enter.
  await mapper.field('mapversion').fill('511')
  expect((await mapper.save()).text).toContain('"mapversion" "511"\r\n"title" "<b>Café</b>"\r\n{')
  await mapper.page.getByRole('button', { name: 'Remove title' }).click()
  expect((await mapper.save()).text).not.toContain('title')
})

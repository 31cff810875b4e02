import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { computeBounds } from '#shared/document/solids.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const BACKGROUND = [0x13, 0x14, 0x17]
const CRATE_ID = 3

const addBrushes = (...brushes) => ROOM.replace('}\r\n{ // Entity 1', `${brushes.join('\r\n')}\r\n$&`)

/** The largest distance from the background's colour near `point`, which is on a line. */
const measureLineStrength = async (mapper, point) =>
  Math.max(...(await mapper.pixels(point, 2)).map((pixel) => getColourDistance(pixel, BACKGROUND)))

test('2D lines fade with depth, and the focus box limits drawing and selecting', async ({ launch, directory }) => {
  const upperBrush = buildBoxText([-208, -112, 640], [-112, -16, 704], 'starter/brick')
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, addBrushes(upperBrush)))
  await mapper.press('Shift+R')
  const top = await mapper.aim('Top')
  const [upperEdge, wallEdge] = [top([-112, -64, 0]), top([-128, 272, 0])]
  const fullStrength = await measureLineStrength(mapper, upperEdge)
  await mapper.click(top([0, 64, 0]))
  await mapper.expectSelected('64 × 64 × 64')
  expect((await measureLineStrength(mapper, upperEdge)) / fullStrength).toBeCloseTo(0.36, 1)
  expect(await measureLineStrength(mapper, wallEdge)).toBe(fullStrength)

  await mapper.press('Escape', 'Control+Alt+b')
  expect(await measureLineStrength(mapper, upperEdge)).toBe(0)
  expect(await measureLineStrength(mapper, wallEdge)).toBe(fullStrength)
  await mapper.click(upperEdge)
  await mapper.expectSelected('512 × 512 × 16')

  await mapper.click(top([0, 64, 0]))
  await mapper.press('Alt+Shift+B', 'Escape')
  expect(await measureLineStrength(mapper, wallEdge)).toBe(0)
  // From the outline, clear of its handles.
  await mapper.drag([top([48, 120, 0]), top([48, 264, 0])])
  expect(await measureLineStrength(mapper, wallEdge)).toBe(fullStrength)
  await mapper.page.getByRole('button', { name: 'Focus', exact: true }).click()
  expect(await measureLineStrength(mapper, upperEdge)).toBe(fullStrength)
})

test('the game view hides tool brushes, the sky has no grid, and the switches are remembered', async ({
  launch,
  directory,
  home,
}) => {
  const clip = buildBoxText([-160, 0, 64], [-96, 16, 192], 'special/clip')
  const sky = buildBoxText([64, 0, 64], [192, 16, 128], 'special/sky')
  const path = await writeMapFile(directory, addBrushes(clip, sky))
  const mapper = await EditorDriver.open(launch, path)
  const project = await mapper.aim('3D')
  const getSkyColours = async () => [...new Set((await mapper.pixels(project([128, 0, 96]), 12)).map(String))]
  await expect.poll(getSkyColours).toEqual(['120,165,215'])
  const clipColour = await mapper.meanColour(project([-128, 0, 128]))
  await mapper.press('Shift+G')
  await expect(mapper.page.getByTestId('hidden')).toHaveText('3 hidden')
  expect(getColourDistance(await mapper.meanColour(project([-128, 0, 128])), clipColour)).toBeGreaterThan(15)
  await mapper.menu('View', 'Show Labels')
  await expect.poll(() => readFile(join(home, 'settings.json'), 'utf8')).toMatch(/"showLabels":\s*false/)

  const { page } = await EditorDriver.open(launch, path)
  await expect(page.getByTestId('hidden')).toHaveText('3 hidden')
  await page.getByRole('menuitem', { name: 'View', exact: true }).click()
  await expect(page.getByRole('menuitemcheckbox', { name: 'Show Labels' })).not.toBeChecked()
})

test('a brush has position and size fields, and tool options fit a small window', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await mapper.click((await mapper.aim('3D'))([0, 64, 32]))
  await expect(page.getByRole('heading', { name: '1 brush', exact: true })).toBeVisible()
  await expect(page.getByLabel('Whole sky')).toBeHidden()
  await mapper.type('Position X', '96')
  await mapper.type('Size Z', '0')
  await expect(page.getByText('Keep each size above 0.')).toBeVisible()
  await mapper.type('Size Z', '64*2')
  expect(computeBounds((await mapper.save()).doc, [CRATE_ID])).toEqual({ min: [96, 64, 0], max: [160, 128, 128] })

  await page.setViewportSize({ width: 1024, height: 640 })
  await expect(page.getByRole('button', { name: 'Frame Selection' })).toBeInViewport({ ratio: 1 })
  const options = page.getByRole('toolbar', { name: 'Tool options' })
  const getOverflow = () => options.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)
  await page.getByRole('button', { name: 'Face Tool' }).click()
  await expect.poll(getOverflow).toBe(0)
  await page.getByRole('button', { name: 'Shape Tool' }).click()
  await page.getByRole('combobox', { name: 'Shape' }).selectOption('arch')
  await expect.poll(getOverflow).toBe(0)
})

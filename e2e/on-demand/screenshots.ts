// `npm run screenshots`: takes the manual's pictures again.
import { copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import sharp from 'sharp'
import { EditorDriver } from '../editor-driver.ts'
import { runFirstMapTutorial } from '../first-map.ts'
import { test } from '../fixture.ts'

// The pictures show the antialiasing and texture filtering that a mapper's GPU gives.
test.use({ forceGpuPath: true })

const ROOT = join(import.meta.dirname, '../..')

/** Textures and thumbnails arrive one by one, so the picture is taken once two in a row are the same. */
async function captureScreenshot({ page }, name, { isLit = false } = {}) {
  let picture = Buffer.of()
  async function isStill() {
    const earlier = picture
    picture = await page.screenshot()
    return picture.equals(earlier)
  }
  await expect.poll(isStill, { intervals: [1000] }).toBe(true)
  await sharp(picture)
    // A palette would band the gradients of light.
    .png(isLit ? { compressionLevel: 9, adaptiveFiltering: true } : { palette: true, dither: 0.5 })
    .toFile(join(ROOT, `docs/images/${name}.png`))
}

async function openSample(launch, directory) {
  const path = join(directory, 'dm_monastery.map')
  await copyFile(join(ROOT, 'assets/samples/dm_monastery.map'), path)
  const mapper = await EditorDriver.open(launch, path)
  await mapper.page.setViewportSize({ width: 1440, height: 810 })
  await mapper.page.getByRole('button', { name: 'Hammer', exact: true }).click()
  await expect(mapper.page.getByTestId('leak')).toHaveText('Sealed')
  return mapper
}

/** The pixel at these shares of a view's width and height. */
async function getViewPixel(mapper, name, across, down) {
  const { x, y, width, height } = await mapper.view(name).boundingBox()
  return [x + width * across, y + height * down]
}

/** Waits for the bake, and for the notice about Nightfire's gamma to close. */
async function showLitView(mapper) {
  await mapper.press('F5')
  await expect(mapper.page.getByTestId('lighting')).toHaveAttribute('data-stage', 'done', { timeout: 60_000 })
  await expect(mapper.page.getByText('gamma is uncertain')).toBeHidden({ timeout: 60_000 })
}

async function dragSeparator(mapper, name, [offsetX, offsetY]) {
  const { x, y, width, height } = await mapper.page.getByRole('separator', { name }).first().boundingBox()
  const start = [x + Math.min(width / 2, 40), y + Math.min(height / 2, 40)]
  await mapper.drag([start, [start[0] + offsetX, start[1] + offsetY]])
}

test('the editor', async ({ launch, directory }) => {
  const mapper = await openSample(launch, directory)
  await mapper.page.getByRole('tab', { name: 'Textures' }).click()
  await dragSeparator(mapper, 'Width of the views', [170, 0])
  await dragSeparator(mapper, 'Height of the views', [0, 110])
  for (const [name, across, down, wheel] of [
    ['Top', 0.5, 0.58, -300],
    ['Front', 0.5, 0.99, -200],
    ['Side', 0.5, 0.99, -200],
  ]) {
    await mapper.page.mouse.move(...(await getViewPixel(mapper, name, across, down)))
    await mapper.page.mouse.wheel(0, wheel)
  }
  await mapper.press('Shift+R')
  await showLitView(mapper)
  await mapper.click(await getViewPixel(mapper, '3D', 0.78, 0.84))
  await captureScreenshot(mapper, 'editor', { isLit: true })
})

test('the lit view', async ({ launch, directory }) => {
  const mapper = await openSample(launch, directory)
  await mapper.view('3D').hover()
  await mapper.press('Shift+R', 'Shift+Z')
  await showLitView(mapper)
  await mapper.click(await getViewPixel(mapper, '3D', 0.683, 0.79))
  await mapper.press('Shift+F5')
  await mapper.page.getByTestId('lighting').click()
  await captureScreenshot(mapper, 'lighting', { isLit: true })
})

test('the face tool', async ({ launch, directory }) => {
  const mapper = await openSample(launch, directory)
  const door = await getViewPixel(mapper, '3D', 0.417, 0.51)
  await mapper.page.mouse.move(...door)
  await mapper.page.mouse.wheel(0, -800)
  await mapper.press('Shift+A')
  await mapper.click(door)
  await mapper.press('Shift+U')
  await captureScreenshot(mapper, 'face-tool')
})

test('the first map', async ({ launch, directory }) => {
  const editor = await launch()
  const pictures = { 3: 'first-map-door', 6: 'first-map' }
  await runFirstMapTutorial(editor, directory, async (step) => {
    await expect(editor.page.getByText('Saved dm_first.map')).toBeHidden()
    if (step === 6) await editor.page.getByPlaceholder('Search', { exact: true }).clear()
    if (pictures[step]) await captureScreenshot(editor, pictures[step])
  })
})

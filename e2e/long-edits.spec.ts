import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { readMap } from '#shared/formats/map/read-map.ts'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { formatSlab } from '#shared/testing/room-maps.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { writeMapFile } from './room.ts'

const COUNT = 8000

async function selectCubes(launch, directory) {
  const cubes = Array.from({ length: COUNT }, (_, index) => {
    const min = [index % 20, Math.floor(index / 20) % 20, Math.floor(index / 400)].map((cell) => cell * 128)
    return formatSlab(
      min,
      min.map((low) => low + 64),
    )
  })
  const path = await writeMapFile(directory, formatEntityBlock('worldspawn', '"mapversion" "510"\n', ...cubes))
  const driver = await EditorDriver.open(launch, path)
  await driver.view('Top').hover()
  await driver.press('Control+a')
  return driver
}

/** Polls the file, which a Ctrl+S that is still waiting will write. */
const expectSaved = ({ path }, read) =>
  expect.poll(async () => read(readMap(await readFile(path))), { timeout: 30_000 })

test('Esc cancels a long edit, and a key pressed during one waits for it', async ({ launch, directory }) => {
  const driver = await selectCubes(launch, directory)
  const { page } = driver
  await driver.press('Control+h', 'Escape')
  await expect(page.getByRole('progressbar')).toHaveCount(0)
  await expect(page).not.toHaveTitle(/●/)

  await driver.press('Control+h', 'Control+s')
  await expectSaved(driver, (doc) => doc.brushes.size).toBe(6 * COUNT)
})

test('a click during long work drops no queued key or field value, and Cancel does', async ({ launch, directory }) => {
  const driver = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = driver
  await page.evaluate(() => {
    navigator.clipboard.readText = () =>
      new Promise((resolve) => addEventListener('pasted', () => resolve('{\n"classname" "light"\n}')))
  })
  await driver.view('Top').hover()
  await driver.menu('Edit', 'Paste')
  await driver.view('Top').hover()
  await driver.press('Control+a', 'ArrowRight')
  await page.getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByRole('progressbar')).toHaveCount(0)

  await driver.menu('Edit', 'Paste')
  await driver.view('Top').hover()
  await driver.press('Control+a', 'ArrowLeft', 'Control+s')
  await page.getByRole('progressbar').click()
  await page.evaluate(() => dispatchEvent(new Event('pasted')))
  await expect.poll(() => readFile(driver.path, 'latin1')).toContain('"origin" "144 160 192"')
})

test('fields and the clipboard keep their order during long work', async ({ launch, directory }) => {
  const driver = await selectCubes(launch, directory)
  const { page } = driver
  await page.getByRole('tab', { name: 'Face' }).click()
  await driver.field('Shift X').fill('8')
  await driver.press('Tab', '1', '6', 'Control+s')
  await expect.poll(() => readFile(driver.path, 'latin1'), { timeout: 30_000 }).toMatch(/ 8 \] \[ [^\]]* 16 \]/)

  await driver.view('Top').hover()
  await driver.press('Control+x', 'Control+z', 'Control+v', 'Control+s')
  await expectSaved(driver, (doc) => doc.brushes.size).toBe(2 * COUNT)
})

test('a command queued behind a selection query acts on its result', async ({ launch, directory }) => {
  const driver = await openWithKeymap(launch, directory, 'TrenchBroom')
  const boxAroundLight = formatEntityBlock('worldspawn', formatSlab([128, 128, 160], [192, 192, 224]))
  await driver.page.evaluate((text) => {
    navigator.clipboard.readText = () => new Promise((resolve) => addEventListener('pasted', () => resolve(text)))
  }, boxAroundLight)
  await driver.menu('Edit', 'Paste')
  await driver.view('Top').hover()
  await driver.press('Control+e', 'Delete', 'Control+s')
  await driver.page.evaluate(() => dispatchEvent(new Event('pasted')))
  await expect.poll(() => readFile(driver.path, 'latin1')).not.toContain('"light"')
})

import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { CEILING_BOUNDS, formatLight, formatOpenRoom, formatSlab } from '#shared/testing/room-maps.ts'
import { getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { getBoxes, openWithKeymap } from './keymap-inputs.ts'

const LEAK_COLOUR = [255, 59, 78]
const PLAYER = formatEntityBlock('info_player_start', '"origin" "-64 0 -90"\n')

async function hasLeakLine(mapper, view) {
  const { x, y, width, height } = await mapper.view(view).boundingBox()
  const pixels = await mapper.pixels([x + width / 2, y + height / 2], Math.floor(height / 2) - 2)
  return pixels.some((pixel) => getColourDistance(pixel, LEAK_COLOUR) < 10)
}

test('a crack is shown, gone to and snapped shut', async ({ launch, directory }) => {
  const lids = formatSlab(CEILING_BOUNDS[0], [48, 144, 144]) + formatSlab([48.25, -144, 128], [144.25, 144, 144])
  const plug = formatEntityBlock('func_wall', formatSlab([32, -144, 144], [64, 144, 160]))
  const text = formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatOpenRoom(), lids) + PLAYER + plug
  const mapper = await openWithKeymap(launch, directory, 'Hammer', text)
  const verdict = mapper.page.getByTestId('leak')
  await expect(verdict).toHaveText('Leaking')
  for (const view of ['Top', 'Side']) expect(await hasLeakLine(mapper, view)).toBe(true)

  await mapper.menu('Organise', 'Filters', 'Show Only What Seals')
  await expect(mapper.page.getByTestId('hidden')).toContainText('2 hidden')
  await verdict.getByRole('button').click()
  await expect(mapper.page.getByText('a gap 0.25 wide')).toBeVisible()
  await mapper.expectSelected('2 selected · 288.25 × 288 × 16')
  expect(await hasLeakLine(mapper, '3D')).toBe(true)

  await mapper.view('Top').hover()
  await mapper.press('Control+b')
  await expect(verdict).toHaveText('Sealed')
  expect(await hasLeakLine(mapper, 'Side')).toBe(false)
  expect(getBoxes((await mapper.save()).doc)[6].min).toEqual([48, -144, 128])
  await mapper.press('Control+z')
  await expect(verdict).toHaveText('Leaking')
})

test('a map that is still open air says so without a line, until one is asked for', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  await expect(mapper.page.getByTestId('leak')).toHaveText('Leaking')
  expect(await hasLeakLine(mapper, 'Side')).toBe(false)
  await mapper.menu('Map', 'Go to the Leak')
  await expect(mapper.page.getByText('out in the open')).toBeVisible()
  expect(await hasLeakLine(mapper, 'Side')).toBe(true)
})

test('the verdict covers included files, or says that it is incomplete', async ({ launch, directory }) => {
  const world = formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatOpenRoom(), '$include lid.map\n')
  const mapper = await openWithKeymap(launch, directory, 'Hammer', `${world}${PLAYER}$include props.map\n`)
  const verdict = mapper.page.getByTestId('leak')
  await expect(verdict).toHaveText('Leak check incomplete')
  await expect(verdict.getByTitle(/lid\.map[^]*props\.map/)).toBeVisible()

  await writeFile(join(directory, 'lid.map'), formatSlab(...CEILING_BOUNDS))
  for (const [origin, expected] of [
    ['0 0 64', 'Sealed'],
    ['0 0 900', 'Leaking: light in props.map'],
  ]) {
    await writeFile(join(directory, 'props.map'), formatLight(origin))
    await mapper.page.locator('body').evaluate(() => dispatchEvent(new Event('focus')))
    await expect(verdict).toHaveText(expected)
  }
  await verdict.getByRole('button').click()
  await expect(mapper.page.getByText('light in props.map is out in the open')).toBeVisible()
})

test('a long search is listed, claims no result once cancelled, and restarts on a click', async ({
  launch,
  directory,
}) => {
  const world = formatEntityBlock('worldspawn', '"mapversion" "510"\n', formatOpenRoom(), formatSlab(...CEILING_BOUNDS))
  const mapper = await openWithKeymap(launch, directory, 'Hammer', world + PLAYER)
  const status = mapper.page.getByTestId('leak')
  await expect(status).toHaveText('Sealed')

  // The next worker never receives its call.
  await mapper.page.evaluate(() => {
    const { postMessage } = Worker.prototype
    Worker.prototype.postMessage = () => void (Worker.prototype.postMessage = postMessage)
  })
  await mapper.view('Top').hover()
  await mapper.press('Control+a')
  await mapper.press('ArrowRight')
  await expect(status).toHaveAttribute('aria-busy', 'true')
  await mapper.page.getByRole('button', { name: 'Cancel: Searching for leaks' }).click()
  await expect(status).toHaveText('Not checked')
  await expect(status).toHaveAttribute('aria-busy', 'false')
  await expect.poll(() => mapper.page.workers()).toHaveLength(0)

  await status.getByRole('button').click()
  await expect(status).toHaveText('Sealed')
})

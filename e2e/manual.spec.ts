import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { getFaces } from '#shared/document/brush.ts'
import { getClassname, getNumbers } from '#shared/document/entity.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { EditorDriver } from './editor-driver.ts'
import { runFirstMapTutorial } from './first-map.ts'
import { test } from './fixture.ts'
import { STARTER_SIZES } from './texels.ts'

test('Help shows the manual, with its images and links', async ({ launch }) => {
  const { page } = await launch()
  const manual = page.getByRole('dialog', { name: 'Manual' })
  const heading = (name) => manual.getByRole('heading', { name, exact: true })
  const requests = []
  await expect(page.getByRole('region', { name: 'Welcome' })).toBeVisible()
  page.on('request', (request) => requests.push(request.url()))

  await page.keyboard.press('F1')
  await expect(heading('Your first map')).toBeVisible()
  const picture = manual.getByRole('img', { name: 'The finished map' })
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(1000)

  await manual.getByRole('link', { name: 'set up the compilers' }).scrollIntoViewIfNeeded()
  await new EditorDriver(page, '').nextFrame()
  await page.keyboard.press('Escape')
  await expect(manual).toBeHidden()
  await page.keyboard.press('F1')
  await expect(heading('Next')).toBeInViewport()

  await manual.getByRole('link', { name: 'set up the compilers' }).click()
  await expect(heading('Setting up')).toBeInViewport()
  await expect(heading('Compiling')).not.toBeInViewport()
  await expect(manual.getByRole('cell', { name: 'bbsp, bvis, brad' })).toBeVisible()

  await manual.getByLabel('Search the manual').fill('GIT difftool')
  await manual.getByRole('navigation').getByRole('button').click()
  await expect(heading('Comparing and merging')).toBeInViewport()
  await manual.getByRole('button', { name: 'Close the Manual' }).click()

  await new EditorDriver(page, '').menu('Help', 'What’s New')
  await expect(heading('Changelog')).toBeVisible()

  expect(
    requests.filter((url) => /\/manual-.*\.js$/.test(url)),
    'loaded only on demand',
  ).toHaveLength(1)
  expect(requests.filter((url) => new URL(url).host !== new URL(page.url()).host)).toEqual([])
})

test('the first map comes out as the manual says', async ({ launch, directory }) => {
  const { page, path } = await runFirstMapTutorial(await launch(), directory)
  const doc = readMap(await readFile(path))
  expect(doc.brushes.values()).toHaveLength(14)
  expect(doc.entities.values().map(getClassname).join(' ')).toBe(
    'worldspawn func_door info_player_deathmatch info_player_deathmatch weapon_mp9 light light',
  )
  const [, door, ...others] = doc.entities.values()
  expect(getNumbers(door, 'angles')).toEqual([0, 90, 0])
  // A player's origin is 36 above the floor, whose top is at 16.
  expect(others.slice(0, 2).map((player) => getNumbers(player, 'origin')[2])).toEqual([52, 52])
  const faces = doc.brushes.values().flatMap(getFaces)
  const facesWith = (name) => faces.filter(({ texture }) => texture === `starter/${name}`)
  expect(['marble', 'stone', 'door'].map((name) => facesWith(name).length)).toEqual([1, 5, 6])
  const fitted = [96 / STARTER_SIZES.door.width, 112 / STARTER_SIZES.door.height]
  expect(facesWith('door').map(({ projection: { s, t } }) => [s.scale, t.scale])).toContainEqual(fitted)

  await page.keyboard.press('Alt+p')
  await expect(page.getByRole('region', { name: 'Panels' })).toContainText('No problems')
})

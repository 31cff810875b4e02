import { readFile, rename, writeFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

/** The added brush comes first, so every other object has another id. */
const LARGER_ROOM = ROOM.replace('{ // Brush 0', `${buildBoxText([0, 0, 0], [8, 8, 8], 'theirs')}\r\n{ // Brush 0`)

const getBanner = (page, name) => page.getByRole('region', { name, exact: true })

test('a reload keeps hidden objects hidden and locked ones locked', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  const toPixel = await mapper.aim('3D')
  await mapper.click(toPixel([0, 64, 32]))
  await mapper.menu('Organise', 'Hide Selection')
  await mapper.click(toPixel([-150, 256, 150]))
  await mapper.menu('Organise', 'Lock Selection')
  await writeFile(mapper.path, LARGER_ROOM)
  await expect(page.getByRole('status')).toContainText('4 brushes')

  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'Delete')
  const { text } = await mapper.save()
  expect([...new Set(text.match(/starter\/\w+|theirs/g))]).toEqual(['starter/brick', 'starter/crate'])
})

test('the banners end with their cause, and reloading goes on', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page, path } = mapper
  const banner = getBanner(page, 'Changed on disk')
  await rename(path, `${path}.moved`)
  await expect(banner).toContainText('deleted or moved')
  await rename(`${path}.moved`, path)
  await expect(banner).toBeHidden()
  await expect(page).not.toHaveTitle(/●/)

  await rename(path, `${path}.moved`)
  await expect(banner).toContainText('deleted or moved')
  await writeFile(path, LARGER_ROOM)
  await expect(page.getByRole('status')).toContainText('4 brushes')
  await expect(page.getByRole('region', { name: /Changed on disk|Unsaved work/ })).toHaveCount(0)

  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'ArrowRight')
  await writeFile(path, ROOM)
  await expect(banner).toContainText('changed by another program')
  await writeFile(path, LARGER_ROOM)
  await expect(banner).toBeHidden()
  expect((await mapper.save()).text).toContain('"origin" "176 160 192"')
})

test('a reload neither drops a typed value nor the selection of an open dialog', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page, path } = mapper
  await mapper.click((await mapper.aim('3D'))([0, 64, 32]))
  await mapper.press('Control+m')
  await writeFile(path, LARGER_ROOM)
  await page.getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByRole('status')).toContainText('4 brushes')
  await mapper.expectSelected('1 selected · 64 × 64 × 64')

  await mapper.view('Top').hover()
  await mapper.press('Escape')
  await mapper.field('Title').fill('Typed')
  await writeFile(path, ROOM)
  await expect(getBanner(page, 'Changed on disk')).toBeVisible()
  await expect(mapper.field('Title')).toHaveValue('Typed')
})

test("Don't Save keeps the work, the last edit included", async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'ArrowRight')
  await mapper.menu('File', 'Close Map')
  await page.getByRole('button', { name: "Don't Save" }).click()
  await expect(getBanner(page, 'Welcome')).toBeVisible()
  await expect(getBanner(page, 'Unsaved work')).toBeHidden()
  expect(await readFile(mapper.path, 'utf8')).toBe(ROOM)

  await mapper.menu('File', 'Recover Unsaved Work')
  await page.getByRole('button', { name: 'Restore' }).click()
  await expect(page).toHaveTitle(/● room/)
  expect((await mapper.save()).text).toContain('"origin" "176 160 192"')
})

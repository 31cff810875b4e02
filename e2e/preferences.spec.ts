import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { ROOM, ROOM_CAMERA, writeMapFile } from './room.ts'

const readStoredData = (home, name) =>
  readFile(join(home, name), 'utf8').then(
    (text) => JSON.parse(text).data,
    () => null,
  )

const GREEN = [0, 255, 0]

test('preferences change the views, the keys and the backups', async ({ launch, directory, home }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  const { page } = mapper
  const turnTo = (name) => page.getByRole('tab', { name }).click()
  await mapper.press('Control+,')
  await turnTo('Navigation')
  await mapper.type('Field of view', '400')
  await expect(page.getByRole('alert')).toContainText('from 40 to 130')
  await mapper.type('Field of view', '60')
  await mapper.type('Look speed', '2')
  await page.getByLabel('Invert looking').check()
  await turnTo('Colours')
  await page.getByLabel('Selection', { exact: true }).fill('#00ff00')
  await turnTo('Saving')
  await mapper.type('Earlier saves to keep', '3')
  await turnTo('Keys and Mouse')
  await mapper.field('Find a command or key').fill('carve')
  await expect(page.getByRole('dialog').getByRole('row')).toHaveText([/Subtract.*Ctrl\+Shift\+C/])
  await mapper.field('Find a command or key').fill('fly up')
  await page.getByRole('button', { name: 'Change E for Fly up' }).click()
  await mapper.press('5')
  await page.getByRole('button', { name: 'Done' }).click()

  // At 90° the crate's top left corner would be nearer the middle.
  const { x, y, width, height } = (await mapper.view('3D').boundingBox())!
  const focal = height / 1.5 / Math.tan(Math.PI / 6)
  const corner = [x + width / 2 - (32 * focal) / 288, y + height / 2 + (64 * focal) / 288] as const
  await mapper.click([corner[0] + 10, corner[1] + 10])
  expect(await mapper.pixels([corner[0], corner[1] + 40], 2)).toContainEqual(GREEN)

  for (let saves = 0; saves < 6; saves++) {
    await mapper.press('ArrowRight')
    await mapper.save()
  }
  const [backups] = await readdir(join(home, 'backups'))
  const countBackups = async () =>
    (await readdir(join(home, 'backups', backups))).filter((name) => name.endsWith('.map')).length
  // One more stays if the hour has just changed.
  await expect.poll(countBackups).toBeLessThanOrEqual(4)

  await mapper.drag([corner, [corner[0] + 20, corner[1] + 20]], { button: 'right' })
  await page.keyboard.press('5', { delay: 100 })
  const camera = async () => (await readStoredData(home, 'cameras.json'))?.[0].cameras['3d']
  await expect.poll(async () => (await camera())?.eye[2]).toBeGreaterThan(ROOM_CAMERA.eye[2])
  expect(await camera()).toMatchObject({ yaw: expect.closeTo(80, 0), pitch: expect.closeTo(10, 0) })
  expect(await readStoredData(home, 'settings.json')).toMatchObject({
    fieldOfView: 60,
    colours: { dark: { selection: '#00ff00' } },
  })
})

test('the layout and a map’s cameras outlast the editor, outside the map', async ({ launch, directory, home }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  const usual = await mapper.view('3D').boundingBox()
  await mapper.press('Alt+z')
  for (const name of ['Width of the inspector', 'Height of the panel', 'Width of the views']) {
    const { x, y, width, height } = (await mapper.page.getByRole('separator', { name }).boundingBox())!
    const [across, down] = [x + Math.min(width / 2, 40), y + Math.min(height / 2, 40)]
    await mapper.drag([
      [across, down],
      [across - 60, down - 40],
    ])
  }
  const top = await mapper.aim('Top')
  await mapper.click(top([128, 0, 0]), { button: 'right' })
  await mapper.menu('Bring the 3D Camera Here')
  await expect
    .poll(async () => (await readStoredData(home, 'cameras.json'))?.[0].cameras['3d'].eye[0])
    .toBeGreaterThan(120)
  const box = await mapper.view('Top').boundingBox()

  const again = await EditorDriver.open(launch, mapper.path)
  const nearly = Object.entries(box!).map(([name, value]) => [name, expect.closeTo(value, 0)])
  expect(await again.view('Top').boundingBox()).toEqual(Object.fromEntries(nearly))
  expect(await again.pixels(top([128, 0, 0]), 3)).toContainEqual([0x7f, 0xd0, 0xff])
  expect(await readFile(mapper.path, 'utf8')).toBe(ROOM)
  await again.menu('View', 'Reset Layout')
  await expect.poll(() => again.view('3D').boundingBox()).toEqual(usual)
})

test('the offer of keymaps never overfills the options bar', async ({ launch, directory }) => {
  const { page } = await EditorDriver.open(launch, await writeMapFile(directory))
  const bar = page.getByRole('toolbar', { name: 'Tool options' })
  await expect(bar.getByRole('button', { name: 'TrenchBroom' })).toBeVisible()
  for (const width of [1280, 1200, 1000]) {
    await page.setViewportSize({ width, height: 720 })
    await expect.poll(() => bar.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  }
})

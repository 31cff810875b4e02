import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

async function moveAll(mapper) {
  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'ArrowRight')
  await expect(mapper.page).toHaveTitle(/●/)
}

test('a new map is a Nightfire map, saved under a name of our choice and listed as recent', async ({
  launch,
  directory,
}) => {
  const { page, answerFileDialog } = await launch()
  const mapper = new EditorDriver(page, join(directory, 'моя карта.map'))
  await page.getByRole('region', { name: 'Welcome' }).getByRole('button', { name: 'New Map' }).click()
  await expect(page.getByRole('status')).toContainText('0 brushes')
  const top = await mapper.aim('Top')
  await mapper.press('Shift+B')
  await mapper.drag([top([0, 0, 0]), top([128, 64, 0])])
  await mapper.press('Enter')
  await answerFileDialog(() => mapper.press('Control+s'), mapper.path)
  await expect(page).toHaveTitle('моя карта.map – Brushfire')
  const text = await readFile(mapper.path, 'utf8')
  expect(text).toMatch(/^\{\n"classname" "worldspawn"\n"mapversion" "510"\n"MissionName" "MULTIPLAYER"/)
  expect(text.match(/ 0 0\.5 0\.5 0 wld_lightmap \[ 16 0 \]\n/g)).toHaveLength(6)

  await mapper.menu('File', 'Close Map')
  await mapper.menu('File', 'Open Recent', 'моя карта.map')
  await expect(page.getByRole('status')).toContainText('1 brush,')
})

test('the sample map opens with its textures', async ({ launch }) => {
  const { page } = await launch()
  await page.getByRole('button', { name: 'Open the Sample Map' }).click()
  await expect(page.getByRole('status')).toContainText(/\d{3} brushes/)
  const mapper = new EditorDriver(page, '')
  const { x, y, width } = (await mapper.view('3D').boundingBox())!
  await expect.poll(() => mapper.meanColour([x + width * 0.3, y + 20])).toEqual([0x78, 0xa5, 0xd7])
})

test('asks before unsaved work is closed', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const answer = (name) => mapper.page.getByRole('dialog').getByRole('button', { name, exact: true }).click()
  await moveAll(mapper)
  await mapper.menu('File', 'Close Map')
  await answer('Cancel')
  await expect(mapper.page).toHaveTitle(/● room/)
  await mapper.menu('File', 'Close Map')
  await answer('Save')
  await expect(mapper.page).toHaveTitle('Brushfire')
  expect(await readFile(mapper.path, 'utf8')).toContain('"origin" "176 160 192"')
})

test('a broken map is refused with its line, and the open one stays', async ({ launch, directory }) => {
  const { page, answerFileDialog } = await launch(await writeMapFile(directory))
  await expect(page.getByRole('status')).toContainText('3 brushes')
  const broken = await writeMapFile(directory, ROOM.replace('0.5 0.5', '0,5 0,5'), 'broken.map')
  await answerFileDialog(() => page.keyboard.press('Control+o'), broken)
  await expect(page.getByRole('dialog')).toContainText('broken.map:6: "0,5" has a decimal comma')
  await page.keyboard.press('Escape')
  await expect(page).toHaveTitle('room.map – Brushfire')
})

test('a dropped map opens', async ({ launch }) => {
  const { page } = await launch()
  await expect(page.getByRole('region', { name: 'Welcome' })).toBeVisible()
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'dropped.map'))
    return transfer
  }, ROOM)
  await page.dispatchEvent('main', 'drop', { dataTransfer })
  await expect(page.getByRole('status')).toContainText('3 brushes')
})

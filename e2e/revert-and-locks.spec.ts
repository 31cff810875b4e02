import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const getButton = ({ page }, name) => page.getByRole('button', { name, exact: true })
const createBrushEntity = (className, x, keys = '') =>
  formatEntityBlock(className, keys, `${buildBoxText([x, 96, 0], [x + 64, 112, 112], 'starter/pine')}\n`)

async function selectFirstEntity(mapper) {
  await mapper.click((await mapper.aim('3D'))([-160, 96, 60]))
  await mapper.expectSelected('64 × 16 × 112')
}

test('a double click reverts one key or removes one key, and a lock refuses a revert', async ({
  launch,
  directory,
}) => {
  const text = ROOM + createBrushEntity('func_door', -192, '"a" "1"\n"b" "2"\n"c" "3"\n"d" "4"\n')
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  const { page } = mapper
  await mapper.menu('File', 'Compare', 'Compare with the Saved File')
  await selectFirstEntity(mapper)
  await getButton(mapper, 'Remove a').dblclick()
  await getButton(mapper, 'Remove c').click()
  const rows = page.getByRole('grid', { name: 'Changes' }).getByRole('row')
  await expect(rows).toHaveText([/a "1" removed/, /c "3" removed/])
  await rows.first().getByRole('button').dblclick({ delay: 50 })
  await expect(rows).toHaveText([/c "3" removed/])

  await rows.first().click()
  await mapper.press('Alt+l')
  await rows.first().getByRole('button').click()
  await expect(page.getByText('This would change the locked func_door')).toBeVisible()
  expect((await mapper.save()).text).toBe(text.replace('"c" "3"\n', ''))
})

test('a double click fixes one problem', async ({ launch, directory }) => {
  const relays = [0, 1, 2].map((index) =>
    formatEntityBlock('trigger_relay', `"origin" "${index * 32} 0 128"\n"target" "gone${index}"\n`),
  )
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, ROOM + relays.join('')))
  await mapper.page.getByTestId('problems').click()
  await getButton(mapper, 'Remove the Link').first().click()
  await expect(getButton(mapper, 'Remove the Link')).toHaveCount(2)
  await mapper.page.mouse.down({ clickCount: 2 })
  await mapper.page.mouse.up({ clickCount: 2 })
  expect((await mapper.save()).text.match(/gone\d/g)).toEqual(['gone1', 'gone2'])
})

test('the report, Replace Texture and a fix for all offer to skip a locked entity', async ({ launch, directory }) => {
  const [locked, unlocked] = [-192, 128].map((x) => createBrushEntity('func_button', x, '"target" "gone"\n'))
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, ROOM + locked + unlocked))
  const { page } = mapper
  await selectFirstEntity(mapper)
  await mapper.press('Alt+l', 'Control+Shift+f')
  await mapper.field('Search').fill('func_button')
  await mapper.field('Key to change').fill('speed')
  await mapper.type('New value', '7')
  await expect(page.getByText('This would change the locked func_button')).toBeVisible()
  await getButton(mapper, 'Skip Locked').click()
  await expect(page.getByText('Changed 1 entity. Skipped 1')).toBeVisible()
  await getButton(mapper, 'Done').click()

  await mapper.menu('Textures', 'Replace Texture…')
  await page.getByRole('combobox', { name: 'From' }).fill('starter/pine')
  await page.getByRole('combobox', { name: 'To', exact: true }).fill('other')
  await expect(page.getByText('6 locked faces will not')).toBeVisible()
  await getButton(mapper, 'Replace, Skip Locked').click()

  await page.getByTestId('problems').click()
  await getButton(mapper, 'Remove the Link, for All').click()
  await getButton(mapper, 'Skip Locked').click()
  const expected = unlocked.replace('"target" "gone"', '"speed" "7"').replaceAll('starter/pine', 'other')
  await expect(page.getByRole('dialog')).toBeHidden()
  expect((await mapper.save()).text.replaceAll('\r', '')).toBe((ROOM + locked + expected).replaceAll('\r', ''))
})

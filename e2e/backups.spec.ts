import { writeFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

test("Earlier Saves names each author, and restores another program's overwritten version", async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  const dialog = page.getByRole('dialog')
  const externalText = ROOM.replace('160 160 192', '160 160 64')
  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'ArrowRight')
  await mapper.save()
  await mapper.press('ArrowRight')
  await expect(page).toHaveTitle(/●/)
  await writeFile(mapper.path, externalText)
  await mapper.press('Control+s')
  await dialog.getByRole('button', { name: 'Overwrite', exact: true }).click()
  await expect(page).not.toHaveTitle(/●/)
  await mapper.save()

  await mapper.menu('File', 'Earlier Saves…')
  const rows = dialog.getByRole('listitem')
  await expect(rows).toHaveText([/Another program/, /Saved in Brushfire/, /Unknown author/])
  await rows.first().getByRole('button', { name: 'Restore' }).click()
  await expect(page).toHaveTitle(/●/)
  expect((await mapper.save()).text).toBe(externalText)
})

import { expect } from '@playwright/test'
import { getClassname, getVector } from '#shared/document/entity.ts'
import { test } from './fixture.ts'
import { getBoxes, openWithKeymap } from './keymap-inputs.ts'
import { ROOM } from './room.ts'

const RIGHT = { button: 'right' } as const

test('context menus act where they were opened, and the history leads back', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'TrenchBroom')
  const { page } = mapper
  const [eye, top] = [await mapper.aim('3D'), await mapper.aim('Top')]

  await mapper.click(eye([0, 64, 32]), RIGHT)
  await mapper.menu('Copy')
  await mapper.click(top([-224, 224, 0]), RIGHT)
  await expect(page.getByRole('menu')).toBeVisible()
  await mapper.click(eye([-128, 0, 0]), RIGHT)
  await expect(page.getByRole('menuitem', { name: 'Bring the 3D Camera Here' })).toBeHidden()
  await expect(page.getByRole('menu')).toBeFocused()
  await mapper.press('Escape')
  await expect(mapper.view('3D')).toBeFocused()
  await mapper.click(top([-160, -96, 0]), RIGHT)
  await mapper.menu('Paste under the Cursor')
  await expect(page.getByRole('status')).toContainText('4 brushes')
  await mapper.click(top([128, -128, 0]), RIGHT)
  await mapper.menu('Place Entity (info_player_deathmatch)')
  const placed = (await mapper.save()).doc
  expect(getBoxes(placed).at(-1).min.slice(0, 2)).toEqual([-192, -128])
  const spawn = placed.entities.values().find((entity) => getClassname(entity) === 'info_player_deathmatch')!
  expect(getVector(spawn, 'origin').slice(0, 2)).toEqual([128, -128])

  await mapper.click(eye([0, 64, 32]), RIGHT)
  await mapper.menu('Select', 'Select Face under the Cursor')
  await page.getByLabel('UV editor', { exact: true }).click(RIGHT)
  await mapper.menu('Turn and Flip', 'Flip Texture Horizontally')
  const flipped = (await mapper.save()).text
  expect(flipped).toMatch(/starter\/crate .* -0\.5 0\.5 /)

  await page.getByRole('tab', { name: 'Outliner' }).click()
  await page.getByRole('treeitem', { name: 'light' }).click()
  await mapper.press('Shift+F10')
  await mapper.menu('Delete')
  await mapper.click(eye([0, 64, 32]))
  await mapper.press('Shift+F10')
  await expect(page.getByRole('menu')).toBeFocused()
  await mapper.press('ArrowDown', 'Enter')
  await expect(page.getByRole('status')).toContainText('3 brushes')
  await expect(page.getByRole('menu')).toBeHidden()
  const cut = await mapper.save()
  expect([cut.doc.brushes.size, cut.text.includes('"light"')]).toEqual([3, false])

  await mapper.drag([eye([0, 64, 32]), eye([64, 64, 32])], RIGHT)
  await mapper.press('Alt+z')
  await page.getByRole('option', { name: 'As opened' }).click()
  expect((await mapper.save()).text).toBe(ROOM)
  await page.getByRole('option', { name: 'Flip' }).click()
  expect((await mapper.save()).text).toBe(flipped)
  await mapper.press('End')
  expect((await mapper.save()).text).toBe(cut.text)

  await page.getByRole('button', { name: 'Collapse' }).click()
  await mapper.press('Control+a', 'Control+g')
  await expect(page.getByRole('treeitem', { name: 'Group 1' })).toBeVisible()
})

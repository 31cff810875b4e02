import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getClassname } from '#shared/document/entity.ts'
import { buildPak, buildPalette } from '#shared/formats/testing/asset-files.ts'
import { buildGoldSrcModel, buildQuakeModel } from '#shared/formats/testing/quake-model-files.ts'
import { getEntityKeys } from '#shared/testing/entities.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { ROOM } from './room.ts'

const formatEntity = (keys) => ['{', ...Object.entries(keys).map((pair) => `"${pair.join('" "')}"`), '}\n'].join('\n')

async function saveAndReadKeys(mapper, className) {
  const { doc } = await mapper.save()
  return getEntityKeys(doc, doc.entities.values().findLast((entity) => getClassname(entity) === className)!.id)
}

/** The index of the channel that exceeds both others by 80 at the pixel, or -1. */
async function getDominantChannel(mapper, pixel) {
  const colour = await mapper.meanColour(pixel, 1)
  return colour.findIndex((value) => colour.filter((other) => value - other > 80).length === 2)
}

test('a model is dragged in from the browser, and gets a skin; an unreadable one is a problem', async ({
  launch,
  directory,
}) => {
  const crates = Array.from({ length: 1000 }, (_, index) => [`models/crates/crate${index}.mdl`, buildGoldSrcModel()])
  writeFiles(directory, {
    'game/bond/pak0.pak': buildPak({
      ...Object.fromEntries(crates),
      'gfx/palette.lmp': buildPalette((index) => (index === 1 ? [0, 255, 0] : [0, 0, 255])),
      'models/tent.mdl': buildQuakeModel(),
      'models/torn.mdl': buildQuakeModel().subarray(0, 100),
    }),
  })
  const torn = formatEntity({ classname: 'item_generic', model: 'models/torn.mdl', origin: '160 0 0' })
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + torn)
  const { page } = mapper
  await mapper.menu('Entity', 'Set Up Games…')
  await mapper.type('Game folder', join(directory, 'game'))
  await page.getByRole('button', { name: 'Done' }).click()
  await mapper.menu('Entity', 'Models')
  const tiles = page.getByRole('listbox', { name: 'Models' }).getByRole('option')
  await expect(tiles.first().locator('canvas')).toBeVisible()
  expect(await tiles.count()).toBeLessThan(60)

  await page.getByRole('searchbox', { name: 'Search models' }).fill('tent')
  await expect(tiles.locator('canvas')).toHaveCount(1)
  const project = await mapper.aim('3D')
  const tile = (await tiles.boundingBox())!
  await mapper.drag([[tile.x + 50, tile.y + 50], project([-90, 0, 0]), project([-96, 0, 0])])
  const surfacePixel = project([-104, -10, 6])
  await mapper.press('Escape')
  await expect.poll(() => getDominantChannel(mapper, surfacePixel)).toBe(1)

  // The tip is above the class's box, so only the model can be hit there.
  await mapper.click(project([-96, 0, 28]))
  await page.getByRole('combobox', { name: 'Skin' }).selectOption('1')
  await mapper.click(project([-200, 0, 240]))
  await expect.poll(() => getDominantChannel(mapper, surfacePixel)).toBe(2)
  expect(await saveAndReadKeys(mapper, 'item_generic')).toMatchObject({
    model: 'models/tent.mdl',
    origin: '-96 0 0',
    skin: '1',
  })

  await page.getByRole('tab', { name: 'Problems' }).click()
  await expect(page.getByRole('region', { name: 'Panels' })).toContainText('Unreadable model or sprite')
  await mapper.click(project([-96, 0, 28]))
  await page.getByRole('button', { name: 'Browse Models' }).click()
  await page.getByRole('searchbox', { name: 'Search models' }).fill('crate999')
  await tiles.click()
  expect(await saveAndReadKeys(mapper, 'item_generic')).toMatchObject({ model: 'models/crates/crate999.mdl' })
})

test('a player start slides onto a crate, and is aimed by looking through it', async ({ launch, directory }) => {
  const player = formatEntity({ classname: 'info_player_deathmatch', origin: '-96 32 36', angles: '0 0 0' })
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + player)
  const project = await mapper.aim('3D')
  const [start, foot, target] = [project([-104, 32, 16]), project([-96, 32, 0]), project([0, 96, 64])]
  await mapper.click(start)
  await mapper.drag([start, [start[0] + target[0] - foot[0], start[1] + target[1] - foot[1]]])
  expect(await saveAndReadKeys(mapper, 'info_player_deathmatch')).toMatchObject({ origin: '0 96 100' })

  await mapper.press('Alt+a')
  await mapper.drag([start, [start[0] - 120, start[1] - 40]], { button: 'right' })
  await mapper.press('Enter')
  expect(await saveAndReadKeys(mapper, 'info_player_deathmatch')).toMatchObject({
    origin: '0 96 100',
    angles: '0 30 0',
  })
})

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getClassname, getProperty } from '#shared/document/entity.ts'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { formatSlab } from '#shared/testing/room-maps.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver, isSelectionColour } from './editor-driver.ts'
import { test } from './fixture.ts'
import { getBoxes, openWithKeymap } from './keymap-inputs.ts'

async function getViewCentre(mapper, view) {
  const { x, y, width, height } = await mapper.view(view).boundingBox()
  return [x + width / 2, y + height / 2]
}

/** The point in the middle of the top view, on the grid. */
const getTopViewCentre = async (mapper) => mapper.cursorAt(...(await getViewCentre(mapper, 'Top')))

async function goTo(mapper, text) {
  await mapper.menu('View', 'Go To…')
  await mapper.type('Place', text)
}

test('goes to a compiler’s brush and to coordinates, and a bookmark outlasts the editor', async ({
  launch,
  directory,
}) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  await goTo(mapper, 'Entity 0, Brush 7')
  await expect(mapper.page.getByRole('alert')).toContainText('Its last is 2')
  await mapper.type('Place', 'Error: Entity 0, Brush 2, Side 4: plane with no normal')
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  expect(await getTopViewCentre(mapper)).toEqual([0, 96])
  expect((await mapper.pixels(await getViewCentre(mapper, '3D'), 150)).some(isSelectionColour)).toBe(true)

  await goTo(mapper, '(512, -320, 64)')
  await mapper.menu('View', 'Bookmarks', 'Set Bookmark 2')
  await expect(mapper.page.getByText('Bookmark 2 is set')).toBeVisible()
  const again = await EditorDriver.open(launch, mapper.path)
  await again.menu('View', 'Bookmarks', 'Go to Bookmark 2')
  expect(await getTopViewCentre(again)).toEqual([512, -320])
})

test('prefabs are pictured, inserted with their links renamed, and saved', async ({ launch, directory }) => {
  const door = formatEntityBlock(
    'func_door',
    '"targetname" "gate"\n',
    formatSlab([0, 0, 0], [64, 16, 96], { textures: ['starter/brick'] }),
  )
  const button = formatEntityBlock('trigger_relay', '"target" "gate"\n"origin" "32 8 48"\n')
  writeFiles(directory, {
    'kit/doors/gate.map': formatEntityBlock('worldspawn') + door + button,
    'kit/broken.map': '{\n"a',
  })
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  const { page } = mapper
  await mapper.menu('Organise', 'Prefabs')
  await expect(page.getByText('No prefabs yet')).toBeVisible()
  test.skip(await page.evaluate(() => 'brushfire' in globalThis), 'Electron shows the system’s dialog.')
  await page.getByRole('button', { name: 'Choose Folder…' }).click()
  await mapper.type('Folder name', join(directory, 'kit'))
  await expect(page.getByRole('button', { name: 'broken' })).toHaveAttribute('title', /broken\.map:2: /)
  const tile = page.getByRole('button', { name: 'doors/gate' })
  const { x, y, width } = await tile.boundingBox()
  const isBrick = ([red, , blue]) => red > blue + 30
  await expect.poll(async () => isBrick(await mapper.meanColour([x + width / 2, y + 40], 3))).toBe(true)

  const eye = await mapper.aim('3D')
  await tile.dblclick()
  await expect(page.getByRole('status')).toContainText('4 brushes')
  await mapper.drag([[x + width / 2, y + 40], eye([-128, 128, 0])])
  await expect(page.getByRole('status')).toContainText('5 brushes')
  const { doc } = await mapper.save()
  expect(getBoxes(doc).at(-1).min[2]).toBe(0)
  const valuesOf = (name, key) =>
    doc.entities.values().flatMap((one) => (getClassname(one) === name ? getProperty(one, key) : []))
  expect(new Set(valuesOf('func_door', 'targetname')).size).toBe(2)
  expect(valuesOf('trigger_relay', 'target')).toEqual(valuesOf('func_door', 'targetname'))

  await mapper.menu('Organise', 'Save as Prefab…')
  await mapper.type('Prefab name', 'doors/gate')
  await expect(page.getByRole('alert')).toContainText('already')
  await mapper.type('Prefab name', 'дверь')
  await expect(page.getByRole('button', { name: 'дверь' })).toBeVisible()
  expect(await readFile(join(directory, 'kit/дверь.map'), 'utf8')).toContain('"classname" "func_door"')
})

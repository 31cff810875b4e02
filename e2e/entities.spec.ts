import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getClassname } from '#shared/document/entity.ts'
import { buildPng } from '#shared/formats/testing/asset-files.ts'
import { buildModel, buildSprite } from '#shared/formats/testing/model-files.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { KEYMAP_INPUTS, openWithKeymap } from './keymap-inputs.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const CRATE = [0, 64, 32]
const LIGHT = [160, 152, 192]
const KEYS = {
  Hammer: { make: 'Control+t', toWorld: 'Control+Shift+W' },
  TrenchBroom: { make: 'Alt+t', toWorld: 'Alt+s' },
}

const entityText = (keys: Record<string, string | number>, ...brushes) =>
  ['{', ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, '}', ''].join('\r\n')

const DOOR = entityText(
  { classname: 'func_door', Odd_Key: 'kept' },
  buildBoxText([-192, 96, 0], [-128, 112, 112], 'starter/pine'),
)

const getButton = (mapper, name) => mapper.page.getByRole('button', { name, exact: true })
const getOption = (mapper, name) => mapper.page.getByRole('option', { name, exact: true })

/** Saves, and gives the keys of each entity by class. */
async function saveAndReadKeys(mapper) {
  const { doc } = await mapper.save()
  const keysOf = ({ id, keys }) => ({
    ...Object.fromEntries(keys.map(({ key, value }) => [key, value])),
    brushes: doc.members.get(id)?.length ?? 0,
  })
  return Object.groupBy(doc.entities.values().map(keysOf), ({ classname }) => classname)
}

async function convertToEntity(mapper, className, key = KEYS.Hammer.make) {
  await mapper.press(key)
  await mapper.page.getByRole('dialog').getByPlaceholder('Search classes').fill(className)
  await mapper.press('Enter')
  await expect(mapper.page.getByRole('heading', { name: className, exact: true })).toBeVisible()
  await expect(mapper.page.getByRole('dialog')).toBeHidden()
}

async function placeEntities(mapper, className, ...pixels) {
  await mapper.menu('Entity', 'Browse Classes')
  await mapper.page.getByPlaceholder('Search classes').fill(className)
  await getOption(mapper, className).click()
  for (const pixel of pixels) await mapper.click(pixel)
  await mapper.menu('Tools', 'Select Tool')
}

async function hasColourAt(mapper, pixel, colour, reach = 3) {
  return (await mapper.pixels(pixel, reach)).some((seen) => getColourDistance(seen, colour) < 60)
}

for (const [keymap, keys] of Object.entries(KEYS)) {
  test(`${keymap}: makes a door, and drops a spawn and two lights`, async ({ launch, directory }) => {
    const mapper = await openWithKeymap(launch, directory, keymap)
    const { page } = mapper
    const eye = await mapper.aim('3D')
    await mapper.click(eye(CRATE))
    await convertToEntity(mapper, 'func_door', keys.make)
    await mapper.menu('Textures', 'Fit')
    await page.getByRole('menu', { name: 'Fit' }).getByRole('menuitem', { name: 'Fit', exact: true }).click()
    await page.getByRole('slider', { name: 'Heading' }).click({ position: { x: 26, y: 4 } })
    expect((await saveAndReadKeys(mapper)).func_door).toMatchObject([{ angles: '0 90 0', brushes: 1 }])
    await getButton(mapper, 'Straight Up').click()
    await expect(mapper.field('Pitch')).toHaveValue('90')

    await mapper.view('3D').hover()
    await mapper.press('Shift+E')
    await mapper.click(eye([-128, 32, 0]))
    await mapper.press('Shift+E')
    await expect(page.getByPlaceholder('Search classes')).toBeFocused()
    await page.keyboard.type('light')
    const { x, y } = (await mapper.view('3D').boundingBox())!
    const [across, down] = eye([-128, 256, 160])
    await getOption(mapper, 'light').dragTo(mapper.view('3D'), { targetPosition: { x: across - x, y: down - y } })
    await getOption(mapper, 'light').click()
    await mapper.click(eye([0, 256, 192]))

    const map = await saveAndReadKeys(mapper)
    expect(map.func_door[0]).not.toHaveProperty('origin')
    expect(map.info_player_deathmatch).toMatchObject([{ origin: '-128 32 36' }])
    expect(map.light.slice(1)).toMatchObject([
      { origin: '-128 248 160', _light: '255 255 128 200' },
      { origin: '0 248 192' },
    ])
    expect((await mapper.save()).text).toContain('starter/crate [ 1 0 0 64 ] [ 0 0 -1 128 ] 0 0.5 0.5')

    await mapper.menu('Tools', 'Select Tool')
    await mapper.click(eye(CRATE))
    await mapper.press(keys.toWorld, KEYMAP_INPUTS[keymap].deselect)
    await page.getByLabel('Game mode', { exact: true }).selectOption('Capture the flag')
    await page.getByLabel('Whole sky').selectOption('knox')
    const after = await saveAndReadKeys(mapper)
    expect(after.func_door).toBeUndefined()
    expect(after.worldspawn).toMatchObject([{ brushes: 3, defaultctf: '1', skydome: 'sky_dome_knox' }])
  })
}

test('wires a button, a door, a relay and a light, and copies and renames them', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + DOOR)
  const eye = await mapper.aim('3D')
  const [door, relay] = [eye([-160, 96, 80]), eye([128, 24, 8])]

  await mapper.click(eye(CRATE))
  await convertToEntity(mapper, 'func_button')
  await getButton(mapper, 'Pick Target in a View').click()
  await mapper.click(door)
  await expect(mapper.field('Target')).toHaveValue('door1')

  await placeEntities(mapper, 'trigger_relay', eye([128, 32, 0]))
  await mapper.type('Delay', '2')
  await mapper.click(eye(LIGHT), { keys: ['Control'] })
  await mapper.press('Alt+k')
  await mapper.click(door)
  await mapper.press('Shift+C')
  await mapper.click(relay)
  // The button leads to the light by way of the door and the relay.
  await mapper.click(eye(CRATE))
  const lastLink = eye([144, 96, 100])
  await expect.poll(() => hasColourAt(mapper, lastLink, [53, 224, 232])).toBe(true)
  await mapper.menu('Entity', 'Show Links', 'Direct Links')
  await expect.poll(() => hasColourAt(mapper, lastLink, [53, 224, 232])).toBe(false)

  await mapper.click(door, { keys: ['Control'] })
  await expect(mapper.field('Speed')).toHaveAttribute('placeholder', 'mixed')
  await mapper.field('Speed').press('Enter')
  await mapper.type('Lip', '4')
  const wired = await saveAndReadKeys(mapper)
  expect(wired.func_button).toMatchObject([{ target: 'door1', speed: '5', lip: '4' }])
  expect(wired.func_door).toMatchObject([{ targetname: 'door1', target: 'relay1', lip: '4', Odd_Key: 'kept' }])
  expect(wired.func_door[0]).not.toHaveProperty('speed')
  expect(wired.trigger_relay).toMatchObject([{ targetname: 'relay1', delay: '2', target: wired.light[0].targetname }])

  await mapper.menu('Edit', 'Duplicate')
  const copied = await saveAndReadKeys(mapper)
  expect(copied.func_button.map(({ target }) => target)).toEqual(['door1', 'door2'])
  expect(copied.func_door[1]).toMatchObject({ targetname: 'door2', target: 'relay1' })

  await mapper.press('Control+Shift+F')
  await mapper.field('Key').fill('targetname')
  await mapper.type('Value', 'door1')
  await mapper.type('Name', 'gate')
  expect((await saveAndReadKeys(mapper)).func_button.map(({ target }) => target)).toEqual(['gate', 'door2'])
  await mapper.press('Control+z')
  expect(await saveAndReadKeys(mapper)).toEqual(copied)
})

test('completes targets, keeps unknown flags, and edits in bulk from the report', async ({ launch, directory }) => {
  const relay = entityText({ classname: 'trigger_relay', origin: '96 64 64', Spawnflags: 4096, target: 'lost' })
  const mapper = await openWithKeymap(
    launch,
    directory,
    'Hammer',
    ROOM.replace('"_light"', '"targetname" "lamp"\r\n$&') + relay,
  )
  const { page } = mapper
  await mapper.menu('Entity', 'Entity Report…')
  await page.getByLabel('Broken links').check()
  await expect(page.getByRole('option', { name: /nothing is named lost/ })).toHaveCount(1)
  await page.getByLabel('Broken links').uncheck()
  await mapper.field('Class').fill('light')
  await page.getByLabel('Edit', { exact: true }).selectOption('Replace text')
  await mapper.field('Text to replace').fill('128')
  await mapper.type('New value', '64')
  await expect(page.getByText('Changed 0 entities.')).toBeVisible()
  await mapper.field('Key to change').fill('_light')
  await mapper.type('New value', '64')
  await expect(page.getByText('Changed 1 entity.')).toBeVisible()
  await mapper.type('Class', 'relay')

  await expect(page.getByText('Nothing is named lost.')).toBeVisible()
  await mapper.field('Target').fill('LA')
  await mapper.press('ArrowDown', 'Enter')
  await expect(page.getByLabel('Unknown flag 4096')).toBeChecked()
  await page.getByLabel('Works only once').check()
  const map = await saveAndReadKeys(mapper)
  expect(map.trigger_relay).toMatchObject([{ target: 'lamp', Spawnflags: '4097' }])
  expect(map.light).toMatchObject([{ _light: '255 255 64 200' }])
})

test('in the top view, an entity stands on the floor of the selected room', async ({ launch, directory }) => {
  const roof = buildBoxText([-256, -256, 256], [256, 272, 272], 'starter/brick')
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM.replace('{ // Brush 2', `${roof}\r\n$&`))
  const top = await mapper.aim('Top')
  await mapper.press('Control+a', 'Shift+E')
  await mapper.click(top([-128, 0, 0]))
  await mapper.click(top([0, 96, 0]))
  expect((await saveAndReadKeys(mapper)).info_player_deathmatch.map(({ origin }) => origin)).toEqual([
    '-128 0 36',
    '0 96 100',
  ])
})

test('lays a closed path for a train', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  const eye = await mapper.aim('3D')
  await mapper.click(eye(CRATE))
  await convertToEntity(mapper, 'func_train')
  await mapper.press('Shift+P')
  for (const point of [
    [-128, 0, 0],
    [128, 0, 0],
    [128, 192, 0],
    [-128, -8, 8],
  ])
    await mapper.click(eye(point))
  const { func_train, path_corner } = await saveAndReadKeys(mapper)
  expect([...func_train, ...path_corner].map(({ target }) => target)).toEqual([
    'corner1',
    'corner2',
    'corner3',
    'corner1',
  ])
})

test('draws models, sprites, boxes for missing files, a light’s reach and a ghost', async ({ launch, directory }) => {
  const things = [
    entityText({ classname: 'item_generic', model: 'models/prop.mdl', origin: '-64 -96 96' }),
    entityText({ classname: 'item_generic', model: 'models/broken.mdl', origin: '64 -96 96' }),
    entityText({ classname: 'env_sprite', model: 'sprites/glow.spz', origin: '0 -96 170' }),
    entityText(
      { classname: 'func_wall', angles: '0 90 0' },
      buildBoxText([-192, 120, 0], [-64, 136, 32], 'starter/pine'),
    ),
  ]
  writeFiles(directory, {
    'game/bond/models/prop.mdl': buildModel(),
    'game/bond/models/broken.mdl': buildModel().subarray(0, 500),
    'game/bond/models/textures/crate.png': buildPng(8, 8, () => [255, 0, 0]),
    'game/bond/sprites/glow.spz': buildSprite('glow'),
    'game/bond/sprites/textures/glow.png': buildPng(24, 24, () => [0, 0, 255]),
  })
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + things.join(''))
  const [eye, top] = [await mapper.aim('3D'), await mapper.aim('Top')]
  await mapper.menu('Entity', 'Set Up Games…')
  await mapper.type('Game folder', join(directory, 'game'))
  await getButton(mapper, 'Done').click()
  await expect.poll(() => hasColourAt(mapper, eye([-64, -108, 102]), [255, 0, 0])).toBe(true)
  await expect.poll(() => hasColourAt(mapper, eye([0, -96, 166]), [0, 0, 255])).toBe(true)
  expect(await hasColourAt(mapper, eye([64, -108, 102]), [73, 167, 160])).toBe(true)

  await mapper.click(eye([64, -108, 102]))
  await mapper.field('Model').click()
  await getOption(mapper, 'models/prop.mdl').click()
  await expect.poll(() => hasColourAt(mapper, eye([64, -108, 102]), [255, 30, 10])).toBe(true)

  await mapper.click(top([160, 160, 0]))
  await mapper.type('Colour and brightness', '255 0 255')
  await mapper.type('Reach', '64')
  await expect.poll(() => hasColourAt(mapper, top([224, 160, 0]), [255, 0, 255])).toBe(true)

  const ghostEnd = top([-136, 76, 0])
  expect(await hasColourAt(mapper, ghostEnd, [199, 139, 232])).toBe(false)
  await mapper.click(top([-176, 128, 0]))
  await expect.poll(() => hasColourAt(mapper, ghostEnd, [199, 139, 232])).toBe(true)
})

test('an FGD reloads when it changes, and a broken one blocks nothing', async ({ launch, directory }) => {
  const path = join(directory, 'mod.fgd')
  const beacon = '@PointClass size(-8 -8 -48, 8 8 8) = mod_beacon : "A beacon" [ range(integer) : "Range" : 7 ]\n'
  await writeFile(path, beacon)
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await mapper.menu('Entity', 'Set Up Games…')
  await mapper.type('FGD', path)
  await expect(page.getByRole('dialog')).toContainText('1 point and 0 solid classes')
  await getButton(mapper, 'Done').click()
  await expect(page).not.toHaveTitle(/●/)
  await placeEntities(mapper, 'mod_beacon', (await mapper.aim('3D'))([-128, 32, 0]))
  expect((await saveAndReadKeys(mapper)).mod_beacon).toMatchObject([{ range: '7', origin: '-128 32 48' }])

  await writeFile(path, `${beacon.replace('"Range"', '"Reach"')}\n@PointClass ((( = [ "`)
  await expect(mapper.field('Reach')).toHaveValue('7')
  await expect(page).not.toHaveTitle(/●/)
  await mapper.menu('Entity', 'Set Up Games…')
  await expect(page.getByRole('dialog')).toContainText('mod.fgd:3:')

  await writeFile(path, Buffer.from([0, 255, 64, 91, 34]))
  const again = await EditorDriver.open(launch, await writeMapFile(directory, ROOM, 'other.map'))
  await placeEntities(again, 'weapon_pp9', (await again.aim('3D'))([-128, 32, 0]))
  expect((await again.save()).doc.entities.values().map(getClassname)).toContain('weapon_pp9')
})

test('a starting kit and a team are set without typing a key name', async ({ launch, directory }) => {
  const extra = [
    entityText({ classname: 'game_player_equip', origin: '0 -128 64' }),
    entityText({ classname: 'item_ctfbase', origin: '-128 -128 0', model: 'models/ctf_flag_stand_mi6.mdl' }),
  ]
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + extra.join(''))
  async function goTo(className) {
    await mapper.press('Control+Shift+F')
    await mapper.page.getByRole('dialog').getByPlaceholder('Search everything').fill(className)
    await mapper.press('Enter')
    await expect(mapper.field('Class')).toHaveValue(className)
  }
  await goTo('game_player_equip')
  await mapper.field('Add an item').click()
  await getOption(mapper, 'weapon_frinesi').click()
  await mapper.type('Position', '1 2')
  await expect(mapper.page.getByRole('alert')).toContainText('three numbers')
  await mapper.press('Escape')
  // The report opens from inside a field too.
  await mapper.field('Name').click()
  await goTo('item_ctfbase')
  await mapper.page.getByRole('combobox', { name: 'Team' }).selectOption('2')
  const { game_player_equip, item_ctfbase } = await saveAndReadKeys(mapper)
  expect(game_player_equip).toMatchObject([{ weapon_frinesi: '1', origin: '0 -128 64' }])
  expect(item_ctfbase).toMatchObject([{ goal_no: '2', skin: '2', model: 'models/ctf_flag_stand_phoenix.mdl' }])
})

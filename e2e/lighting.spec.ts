import { join } from 'node:path'
import { expect } from '@playwright/test'
import { buildPng } from '#shared/formats/testing/asset-files.ts'
import { buildModel } from '#shared/formats/testing/model-files.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, writeMapFile } from './room.ts'

/** `byte` is that of a luxel 128 units below the light, by the compiler's formula. */
const GAMES = {
  Nightfire: {
    light: { _light: '255 255 128 200' },
    byte: 165,
    display: (texture, byte) => texture * (byte / 255) * 1.5,
  },
  'Half-Life': {
    light: { _light: '255 255 128 200' },
    byte: 151,
    display: (texture, byte) => 255 * (texture / 255) ** 0.8 * ((byte * 1.03) / 255) * (4 / 3),
  },
  Quake: { light: { light: '300' }, byte: 86, display: (texture, byte) => (texture * byte) / 128 },
}

const BELOW_LIGHT = [-64, 64, 0]
const IN_SHADOW = [112, 64, 0]

const formatKeys = (keys) => Object.entries(keys).map(([key, value]) => `"${key}" "${String(value)}"`)

/** A closed room with a light to the left of a partition. The player looks along the partition. */
function buildRoom(game, { light = {}, entities = [] as object[], ceiling = 'starter/brick' } = {}) {
  const boxes = [
    [[-256, -256, -16], [256, 256, 0], 'starter/paving'],
    [[-256, -256, 256], [256, 256, 272], ceiling],
    [
      [-256, 256, 0],
      [256, 272, 256],
    ],
    [
      [-256, -272, 0],
      [256, -256, 256],
    ],
    [
      [-272, -256, 0],
      [-256, 256, 256],
    ],
    [
      [256, -256, 0],
      [272, 256, 256],
    ],
    [
      [16, 0, 0],
      [48, 128, 160],
    ],
  ].map(([min, max, texture = 'starter/brick']) => buildBoxText(min, max, texture))
  const points = [
    { classname: 'info_player_start', origin: '0 -224 100', angles: '0 90 0' },
    { classname: 'light', origin: '-64 64 128', ...GAMES[game].light, ...light },
    ...entities,
  ]
  const world = formatKeys({ classname: 'worldspawn', mapversion: game === 'Nightfire' ? 510 : 220 })
  const lines = ['{', ...world, ...boxes, '}', ...points.flatMap((keys) => ['{', ...formatKeys(keys), '}']), '']
  if (game === 'Nightfire') return lines.join('\r\n')
  return [`// Game: ${game}`, ...lines]
    .join('\r\n')
    .replaceAll(' 0 wld_lightmap [ 16 0 ]', '')
    .replaceAll('0.5 0.5', '1 1')
}

async function openRoom(launch, directory, text) {
  const editor = await EditorDriver.open(launch, await writeMapFile(directory, text))
  await editor.view('3D').hover()
  await editor.press('Shift+R')
  const project = await editor.aim('3D')
  return {
    editor,
    project,
    readRed: async (point) => (await editor.meanColour(project(point), 2))[0],
    waitForBake: () => expect(editor.page.getByTestId('lighting')).toHaveAttribute('data-stage', 'done'),
  }
}

const countBakeCalls = (page) =>
  page.evaluateHandle(() => {
    const calls = { count: 0 }
    Worker.prototype.postMessage = new Proxy(Reflect.get(Worker.prototype, 'postMessage'), {
      apply(postMessage, worker, args) {
        if (args[0].argumentList[0]?.value?.feature === 'lighting') calls.count++
        Reflect.apply(postMessage, worker, args)
      },
    })
    return calls
  })

for (const [game, { byte, display }] of Object.entries(GAMES)) {
  test(`${game}: the lit view multiplies the texture by the compiler's light`, async ({ launch, directory }) => {
    const { editor, project, readRed, waitForBake } = await openRoom(launch, directory, buildRoom(game))
    await expect(editor.page.locator('.status-bar [aria-busy=true]')).toHaveCount(0)
    const texture = await readRed(BELOW_LIGHT)
    await editor.press('F5')
    await waitForBake()
    await expect(editor.page.getByText('gamma is uncertain')).toHaveCount(game === 'Nightfire' ? 1 : 0)
    expect(Math.abs((await readRed(BELOW_LIGHT)) - display(texture, byte))).toBeLessThan(5)
    expect(await readRed(IN_SHADOW)).toBeLessThan(3)

    await editor.press('Shift+F5')
    expect(Math.abs((await readRed(BELOW_LIGHT)) - byte)).toBeLessThan(4)
    await editor.page.mouse.move(...project(BELOW_LIGHT))
    const readout = await editor.page.getByTestId('pointer-light').innerText()
    expect(Math.abs(Number.parseInt(readout) - byte)).toBeLessThan(4)

    await editor.press('F5')
    expect(await readRed(BELOW_LIGHT)).toBe(texture)
  })
}

test('the light follows a drag, a scrub and a brush edit, and Esc and undo restore it', async ({
  launch,
  directory,
}) => {
  const { editor, project, readRed, waitForBake } = await openRoom(launch, directory, buildRoom('Nightfire'))
  const pollRed = (point) => expect.poll(() => readRed(point))
  await editor.press('Shift+F5')
  await waitForBake()
  const original = await readRed(BELOW_LIGHT)

  await editor.click(project([-64, 64, 128]))
  const top = await editor.aim('Top')
  await editor.drag([top([-64, 64]), top([144, 64])], {
    async meanwhile() {
      await pollRed(IN_SHADOW).toBeGreaterThan(140)
      await pollRed(BELOW_LIGHT).toBeLessThan(3)
      await editor.press('Escape')
    },
  })
  await pollRed(BELOW_LIGHT).toBe(original)

  for (const [label, pixels] of Object.entries({ Brightness: -30, Fade: 150 })) {
    await editor.field(label).scrollIntoViewIfNeeded()
    const { x, y } = (await editor.field(label).boundingBox())!
    const start = [x + 8, y + 8]
    await editor.drag([start, [x + pixels, start[1]]], {
      async meanwhile() {
        await pollRed(BELOW_LIGHT).toBeLessThan(original * 0.7)
        await expect(editor.page).not.toHaveTitle(/●/)
      },
    })
    await expect(editor.page).toHaveTitle(/●/)
    await editor.view('3D').hover()
    await editor.press('Control+z')
    await pollRed(BELOW_LIGHT).toBe(original)
  }

  await editor.click(project([32, 0, 32]))
  await editor.press('Delete')
  await pollRed(IN_SHADOW).toBeGreaterThan(60)

  await editor.press('F5')
  const bakeCalls = await countBakeCalls(editor.page)
  await editor.press('Control+z')
  await editor.nextFrame()
  expect(await bakeCalls.jsonValue()).toEqual({ count: 0 })
  await editor.press('Shift+F5')
  await pollRed(IN_SHADOW).toBeLessThan(3)
  expect((await bakeCalls.jsonValue()).count).toBeGreaterThan(0)
})

test('an edit, which redraws only rectangles, leaves the same pixels as a whole frame', async ({
  launch,
  directory,
}) => {
  const text = buildRoom('Quake', { light: { light: '170' } })
  const { editor, project, waitForBake } = await openRoom(launch, directory, text)
  async function captureViews() {
    await waitForBake()
    await editor.nextFrame()
    return editor.page.locator('.viewports').screenshot()
  }
  await editor.press('F5')
  for (const point of [
    [-64, 64, 128],
    [32, 0, 32],
  ]) {
    await editor.click(project(point))
    const before = await captureViews()
    await editor.press('PageDown')
    await editor.press('ArrowLeft')
    const partial = await captureViews()
    expect(partial.equals(before)).toBe(false)
    for (let count = 0; count < 2; count++)
      await editor.page.getByRole('button', { name: 'Show Grid' }).dispatchEvent('click')
    expect((await captureViews()).equals(partial)).toBe(true)
  }
})

test('switches, one light alone, gamma, fog, the sky and the hints', async ({ launch, directory }) => {
  const entities = [
    { classname: 'light', origin: '144 64 128', _light: '255 0 0 200', targetname: 'alarm', spawnflags: 1 },
    { classname: 'light', origin: '32 64 64', _light: '255 255 255 200' },
    { classname: 'light_environment', origin: '0 -128 200', _light: '0 200 0', pitch: -90 },
    { classname: 'env_fog', origin: '0 -240 200', rendercolor: '0 0 200', fogstart: 400, fogend: 450 },
  ]
  const text = buildRoom('Nightfire', { entities, ceiling: 'special/sky' })
  const { editor, project, readRed, waitForBake } = await openRoom(launch, directory, text)
  const { page } = editor
  const pollRed = (point) => expect.poll(() => readRed(point))
  await page.getByRole('button', { name: 'Lit', exact: true }).click()
  await waitForBake()
  expect(getColourDistance(await editor.meanColour(project([-160, 256, 64])), [0, 0, 200])).toBeLessThan(3)

  await page.getByTestId('lighting').click()
  await page.getByRole('checkbox', { name: 'Light only' }).check()
  const [red, green, blue] = await editor.meanColour(project([-100, 200, 256]))
  expect(green).toBeGreaterThan(Math.max(red, blue) * 4)
  expect(await readRed(IN_SHADOW)).toBeLessThan(3)
  await page.getByRole('checkbox', { name: 'alarm' }).check()
  await pollRed(IN_SHADOW).toBeGreaterThan(100)
  await editor.press('Escape')

  await editor.click(project([-64, 64, 128]))
  await editor.menu('View', 'Lighting', 'Show Selected Light Alone')
  await expect.poll(() => editor.meanColour(project(IN_SHADOW))).toEqual([0, 0, 0])
  await page.getByTestId('lighting').click()
  await editor.type('Gamma', '1')
  await pollRed(BELOW_LIGHT).toBeLessThan(100)
  await editor.press('Escape')

  await page.getByRole('button', { name: 'One light alone' }).click()
  await page.getByTestId('problems').click()
  await expect(page.getByRole('treegrid', { name: 'Problems' })).toContainText(/inside a solid/i)
})

test('several workers bounce light by the compile profile, and models take the light below them', async ({
  launch,
  directory,
  home,
}) => {
  const model = { classname: 'item_generic', model: 'models/prop.mdl' }
  const entities = [
    { ...model, origin: '-96 0 40' },
    { ...model, origin: '112 32 40' },
  ]
  writeFiles(directory, {
    'game/bond/models/prop.mdl': buildModel(),
    'game/bond/models/textures/crate.png': buildPng(8, 8, () => [200, 0, 0]),
  })
  const data = { games: { nightfire: { gameFolder: join(directory, 'game') } } }
  writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data }) })
  const { editor, project, readRed, waitForBake } = await openRoom(
    launch,
    directory,
    buildRoom('Nightfire', { entities }),
  )
  const { page } = editor
  await page.evaluate(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 }))
  const [litModel, darkModel] = [
    [-96, -12, 46],
    [112, 20, 46],
  ]
  await expect.poll(async () => (await editor.meanColour(project(darkModel), 1))[1]).toBe(0)
  await editor.press('F5')
  await waitForBake()
  expect(await readRed(litModel)).toBeGreaterThan(100)
  expect(await readRed(darkModel)).toBeLessThan(3)

  await page.getByTestId('lighting').click()
  await page.getByRole('combobox', { name: 'Compile profile' }).selectOption('Final')
  await expect.poll(() => readRed(darkModel)).toBeGreaterThan(10)
  await waitForBake()
  await page.getByTestId('lighting').click()
  await editor.menu('File', 'Close Map')
  await expect.poll(() => page.workers().length).toBe(0)
})

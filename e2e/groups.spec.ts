import { expect } from '@playwright/test'
import { getFaces } from '#shared/document/brush.ts'
import { getTexel } from '#shared/document/projection.ts'
import { buildBrushSolid } from '#shared/document/solids.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const [CRATE, WALL, FLOOR] = [
  [0, 64, 40],
  [-100, 256, 100],
  [-100, 100, 0],
]

/** A group's name is followed by its count. */
const getOutlinerRow = ({ page }, name) =>
  page.getByRole('treeitem', { name: new RegExp(`^${RegExp.escape(name)}(?: \\d+)?$`) })
const getHiddenStatus = ({ page }) => page.getByTestId('hidden')

async function typeName(mapper, name) {
  await expect(mapper.field('New name')).toBeFocused()
  await mapper.type('New name', name)
  await expect(mapper.page.getByRole('tree')).toBeFocused()
}

test('what is hidden or locked is out of reach, and still saved', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const at = await mapper.aim('3D')
  const crate = await mapper.meanColour(at(CRATE))
  await mapper.click(at(CRATE))
  await mapper.press('h')
  await expect(getHiddenStatus(mapper)).toHaveText('1 hidden')
  await expect(mapper.page.getByTestId('selection')).toBeHidden()
  expect(getColourDistance(await mapper.meanColour(at(CRATE)), crate)).toBeGreaterThan(15)

  await mapper.click(at(FLOOR))
  await mapper.press('Alt+l')
  await mapper.click(at(CRATE))
  await expect(mapper.page.getByTestId('selection')).toBeHidden()
  await mapper.press('Control+a')
  await mapper.expectSelected('3 selected')
  await mapper.press('Delete')
  expect((await mapper.save()).doc.brushes.values().map((brush) => getFaces(brush)[0].texture)).toEqual([
    'starter/paving',
    'starter/crate',
  ])

  await mapper.press('Control+z', 'Escape', 'u', 'Alt+Shift+l')
  await expect(getHiddenStatus(mapper)).toBeHidden()
  expect(getColourDistance(await mapper.meanColour(at(CRATE)), crate)).toBeLessThan(1)
  expect((await mapper.save()).text).toBe(ROOM)
})

test('a hidden wall no longer covers what is far behind it', async ({ launch, directory }) => {
  const tower = buildBoxText([-600, 2400, 0], [-200, 2500, 400], 'starter/snow')
  const mapper = await EditorDriver.open(
    launch,
    await writeMapFile(directory, ROOM.replace('}\r\n{ // Entity 1', `${tower}\r\n$&`)),
  )
  const at = await mapper.aim('3D')
  await mapper.click(at(WALL))
  await mapper.press('h')
  const [onTower, beside] = [
    await mapper.meanColour(at([-400, 2400, 200])),
    await mapper.meanColour(at([-900, 2400, 200])),
  ]
  expect(getColourDistance(onTower, beside)).toBeGreaterThan(60)
})

test('a brush that becomes detail while detail is filtered out is counted and saved', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.menu('Organise', 'Filters', 'Hide Detail')
  await mapper.click((await mapper.aim('3D'))(CRATE))
  await mapper.press('Control+Alt+d')
  await expect(getHiddenStatus(mapper)).toHaveText('1 hidden')
  expect((await mapper.save()).text).toBe(ROOM.replace('// Brush 2\r\n', '$&"BRUSHFLAGS" "DETAIL"\r\n'))

  await mapper.menu('Organise', 'Filters', 'Clear Filters')
  await mapper.menu('Organise', 'Filters', 'Show Only What Seals')
  await expect(getHiddenStatus(mapper)).toHaveText('3 hidden')
})

test('groups are clicked as one, entered, ignored and copied; layers take new objects', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const at = await mapper.aim('3D')
  await mapper.click(at(CRATE))
  await mapper.click(at(WALL), { keys: ['Control'] })
  await mapper.press('Control+g', 'Escape', 'Alt+g')
  await mapper.click(at(CRATE))
  await mapper.expectSelected('1 selected')
  await mapper.press('Alt+g')
  await mapper.click(at(WALL))
  await mapper.expectSelected('2 selected')
  await mapper.page.mouse.dblclick(...at(CRATE))
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  await expect(getHiddenStatus(mapper)).toHaveText('Group 1')
  await mapper.press('Escape', 'Escape')
  await mapper.expectSelected('2 selected')

  await mapper.press('Control+d')
  await mapper.menu('Organise', 'New Layer')
  await typeName(mapper, 'Props')
  await getOutlinerRow(mapper, 'Props').getByRole('button', { name: 'Move selection here' }).click()
  const top = await mapper.aim('Top')
  await mapper.press('Shift+B')
  await mapper.drag([top([-192, -192, 0]), top([-128, -128, 0])])
  await mapper.press('Enter', 'Shift+S')
  await getOutlinerRow(mapper, 'Props').getByRole('button', { name: 'Hide' }).click()
  await expect(getHiddenStatus(mapper)).toContainText('3 hidden')
  expect((await mapper.save()).text.match(/(?<=brushfire: ).*/g)).toEqual([
    'layer 3 hidden "Props"',
    'group 1 "Group 1"',
    'group 2 in 3 "Group 1"',
    ...[1, 1, 2, 2, 3].map((id) => `in ${id}`),
  ])

  await mapper.field('Search the outliner').pressSequentially('CRATE')
  await expect(mapper.page.getByRole('treeitem')).toHaveCount(6)
  await mapper.press('ArrowDown')
  await mapper.press('ArrowDown', 'F2')
  await typeName(mapper, 'Corner')
  await mapper.press('ArrowDown', 'Enter')
  await mapper.expectSelected('1 selected · 64 × 64 × 64')
  expect((await mapper.save()).text).toContain('// brushfire: group 1 "Corner"\r\n')
})

/** 900 blocks from `left` on. */
const buildBlockGrid = (left) =>
  Array.from({ length: 900 }, (_, at) => {
    const [x, y] = [left + (at % 30) * 32, Math.floor(at / 30) * 32 - 480]
    return buildBoxText([x, y, 0], [x + 32, y + 32, 32], at % 3 ? 'starter/paving' : 'starter/brick')
  })

const TWO_WINGS = [
  '{\r\n"classname" "worldspawn"\r\n"mapversion" "510"',
  ...buildBlockGrid(-1216),
  buildBoxText([-256, -128, 0], [256, 128, 128], 'starter/metal'),
  buildBoxText([0, 0, 0], [8, 8, 8], 'starter/rock').replace(/\(.*\r\n/, ''),
  ...buildBlockGrid(256),
  '}\r\n{\r\n"classname" "trigger_once"',
  buildBoxText([512, 0, 32], [576, 64, 96], 'special/trigger'),
  '}\r\n',
].join('\r\n')

test('a wing of a large map becomes a layer and is moved, and only that changes', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, TWO_WINGS))
  const { page } = mapper
  await expect(page.getByRole('button', { name: '1 without a volume' })).toBeVisible()
  await mapper.view('Top').hover()
  await mapper.press('Shift+Z')
  await page.mouse.wheel(0, 200)
  await mapper.nextFrame()
  const top = await mapper.aim('Top')

  await mapper.menu('Organise', 'Filters', 'Hide Triggers')
  await mapper.drag([top([200, -560, 0]), top([1280, 560, 0])])
  await mapper.expectSelected('900 selected')
  await mapper.menu('Organise', 'New Layer from Selection')
  await typeName(mapper, 'East wing')
  await mapper.press('Alt+h')
  await expect(getHiddenStatus(mapper)).toContainText('903 hidden')
  await mapper.drag([top([400, 200, 0]), top([912, 200, 0])])
  await mapper.press('Alt+h', 'Escape')
  await expect(getHiddenStatus(mapper)).toContainText('1 hidden')

  await mapper.click(top([0, 64, 0]))
  await mapper.press('Shift+V')
  await mapper.drag([top([180, -200, 0]), top([340, 200, 0])])
  await mapper.drag([top([256, 128, 0]), top([768, 128, 0])])
  await mapper.expectSelected('1 selected · 1024 × 256 × 128')
  await mapper.press('Shift+S')

  await getOutlinerRow(mapper, 'East wing').getByText('East wing').click({ button: 'right' })
  await mapper.menu('Select and Frame')
  await mapper.expectSelected('900 selected')
  await mapper.press('Control+Shift+R')
  await page.getByRole('dialog').getByLabel('From', { exact: true }).fill('starter/brick')
  await page.getByRole('dialog').getByLabel('To', { exact: true }).fill('starter/marble')
  await expect(page.getByText('1800 faces in the selection will change.')).toBeVisible()
  await mapper.press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()

  const { text, doc } = await mapper.save()
  await mapper.press(...Array(5).fill('Control+z'))
  expect((await mapper.save()).text === TWO_WINGS).toBe(true)
  await mapper.press(...Array(5).fill('Control+y'))
  expect((await mapper.save()).text === text).toBe(true)

  const before = TWO_WINGS.split('\r\n')
  const after = text.split('\r\n').filter((line) => !line.startsWith('// brushfire: '))
  const changed = after.filter((line, at) => line !== before[at])
  expect(after).toHaveLength(before.length)
  expect(changed.filter((line) => !line.includes('starter/metal'))).toHaveLength(900 * 6)
  expect(text.match(/starter\/marble/g)).toHaveLength(1800)
  expect(text).toContain('// brushfire: layer 1 "East wing"')
  const moved = doc.brushes.values().filter(({ group }) => group === 1)
  expect([moved.length, buildBrushSolid(moved[0]).box.min]).toEqual([900, [768, -480, 0]])
  const lid = getFaces(moved[0]).find(({ points }) => points.every((point) => point[2] === 32))
  expect(getTexel(lid.projection, [768, -480, 32])).toEqual([256 / 0.5, 480 / 0.5])
})

test('a layer that is made from the palette takes the typed name', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.view('Top').hover()
  await mapper.press('Control+p')
  await mapper.page.keyboard.type('New Layer')
  await mapper.page.getByRole('option', { name: 'New Layer', exact: true }).click()
  await expect(mapper.page.getByRole('dialog')).toBeHidden()
  await mapper.nextFrame()
  await mapper.page.keyboard.type('Roof')
  await mapper.press('Enter')
  expect((await mapper.save()).text).toContain('layer 1 "Roof"')
})

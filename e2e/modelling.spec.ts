import { expect } from '@playwright/test'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { getBoxes, getTotalVolume, getVertices, openWithKeymap } from './keymap-inputs.ts'
import { ROOM, writeMapFile } from './room.ts'

async function openWithCrate(launch, directory) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const [top, eye] = [await mapper.aim('Top'), await mapper.aim('3D')]
  await mapper.click(eye([-16, 64, 16]))
  const crate = async () => (await mapper.save()).doc.brushes.values()[2]
  return { mapper, top, eye, crate }
}

const offsetToHandle = ([x, y], across, up) => [x + 7 * across, y - 7 * up]

test('clicking again gives rotate and shear handles, and the pivot can be moved', async ({ launch, directory }) => {
  const { mapper, top, crate } = await openWithCrate(launch, directory)
  await mapper.click(top([-16, 80, 0]))
  await mapper.drag([top([0, 96, 0]), top([0, 0, 0])])
  await mapper.drag([offsetToHandle(top([32, 128, 0]), 1, 1), top([-146, 48, 0])], {
    meanwhile: () => expect(mapper.page.getByTestId('readout')).toHaveText('Rotate 90° about Z'),
  })
  expect(getBoxes((await mapper.save()).doc)[2]).toEqual({ min: [-128, -32, 0], max: [-64, 32, 64] })

  await mapper.click(top([-112, 16, 0]))
  await mapper.drag([offsetToHandle(top([-96, 32, 0]), 0, 1), offsetToHandle(top([-64, 32, 0]), 0, 1)])
  const corners = new Set(getVertices(await crate()).map(([x, y]) => `${x} ${y}`))
  expect([...corners].toSorted()).toEqual(['-128 -32', '-32 32', '-64 -32', '-96 32'])
})

test('the 3D gizmo moves along one axis, and Repeat makes a clone again', async ({ launch, directory }) => {
  const { mapper, eye } = await openWithCrate(launch, directory)
  const [x, y] = eye([0, 96, 32])
  const [toX] = eye([80, 96, 32])
  await mapper.drag(
    [
      [x + 55, y],
      [toX + 55, y + 40],
    ],
    { keys: ['Shift'] },
  )
  await mapper.press('Control+r')
  expect(
    getBoxes((await mapper.save()).doc)
      .slice(2)
      .map(({ min }) => min),
  ).toEqual([
    [-32, 64, 0],
    [48, 64, 0],
    [128, 64, 0],
  ])
})

test('typed transforms, series of copies, dropping to the floor and pasting under the cursor', async ({
  launch,
  directory,
}) => {
  const { mapper, eye } = await openWithCrate(launch, directory)
  await mapper.press('Control+m')
  await mapper.field('Scale X').fill('1/2')
  await mapper.type('Move Z', '100')
  await mapper.expectSelected('32 × 64 × 64')
  await mapper.view('3D').hover()
  await mapper.press('End', 'Control+c')
  await mapper.menu('Edit', 'Paste Special…')
  await mapper.field('Copies').fill('2')
  await mapper.type('Offset X', '64')
  await mapper.expectSelected('2 selected')
  await mapper.page.mouse.move(...eye([-128, 0, 0]))
  await mapper.press('Control+Shift+V')
  await mapper.expectSelected('1 selected')
  expect(
    getBoxes((await mapper.save()).doc)
      .slice(2)
      .map(({ min }) => min),
  ).toEqual([
    [-16, 64, 0],
    [48, 64, 0],
    [112, 64, 0],
    [-144, -32, 0],
  ])
})

test('a clip previews, stays adjustable, and takes three points in 3D', async ({ launch, directory }) => {
  const { mapper, top, eye } = await openWithCrate(launch, directory)
  const [left, right] = [eye([-24, 64, 16]), eye([24, 64, 16])]
  const before = [await mapper.meanColour(left, 2), await mapper.meanColour(right, 2)]
  await mapper.press('Shift+X')
  await mapper.drag([top([0, 32, 0]), top([64, 160, 0])])
  await mapper.drag([top([64, 160, 0]), top([0, 160, 0])])
  const changes = [await mapper.meanColour(left, 2), await mapper.meanColour(right, 2)].map(
    (now, side) => getColourDistance(now, before[side]) > 20,
  )
  expect(changes.toSorted()).toEqual([false, true])
  await mapper.press('Escape')
  expect((await mapper.save()).text).toBe(ROOM)

  for (const point of [
    [-29, 64, 32],
    [0, 64, 61],
    [-28, 96, 64],
  ])
    await mapper.click(eye(point))
  await mapper.page.getByRole('button', { name: 'Keep Both' }).click()
  await mapper.page.getByRole('button', { name: 'Clip', exact: true }).click()
  const { doc } = await mapper.save()
  expect(
    doc.brushes
      .values()
      .map(({ faceCount }) => faceCount)
      .slice(2)
      .toSorted(),
  ).toEqual([4, 7])
  expect(getTotalVolume(doc)).toBeCloseTo(512 * 512 * 16 + 512 * 16 * 256 + 64 ** 3, 3)
})

test('vertices are added, merged and removed, and flattening is refused with the reason', async ({
  launch,
  directory,
}) => {
  const { mapper, top, eye, crate } = await openWithCrate(launch, directory)
  const count = async () => new Set(getVertices(await crate()).map(String)).size
  await mapper.press('Shift+V')
  await mapper.drag([top([32, 96, 0]), top([64, 96, 0])], { keys: ['Shift'] })
  expect(await count()).toBe(9)
  await mapper.press('Delete')
  expect(await count()).toBe(8)

  await mapper.drag([top([16, 160, 0]), top([64, 32, 0])])
  await mapper.drag([top([32, 128, 0]), top([-32, 128, 0])])
  await expect(mapper.page.getByRole('alert')).toContainText('no volume')
  await mapper.click(eye([-32, 64, 64]))
  await mapper.click(eye([32, 64, 64]), { keys: ['Control'] })
  await mapper.page.getByRole('button', { name: 'Merge Vertices' }).click()
  expect(await count()).toBe(7)
})

test('a hull is made of clicked points', async ({ launch, directory }) => {
  const { mapper, top } = await openWithCrate(launch, directory)
  await mapper.press('Shift+H')
  for (const point of [
    [-192, -64],
    [-64, -64],
    [-192, 64],
  ])
    await mapper.click(top(point))
  await mapper.press('Enter')
  const { doc } = await mapper.save()
  expect(doc.brushes.values()[3].faceCount).toBe(5)
  expect(getBoxes(doc)[3]).toEqual({ min: [-192, -64, 0], max: [-64, 64, 64] })
})

test('cycles through, paints and queries the selection', async ({ launch, directory }) => {
  const { mapper, eye } = await openWithCrate(launch, directory)
  await mapper.page.keyboard.down('Control')
  await mapper.page.mouse.wheel(0, -100)
  await mapper.page.keyboard.up('Control')
  await mapper.expectSelected('512 × 512 × 16')
  await mapper.menu('Select', 'Select Touching')
  await mapper.expectSelected('2 selected')
  await mapper.menu('Select', 'Invert Selection')
  await mapper.expectSelected('3 selected')
  await mapper.press('Escape')
  await mapper.drag([eye([-128, 256, 128]), eye([-128, 0, 0])], { keys: ['Alt'] })
  await mapper.expectSelected('2 selected')
})

test('detail brushes are marked in the file and drawn in their own colour', async ({ launch, directory }) => {
  const { mapper, top } = await openWithCrate(launch, directory)
  await mapper.page.getByRole('button', { name: 'Detail' }).click()
  await mapper.press('Escape')
  expect(await mapper.pixels(top([32, 76, 0]), 2)).toContainEqual([0x5f, 0xb5, 0x8a])
  expect((await mapper.save()).text).toBe(ROOM.replace('// Brush 2\r\n', '$&"BRUSHFLAGS" "DETAIL"\r\n'))
})

test('a key is rebound, its conflict is shown, and it works on a Russian layout', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'TrenchBroom')
  const { page } = mapper
  await mapper.menu('Tools', 'Keys and Mouse…')
  await page.getByRole('button', { name: 'Add a key to Invert Selection' }).click()
  await mapper.press('c')
  await expect(page.getByText('Conflicts with Clip Tool')).toBeVisible()
  await page.getByRole('button', { name: 'Remove C from Clip Tool' }).click()
  await expect(page.getByText('Conflicts with')).toHaveCount(0)
  await page.getByLabel('Clone the selection').selectOption('Shift+drag')
  await expect(page.getByText('Conflicts with Clone the selection')).toBeVisible()
  await page.getByRole('button', { name: 'Done' }).click()

  const next = await EditorDriver.open(launch, mapper.path)
  await next.view('Top').dispatchEvent('keydown', { key: 'с', code: 'KeyC' })
  await next.expectSelected('5 selected')
})

test('Delete and undo drop a draft before they touch a brush, and saving makes it one', async ({
  launch,
  directory,
}) => {
  const { mapper, top } = await openWithCrate(launch, directory)
  await mapper.press('ArrowRight', 'Shift+B')
  for (const key of ['Delete', 'Control+z', 'Control+s']) {
    await mapper.drag([top([-192, -64, 0]), top([-64, 0, 0])])
    await mapper.press(key)
  }
  expect(
    getBoxes((await mapper.save()).doc)
      .slice(2)
      .map(({ min }) => min),
  ).toEqual([
    [-16, 64, 0],
    [-192, -64, 0],
  ])
})

test('undo picks the vertices again, and a button hands the keys back to the view', async ({ launch, directory }) => {
  const { mapper, top } = await openWithCrate(launch, directory)
  await mapper.press('Shift+V')
  await mapper.click(top([32, 128, 0]))
  await mapper.press('ArrowRight')
  await mapper.page.getByRole('button', { name: 'Undo Move Vertices' }).click()
  await mapper.press('ArrowUp')
  await mapper.menu('View', 'Larger Grid')
  await expect(mapper.view('Top')).toBeFocused()
  await mapper.press('ArrowUp')
  expect(getBoxes((await mapper.save()).doc)[2]).toEqual({ min: [-32, 64, 0], max: [32, 176, 64] })
})

test("a face's corners are extruded into a hull in 3D", async ({ launch, directory }) => {
  const { mapper, eye } = await openWithCrate(launch, directory)
  await mapper.press('Shift+H')
  await mapper.page.mouse.dblclick(...eye([0, 96, 64]))
  await mapper.drag([eye([0, 96, 64]), eye([0, 96, 112])], { keys: ['Shift'] })
  await mapper.press('Enter')
  expect(getBoxes((await mapper.save()).doc)[3]).toEqual({ min: [-32, 64, 64], max: [32, 128, 112] })
})

test('a transform that would leave the world is refused in its dialog', async ({ launch, directory }) => {
  const { mapper } = await openWithCrate(launch, directory)
  await mapper.press('Control+m')
  await mapper.type('Move X', '20000')
  await expect(mapper.page.getByRole('dialog').getByRole('alert')).toContainText('16384')
  await mapper.press('Escape')
  await expect(mapper.page.getByRole('dialog')).toBeHidden()
})

import { expect } from '@playwright/test'
import { decode } from 'fast-png'
import { getFace } from '#shared/document/brush.ts'
import { getTexel } from '#shared/document/projection.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'
import { expectSeamless, STARTER_SIZES } from './texels.ts'

const WALL = { brush: 2, face: 2 }
const CRATE_FRONT = { brush: 3, face: 2 }
const CRATE_TOP = { brush: 3, face: 5 }

async function openWithFaceTool(launch, directory, text = ROOM) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  const eye = await mapper.aim('3D')
  await mapper.view('3D').hover()
  await mapper.press('Shift+A')
  const saved = async ({ brush, face }) => getFace((await mapper.save()).doc.brushes.get(brush)!, face)
  return { mapper, eye, saved }
}

/** The range of u and of v over a face. */
function getTexelRange(doc, ref) {
  const { polygon, projection } = resolveFace(doc, ref)
  const texels = polygon.map((vertex) => getTexel(projection, vertex).map((value) => Math.round(value * 1e4) / 1e4 + 0))
  return [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...texels.map((texel) => texel[axis]))))
}

test('lifts and applies, and wraps by click', async ({ launch, directory }) => {
  const { mapper, eye, saved } = await openWithFaceTool(launch, directory)
  await mapper.click(eye([-128, 256, 128]))
  await mapper.type('Scale X', '2')
  await mapper.page.getByLabel('Material').selectOption('wld_chrome')
  await mapper.click(eye([0, 64, 32]), { button: 'right' })
  expect(await saved(CRATE_FRONT)).toMatchObject({
    texture: 'starter/brick',
    material: 'wld_chrome',
    projection: { s: { scale: 2 } },
  })

  await mapper.click(eye([0, 64, 32]))
  await mapper.press('PageDown', 'ArrowRight')
  await mapper.click(eye([0, 96, 64]), { button: 'right', keys: ['Alt'] })
  expectSeamless((await mapper.save()).doc, [CRATE_FRONT, CRATE_TOP])
})

test('mixed values step each by itself, and flags keep unknown bits', async ({ launch, directory }) => {
  const text = ROOM.replace(/(crate \[ 1 0 0) 0 (.*) 0 wld/, '$1 10 $2 64 wld')
  const { mapper, eye, saved } = await openWithFaceTool(launch, directory, text)
  const front = eye([-16, 64, 16])
  await mapper.click(eye([-128, 256, 128]))
  await mapper.click(front, { keys: ['Control'] })
  await expect(mapper.field('Shift X')).toHaveAttribute('placeholder', 'mixed')
  await mapper.field('Shift X').press('ArrowUp')
  await mapper.type('Lightmap scale', '0.0000001')
  expect((await saved(WALL)).extras).toEqual([0, 16, 0])
  await mapper.type('Lightmap scale', '32')
  await mapper.view('3D').hover()
  await mapper.press('m')
  const drawn = await mapper.meanColour(front)
  await mapper.page.getByLabel('No draw').check()
  expect(getColourDistance(await mapper.meanColour(front), drawn)).toBeGreaterThan(40)
  expect(await saved(CRATE_FRONT)).toMatchObject({ extras: [96, 32, 0], projection: { s: { shift: 11 } } })
  expect(await saved(WALL)).toMatchObject({ extras: [32, 32, 0], projection: { s: { shift: 1 } } })
  await mapper.page.getByRole('button', { name: 'Make Visible' }).click()
  expect((await saved(CRATE_FRONT)).extras).toEqual([64, 32, 0])
})

test('asks for the size of a missing texture before it fits', async ({ launch, directory }) => {
  const text = ROOM.replace('starter/crate', 'special/nodraw').replaceAll('starter/crate', 'lost/box')
  const { mapper, eye } = await openWithFaceTool(launch, directory, text)
  await mapper.press('Escape')
  await mapper.click(eye([0, 64, 32]))
  await mapper.page.getByRole('tab', { name: 'Face' }).click()
  const textureList = mapper.page.getByLabel('Texture shown')
  await expect(textureList, 'a tool texture is not the default').toHaveValue('lost/box')
  expect((await textureList.boundingBox())!.width).toBeGreaterThan(70)
  await mapper.menu('Textures', 'Replace Texture…')
  await expect(mapper.page.getByRole('combobox', { name: 'From', exact: true })).toHaveValue('lost/box')
  await mapper.page.getByRole('button', { name: 'Cancel' }).click()
  await mapper.view('3D').hover()
  await mapper.press('Shift+A')
  await mapper.press('f')
  await mapper.field('Width').fill('96')
  await mapper.field('Height').fill('48')
  await mapper.page.getByRole('button', { name: 'OK' }).click()
  await expect(mapper.page).toHaveTitle(/●/)
  expect(getTexelRange((await mapper.save()).doc, CRATE_FRONT)).toEqual([
    [0, 96],
    [0, 48],
  ])
})

test('handles on the face move, scale and turn its texture', async ({ launch, directory }) => {
  const { mapper, eye, saved } = await openWithFaceTool(launch, directory)
  const [x, y] = eye([0, 256, 128])
  await mapper.click([x, y])
  await mapper.drag([[x, y], eye([40, 256, 128])], {
    async meanwhile() {
      await expect(mapper.page.getByTestId('readout')).toContainText('Shift -')
      await expect(mapper.field('Shift X')).toHaveValue(/^-[78]\d/)
    },
  })
  expect((await saved(WALL)).projection.s.shift).toBeCloseTo(-80, -1)
  await mapper.press('l')
  // Until two tiles end on the wall's far edge.
  const { width } = STARTER_SIZES.brick
  const [left] = eye([-256, 256, 128])
  await mapper.drag([
    [x + 56, y],
    [left + ((x + 56 - left) * 1024) / (3 * width) + 1, y],
  ])
  expect(getTexelRange((await mapper.save()).doc, WALL)[0]).toEqual([0, 3 * width])
  await mapper.drag([
    [x - 28, y - 28],
    [x + 28, y - 27],
  ])
  await expect(mapper.field('Rotation')).toHaveValue(/^(?:90|270)$/)
})

test('the UV editor moves many faces together, and scales one alone', async ({ launch, directory }) => {
  const pair = ROOM.replace('{ // Brush 2', `${buildBoxText([32, 64, 0], [96, 128, 64], 'starter/crate')}\r\n$&`)
  const { mapper, eye } = await openWithFaceTool(launch, directory, pair)
  const [left, right] = [
    { brush: 4, face: 2 },
    { brush: 3, face: 2 },
  ]
  await mapper.page.mouse.dblclick(...eye([0, 64, 32]))
  await mapper.press('j', 'f', 'j')
  await expect(mapper.page).toHaveTitle(/●/)
  await mapper.press('Shift+U')
  await mapper.nextFrame()
  // Of the whole page: Chromium draws a clipped screenshot in another way.
  const screen = decode(await mapper.page.screenshot())
  const side = (await mapper.view('Side').boundingBox())!
  const start = (Math.round(side.y + 50) * screen.width + Math.round(side.x + 20)) * screen.channels
  expect(new Set(screen.data.subarray(start, start + 300)).size, 'the grid of the view below').toBeGreaterThan(4)
  const { width, height } = STARTER_SIZES.crate
  const box = (await mapper.page.getByLabel('UV editor', { exact: true }).boundingBox())!
  const zoom = (Math.min(box.width, box.height) - 68) / width
  const at = (u, v) =>
    [box.x + box.width / 2 + (u - width / 2) * zoom, box.y + box.height / 2 + (v - height / 2) * zoom] as const

  await mapper.click(at(width / 4, height / 2))
  await mapper.drag([
    [at(width / 2, 0)[0] + 7, at(0, height / 2)[1]],
    [at(width, 0)[0] + 5, at(0, height / 2)[1]],
  ])
  const { doc } = await mapper.save()
  expect([getTexelRange(doc, left)[0], getTexelRange(doc, right)[0]]).toEqual([
    [0, width],
    [width / 2, width],
  ])

  await mapper.click(at(-width / 8, height / 4))
  await mapper.drag([at(width / 4, height / 2), at(-width / 4 + 2, height / 2 + 1)])
  const moved = (await mapper.save()).doc
  expect([getTexelRange(moved, left), getTexelRange(moved, right)]).toEqual([
    [
      [-width / 2, width / 2],
      [0, height],
    ],
    [
      [0, width / 2],
      [0, height],
    ],
  ])
})

test('hotspots are marked, kept, and fitted to', async ({ launch, directory }) => {
  const { mapper, eye } = await openWithFaceTool(launch, directory)
  await mapper.click(eye([0, 64, 32]))
  await mapper.page.getByRole('button', { name: 'Hotspots', exact: true }).click()
  const box = (await mapper.page.getByLabel('Hotspot editor').boundingBox())!
  const middle = [box.x + box.width / 2, box.y + box.height / 2]
  await mapper.drag([middle, [box.x + box.width - 2, box.y + box.height - 2]])
  const half = STARTER_SIZES.crate.width / 2
  await expect(mapper.field('Hotspot x')).toHaveValue(String(half))
  await mapper.page.getByRole('button', { name: 'Add Hotspot' }).click()
  await mapper.type('Hotspot height', '16')
  await mapper.drag([[box.x + 2, box.y + 2], middle])
  await mapper.press('Delete')

  const next = await openWithFaceTool(launch, directory)
  await next.mapper.click(next.eye([0, 64, 32]))
  await next.mapper.press('y')
  await expect(next.mapper.page).toHaveTitle(/●/)
  expect(getTexelRange((await next.mapper.save()).doc, CRATE_FRONT)).toEqual([
    [half, half * 2],
    [half, half * 2],
  ])
})

test('the views show texel density, luxels and seams', async ({ launch, directory }) => {
  const pair = ROOM.replace('{ // Brush 2', `${buildBoxText([32, 64, 0], [96, 128, 64], 'starter/crate')}\r\n$&`)
  const { mapper, eye } = await openWithFaceTool(launch, directory, pair)
  const hasSeam = async () =>
    (await mapper.pixels(eye([32, 64, 20]), 2)).some((pixel) => getColourDistance(pixel, [255, 43, 209]) < 10)
  await mapper.press('F8')
  await mapper.click(eye([64, 64, 32]))
  expect(await hasSeam()).toBe(false)
  await mapper.type('Scale Y', '8')
  await mapper.view('3D').hover()
  await mapper.press('Escape')
  await expect.poll(hasSeam).toBe(true)

  await mapper.press('F8', 'F6')
  const [coarse, usual] = [await mapper.meanColour(eye([64, 64, 32])), await mapper.meanColour(eye([0, 64, 32]))]
  expect([coarse[0] > 2 * coarse[1], usual[1] > 1.5 * usual[0]]).toEqual([true, true])
  await mapper.press('F7')
  const luxel = async (x) => (await mapper.meanColour(eye([x, 64, 24]), 1))[0]
  expect(Math.abs((await luxel(8)) - (await luxel(24)))).toBeGreaterThan(30)
  expect(await luxel(8)).toBeCloseTo(await luxel(40), 0)
})

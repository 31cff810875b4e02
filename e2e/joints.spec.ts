import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getTexel } from '#shared/document/projection.ts'
import { getFaceRefs } from '#shared/document/selection.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { findJoints } from '#shared/queries/joints.ts'
import { ARCH, formatArchAndPipe } from '#shared/testing/arch-and-pipe.ts'
import { measureSeam } from '#shared/testing/seam-measure.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'
import { STARTER_SIZES, withPlayer } from './texels.ts'

const WALLS = readFileSync(
  join(import.meta.dirname, '../shared/edit/faces/testing/walls-of-unequal-height.map'),
  'latin1',
).replaceAll('test/uv128', 'starter/brick')

async function openWithFaceTool(launch, directory, text, camera?) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  if (camera) mapper.camera = camera
  const eye = await mapper.aim('3D')
  await mapper.view('3D').hover()
  await mapper.press('Shift+A')
  return { mapper, eye }
}

test('a click or Fix Seams closes seams, and edits as one keep them closed', async ({ launch, directory }) => {
  const { mapper, eye } = await openWithFaceTool(launch, directory, WALLS)
  const [left, right, lowWall] = [
    { brush: 2, face: 0 },
    { brush: 3, face: 0 },
    { brush: 5, face: 2 },
  ]
  async function saveAndMeasure() {
    await expect(mapper.page).toHaveTitle(/●/)
    const { doc } = await mapper.save()
    const pairs = [
      [left, right],
      [right, lowWall],
    ]
    return pairs.map(([a, b]) => Math.round(measureSeam(doc, a, b, STARTER_SIZES.brick)! * 100) / 100)
  }
  await mapper.click(eye([-120, 200, 120]))
  await mapper.press('F8')
  await mapper.click(eye([-40, 200, 40]))
  await expect(mapper.page.getByRole('button', { name: 'Undo Fix Seam' })).toBeVisible()
  expect(await saveAndMeasure()).toEqual([0, 0])

  await mapper.press('F8', 'Control+z')
  await mapper.click(eye([80, 200, 120]), { keys: ['Control'] })
  await mapper.click(eye([200, 150, 120]), { keys: ['Control'] })
  await mapper.press('Shift+J')
  await expect(mapper.page.getByText('Aligned 2 faces. No seam is left.')).toBeVisible()
  expect(await saveAndMeasure()).toEqual([0, 0])

  await mapper.press('ArrowRight', 'j', 'f', 'i', 'PageUp', 'c')
  await mapper.type('Scale X', '0.7')
  await mapper.type('Rotation', '40')
  await expect(mapper.page.getByRole('button', { name: 'Undo Rotate Texture' })).toBeVisible()
  expect(await saveAndMeasure()).toEqual([0, 0])
})

test("aligning an arch's fronts offers the split that bends the trim", async ({ launch, directory }) => {
  const camera = { kind: '3d', eye: [0, -220, 110], yaw: 90, pitch: 0 }
  const { mapper, eye } = await openWithFaceTool(launch, directory, withPlayer(formatArchAndPipe(), camera), camera)
  const original = readMap(new TextEncoder().encode(formatArchAndPipe()))
  await mapper.drag(ARCH.ringFronts.map((ref) => eye(resolveFace(original, ref).centre)))
  await mapper.press('o')
  await mapper.page.getByRole('button', { name: 'Split and Bend', exact: true }).click()
  await mapper.expectSelected('16 faces')

  const { doc } = await mapper.save()
  const fronts = doc.brushes
    .values()
    .flatMap(getFaceRefs)
    .map((ref) => resolveFace(doc, ref))
    .filter(({ texture, plane }) => texture === 'starter/trim' && plane.normal[1] === -1)
  const steps = findJoints(doc, fronts).map(({ from, to }) => measureSeam(doc, fronts[from], fronts[to])! < 1e-3)
  expect(steps).toEqual(Array(15).fill(true))
})

test("the UV editor shows one texture, and its keys move the picked faces along the image's axes", async ({
  launch,
  directory,
}) => {
  const text = ROOM.replace('{ // Brush 2', `${buildBoxText([32, 64, 0], [96, 128, 64], 'starter/crate')}\r\n$&`)
  const { mapper, eye } = await openWithFaceTool(launch, directory, text)
  const faces = [4, 3, 2].map((brush) => ({ brush, face: 2 }))
  async function saveShifts() {
    await expect(mapper.page).toHaveTitle(/●/)
    const { doc } = await mapper.save()
    return faces.map((ref) => getTexel(resolveFace(doc, ref).projection, [0, 0, 0]).map(Math.round))
  }
  await mapper.page.mouse.dblclick(...eye([0, 64, 32]))
  await mapper.press('j', 'f', 'j', 'Shift+U')
  await mapper.click(eye([-128, 256, 128]), { keys: ['Control'] })
  const [[u, v]] = await saveShifts()
  const textureList = mapper.page.getByLabel('Texture shown')
  await expect(textureList.getByRole('option')).toHaveText(['starter/crate (2 faces)', 'starter/brick (1 face)'])

  const { width, height } = STARTER_SIZES.crate
  const box = (await mapper.page.getByLabel('UV editor', { exact: true }).boundingBox())!
  const zoom = (Math.min(box.width, box.height) - 68) / width
  const toPage = (x, y) =>
    [box.x + box.width / 2 + (x - width / 2) * zoom, box.y + box.height / 2 + (y - height / 2) * zoom] as const
  await mapper.click(toPage(width / 4, height / 2))
  await mapper.press('ArrowDown')
  expect(await saveShifts()).toEqual([
    [u, v + 16],
    [u, v],
    [0, 0],
  ])

  // The picked face's right handle lies over its neighbour.
  const [x, y] = toPage(width / 2, height / 2 + 16)
  await mapper.click([x + 7, y], { keys: ['Control'] })
  await mapper.press('ArrowRight')
  expect(await saveShifts()).toEqual([
    [u + 16, v + 16],
    [u + 16, v],
    [0, 0],
  ])

  await textureList.selectOption('starter/brick')
  await mapper.page.getByLabel('UV editor', { exact: true }).click({ position: { x: 15, y: 15 } })
  await mapper.press('ArrowUp')
  await mapper.view('3D').hover()
  await mapper.press('Control+ArrowUp')
  expect(await saveShifts()).toEqual([
    [u + 16, v + 17],
    [u + 16, v + 1],
    [0, -15],
  ])
  await mapper.expectSelected('3 faces')
})

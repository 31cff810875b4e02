import { expect } from '@playwright/test'
import { getFaces } from '#shared/document/brush.ts'
import { getTexel } from '#shared/document/projection.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { ARCH, formatArchAndPipe, PIPE } from '#shared/testing/arch-and-pipe.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'
import { expectSeamless, getTexels, STARTER_SIZES, withPlayer } from './texels.ts'

const getFaceCentre = (doc, ref) => resolveFace(doc, ref).centre
const BASE = readMap(new TextEncoder().encode(formatArchAndPipe()))

async function openWithCamera(launch, directory, camera) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, withPlayer(formatArchAndPipe(), camera)))
  mapper.camera = camera
  await mapper.view('3D').hover()
  await mapper.press('Shift+Z', 'Shift+A')
  return mapper
}

test("aligns trim to an arch's edge and wraps its underside with one drag", async ({ launch, directory }) => {
  const mapper = await openWithCamera(launch, directory, { kind: '3d', eye: [0, -120, 80], yaw: 90, pitch: 0 })
  const eye = await mapper.aim('3D')
  const points = ARCH.underside.map((ref) => eye(getFaceCentre(BASE, ref)))
  const [x, , z] = getFaceCentre(BASE, ARCH.underside[0])
  await mapper.click(points[0])
  await mapper.click(eye([x, 2, z]), { keys: ['Alt', 'Shift'] })
  await mapper.drag(points, { keys: ['Alt'] })
  await mapper.expectSelected('8 faces')

  const { doc } = await mapper.save()
  expectSeamless(doc, ARCH.underside)
  for (const ref of ARCH.underside) {
    const { polygon, projection } = resolveFace(doc, ref)
    for (const vertex of polygon) expect(getTexel(projection, vertex)[1]).toBeCloseTo(vertex[1], 3)
  }
  await mapper.press('Control+z', 'Control+z')
  await expect(mapper.page.getByRole('button', { name: /^Undo/ })).toBeDisabled()
})

test("fits the wall's fronts as one, and aligns the ring's to their outer edges", async ({ launch, directory }) => {
  const mapper = await openWithCamera(launch, directory, { kind: '3d', eye: [0, -220, 110], yaw: 90, pitch: 0 })
  const eye = await mapper.aim('3D')
  const ring = ARCH.ringFronts.map((ref) => eye(getFaceCentre(BASE, ref)))
  await mapper.page.mouse.dblclick(...eye([-128, 0, 48]))
  await mapper.expectSelected('20 faces')
  for (const point of ring) await mapper.click(point, { keys: ['Control'] })
  await mapper.expectSelected('12 faces')
  await mapper.type('Repeats across', '2')
  await mapper.press('j', 'f')
  await mapper.drag(ring)
  await mapper.expectSelected('8 faces')
  await mapper.press('o')

  const { doc } = await mapper.save()
  const { width, height } = STARTER_SIZES.brick
  for (const ref of ARCH.wallFronts) {
    const { polygon, projection } = resolveFace(doc, ref)
    for (const vertex of polygon) {
      expect(getTexel(projection, vertex)[0]).toBeCloseTo(((vertex[0] + 160) / 320) * 2 * width, 3)
      expect(getTexel(projection, vertex)[1]).toBeCloseTo(((224 - vertex[2]) / 224) * height, 3)
    }
  }
  for (const ref of ARCH.ringFronts) {
    const { polygon, projection } = resolveFace(doc, ref)
    const outer = polygon.filter(([x, , z]) => Math.hypot(x, z - 96) > 90)
    expect(outer.map((vertex) => Math.abs(getTexel(projection, vertex)[1]) < 1e-3)).toEqual([true, true])
  }
})

test('wraps a pipe in whole repeats, and no texel moves when it is turned, mirrored and reopened', async ({
  launch,
  directory,
}) => {
  const mapper = await openWithCamera(launch, directory, { kind: '3d', eye: [500, 64, 110], yaw: 180, pitch: 0 })
  const eye = await mapper.aim('3D')
  await mapper.page.keyboard.down('Shift')
  await mapper.page.mouse.dblclick(...eye(getFaceCentre(BASE, PIPE.outside[0])))
  await mapper.page.keyboard.up('Shift')
  await mapper.expectSelected('12 faces')
  await mapper.page.getByRole('button', { name: 'Wrap in Whole Repeats' }).click()
  await mapper.press('n', 'p')
  await expect(mapper.page.getByRole('button', { name: 'Undo Wrap Texture' })).toBeVisible()
  const wrapped = (await mapper.save()).doc
  expectSeamless(wrapped, [...PIPE.outside, PIPE.outside[0]], STARTER_SIZES.metal)

  await mapper.press('Shift+S', 'Control+a', 'Control+m')
  await mapper.type('Rotate Z', '30')
  await expect(mapper.page.getByRole('button', { name: 'Undo Transform' })).toBeVisible()
  await mapper.view('3D').hover()
  await mapper.press('Control+l')
  await mapper.save()

  const reopened = await EditorDriver.open(launch, mapper.path)
  const { doc } = await reopened.save()
  expect(getFaceCentre(doc, PIPE.outside[0])).not.toEqual(getFaceCentre(wrapped, PIPE.outside[0]))
  const before = getTexels(wrapped)
  getTexels(doc).forEach((value, index) => expect(Math.abs(value - before[index])).toBeLessThan(1e-3))
  for (const { projection } of doc.brushes.values().flatMap(getFaces)) {
    const { s, t, rotation } = projection
    expect([rotation, Math.abs(s.axis.reduce((sum, value, axis) => sum + value * t.axis[axis], 0)) < 1e-5]).toEqual([
      0,
      true,
    ])
  }
})

import { expect } from '@playwright/test'
import { getFaces } from '#shared/document/brush.ts'
import { getTexel } from '#shared/document/projection.ts'
import { resolveFace } from '#shared/texturing/resolved-face.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'
import { STARTER_SIZES } from './texels.ts'

// The kerb's upper 32 units are above the floor, and its lower 12 are in it.
const KERB_MAP = ROOM.replace('{ // Brush 2', `${buildBoxText([48, 64, -12], [176, 96, 32], 'starter/brick')}\r\n$&`)
const KERB_FRONT = { brush: 3, face: 2 }
const KERB_BOTTOM = { brush: 3, face: 4 }
const CRATE_FRONT = { brush: 4, face: 2 }

test('texturing measures the visible part of a kerb, matches its density, and hides its covered face', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, KERB_MAP))
  const eye = await mapper.aim('3D')
  const { width, height } = STARTER_SIZES.brick
  const getSavedTexel = async (point) =>
    getTexel(resolveFace((await mapper.save()).doc, KERB_FRONT).projection, point).map(
      (value) => Math.round(value * 1e3) / 1e3 + 0,
    )
  await mapper.view('3D').hover()
  await mapper.press('Shift+A')
  await mapper.click(eye([64, 64, 24]))

  await test.step('fit and justify', async () => {
    await mapper.press('f')
    expect(await getSavedTexel([176, 64, 0])).toEqual([width, height])
    const editor = (await mapper.page.getByLabel('UV editor', { exact: true }).boundingBox())!
    const getRed = async (x, y) =>
      (await mapper.meanColour([editor.x + editor.width * x, editor.y + editor.height * y]))[0]
    expect(await getRed(0.5, 0.8), 'the covered part is darker than the image beside the face').toBeLessThan(
      0.7 * (await getRed(0.05, 0.8)),
    )
    expect(await getRed(0.5, 0.4)).toBeGreaterThan(1.5 * (await getRed(0.05, 0.4)))
    await mapper.press('Alt+u', 'b')
    expect(await getSavedTexel([176, 64, -12])).toEqual([width, height])
    await mapper.page.getByRole('button', { name: 'Use Visible Area' }).click()
    await mapper.press('b')
    expect(await getSavedTexel([176, 64, 0])).toEqual([width, height])
    await mapper.press('k')
    expect(await getSavedTexel([176, 64, 0])).toEqual([width, 0])
    await mapper.press('k')
  })

  await test.step('the handles are at the clicked point', async () => {
    await mapper.drag([eye([64, 64, 24]), eye([96, 64, 24])], { keys: ['Shift'] })
    expect((await getSavedTexel([80, 64, 0]))[0]).toBeCloseTo(0, -1)
  })

  await test.step('Match Texel Density', async () => {
    await mapper.type('Scale X', '0.0000001')
    await expect(mapper.field('Scale X')).toHaveAttribute('aria-invalid', 'true')
    expect(resolveFace((await mapper.save()).doc, KERB_FRONT).projection.s.scale).toBeCloseTo(128 / width, 3)
    await mapper.type('Scale X', '0.25')
    await mapper.type('Scale Y', '0.25')
    await mapper.click(eye([0, 64, 32]))
    await mapper.click(eye([160, 64, 8]), { keys: ['Alt'] })
    await mapper.press('Shift+K')
    const { s, t } = resolveFace((await mapper.save()).doc, CRATE_FRONT).projection
    expect([s.scale, t.scale]).toEqual([0.25, 0.25])
  })

  await test.step('Hide Covered Faces', async () => {
    await mapper.press('Escape')
    await mapper.menu('Textures')
    await expect(mapper.page.getByRole('menuitem', { name: 'Set Up Games…' })).toBeInViewport({ ratio: 1 })
    await mapper.press('Escape')
    await mapper.menu('Tools', 'Find a Command…')
    await mapper.page.keyboard.type('cover')
    await expect(mapper.page.getByRole('dialog').getByRole('option').first()).toContainText('Hide Covered Faces')
    await mapper.press('Enter')
    await expect(mapper.page.getByRole('dialog')).toContainText('Hide 2 covered faces in the map?')
    await mapper.press('Escape')
    await expect(mapper.page.getByRole('dialog')).toBeHidden()
    await mapper.view('3D').focus()
    await mapper.press('Shift+N')
    await expect(mapper.page.getByRole('dialog')).toContainText('Hide 2 covered faces in the map?')
    await mapper.press('Escape')
    await expect(mapper.page).not.toHaveTitle(/●/)
    await mapper.menu('Textures', 'Hide Covered Faces…')
    await mapper.page.getByRole('button', { name: 'Hide', exact: true }).click()
    await expect(mapper.page).toHaveTitle(/●/)
    const textures = getFaces((await mapper.save()).doc.brushes.get(KERB_FRONT.brush)!).map(({ texture }) => texture)
    expect(textures).toEqual(Array(6).fill('starter/brick').with(4, 'special/nodraw'))
  })

  await test.step('fit and hotspots skip the tool face, and measure the visible part', async () => {
    const before = resolveFace((await mapper.save()).doc, KERB_BOTTOM).projection
    await mapper.view('3D').hover()
    await mapper.press('Shift+A')
    await mapper.click(eye([64, 64, 24]), { keys: ['Shift'] })
    await mapper.press('f')
    expect(await getSavedTexel([176, 64, 0])).toEqual([width, height])
    await mapper.page.getByRole('button', { name: 'Hotspots', exact: true }).click()
    await mapper.page.getByRole('button', { name: 'Add Hotspot' }).click()
    await mapper.type('Hotspot height', '32')
    await mapper.view('3D').focus()
    await mapper.press('y')
    expect([await getSavedTexel([48, 64, 32]), await getSavedTexel([176, 64, 0])]).toEqual([
      [0, 0],
      [width, 32],
    ])
    await expect(mapper.page.getByText('has no hotspots')).toBeHidden()
    expect(resolveFace((await mapper.save()).doc, KERB_BOTTOM).projection).toEqual(before)
  })
})

import { join } from 'node:path'
import { expect } from '@playwright/test'
import { getInitialCameras } from '../renderer/editor/framing.ts'
import { rotateCamera, zoomCamera } from '../renderer/viewport/navigation.ts'
import { EditorDriver } from './editor-driver.ts'

/** Does what docs/first-map.md says, step by step, and checks what it promises. `onStep` gets each heading's number. */
export async function runFirstMapTutorial({ page, answerFileDialog }, directory, onStep = async (_step: number) => {}) {
  const mapper = new EditorDriver(page, join(directory, 'dm_first.map'))
  const status = page.getByRole('status')
  const leak = page.getByTestId('leak')

  async function chooseTexture(name) {
    await page.getByRole('tab', { name: 'Textures' }).click()
    await page.getByPlaceholder('Search', { exact: true }).fill(name)
    await page.getByRole('option', { name: `starter/${name}` }).click()
  }

  async function place(name, ...points) {
    await page.getByRole('tab', { name: 'Classes' }).click()
    await page.getByPlaceholder('Search classes').fill(name)
    await page.getByRole('option', { name, exact: true }).click()
    for (const point of points) await mapper.click(point)
  }

  await page.getByRole('button', { name: 'Hammer', exact: true }).click()
  await page.getByRole('button', { name: /^New Map An empty/ }).click()
  await expect(status).toContainText('0 brushes')
  for (const name of ['Top', 'Front', 'Side']) {
    await mapper.view(name).hover()
    await page.mouse.wheel(0, 400)
    await mapper.nextFrame()
  }
  const [top, front, side] = [await mapper.aim('Top'), await mapper.aim('Front'), await mapper.aim('Side')]

  await chooseTexture('brick')
  await mapper.press('Shift+B')
  await mapper.drag([top([-384, -192, 0]), top([0, 192, 0])])
  await mapper.expectSelected('384 × 384 × 64')
  const handle = (z) => [front([0, 0, z])[0], front([0, 0, z])[1] - 7]
  await mapper.drag([handle(64), handle(192)])
  await mapper.press('Enter')
  await mapper.expectSelected('384 × 384 × 192')
  await mapper.press('Control+h')
  await expect(status).toContainText('6 brushes')
  await onStep(1)

  await mapper.press('Shift+S')
  await mapper.drag([top([-256, 64, 0]), top([112, 64, 0])], { keys: ['Shift'] })
  await expect(status).toContainText('12 brushes')
  await chooseTexture('plaster')
  await mapper.press('Shift+Q')
  await mapper.click(top([-8, 100, 0]))
  await mapper.expectSelected('1 selected · 16 ×')
  await mapper.press('Delete')
  await onStep(2)

  async function drawDoorway() {
    await mapper.drag([front([0, -48, 16]), front([0, 48, 128])])
    await mapper.press('Enter')
    await mapper.expectSelected('1 selected · 16 × 96 × 112')
  }
  await chooseTexture('stone')
  await mapper.press('Shift+B')
  await drawDoorway()
  await mapper.press('Control+Shift+C')
  await mapper.expectSelected('3 selected')
  await drawDoorway()
  await chooseTexture('door')
  await mapper.press('Alt+t')
  await page.getByRole('dialog').getByPlaceholder('Search classes').fill('func_door')
  await mapper.press('Enter')
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toContainText('func_door')
  await mapper.type('Yaw', '90')
  await onStep(3)

  await expect(leak).toHaveText('No entity inside')
  await place('info_player_deathmatch', top([-320, 0, 0]), top([304, 0, 0]))
  await expect(leak).toHaveText('Sealed')
  await place('weapon_mp9', top([-96, 96, 0]))
  await place('light', side([-192, 0, 144]), side([176, 0, 144]))
  await mapper.press('Escape')
  await onStep(4)

  await mapper.press('Shift+S', 'Shift+Q')
  await mapper.click(top([-376, 100, 0]))
  await mapper.press('Delete')
  await expect(leak).toHaveText('Leaking')
  await onStep(5)
  await mapper.press('Control+z', 'Shift+Q')
  await expect(leak).toHaveText('Sealed')

  await flyInside(mapper)
  const eye = await mapper.aim('3D')
  await mapper.click(eye([-16, 0, 72]), { keys: ['Shift'] })
  await mapper.press('f')
  await mapper.click(eye([-64, -64, 16]), { keys: ['Shift'] })
  await chooseTexture('marble')
  await mapper.view('3D').hover()
  await mapper.press('Shift+Q')

  await answerFileDialog(() => mapper.press('Control+s'), mapper.path)
  await expect(page).toHaveTitle(/^dm_first\.map/)
  await onStep(6)
  return mapper
}

/** Rolls the wheel through the wall of the first room, and looks at the door. */
async function flyInside(mapper) {
  const size = await mapper.view('3D').boundingBox()
  mapper.camera = getInitialCameras(null, null, size)['3d']
  const [x, y] = (await mapper.aim('3D'))([-250, -130, 120])
  await mapper.page.mouse.move(x, y)
  await mapper.page.mouse.wheel(0, -500)
  await mapper.nextFrame()
  await mapper.drag(
    [
      [x, y],
      [x + 120, y - 80],
    ],
    { button: 'right' },
  )
  const flown = zoomCamera({ ...size, camera: mapper.camera }, { x: x - size.x, y: y - size.y }, 5)
  mapper.camera = rotateCamera(flown, { x: 120, y: -80 })
}

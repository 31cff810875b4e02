import { readFile } from 'node:fs/promises'
import { expect, type Page } from '@playwright/test'
import { decode } from 'fast-png'
import { readMap } from '#shared/formats/map/read-map.ts'
import { createProjector } from '../renderer/editor/view.ts'
import { ROOM_CAMERA } from './room.ts'

const VIEW_AXES = { Top: [0, 1], Front: [1, 2], Side: [0, 2] }

/** Works the editor with mouse and keys, aiming at places in the world. */
export class EditorDriver {
  readonly page: Page
  readonly path: string
  camera = ROOM_CAMERA as Parameters<typeof createProjector>[0]['camera']

  constructor(page: Page, path: string) {
    this.page = page
    this.path = path
  }

  static async open(launch, path) {
    const { page } = await launch(path)
    await expect(page.getByRole('status')).toContainText('brush')
    return new EditorDriver(page, path)
  }

  view(name) {
    return this.page.getByLabel(`${name} view`, { exact: true })
  }

  field(name) {
    return this.page.getByRole('textbox', { name, exact: true })
  }

  async type(name, text) {
    await this.field(name).fill(text)
    await this.field(name).press('Enter')
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key)
  }

  async menu(...names) {
    for (const name of names) {
      const item = this.page.getByRole('menuitem', { name, exact: true })
      await item
        .or(this.page.getByRole('menuitemcheckbox', { name, exact: true }))
        .last()
        .click()
    }
  }

  /** The world coordinates that the status bar shows with the pointer at a pixel. */
  async cursorAt(x, y) {
    await this.page.mouse.move(x, y)
    await this.nextFrame()
    return (await this.page.getByTestId('cursor').innerText()).match(/-?[\d.]+/g)!.map(Number)
  }

  /** Gives the function from world points to the page's pixels. A 2D view's is read off the status bar. */
  async aim(name) {
    const { x, y, width, height } = (await this.view(name).boundingBox())!
    if (name === '3D') {
      const project = createProjector({ camera: this.camera, width, height })
      return (point) => [x + project(point)!.x, y + project(point)!.y] as const
    }
    const [left, top, right] = [Math.round(x + 40), Math.round(y + 40), Math.round(x + width - 40)]
    await this.page.mouse.move(left, top + 1)
    await this.page.getByRole('button', { name: 'Snap to Grid' }).dispatchEvent('click')
    const [from, to] = [await this.cursorAt(left, top), await this.cursorAt(right, top)]
    await this.page.getByRole('button', { name: 'Snap to Grid' }).dispatchEvent('click')
    const zoom = (right - left) / (to[0] - from[0])
    const [across, up] = VIEW_AXES[name]
    return (point) => [left + (point[across] - from[0]) * zoom, top - (point[up] - from[1]) * zoom] as const
  }

  async click([x, y], { keys = [] as string[], button = 'left' as 'left' | 'right' } = {}) {
    await this.page.mouse.move(x, y)
    for (const key of keys) await this.page.keyboard.down(key)
    await this.page.mouse.click(x, y, { button })
    for (const key of keys) await this.page.keyboard.up(key)
  }

  /** `meanwhile` runs before the button is let go. */
  async drag(
    points,
    { keys = [] as string[], button = 'left' as 'left' | 'right' | 'middle', meanwhile = async () => {} } = {},
  ) {
    const { mouse, keyboard } = this.page
    await mouse.move(points[0][0], points[0][1])
    for (const key of keys) await keyboard.down(key)
    await mouse.down({ button })
    for (const [x, y] of points.slice(1)) await mouse.move(x, y, { steps: 3 })
    await meanwhile()
    await mouse.up({ button })
    for (const key of keys) await keyboard.up(key)
  }

  nextFrame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
  }

  /** The colours of the pixels within `reach` of a point. */
  async pixels([x, y], reach = 0) {
    await this.nextFrame()
    const clip = { x: Math.floor(x) - reach, y: Math.floor(y) - reach, width: reach * 2 + 1, height: reach * 2 + 1 }
    const { data, channels } = decode(await this.page.screenshot({ clip }))
    return Array.from({ length: data.length / channels }, (_, at) => [
      ...data.subarray(at * channels, at * channels + 3),
    ])
  }

  async meanColour(point, reach = 4) {
    const pixels = await this.pixels(point, reach)
    return [0, 1, 2].map((channel) => pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length)
  }

  async expectSelected(text) {
    await expect(this.page.getByTestId('selection')).toContainText(text)
  }

  /** Saves, and gives the file's text and what it reads as. */
  async save() {
    await this.press('Control+s')
    await expect(this.page).not.toHaveTitle(/●/)
    const bytes = await readFile(this.path)
    return { text: bytes.toString('latin1'), doc: readMap(bytes) }
  }
}

export const getColourDistance = (a, b) => Math.hypot(...a.map((value, channel) => value - b[channel]))

export const isSelectionColour = (pixel) => getColourDistance(pixel, [255, 122, 46]) < 12

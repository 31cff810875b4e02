import { expect } from '@playwright/test'
import { decode } from 'fast-png'
import { EditorDriver, isSelectionColour } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'

/** Window sizes that put the views' edges on different fractions of a device pixel. */
const WINDOW_SIZES = [
  { width: 1101, height: 671 },
  { width: 1106, height: 674 },
  { width: 1111, height: 677 },
]

function decodeImage(png) {
  const { data, width, height, channels } = decode(png)
  const getChannel = (x, y, channel) => data[(y * width + x) * channels + channel]
  const getColour = (x, y) => [getChannel(x, y, 0), getChannel(x, y, 1), getChannel(x, y, 2)]
  return { width, height, getColour, isOpaque: (x, y) => channels === 3 || getChannel(x, y, 3) === 255 }
}

/** Screenshots the page with nothing visible but `locator`'s elements, which get a magenta background. */
async function captureElements(mapper, locator) {
  const setIsolated = (isIsolated) =>
    locator.evaluateAll((elements, isOn) => {
      document.body.style.visibility = isOn ? 'hidden' : ''
      for (const { style } of elements)
        Object.assign(style, { visibility: isOn ? 'visible' : '', background: isOn ? '#f0f' : '' })
    }, isIsolated)
  await setIsolated(true)
  const image = decodeImage(await mapper.page.screenshot())
  await setIsolated(false)
  return image
}

/** The canvas's own pixels, and its position on the screen in device pixels. */
async function readCanvas(canvas) {
  const { url, left, top } = await canvas.evaluate((element) => {
    const { x, y } = element.getBoundingClientRect()
    return { url: element.toDataURL(), left: x * devicePixelRatio, top: y * devicePixelRatio }
  })
  const image = decodeImage(Buffer.from(url.split(',')[1], 'base64'))
  return { ...image, left: Math.round(left + 0.001), top: Math.round(top + 0.001) }
}

function countPixels({ width, height }, predicate) {
  let count = 0
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) count += Number(predicate(x, y))
  return count
}

/** Any resampling changes some opaque pixel on its way from the canvas to the screen. */
async function expectUnscaled(mapper, canvas) {
  const screen = await captureElements(mapper, canvas)
  const source = await readCanvas(canvas)
  const { isOpaque } = source
  // The screenshot omits the window's last, fractional column.
  const isChanged = (x, y) =>
    source.left + x < screen.width &&
    screen
      .getColour(source.left + x, source.top + y)
      .some((value, channel) => value !== source.getColour(x, y)[channel])
  expect(countPixels(source, isOpaque)).toBeGreaterThan(100)
  expect(countPixels(source, (x, y) => isOpaque(x, y) && isChanged(x, y))).toBe(0)
}

async function forEachWindowSize(mapper, check) {
  for (const size of WINDOW_SIZES) {
    await mapper.page.setViewportSize(size)
    await mapper.nextFrame()
    await mapper.nextFrame()
    await test.step(`${size.width} × ${size.height}`, check)
  }
}

async function openWithFloorSelected(launch, directory) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.click((await mapper.aim('3D'))([-128, 128, 0]))
  await mapper.expectSelected('512 × 512 × 16')
  return mapper
}

test('the scene reaches the screen unscaled, and each view fills exactly its pane', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  // A wireframe does not change when a texture finishes loading.
  await mapper.menu('View', 'Wireframe')
  const canvas = mapper.page.locator('.scene canvas')
  await forEachWindowSize(mapper, async () => {
    await expectUnscaled(mapper, canvas)
    const panes = await captureElements(mapper, mapper.page.locator('.pane-surface canvas:last-child'))
    const scene = await readCanvas(canvas)
    const isInPane = (x, y) => panes.getColour(scene.left + x, scene.top + y)[0] === 255
    const isDrawn = (x, y) => scene.getColour(x, y)[0] > 0
    // Labels cover parts of the background, so the comparison follows one row and one column near the edges.
    const isSampled = (x, y) => x === 4 || y === 4
    expect(countPixels(scene, (x, y) => isSampled(x, y) && isInPane(x, y) !== isDrawn(x, y))).toBe(0)
  })
})

test('the overlay reaches the screen unscaled, and its outline covers the edges exactly', async ({
  launch,
  directory,
  scaleFactor,
}) => {
  const mapper = await openWithFloorSelected(launch, directory)
  await forEachWindowSize(mapper, async () => {
    await expectUnscaled(mapper, mapper.view('Top').locator('canvas').last())
    const project = await mapper.aim('Top')
    const screen = decodeImage(await mapper.page.screenshot())
    for (const point of [
      [-256, -128, 0],
      [64, 256, 0],
    ]) {
      const [left, top] = project(point).map((css) => Math.round(css * scaleFactor) - 6)
      const region = { width: 12, height: 12 }
      const getColour = (x, y) => screen.getColour(left + x, top + y)
      expect(countPixels(region, (x, y) => isSelectionColour(getColour(x, y)))).toBe(12)
      expect(countPixels(region, (x, y) => getColour(x, y)[0] > getColour(x, y)[2])).toBe(12)
    }
  })
})

test('the UV editor reaches the screen unscaled', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await mapper.press('Shift+A')
  await mapper.click((await mapper.aim('3D'))([-128, 256, 160]))
  const canvas = mapper.page.getByLabel('UV editor', { exact: true })
  // The bricks are red once their image has loaded.
  await expect
    .poll(async () => {
      const image = await readCanvas(canvas)
      return (
        countPixels(image, (x, y) => image.getColour(x, y)[0] > image.getColour(x, y)[2] + 10) /
        image.width /
        image.height
      )
    })
    .toBeGreaterThan(0.3)
  await forEachWindowSize(mapper, () => expectUnscaled(mapper, canvas))
})

import { expect } from '@playwright/test'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

/** The sample count of the scene's drawing buffer, and the filters of the texture array that its shaders read. */
const getSamplingState = (mapper) =>
  mapper.page.locator('.scene canvas').evaluate((canvas) => {
    const gl = canvas.getContext('webgl2')
    const { TEXTURE_MAX_ANISOTROPY_EXT } = gl.getExtension('EXT_texture_filter_anisotropic')
    const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE)
    const filters = Array.from({ length: gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) }, (_, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit)
      if (!gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY)) return null
      const getParameter = (name) => gl.getTexParameter(gl.TEXTURE_2D_ARRAY, name)
      return {
        anisotropy: getParameter(TEXTURE_MAX_ANISOTROPY_EXT),
        blendsMipmaps: getParameter(gl.TEXTURE_MIN_FILTER) === gl.LINEAR_MIPMAP_LINEAR,
      }
    })
    gl.activeTexture(activeUnit)
    return { isMultisampled: gl.getParameter(gl.SAMPLES) > 1, filters }
  })

const GPU_SAMPLING = { isMultisampled: true, filters: expect.arrayContaining([{ anisotropy: 8, blendsMipmaps: true }]) }

async function loseAndRestoreContext(mapper) {
  await mapper.page.locator('.scene canvas').evaluate(async (canvas) => {
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')
    const waitForEvent = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)))
    extension.loseContext()
    await waitForEvent('webglcontextlost')
    extension.restoreContext()
    await waitForEvent('webglcontextrestored')
  })
}

test('the GPU path multisamples, filters anisotropically and blends mipmaps, also after a lost context', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await expect.poll(() => getSamplingState(mapper)).toEqual(GPU_SAMPLING)
  await loseAndRestoreContext(mapper)
  await expect.poll(() => getSamplingState(mapper)).toEqual(GPU_SAMPLING)

  // Without multisampling, a wireframe has only the background's and the outline's colours.
  await mapper.menu('View', 'Wireframe')
  const pixels = await mapper.pixels((await mapper.aim('3D'))([32, 96, 0]), 8)
  const isPartlyCovered = (pixel) =>
    getColourDistance(pixel, [0x13, 0x14, 0x17]) > 20 && getColourDistance(pixel, [0xaa, 0xb3, 0xc0]) > 20
  expect(pixels.filter(isPartlyCovered).length).toBeGreaterThan(8)
})

test('the first vertex is the provoking vertex, also after a lost context', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  // Only Direct3D and Metal offer the extension, so this mock stores the convention on the canvas.
  await mapper.page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext
    const getExtension = Reflect.get(prototype, 'getExtension')
    prototype.getExtension = function (this: WebGL2RenderingContext, name) {
      if (name !== 'WEBGL_provoking_vertex') return Reflect.apply(getExtension, this, [name])
      const canvas = this.canvas as HTMLCanvasElement
      canvas.addEventListener('webglcontextlost', () => delete canvas.dataset.convention)
      return {
        FIRST_VERTEX_CONVENTION_WEBGL: 'first',
        provokingVertexWEBGL: (convention) => (canvas.dataset.convention = convention),
      }
    }
  })
  await mapper.page.reload()
  await expect(mapper.page.locator('.scene canvas')).toHaveAttribute('data-convention', 'first')
  await loseAndRestoreContext(mapper)
  await expect(mapper.page.locator('.scene canvas')).toHaveAttribute('data-convention', 'first')
})

async function openSecondTab({ page }, directory) {
  const path = await writeMapFile(directory, ROOM.replaceAll('starter/brick', 'starter/crate'), 'second.map')
  await page.keyboard.press('Control+o')
  await page.getByRole('textbox', { name: 'File name' }).fill(path)
  await page.keyboard.press('Enter')
  await expect(page).toHaveTitle(/second\.map/)
}

test('a hidden tab draws at the current size after a lost context and a resize', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await expect.poll(() => getSamplingState(mapper)).toEqual(GPU_SAMPLING)
  await openSecondTab(mapper, directory)
  await loseAndRestoreContext(mapper)
  await mapper.view('3D').hover()
  await mapper.press('Shift+Z', 'Control+Tab')
  await expect(mapper.page).toHaveTitle(/room\.map/)
  const project = await mapper.aim('3D')
  // The bricks are red, and their placeholder is not. The wall ends at x = -256.
  const getRedness = () => mapper.meanColour(project([-232, 256, 160]), 12).then(([red, green]) => red / green)
  await expect.poll(getRedness).toBeGreaterThan(1.3)
  expect(await mapper.meanColour(project([-272, 256, 160]))).toEqual([0x13, 0x14, 0x17])
})

test('closing a tab deletes its buffers and textures', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await expect.poll(() => getSamplingState(mapper)).toEqual(GPU_SAMPLING)
  const tracker = await mapper.page.locator('.scene canvas').evaluateHandle((canvas: HTMLCanvasElement) => {
    const gl = canvas.getContext('webgl2')!
    const created = { Buffer: [], Texture: [], VertexArray: [] } as Record<string, unknown[]>
    for (const [kind, objects] of Object.entries(created)) {
      const create = gl[`create${kind}`].bind(gl)
      gl[`create${kind}`] = () => objects[objects.push(create()) - 1]
    }
    return () =>
      Object.entries(created).map(([kind, objects]) => objects.filter((each) => gl[`is${kind}`](each)).length)
  })
  const countLiveObjects = () => tracker.evaluate((count) => count())
  await openSecondTab(mapper, directory)
  // The texture table and one texture array.
  await expect.poll(async () => (await countLiveObjects())[1]).toBeGreaterThanOrEqual(2)
  await mapper.menu('File', 'Close Map')
  await expect.poll(countLiveObjects).toEqual([0, 0, 0])
})

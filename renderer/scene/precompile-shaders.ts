import type { MapSession } from '#shared/session/map-session.ts'
import { noop } from 'es-toolkit'
import { WebGLRenderTarget, type WebGLRenderer } from 'three'
import { EMPTY_SELECTION } from '#shared/document/selection.ts'
import { createBox } from '#shared/edit/create.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { drawToolImage } from '../assets/tool-images.ts'
import { getInitialCameras } from '../editor/framing.ts'
import { drawView, type RenderInput } from './draw-view.ts'
import { CUT_OUT, OPAQUE, TRANSLUCENT } from './face-style.ts'
import { MapScene } from './map-scene.ts'
import { LAYER_SIZES, TextureArray } from './texture-arrays.ts'

const SIZE = { width: 64, height: 64 }
/** One for each pass. */
const TEXTURES = ['wall', '{fence', 'special/trigger']
/** An icon, a figure and a box. */
const CLASSNAMES = ['light', 'info_player_start', 'item_generic']
const MAP_TEXT = ['worldspawn', ...CLASSNAMES]
  .map((classname, index) => `{\n"classname" "${classname}"\n"origin" "${index * -48} 0 0"\n}\n`)
  .join('')

/** Draws a few brushes and entities behind the welcome screen, so that the common shaders are compiled before a map opens. */
export function precompileShaders(session: MapSession, gl: WebGLRenderer, defaults: RenderInput): void {
  const sample = TEXTURES.reduce(
    ({ doc }, texture, level) =>
      createBox(doc, { min: [0, 0, level * 8], max: [64, 64, level * 8 + 8] }, { texture, scale: 1 }),
    { doc: readMap(new TextEncoder().encode(MAP_TEXT)), selection: EMPTY_SELECTION },
  )
  const scene = new MapScene(session, sample.doc, () => {})
  scene.select(sample.selection)
  const cameras = getInitialCameras(null, null, SIZE)
  for (const camera of [cameras['3d'], cameras.top]) {
    drawView(gl, {
      ...defaults,
      scene,
      view: { ...SIZE, camera },
      area: [0, 0, SIZE.width, SIZE.height],
      selectedCount: 1,
    })
  }
  scene.dispose()
  primeTextureUpload(gl, defaults.anisotropy)
}

/** The first copy into an array waits for the GPU's answer to a query, and so for all drawing that is queued. */
function primeTextureUpload(gl: WebGLRenderer, anisotropy: number): void {
  const array = new TextureArray(LAYER_SIZES[0])
  array.setLayerLimit(1)
  array.fill(array.reserve(), drawToolImage('clip', 'clip'))
  array.upload(gl, anisotropy)
  array.dispose()
}

/**
 * Compiles the shaders that `getInput` needs, without blocking the page: it draws one pass at a time off screen, and
 * waits for the GPU in between. Without a GPU, each takes a tenth of a second.
 */
export async function precompilePasses(gl: WebGLRenderer, getInput: () => RenderInput | null): Promise<void> {
  const target = new WebGLRenderTarget(1, 1, { stencilBuffer: true })
  try {
    for (const onlyPass of [OPAQUE, CUT_OUT, TRANSLUCENT] as const) {
      const input = getInput()
      if (!input || gl.getContext().isContextLost()) return
      gl.setRenderTarget(target)
      drawView(gl, { ...input, onlyPass })
      gl.setRenderTarget(null)
      // It rejects if the context is lost, which leaves nothing to wait for.
      await gl.readRenderTargetPixelsAsync(target, 0, 0, 1, 1, new Uint8Array(4)).catch(noop)
    }
  } finally {
    target.dispose()
  }
}

import { ExternalTexture, type WebGLRenderer } from 'three'
import { ATLAS_WIDTH, MAX_ATLAS_HEIGHT } from './atlas-allocator.ts'

/** No multiple is a power of two. A software renderer recompiles its shaders when a texture's height becomes or stops being one. */
const HEIGHT_STEP = 192

/** The RGBA bytes of the lightmap atlas, and their copy on the GPU. Only rectangles that changed are uploaded. */
export class AtlasTexture {
  bytes = new Uint8Array(ATLAS_WIDTH * HEIGHT_STEP * 4)
  /** By the top row of a shelf, the extent of its luxels that the GPU lacks. */
  readonly #dirtyRectangles = new Map<number, { left: number; right: number; height: number }>()
  #gpu: { readonly context: WebGL2RenderingContext; readonly texture: ExternalTexture } | undefined

  get height(): number {
    return this.bytes.length / ATLAS_WIDTH / 4
  }

  /** Copies the RGB rows that start at `sourceOffset` to the rectangle at `position`, growing the atlas if needed. */
  write(position: number, width: number, height: number, source: Uint8Array, sourceOffset: number): void {
    const [x, y] = [position % ATLAS_WIDTH, Math.floor(position / ATLAS_WIDTH)]
    if (y + height > this.height) this.#grow(y + height)
    const { bytes } = this
    for (let row = 0, from = sourceOffset; row < height; row++) {
      for (let to = (position + row * ATLAS_WIDTH) * 4, end = to + width * 4; to < end; to += 4) {
        bytes[to] = source[from++]!
        bytes[to + 1] = source[from++]!
        bytes[to + 2] = source[from++]!
      }
    }
    const dirty = this.#dirtyRectangles.getOrInsert(y, { left: x, right: x, height })
    dirty.left = Math.min(dirty.left, x)
    dirty.right = Math.max(dirty.right, x + width)
    dirty.height = Math.max(dirty.height, height)
  }

  /** Uses plain WebGL calls, since three queries the driver's state for each rectangle that it copies. */
  upload(renderer: WebGLRenderer): ExternalTexture {
    const gl = renderer.getContext() as WebGL2RenderingContext
    const { state } = renderer
    const isNew = !this.#gpu
    const { texture } = (this.#gpu ??= { context: gl, texture: new ExternalTexture(gl.createTexture()) })
    if (!isNew && this.#dirtyRectangles.size === 0) return texture
    state.bindTexture(gl.TEXTURE_2D, texture.sourceTexture as WebGLTexture)
    if (isNew) {
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, ATLAS_WIDTH, this.height)
      this.#dirtyRectangles.clear()
      this.#dirtyRectangles.set(0, { left: 0, right: ATLAS_WIDTH, height: this.height })
    }
    state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
    state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false)
    state.pixelStorei(gl.UNPACK_ROW_LENGTH, ATLAS_WIDTH)
    for (const [y, { left, right, height }] of this.#dirtyRectangles) {
      const offset = (y * ATLAS_WIDTH + left) * 4
      gl.texSubImage2D(gl.TEXTURE_2D, 0, left, y, right - left, height, gl.RGBA, gl.UNSIGNED_BYTE, this.bytes, offset)
    }
    state.pixelStorei(gl.UNPACK_ROW_LENGTH, 0)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE)
    this.#dirtyRectangles.clear()
    return texture
  }

  /** Frees the GPU's copy. The next `upload` creates it again. */
  dispose(): void {
    this.#gpu?.context.deleteTexture(this.#gpu.texture.sourceTexture as WebGLTexture)
    this.#gpu = undefined
  }

  #grow(minHeight: number): void {
    const height = Math.ceil(Math.max(minHeight, this.height * 1.4) / HEIGHT_STEP) * HEIGHT_STEP
    this.bytes = new Uint8Array(this.bytes.buffer.transfer(Math.min(height, MAX_ATLAS_HEIGHT) * ATLAS_WIDTH * 4))
    this.dispose()
  }
}

import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  RepeatWrapping,
  Texture,
  Vector3,
  type WebGLRenderer,
} from 'three'
import { RAW_BITMAP_OPTIONS } from '../assets/images.ts'

/** The side of the layers in each array. An image goes into the smallest that holds it, and is repeated to fill it. */
export const LAYER_SIZES = [128, 256, 512, 1024] as const

/** Drivers refuse a texture much larger than this, whatever their limit on layers. */
const MAX_ARRAY_BYTES = 768 * 2 ** 20

/** The image with sides that divide a layer's, so that it repeats there without a seam. Closes one that it replaces. */
export async function fitToLayer(image: ImageBitmap, layerSize: number): Promise<ImageBitmap> {
  const fit = (side: number): number => 2 ** Math.ceil(Math.log2(Math.min(Math.max(side, 16), layerSize)))
  const [resizeWidth, resizeHeight] = [fit(image.width), fit(image.height)]
  if (resizeWidth === image.width && resizeHeight === image.height) return image
  const shrinks = resizeWidth < image.width || resizeHeight < image.height
  const context = new OffscreenCanvas(resizeWidth, resizeHeight).getContext('2d', { willReadFrequently: true })!
  // An enlarged image keeps each texel's own colour, for nearest filtering.
  context.imageSmoothingEnabled = shrinks
  context.imageSmoothingQuality = 'high'
  context.drawImage(image, 0, 0, resizeWidth, resizeHeight)
  image.close()
  return createImageBitmap(context.canvas, RAW_BITMAP_OPTIONS)
}

/** Where an image best goes: the smallest array that holds it, then those that shrink it, then those that waste room. */
export function rankArrays(arrays: readonly TextureArray[], longestSide: number): TextureArray[] {
  const count = arrays.findIndex(({ size }) => size >= longestSide) + 1 || arrays.length
  return [...arrays.slice(0, count).toReversed(), ...arrays.slice(count)]
}

/** Images of one size class on the GPU. */
export class TextureArray {
  readonly size: number
  texture: DataArrayTexture | null = null
  /** By layer. They are kept to fill a larger array. */
  readonly #images: (ImageBitmap | 'reserved' | 'free')[] = []
  readonly #pending = new Set<number>()
  #capacity = 0

  constructor(size: number) {
    this.size = size
  }

  /** `layers` is the most that the GPU allows. */
  setLayerLimit(layers: number): void {
    this.#capacity = Math.min(layers, Math.floor(MAX_ARRAY_BYTES / (this.size ** 2 * 4)))
  }

  get hasCapacity(): boolean {
    return this.#images.length < this.#capacity || this.#images.includes('free')
  }

  /** Returns a layer, which is the caller's until it is released. */
  reserve(): number {
    const free = this.#images.indexOf('free')
    const layer = free < 0 ? this.#images.length : free
    this.#images[layer] = 'reserved'
    return layer
  }

  /** The image must stay open until the layer is released. */
  fill(layer: number, image: ImageBitmap): void {
    this.#images[layer] = image
    this.#pending.add(layer)
  }

  release(layer: number): void {
    this.#images[layer] = 'free'
    this.#pending.delete(layer)
    while (this.#images.at(-1) === 'free') this.#images.pop()
  }

  upload(gl: WebGLRenderer, anisotropy: number): void {
    if (this.#pending.size === 0) return
    if (this.#images.length > (this.texture?.image.depth ?? 0)) this.#allocate(gl, anisotropy)
    const target = this.texture
    let left = this.#pending.size
    for (const layer of this.#pending) {
      const image = this.#images[layer] as ImageBitmap
      const source = new Texture(image)
      left--
      for (let y = this.size - image.height; y >= 0; y -= image.height) {
        for (let x = this.size - image.width; x >= 0; x -= image.width) {
          // Every copy would make all mipmaps again.
          target!.generateMipmaps = left + x + y === 0
          gl.copyTextureToTexture(source, target!, null, new Vector3(x, y, layer))
        }
      }
    }
    this.#pending.clear()
  }

  /** Frees the GPU's copy. */
  dispose(): void {
    this.texture?.dispose()
    this.texture = null
  }

  #allocate(gl: WebGLRenderer, anisotropy: number): void {
    this.dispose()
    const depth = Math.min(Math.ceil(this.#images.length * 1.25) + 3, this.#capacity)
    const texture = new DataArrayTexture(null, this.size, this.size, depth)
    texture.source.dataReady = false
    texture.wrapS = texture.wrapT = RepeatWrapping
    // Without anisotropy there is no GPU, and blending two mipmaps would take a fifth of each frame.
    texture.minFilter = anisotropy > 1 ? LinearMipmapLinearFilter : LinearMipmapNearestFilter
    texture.magFilter = LinearFilter
    texture.generateMipmaps = true
    texture.anisotropy = anisotropy
    texture.needsUpdate = true
    gl.initTexture(texture)
    this.texture = texture
    this.#images.forEach((image, layer) => typeof image === 'object' && this.#pending.add(layer))
  }
}

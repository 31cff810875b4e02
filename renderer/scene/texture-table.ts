import type { MapSession } from '#shared/session/map-session.ts'
import { hasMap } from '../editor/sessions.ts'
import { Color, DataTexture, FloatType, RGBAFormat, type WebGLRenderer } from 'three'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { recordTextureFailure } from '../assets/catalogue.ts'
import { loadImage } from '../assets/images.ts'
import { trackLoading } from '../assets/progress.ts'
import { getTextureVersion, subscribeToTextures } from '../assets/texture-versions.ts'
import { reportRejection } from '../platform/notices.ts'
import { ensureContrast } from '../ui/contrast.ts'
import { fitToLayer, LAYER_SIZES, rankArrays, TextureArray } from './texture-arrays.ts'

/** The table's width and height. A vertex names its entry by two bytes. */
const TABLE_SIZE = 256
/** In place of an array and layer: a checker in the entry's colour, or that colour alone. */
const CHECKER = -1
const PLAIN = -2
const LAYERS_PER_ARRAY = 4096
/** Images are shown in groups, because each showing costs a frame and all the mipmaps of an array. */
const BATCH_DELAY_MS = 300

/** An image, and the layer that is reserved for it. */
interface LayerAllocation {
  readonly array: TextureArray
  readonly layer: number
  readonly image: ImageBitmap
  /** Layer units per texel in u and v. */
  readonly scale: readonly [number, number]
}

interface TextureSlot {
  readonly id: number
  readonly key: string
  /** The version that is loaded or loading. */
  version: number | null
  /** Set while it is loading. */
  controller: AbortController | null
  shown: LayerAllocation | null
}

function releaseAllocation(allocation: LayerAllocation | null | undefined): void {
  allocation?.image.close()
  allocation?.array.release(allocation.layer)
}

/** A muted colour that tells one missing texture from another. */
function hashNameToColour(name: string): number {
  let hash = 2_166_136_261
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 16_777_619)
  const share = (shift: number): number => ((hash >>> shift) & 255) / 255
  return new Color().setHSL(share(24), 0.14 + share(16) * 0.2, 0.5 + share(8) * 0.14, 'srgb').getHex()
}

/**
 * Vertices carry an id into this table, which says where the image is: layer units per texel in u and v, array and
 * layer, and a colour. So an image that arrives late changes one entry and no mesh.
 */
export class TextureTable {
  readonly #entries = new Float32Array(TABLE_SIZE * TABLE_SIZE * 4)
  readonly texture = new DataTexture(this.#entries, TABLE_SIZE, TABLE_SIZE, RGBAFormat, FloatType)
  readonly arrays = LAYER_SIZES.map((size) => new TextureArray(size))
  /** Texture names as spelt and by `getTextureKey`, and plain colours. */
  readonly #ids = new Map<string | number, number>()
  readonly #slots: TextureSlot[] = []
  /** What is to be shown next; `null` for a texture that has no image. */
  readonly #arrived = new Map<TextureSlot, LayerAllocation | null>()
  readonly #session: MapSession
  readonly #onChange: () => void
  #count = 0
  #background = 0
  #loading = 0
  #timer: ReturnType<typeof setTimeout> | undefined
  /** Set from an upload until the table is suspended. Images are loaded only then. */
  #subscription: Disposable | undefined

  constructor(session: MapSession, onChange: () => void) {
    this.#session = session
    this.#onChange = onChange
  }

  /** Never waits for the image. `colour` tints the checker that is drawn without one. */
  getTextureId(name: string, colour?: number): number {
    let id = this.#ids.get(name)
    if (id !== undefined) return id
    const key = getTextureKey(name)
    id = this.#ids.get(key)
    if (id === undefined) {
      id = this.#add(key, CHECKER, colour ?? hashNameToColour(key))
      const slot = { id, key, version: null, controller: null, shown: null }
      this.#slots.push(slot)
      if (this.#subscription) this.#refresh(slot)
    }
    this.#ids.set(name, id)
    return id
  }

  getColourId(colour: number): number {
    return this.#ids.get(colour) ?? this.#writeLineColour(this.#add(colour, PLAIN, colour), colour)
  }

  /** `background` is the 0xRRGGBB against which lines in the plain colours must be legible. */
  setBackground(background: number): void {
    if (background === this.#background) return
    this.#background = background
    for (const [key, id] of this.#ids) if (typeof key === 'number') this.#writeLineColour(id, key)
  }

  /** A plain entry has no image, so its first number holds the colour of its lines. Returns `id`. */
  #writeLineColour(id: number, colour: number): number {
    this.#write(id, [ensureContrast(colour, this.#background)])
    return id
  }

  upload(gl: WebGLRenderer, anisotropy: number): void {
    if (!this.#subscription && hasMap(this.#session)) this.#startLoading(gl.getContext() as WebGL2RenderingContext)
    for (const array of this.arrays) array.upload(gl, anisotropy)
  }

  /** Aborts the loads in progress. The next `upload` starts them again. */
  suspend(): void {
    this.#subscription?.[Symbol.dispose]()
    this.#subscription = undefined
    for (const slot of this.#slots) {
      slot.controller?.abort()
      if (slot.controller) slot.version = slot.controller = null
    }
  }

  /** Frees the images and the GPU's copies. They are loaded again if the table is used. */
  dispose(): void {
    this.suspend()
    for (const allocation of this.#arrived.values()) releaseAllocation(allocation)
    this.#arrived.clear()
    for (const slot of this.#slots) {
      slot.version = null
      this.#show(slot, null)
    }
    this.texture.dispose()
    for (const array of this.arrays) array.dispose()
  }

  #add(key: string | number, location: number, colour: number): number {
    // Names beyond the table's size share its last entry.
    const id = Math.min(this.#count++, TABLE_SIZE * TABLE_SIZE - 1)
    this.#ids.set(key, id)
    this.#write(id, [1, 1, location, colour])
    return id
  }

  #write(id: number, numbers: readonly number[]): void {
    this.#entries.set(numbers, id * 4)
    this.texture.needsUpdate = true
  }

  #startLoading(context: WebGL2RenderingContext): void {
    // A lost context answers null.
    const layers = (context.getParameter(context.MAX_ARRAY_TEXTURE_LAYERS) as number | null) ?? 0
    for (const array of this.arrays) array.setLayerLimit(Math.min(layers, LAYERS_PER_ARRAY))
    const refreshAll = (): void => this.#slots.forEach((slot) => this.#refresh(slot))
    this.#subscription = subscribeToTextures(this.#session, refreshAll)
    refreshAll()
  }

  #refresh(slot: TextureSlot): void {
    const version = getTextureVersion(this.#session, slot.key)
    if (slot.version === version) return
    slot.controller?.abort()
    slot.version = version
    slot.controller = new AbortController()
    reportRejection(trackLoading(this.#session, this.#load(slot, slot.controller.signal)))
  }

  async #load(slot: TextureSlot, signal: AbortSignal): Promise<void> {
    this.#loading++
    try {
      const image = await loadImage(this.#session, slot.key, { signal })
      if (signal.aborted) return image?.close()
      const allocation = image && (await this.#allocateLayer(slot.key, image))
      if (signal.aborted) return releaseAllocation(allocation)
      releaseAllocation(this.#arrived.get(slot))
      this.#arrived.delete(slot)
      if (allocation ?? slot.shown) this.#arrived.set(slot, allocation)
    } finally {
      if (!signal.aborted) slot.controller = null
      if (--this.#loading === 0) this.#showArrived()
      else this.#timer ??= setTimeout(() => this.#showArrived(), BATCH_DELAY_MS)
    }
  }

  async #allocateLayer(key: string, original: ImageBitmap): Promise<LayerAllocation | null> {
    const { width, height } = original
    const array = rankArrays(this.arrays, Math.max(width, height)).find(({ hasCapacity }) => hasCapacity)
    if (!array) {
      original.close()
      recordTextureFailure(this.#session, key, `The graphics card has no room left for ${key}.`)
      return null
    }
    const layer = array.reserve()
    const image = await fitToLayer(original, array.size)
    return { array, layer, image, scale: [image.width / width / array.size, image.height / height / array.size] }
  }

  #showArrived(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (this.#arrived.size === 0) return
    for (const [slot, allocation] of this.#arrived) this.#show(slot, allocation)
    this.#arrived.clear()
    this.#onChange()
  }

  #show(slot: TextureSlot, allocation: LayerAllocation | null): void {
    releaseAllocation(slot.shown)
    slot.shown = allocation
    if (!allocation) return this.#write(slot.id, [1, 1, CHECKER])
    const { array, layer, image, scale } = allocation
    array.fill(layer, image)
    this.#write(slot.id, [...scale, this.arrays.indexOf(array) * LAYERS_PER_ARRAY + layer])
  }
}

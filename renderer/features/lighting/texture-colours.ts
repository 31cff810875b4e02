import { isEqual } from 'es-toolkit'
import { createStore, watchStores } from '#shared/base/store.ts'
import { computeTextureColor } from '#shared/features/lighting/texture-color.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { loadImage } from '../../assets/images.ts'
import { getTextureVersion } from '../../assets/texture-versions.ts'
import { yieldToEventLoop } from '../../platform/edit-queue.ts'
import { reportRejection } from '../../platform/notices.ts'
import { getUsageStore } from '../textures/usage.ts'

/** A larger image is sampled at this many texels a side. */
const MAX_SAMPLED_SIDE = 256

/** Closes `image`. */
function readTexels(image: ImageBitmap): Uint8Array {
  const [width, height] = [Math.min(image.width, MAX_SAMPLED_SIDE), Math.min(image.height, MAX_SAMPLED_SIDE)]
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.imageSmoothingEnabled = false
  context.drawImage(image, 0, 0, width, height)
  image.close()
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)
}

/** The mean colours of the textures that one map uses, for bounced light and texture lights. */
export class TextureColourSource {
  readonly #session: MapSession
  readonly #store = createStore({ isEnabled: false, colours: new Map<string, Vec3>() as ReadonlyMap<string, Vec3> })
  /** The version of each texture that `colours` was computed from. */
  readonly #versions = new Map<string, number>()

  constructor(session: MapSession) {
    this.#session = session
  }

  /** By `getTextureKey`. The same object while no colour has changed. */
  getColours(): ReadonlyMap<string, Vec3> {
    return this.#store.getState().colours
  }

  /** No image is read before this. */
  enable(): void {
    if (!this.#store.getState().isEnabled) this.#store.setState({ isEnabled: true })
  }

  /** Follows the map's textures until the result is disposed. */
  activate(): Disposable {
    const stack = new DisposableStack()
    let controller = new AbortController()
    const listVersions = (): Map<string, number> => {
      const names = this.#store.getState().isEnabled ? getUsageStore(this.#session).getState().keys() : []
      return new Map(Array.from(names, getTextureKey).map((key) => [key, getTextureVersion(this.#session, key)]))
    }
    stack.use(
      watchStores(listVersions, (versions) => {
        controller.abort()
        controller = new AbortController()
        reportRejection(this.#refresh(versions, controller.signal))
      }),
    )
    stack.defer(() => controller.abort())
    return stack
  }

  /** Publishes all colours at once, since each change makes the baker compute the bounces again. */
  async #refresh(versions: ReadonlyMap<string, number>, signal: AbortSignal): Promise<void> {
    const staleKeys = [...versions.keys()].filter((key) => this.#versions.get(key) !== versions.get(key))
    if (staleKeys.length === 0) return
    const { textureGamma } = await getProfile(this.#session.getState().doc).loadLightModel()
    const colours = new Map(this.getColours())
    await Promise.all(
      staleKeys.map(async (key) => {
        const image = await loadImage(this.#session, key, { signal })
        await yieldToEventLoop()
        if (image) colours.set(key, computeTextureColor(readTexels(image), textureGamma))
        else colours.delete(key)
      }),
    )
    if (signal.aborted) return
    for (const key of staleKeys) this.#versions.set(key, versions.get(key)!)
    if (!isEqual(colours, this.getColours())) this.#store.setState({ colours })
  }
}

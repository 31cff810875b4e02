import { waitFor, type AsyncTask } from '../../base/run-task.ts'
import type { TextureImage } from '../../base/texture-image.ts'
import type { MapDocument } from '../../document/document.ts'
import type { LightOptions, LightRules } from '../../games/lighting/light-model.ts'
import { getProfile } from '../../games/profiles.ts'
import { OFFLINE_LUXEL_BUDGET } from './baker-types.ts'
import { LightBaker } from './baker.ts'
import { computeImageColors } from './image-colors.ts'
import { LightmapStore } from './lightmap-store.ts'
import { MapLights } from './map-lights.ts'

const STEP_MS = 10

/** Lights the whole map in this thread. `loadImages` gives those of all its textures, if the rules need them. */
export function* bakeMap(
  doc: MapDocument,
  options: LightOptions,
  loadImages: () => Promise<ReadonlyMap<string, TextureImage>>,
): AsyncTask<{ store: LightmapStore; rules: LightRules }> {
  const model = yield* waitFor(getProfile(doc).loadLightModel())
  const mapLights = new MapLights(model)
  mapLights.update(doc, options)
  const { rules } = mapLights
  const images = rules.usesTextureColors ? yield* waitFor(loadImages()) : new Map<string, TextureImage>()
  const textureColors = yield* waitFor(computeImageColors(images, model.textureGamma))
  const baker = new LightBaker(model, { index: 0, count: 1, luxelBudget: OFFLINE_LUXEL_BUDGET })
  const store = new LightmapStore()
  baker.update({ doc, options, textureColors, revision: 1 })
  for (;;) {
    const { lightmaps, stage, progress } = baker.step(STEP_MS)
    store.apply(lightmaps)
    if (stage === 'done') return { store, rules }
    yield progress
  }
}

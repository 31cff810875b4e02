import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { scaleProgress } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { requireLight, type BakedLight } from '#shared/features/export/baked-light.ts'
import type { ExportImages } from '#shared/features/export/images.ts'
import { buildLitMeshes } from '#shared/features/export/lit-meshes.ts'
import { requireModelFormat, type ModelFiles } from '#shared/features/export/model-files.ts'
import {
  buildExportModel,
  collectMaterials,
  countModelFaces,
  requireModelContent,
  type ModelOptions,
} from '#shared/features/export/model.ts'
import { writeModel } from '#shared/features/export/write-model.ts'
import type { LightOptions } from '#shared/games/lighting/light-model.ts'

/** What a lit export needs from the page. */
export interface LightRequest {
  readonly options: LightOptions
  /** Of the whole map. */
  readonly textureNames: string[]
}

type ImageLoader = (names: string[]) => Promise<ExportImages>

/** The fraction of a lit export's progress that the bake takes. */
const BAKE_FRACTION = 0.8

function* bakeLight(doc: MapDocument, request: LightRequest, loadImages: ImageLoader): AsyncTask<BakedLight> {
  const { bakeMap } = yield* waitFor(import('#shared/features/lighting/bake-map.ts'))
  const light = yield* bakeMap(doc, request.options, () => loadImages(request.textureNames))
  requireLight(light)
  return light
}

/** Builds and encodes the model. The last call of `loadImages` gets the names of the textures that it uses. */
export function* createModelFiles(
  doc: MapDocument,
  fileName: string,
  options: Omit<ModelOptions, 'light'>,
  lightRequest: LightRequest | null,
  loadImages: ImageLoader,
): AsyncTask<{ files: ModelFiles; faceCount: number; imageCount: number }> {
  const format = requireModelFormat(fileName, lightRequest !== null)
  const light = lightRequest
    ? yield* scaleProgress(bakeLight(doc, lightRequest, loadImages), 0, BAKE_FRACTION)
    : undefined
  const [modelStart, modelEnd] = light ? [BAKE_FRACTION, 0.85] : [0, 0.7]
  const nodes = yield* scaleProgress(buildExportModel(doc, { ...options, light }), modelStart, modelEnd)
  requireModelContent(nodes, format)
  const images = yield* waitFor(loadImages(collectMaterials(nodes).map(({ texture }) => texture)))
  const litMeshes = light && (yield* scaleProgress(buildLitMeshes(nodes, images, light, options.scale), modelEnd, 0.95))
  const files = yield* waitFor(writeModel({ format, fileName, nodes, images }, litMeshes))
  return { files, faceCount: countModelFaces(nodes), imageCount: images.size }
}

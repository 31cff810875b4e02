import type { Model, ModelVariant } from '#shared/formats/models/model.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { host } from '../platform/host.ts'

async function readEntityFile(session: MapSession, path: string): Promise<Uint8Array<ArrayBuffer> | null> {
  const result = await host.readEntityFile(session.id, path)
  if (result.kind === 'failed') throw new Error(result.message.replace(/^Could not read .*?: |\.$/g, ''))
  return result.kind === 'file' ? new Uint8Array(result.bytes) : null
}

/** As `readModel`, from the files of the map's game. */
export async function loadModel(session: MapSession, path: string, variant: ModelVariant): Promise<Model | null> {
  const { readModel } = await import('#shared/formats/models/read-model.ts')
  return readModel(path, variant, (requested) => readEntityFile(session, requested))
}

/** Decodes the PNG that a model names. `null` if it is missing or damaged. */
export const loadSkinBitmap = (session: MapSession, path: string): Promise<ImageBitmap | null> =>
  readEntityFile(session, path)
    .then((bytes) => bytes && createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none' }))
    .catch(() => null)

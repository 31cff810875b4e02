import { basename, isAbsolute } from 'node:path'
import { z } from 'zod'
import { IMAGE_BATCH_LIMIT } from '#shared/games/asset-catalogue.ts'
import type { AssetApi } from '#shared/protocol/asset-api.ts'
import type { ExchangeApi } from '#shared/protocol/exchange-api.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { type ArgumentSchemas, bytes, text } from '../host/argument-schemas.ts'
import type { Host } from '../host/host.ts'
import { portTextures } from './port-textures.ts'
import { saveModel } from './save-model.ts'

const createSideFileSchema = (extension: string) => z.object({ path: text.endsWith(extension), bytes })

export const EXPORT_ARGUMENTS: ArgumentSchemas<ExchangeApi> = {
  saveModel: z.tuple([
    text,
    z.object({
      bytes,
      library: createSideFileSchema('.mtl').nullable(),
      images: z.array(createSideFileSchema('.png')),
    }),
  ]),
  portTextures: z.tuple([
    z.uuid(),
    text.refine(isAbsolute),
    z.array(z.object({ name: text, ported: text })).max(IMAGE_BATCH_LIMIT),
    z.boolean(),
  ]),
}

export const createExportServices = (host: Host, assets: AssetApi): ExchangeApi => ({
  saveModel(handle, files) {
    const path = host.handles.getPath(handle)
    return withErrorContext(`Could not write ${basename(path)}`, saveModel(path, files))
  },
  portTextures(mapId, directory, textures, replace) {
    const porting = portTextures((names) => assets.readTextures(mapId, names), directory, textures, replace)
    return withErrorContext(`Could not write into ${directory}`, porting)
  },
})

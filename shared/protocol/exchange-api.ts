import type { PortStatus } from '../features/convert/porting.ts'
import type { PortedTexture } from '../features/convert/texture-names.ts'
import type { ModelFiles } from '../features/export/model-files.ts'

/** The part of `HostApi` that takes things out of a map. */
export interface ExchangeApi {
  /** Replaces the file of `handle`, and writes the others beside it. Gives the paths of the images that were `kept`. */
  saveModel(handle: string, files: ModelFiles): Promise<string[]>
  /**
   * Writes at most `IMAGE_BATCH_LIMIT` textures of the catalogue of `mapId` as PNG files, where Nightfire looks for
   * them in `directory`: its own, or a mod's. One answer for each, in order.
   */
  portTextures(
    mapId: string,
    directory: string,
    textures: readonly PortedTexture[],
    replace: boolean,
  ): Promise<PortStatus[]>
}

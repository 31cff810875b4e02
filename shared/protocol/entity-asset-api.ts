import type { Encoding } from '../base/encodings.ts'
import type { IncludedFile } from '../formats/map/includes.ts'
import type { EntityFiles, TextureFailure } from '../games/asset-catalogue.ts'
import type { Fgd } from '../games/entity-class.ts'
import type { GameId } from '../games/game.ts'
import type { GameDirectories } from './settings.ts'

/** An open FGD, or a file that it includes, has changed on disk. */
export interface FgdChanged {
  readonly kind: 'fgd-changed'
  /** As given to `openFgds`. */
  readonly path: string
  readonly fgd: Fgd
}

/** The part of `HostApi` that reaches what entities are made of. Bad and missing files are reported in the answers. */
export interface EntityAssetApi {
  /**
   * Returns the FGD at each of `paths` with its includes, and sends `fgd-changed` for each until a later call omits
   * it. `encoding` is for files without a byte-order mark: pass that of the settings.
   */
  openFgds(paths: readonly string[], encoding: Encoding): Promise<Fgd[]>
  /**
   * Lists the mod's and the game's files, loose or in archives, and makes them the ones that `readEntityFile`
   * reads for the open map `mapId`. They are not watched: call it again to see new ones.
   */
  openEntityFiles(mapId: string, game: GameId, folders: GameDirectories): Promise<EntityFiles>
  /**
   * A model, sprite or sound, the PNG of a skin or frame, or the palette, by its path from the game's folder, in any case and with
   * either slash. Nothing else can be read. See `readModel`. Call `openEntityFiles` first.
   */
  readEntityFile(
    mapId: string,
    path: string,
  ): Promise<{ readonly kind: 'file'; readonly bytes: Uint8Array } | TextureFailure>
  /**
   * Reads the `$include` files `names` of the open map `mapId`, and those that they include. Only `.map` files in or
   * below that map's directory can be read.
   */
  readIncludes(mapId: string, names: readonly string[]): Promise<IncludedFile[]>
}

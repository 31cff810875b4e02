import type { TextureImage, TextureSize } from '../base/texture-image.ts'
import { getWadKey, type MapDocument } from '../document/document.ts'
import type { WadImage } from '../formats/archives/write-wad.ts'
import type { GameReport, TextureCatalogue, TextureFailure } from '../games/asset-catalogue.ts'
import type { DialectId } from '../games/dialects.ts'
import type { GameId } from '../games/game.ts'
import type { Hotspots } from '../texturing/hotspots.ts'
import type { TextureSets } from '../texturing/texture-sets.ts'
import type { GameDirectories, GameSettings } from './settings.ts'

/** The most names that one call of `textureSizes` takes. */
export const SIZE_BATCH_LIMIT = 256

/** The properties of a map that determine its textures. */
export interface TextureContext {
  readonly game: GameId
  readonly dialect: DialectId
  /** See `getWadKey`. */
  readonly wadKey: string
}

export const getTextureContext = (doc: MapDocument): TextureContext => ({
  game: doc.game,
  dialect: doc.dialect.id,
  wadKey: getWadKey(doc),
})

/** Files of an open catalogue have changed on disk. Later calls already answer from the new ones. */
export interface TexturesChanged {
  readonly kind: 'textures-changed'
  /** The catalogue's id, unique in the page. Ignore an event for another catalogue. */
  readonly id: number
  /**
   * The `getTextureKey` of each texture that has appeared, gone or changed: forget its image, size and failure.
   * A loose file that was only rewritten is named if the page has asked for its image or size.
   */
  readonly names: readonly string[]
  /** Replaces the map's catalogue, under the same id. `null` if that is still right. */
  readonly catalogue: TextureCatalogue | null
}

export interface ImportResult {
  /**
   * `exists`: `overwrite` would replace the texture of that name. `overrides`: it would leave that texture in its file,
   * and take precedence over it. `shadowed`: that texture could take precedence, so the name cannot be used.
   */
  readonly kind: 'saved' | 'exists' | 'overrides' | 'shadowed'
  /** The file that was written, or that has the other texture. */
  readonly path: string
}

/** The part of `HostApi` that reaches the games' files. Bad and missing ones are reported in the answers. */
export interface AssetApi {
  /** For the set-up page. It leaves the open catalogues alone, and `directories` need not have been saved. */
  inspectGame(game: GameId, directories: GameDirectories): Promise<GameReport>
  /** The directories in the usual Steam, GOG and retail locations in which `game` is installed. */
  findInstallations(game: GameId): Promise<string[]>
  /**
   * Replaces the catalogue of the open map `mapId`, and sends `textures-changed` until that map is closed or released.
   * Call it again when an argument changes, or when the map is saved to another directory, since WADs are searched
   * for beside its file. The stored settings give `wadDirectories` and the compilers' directory.
   *
   * Nightfire maps get the mod's textures, then the game's loose ones, then the archive's; with no directory set, the
   * catalogue is empty and has no problems. Valve 220 and Quake maps get the WADs of the key, in its order, then the
   * other WADs beside the map and in the directories of their game. Quake 2 maps get an empty catalogue.
   */
  openTextures(mapId: string, context: TextureContext, games: GameSettings): Promise<TextureCatalogue>
  /**
   * One answer for each of at most `SIZE_BATCH_LIMIT` names, in order; `null` where `readTextures` would say what is wrong.
   * Wait for `openTextures` first.
   */
  textureSizes(mapId: string, names: readonly string[]): Promise<(TextureSize | null)[]>
  /**
   * One answer for each of at most `IMAGE_BATCH_LIMIT` names, in order. Wait for `openTextures` first. Calls are answered
   * roughly in turn and cannot be cancelled, so keep about two under way and choose each batch as late as possible.
   */
  readTextures(mapId: string, names: readonly string[]): Promise<(TextureImage | TextureFailure)[]>

  /** Rejects if their file is damaged. `saveHotspots` still works then, and sets that file aside. */
  loadHotspots(): Promise<Hotspots>
  /** Replaces the hotspots of all textures. */
  saveHotspots(all: Hotspots): Promise<void>
  /** As `loadHotspots`. */
  loadTextureSets(): Promise<TextureSets>
  /** Replaces the sets of all games. */
  saveTextureSets(all: TextureSets): Promise<void>

  /**
   * Stores `image` in the mod directory of the stored settings, in the game's format. Its name and size must be ones
   * that the game accepts. Unless `overwrite` is set, nothing is written if the map can already use a texture of that name.
   */
  importTexture(mapId: string, context: TextureContext, image: WadImage, overwrite: boolean): Promise<ImportResult>
}

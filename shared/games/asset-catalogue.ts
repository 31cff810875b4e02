import type { TextureSize } from '../base/texture-image.ts'
import type { WadFormat } from './toolchain.ts'

/** The most names that one call of `readTextures` takes. */
export const IMAGE_BATCH_LIMIT = 32

/** A place that holds textures. */
export type TextureSource = {
  /** Of the file, or of the `textures` directory. For display. */
  readonly path: string
  /** A short label, such as `bond/textures`, `bond/assets.007` or `halflife.wad`. */
  readonly name: string
  /** Includes textures that an earlier source hides. */
  readonly count: number
} & (
  | { readonly kind: 'loose' | 'archive' }
  | {
      readonly kind: WadFormat
      /** Whether the map's `wad` key names it. Always false from `inspectGame`. */
      readonly inWadKey: boolean
      /** The entry that would add it to that key. Missing if it is there already, or if the key cannot hold its name. */
      readonly keyEntry?: string
    }
)

/** What a game's directories hold. */
export interface GameReport {
  /** In order of precedence: the mod's, then the game's. */
  readonly sources: readonly TextureSource[]
  /** The path of the file that Quake's palette comes from. `null` if the built-in one is used, or none. */
  readonly palette: string | null
  /** Whole sentences for the mapper. */
  readonly problems: readonly string[]
}

export interface CatalogueTexture {
  /** As a face spells it: `castle/brick01` in Nightfire, `{FENCE` from a WAD. */
  readonly name: string
  /** An index into `sources`. */
  readonly source: number
  /** Given for the WADs of the `wad` key. For the rest, ask `textureSizes`. */
  readonly size: TextureSize | null
}

/** The textures that one map can use. */
export interface TextureCatalogue extends GameReport {
  /** Differs for each call of `openTextures`. */
  readonly id: number
  /** One for each `getTextureKey`, from the first source that has it. Grouped by source, and not sorted. */
  readonly textures: readonly CatalogueTexture[]
  /** The directories that hold WADs of the `wad` key, and are not read until they are in `wadDirectories`. */
  readonly blockedDirectories: readonly string[]
}

export interface TextureFailure {
  /** `missing`: the catalogue has no such name. `failed`: its file is damaged or cannot be read. */
  readonly kind: 'missing' | 'failed'
  /** A sentence for the mapper. */
  readonly message: string
}

/** The game's files that entities can name. Each list is sorted, and spelt as the value of a key of its type. */
export interface EntityFiles {
  /** `models/w_p99.mdl` */
  readonly studio: readonly string[]
  /** `sprites/glow01.spz` */
  readonly sprite: readonly string[]
  /** `doors/open.wav`, for a file in the `sound` directory. */
  readonly sound: readonly string[]
  /** `sky_dome_knox`, for a model in `models/sky`. */
  readonly sky: readonly string[]
  /** Whole sentences for the mapper. */
  readonly problems: readonly string[]
}

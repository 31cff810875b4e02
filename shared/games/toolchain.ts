import type { TextureSize } from '../base/texture-image.ts'

export type WadFormat = 'wad2' | 'wad3'

/** Where a game is installed, and how it stores its textures. */
export interface AssetProfile {
  /** The subdirectory of the installation that holds the game's own files. */
  readonly dataDirectoryName: string
  /** Matches the name of the installation's directory in a Steam or GOG library, or in Program Files. */
  readonly installationName: RegExp
  /** `png`: loose files and a `.007` archive. */
  readonly textureFormat: 'png' | WadFormat
  /** The longest side, in texels, that the original game is known to load. */
  readonly maxTextureSide: number
  /** The textures that the game draws correctly at one size only. */
  readonly fixedTextureSizes: readonly { readonly names: RegExp; readonly size: TextureSize }[]
  /** Whether the game looks for a model in its PAK files before the loose files, or after them. */
  readonly archivePrecedence: 'first' | 'last'
  /** The classes that show any model, and any sprite. */
  readonly propClasses: { readonly model: string; readonly sprite: string }
  /** The key that selects a model's pose. `sequencename` holds a name, and the others an index. */
  readonly sequenceKey: 'sequence' | 'sequencename' | 'frame'
  /** The worldspawn keys that list WADs, in order of precedence. */
  readonly wadKeys: readonly string[]
  /** Shown under the field of the game's directory. */
  readonly directoryHint: string
  /** Shown if that directory has no textures. */
  readonly noTexturesAdvice: string
}

export type ToolRole = 'csg' | 'bsp' | 'vis' | 'light' | 'water' | 'waterConvert' | 'game'

export interface ToolDefaults {
  /** The default program, then the names that other builds of it have. Empty if the step has no default. */
  readonly programs: readonly string[]
  readonly fast?: readonly string[]
  /** Defaults to `fast`. */
  readonly final?: readonly string[]
}

/** How a game's maps are compiled and started. */
export interface Toolchain {
  readonly tools: Readonly<Partial<Record<ToolRole, ToolDefaults>>>
  /** The WADs of tool textures that come with the compilers. Each can replace the others. */
  readonly toolWadNames: readonly string[]
  /** Which WAD of the key the compiler takes a texture from, if several have it. */
  readonly wadPrecedence: 'first' | 'last'
  /** Whether the compiler looks for the texture `a/b` as `b`. */
  readonly stripsTextureDirectories?: boolean
  /** The option by which the CSG step embeds one WAD's textures in the BSP. */
  readonly embedWadOption?: string
  /** The class and key of the entities that the compiler replaces with another map's brushes. */
  readonly externalMap?: { readonly classname: string; readonly key: string }
  /** The extensions of the optional files that are installed beside the BSP. */
  readonly companionExtensions: readonly string[]
  /** A map with such an entity is started for one player, although it has deathmatch starts. */
  readonly singlePlayerClass?: RegExp
  readonly getMultiplayerOptions: (playerCount: number) => string[]
}

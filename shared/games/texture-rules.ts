/** Textures that tell the compiler something, and are not drawn as walls in the game. */
export type ToolKind = 'nodraw' | 'sky' | 'clip' | 'trigger' | 'hint' | 'skip' | 'origin'

/** What a texture makes of its brush. `nonsolid` is drawn and walked through. `skip` is for the other faces of a hint brush. */
export type Contents = 'solid' | 'nonsolid' | 'liquid' | 'clip' | 'trigger' | 'hint' | 'skip' | 'origin'

/** What the game's compiler makes of the textures whose names match `names`. */
export interface TextureRule {
  readonly names: RegExp
  readonly tool?: ToolKind
  readonly contents: Contents
  /** The face with the highest priority decides a brush's contents, and of equals the first. The default is 0. */
  readonly priority?: number
  /** A clip texture that stops other things than the player. */
  readonly passesPlayer?: boolean
  /** A tool texture whose own image the game shows. The editor draws a placeholder for the others. */
  readonly hasImage?: boolean
  /** It does something that the plain texture of its `tool` does not, which a conversion loses. */
  readonly isVariant?: boolean
  /** No other game has a texture that comes near it. */
  readonly isUnique?: boolean
}

export interface TextureProfile {
  /** The first match applies. Any other name is drawn, and solid. */
  readonly rules: readonly TextureRule[]
  /** The plain texture of each kind. */
  readonly toolNames: Readonly<Record<ToolKind, string>>
  /** Whether textures are image files in directories, as opposed to entries of WADs. */
  readonly hasDirectories: boolean
  readonly maxNameLength: number
  /** The first character of a liquid's name. */
  readonly liquidMark: string
  /** The directory that makes a texture liquid; empty if `liquidMark` does. */
  readonly liquidDirectory: string
  /** For a face of a liquid brush that is not drawn. */
  readonly hiddenLiquidName: string
  /** Whether lava and slime are told from water by their names. */
  readonly hasHarmfulLiquids: boolean
  /** The scale that the game's textures are made for; `null` to use the user's setting. */
  readonly fixedScale: number | null
}

import type { Box } from '../geometry/box.ts'
import type { ConversionRules } from './conversion-rules.ts'
import type { DialectId } from './dialects.ts'
import type { LightModel } from './lighting/light-model.ts'
import type { GameId } from './game.ts'
import type { GameLimits, Severity } from './limits.ts'
import type { ModelLightingRules } from './model-lighting.ts'
import type { MovementRules } from './movement-rules.ts'
import type { SolidityRules } from './solidity-rules.ts'
import type { TextureProfile } from './texture-rules.ts'
import type { AssetProfile, Toolchain } from './toolchain.ts'
import type { TransformRules } from './transform-rules.ts'
import type { FogSource } from './fog.ts'

/** All that differs between games. Code outside `games/` reads these fields, and never compares game ids. */
export interface GameProfile {
  // Identity
  readonly id: GameId
  readonly title: string

  // Map files
  /** The dialects that the game's compilers read. A new map has the first. */
  readonly dialects: readonly DialectId[]
  /** How a map is recognised as this game's, from the strongest sign to the weakest. */
  readonly detection: {
    /** Matches the game's name in a `// Game:` comment, or in TrenchBroom's `_tb_def`. */
    readonly name: RegExp
    /** The dialects in which a map without that comment may be this game's. */
    readonly dialects: readonly DialectId[]
    /** Keys of worldspawn that no other game has. */
    readonly worldKeys: readonly string[]
    /** A key that many of its entities have, and few of the other games'. */
    readonly entityKey: string
    /** Spellings of textures that tell the game of pasted brushes, which come without a world. */
    readonly textureNames?: RegExp
  }
  /** The keys of a new map's worldspawn, after `classname` and `mapversion`. */
  readonly newWorldKeys: readonly (readonly [string, string])[]
  /** The skies that the game ships with, as in `SKY_PREFIXES`. Empty if it has no layered sky. */
  readonly skyPresets: readonly string[]

  // Textures and brush contents
  readonly textures: TextureProfile
  readonly solidity: SolidityRules

  // Entity definitions
  /** In lower case, the classes that FGDs list but the retail game does not have. It drops such entities. */
  readonly missingClasses: readonly string[]
  /** `_light` holds a light's brightness too. Beside `_color`, that is in `light`, and any light can be aimed. */
  readonly lightColourKey: '_light' | '_color'
  /** The name of the file in `assets/definitions`. */
  readonly builtInFgd: string

  // Transforms
  /** How each class and key responds to a transform. Read it through `getClassBehaviour`. */
  readonly transformRules: TransformRules

  // The player
  /** The standing player's box, relative to the player's origin. */
  readonly playerHull: Box
  readonly movement: MovementRules
  /** The box of a monster whose class has no definition. */
  readonly monsterHull: Box

  // Assets and installation
  readonly assets: AssetProfile

  // Compiling
  readonly toolchain: Toolchain

  // Lighting
  readonly loadLightModel: () => Promise<LightModel>
  readonly fogSource: FogSource
  readonly modelLighting?: ModelLightingRules
  /** Set if the light model is uncertain. The lit view shows this text, and offers the gamma as a setting. */
  readonly lightModelNotice?: string

  // Limits and checks
  readonly limits: GameLimits
  /** By the id of a problem check, where the game differs from the check's own severity. `null` turns it off. */
  readonly severities: Readonly<Record<string, Severity | null>>

  // Conversion
  readonly conversion: ConversionRules
}

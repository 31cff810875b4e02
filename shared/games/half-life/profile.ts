import { BSP_EXTENT } from '../limits.ts'
import { HALF_LIFE_FOG } from '../fog.ts'
import { GOLDSRC_MOVEMENT } from '../movement-rules.ts'
import type { GameProfile } from '../profile.ts'
import { HALF_LIFE_SOLIDITY, HALF_LIFE_TEXTURES } from './brushes.ts'
import { HALF_LIFE_CONVERSION } from './conversion.ts'
import { HALF_LIFE_ASSETS, HALF_LIFE_TOOLCHAIN } from './toolchain.ts'
import { HALF_LIFE_TRANSFORM_RULES } from './transform-rules.ts'

export const HALF_LIFE_PROFILE: GameProfile = {
  // Identity
  id: 'halfLife',
  title: 'Half-Life',

  // Map files
  dialects: ['220', 'quake'],
  detection: { name: /half.?life/i, dialects: ['220'], worldKeys: [], entityKey: '_light' },
  newWorldKeys: [],
  skyPresets: [],

  // Textures and brush contents
  textures: HALF_LIFE_TEXTURES,
  solidity: HALF_LIFE_SOLIDITY,

  // Entity definitions
  missingClasses: [],
  lightColourKey: '_light',
  builtInFgd: 'half-life.fgd',

  // Transforms
  transformRules: HALF_LIFE_TRANSFORM_RULES,

  // The player
  playerHull: { min: [-16, -16, -36], max: [16, 16, 36] },
  movement: GOLDSRC_MOVEMENT,
  monsterHull: { min: [-16, -16, 0], max: [16, 16, 72] },

  // Assets and installation
  assets: HALF_LIFE_ASSETS,

  // Compiling
  toolchain: HALF_LIFE_TOOLCHAIN,

  // Lighting
  loadLightModel: async () => (await import('../lighting/half-life.ts')).HALF_LIFE_LIGHT_MODEL,
  fogSource: HALF_LIFE_FOG,

  // Limits and checks
  limits: { worldExtent: BSP_EXTENT, maxKeyLength: 31, maxValueLength: 1023, budget: {} },
  severities: {},

  // Conversion
  conversion: HALF_LIFE_CONVERSION,
}

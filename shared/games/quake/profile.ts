import { BSP_EXTENT } from '../limits.ts'
import { QUAKE_FOG } from '../fog.ts'
import { QUAKE_MOVEMENT } from './movement.ts'
import type { GameProfile } from '../profile.ts'
import { QUAKE_SOLIDITY, QUAKE_TEXTURES } from './brushes.ts'
import { QUAKE_CONVERSION } from './conversion.ts'
import { QUAKE_ASSETS, QUAKE_TOOLCHAIN } from './toolchain.ts'
import { QUAKE_TRANSFORM_RULES } from './transform-rules.ts'

export const QUAKE_PROFILE: GameProfile = {
  // Identity
  id: 'quake',
  title: 'Quake',

  // Map files
  dialects: ['220', 'quake', 'quake2', 'quake2-valve'],
  detection: {
    name: /quake/i,
    dialects: ['220', 'quake', 'quake2', 'quake2-valve'],
    worldKeys: ['worldtype', '_sunlight', '_sunlight2', '_bounce', '_dirt', '_range'],
    entityKey: 'light',
    // Half-Life's editors write its `SKIP` in capitals.
    textureNames: /^(?:\*|sky.|(?:hint)?skip$|trigger$)/,
  },
  newWorldKeys: [],
  skyPresets: [],

  // Textures and brush contents
  textures: QUAKE_TEXTURES,
  solidity: QUAKE_SOLIDITY,

  // Entity definitions
  missingClasses: [],
  lightColourKey: '_color',
  builtInFgd: 'quake.fgd',

  // Transforms
  transformRules: QUAKE_TRANSFORM_RULES,

  // The player
  playerHull: { min: [-16, -16, -24], max: [16, 16, 32] },
  movement: QUAKE_MOVEMENT,
  monsterHull: { min: [-16, -16, -24], max: [16, 16, 40] },

  // Assets and installation
  assets: QUAKE_ASSETS,

  // Compiling
  toolchain: QUAKE_TOOLCHAIN,

  // Lighting
  loadLightModel: async () => (await import('../lighting/quake.ts')).QUAKE_LIGHT_MODEL,
  fogSource: QUAKE_FOG,

  // Limits and checks
  limits: { worldExtent: BSP_EXTENT, maxKeyLength: 31, maxValueLength: 1023, budget: {} },
  severities: {
    'backslash-path': 'warning',
    'collinear-points': 'warning',
    'long-key': 'hint',
    'mixed-contents': 'hint',
    'no-hinge': null,
    'no-volume': 'warning',
    'only-origin': 'warning',
    'twin-sides': 'hint',
    'wad-separators': null,
  },

  // Conversion
  conversion: QUAKE_CONVERSION,
}

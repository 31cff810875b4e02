import { NIGHTFIRE_FOG } from '../fog.ts'
import { NIGHTFIRE_MODEL_LIGHTING } from '../model-lighting.ts'
import { GOLDSRC_MOVEMENT } from '../movement-rules.ts'
import type { GameProfile } from '../profile.ts'
import { NIGHTFIRE_SOLIDITY, NIGHTFIRE_TEXTURES } from './brushes.ts'
import { NIGHTFIRE_CONVERSION } from './conversion.ts'
import { NIGHTFIRE_ASSETS, NIGHTFIRE_TOOLCHAIN } from './toolchain.ts'
import { NIGHTFIRE_TRANSFORM_RULES } from './transform-rules.ts'

export const NIGHTFIRE_PROFILE: GameProfile = {
  // Identity
  id: 'nightfire',
  title: 'Nightfire',

  // Map files
  dialects: ['510'],
  detection: { name: /nightfire/i, dialects: ['510'], worldKeys: [], entityKey: '_light' },
  newWorldKeys: [
    ['MissionName', 'MULTIPLAYER'],
    ['overbright', '192'],
    ['MaxRange', '16384'],
    ['skydome', 'sky_dome_romania'],
    ['skyterrain', 'sky_terrain_afghanistan'],
    ['skycloudlow', 'sky_lower_afghanistan'],
    ['skycloudhigh', 'none'],
    ['skycloudlow_height', '2000'],
    ['skycloudhigh_height', '1500'],
    ['skycloudlow_speed', '0.025  -0.0019'],
    ['skycloudhigh_speed', '0.035  0.0029'],
    ['skylightning', '0'],
    ['skycloudlow_lightning', '0'],
    ['skycloudhigh_lightning', '0'],
    ['defaultctf', '0'],
    ['sounds', '1'],
    ['startdark', '0'],
    ['gametitle', '0'],
    ['newunit', '0'],
    ['defaultteam', '0'],
  ],
  skyPresets: [
    'afghanistan',
    'austria',
    'island01',
    'island03',
    'knox',
    'night',
    'romania',
    'tokyo_sunrise_01',
    'tokyo_sunrise_02',
  ],

  // Textures and brush contents
  textures: NIGHTFIRE_TEXTURES,
  solidity: NIGHTFIRE_SOLIDITY,

  // Entity definitions
  missingClasses: [
    'debrisshooter',
    'enemy_yakuza_driver',
    'env_bubbles',
    'func_breakable_glass',
    'func_detail',
    'info_detail',
    'info_placeholder',
    'info_player_coop',
    'trigger_ctfgeneric',
  ],
  lightColourKey: '_light',
  builtInFgd: 'nightfire.fgd',

  // Transforms
  transformRules: NIGHTFIRE_TRANSFORM_RULES,

  // The player
  playerHull: { min: [-16, -16, -36], max: [16, 16, 36] },
  // Only the speeds are known from the retail game.
  movement: { ...GOLDSRC_MOVEMENT, forwardSpeed: 190, sideSpeed: 190, maxSpeed: 250 },
  monsterHull: { min: [-16, -16, 0], max: [16, 16, 72] },

  // Assets and installation
  assets: NIGHTFIRE_ASSETS,

  // Compiling
  toolchain: NIGHTFIRE_TOOLCHAIN,

  // Lighting
  loadLightModel: async () => (await import('../lighting/nightfire.ts')).NIGHTFIRE_LIGHT_MODEL,
  fogSource: NIGHTFIRE_FOG,
  modelLighting: NIGHTFIRE_MODEL_LIGHTING,
  lightModelNotice:
    'Nightfire’s lighting follows a reconstruction of its compiler, whose gamma is uncertain. If the game looks brighter or darker, change the gamma under Lit in the status bar.',

  // Limits and checks
  limits: {
    worldExtent: 16384,
    maxKeyLength: 30,
    maxValueLength: 4094,
    budget: {
      brushes: 32_767,
      sides: 196_602,
      entities: 1199,
      models: 1024,
      text: 2 ** 20,
      lightNames: 32,
      textures: 1024,
      materials: 1024,
    },
  },
  severities: {
    'ctf-mode': 'warning',
    'ctf-set': 'warning',
    'false-version': null,
    'flags-comment': 'error',
    'func-detail': 'error',
    'func-group': 'warning',
    'key-case': 'warning',
    'long-key': 'error',
    'long-name': 'error',
    'map-version': 'error',
    'not-in-game': 'warning',
    'over-limit': 'error',
    quote: 'error',
    'skewed-axes': 'hint',
    'soft-bounds': null,
    'twin-sides': 'error',
    'wad-separators': null,
  },

  // Conversion
  conversion: NIGHTFIRE_CONVERSION,
}

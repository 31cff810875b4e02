import { isOpaqueByLightFlags, type SolidityRules } from '../solidity-rules.ts'
import type { TextureProfile } from '../texture-rules.ts'

/** As in SDHLT, which matches the start of a name. A `NULL` or sky face goes with any contents. */
export const HALF_LIFE_TEXTURES: TextureProfile = {
  rules: [
    { names: /^[!*]/, contents: 'liquid' },
    { names: /^(?:@|translucent)/i, contents: 'nonsolid' },
    { names: /^contentwater/i, tool: 'nodraw', contents: 'liquid', priority: 1 },
    // A `NOCLIP` brush is missing from the players' hulls, which then leak through it.
    { names: /^(?:contentempty|(?:null)?noclip$)/i, tool: 'nodraw', contents: 'nonsolid', priority: 1 },
    { names: /^contentsolid/i, tool: 'nodraw', contents: 'solid', priority: 1 },
    { names: /^(?:sky$|contentsky)/i, tool: 'sky', contents: 'solid', priority: -1 },
    { names: /^(?:env_)?sky/i, tool: 'sky', contents: 'solid', priority: -1, hasImage: true },
    {
      names: /^(?:bevel|solidhint)|_hidden$/i,
      tool: 'nodraw',
      contents: 'solid',
      priority: -1,
      isVariant: true,
    },
    { names: /^null/i, tool: 'nodraw', contents: 'solid', priority: -1 },
    { names: /^clip$/i, tool: 'clip', contents: 'clip', priority: 2 },
    { names: /^cliphull2/i, tool: 'clip', contents: 'clip', priority: 1.5, passesPlayer: true, isVariant: true },
    { names: /^clip(?:hull|bevel)/i, tool: 'clip', contents: 'clip', priority: 2, isVariant: true },
    { names: /^(?:aaatrigger|trigger$)/i, tool: 'trigger', contents: 'solid' },
    { names: /^hint/i, tool: 'hint', contents: 'hint', priority: 2 },
    { names: /^splitface/i, tool: 'hint', contents: 'hint', priority: 2, isVariant: true },
    { names: /^skip/i, tool: 'skip', contents: 'skip', priority: 1 },
    { names: /^boundingbox/i, tool: 'skip', contents: 'skip', priority: 2, isUnique: true },
    { names: /^origin/i, tool: 'origin', contents: 'origin', priority: 2 },
  ],
  toolNames: {
    nodraw: 'NULL',
    sky: 'SKY',
    clip: 'CLIP',
    trigger: 'AAATRIGGER',
    hint: 'HINT',
    skip: 'SKIP',
    origin: 'ORIGIN',
  },
  hasDirectories: false,
  maxNameLength: 15,
  liquidMark: '!',
  liquidDirectory: '',
  hiddenLiquidName: 'CONTENTWATER',
  hasHarmfulLiquids: true,
  fixedScale: 1,
}

export const HALF_LIFE_SOLIDITY: SolidityRules = {
  hullClasses: /^(?:worldspawn|func_group)$/i,
  worldClasses: /^(?:worldspawn|func_group|func_detail)$/i,
  staticClasses: /^func_(?:wall|illusionary)$/i,
  passableClasses:
    /^(?:trigger_|game_zone_|func_(?:illusionary|water|ladder|friction|monsterclip|mortar_field|\w+controls)$)/i,
  castsShadows: isOpaqueByLightFlags,
  floodsFromBrushEntities: true,
  floodsFromZero: true,
  floodsFromSurfaces: true,
  noFloodKey: null,
  noFloodClasses: /^(?:func_detail|info_(?:compile_parameters|hullshape))$/i,
}

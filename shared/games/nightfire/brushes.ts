import { isOpaqueByLightFlags, type SolidityRules } from '../solidity-rules.ts'
import type { TextureProfile } from '../texture-rules.ts'

/** One clip, trigger, hint or origin face decides a brush's contents. Else one solid face makes it solid. */
export const NIGHTFIRE_TEXTURES: TextureProfile = {
  rules: [
    { names: /^liquids/i, contents: 'liquid', priority: -1 },
    { names: /^special\/(?:nodraw|null|bevel)$/i, tool: 'nodraw', contents: 'solid' },
    { names: /^special\/bsp$/i, tool: 'nodraw', contents: 'solid', isVariant: true },
    { names: /^special\/sky$/i, tool: 'sky', contents: 'solid' },
    { names: /^special\/clip$/i, tool: 'clip', contents: 'clip', priority: 1 },
    {
      names: /^special\/(?:itemclip|opaque|blocklight)$/i,
      tool: 'clip',
      contents: 'clip',
      priority: 0.5,
      passesPlayer: true,
      isUnique: true,
    },
    {
      names: /^special\/(?:enemy|npc)clip$/i,
      tool: 'clip',
      contents: 'clip',
      priority: 0.5,
      passesPlayer: true,
      isVariant: true,
    },
    { names: /^special\/\w+clip$/i, tool: 'clip', contents: 'clip', priority: 1, isVariant: true },
    { names: /^special\/(?:aaa)?trigger$/i, tool: 'trigger', contents: 'trigger', priority: 1 },
    { names: /^special\/hint$/i, tool: 'hint', contents: 'hint', priority: 1 },
    { names: /^special\/portal$/i, tool: 'hint', contents: 'hint', priority: 1, isUnique: true },
    { names: /^special\/skip$/i, tool: 'skip', contents: 'skip', priority: -1 },
    { names: /^special\/origin$/i, tool: 'origin', contents: 'origin', priority: 1 },
  ],
  toolNames: {
    nodraw: 'special/nodraw',
    sky: 'special/sky',
    clip: 'special/clip',
    trigger: 'special/trigger',
    hint: 'special/hint',
    skip: 'special/skip',
    origin: 'special/origin',
  },
  hasDirectories: true,
  maxNameLength: 63,
  liquidMark: '!',
  liquidDirectory: 'liquids',
  hiddenLiquidName: 'liquids/!water',
  hasHarmfulLiquids: false,
  fixedScale: null,
}

export const NIGHTFIRE_SOLIDITY: SolidityRules = {
  // Groups are no entities in Nightfire, whose compiler is not known to merge a `func_group`.
  hullClasses: /^worldspawn$/i,
  worldClasses: /^worldspawn$/i,
  staticClasses: /^func_(?:wall|illusionary)$/i,
  passableClasses: /^(?:trigger_|game_zone_|func_(?:illusionary|water|ladder|friction|monsterclip|\w+controls)$)/i,
  castsShadows: isOpaqueByLightFlags,
  floodsFromBrushEntities: false,
  floodsFromZero: false,
  floodsFromSurfaces: true,
  noFloodKey: null,
  noFloodClasses: null,
}

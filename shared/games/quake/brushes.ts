import type { SolidityRules } from '../solidity-rules.ts'
import type { TextureProfile } from '../texture-rules.ts'

/** As in ericw-tools. The names with a directory are Quake 2's, which has a copy of its tools in each. */
export const QUAKE_TEXTURES: TextureProfile = {
  rules: [
    { names: /^\*(?:water|slime|lava)skip$/i, tool: 'nodraw', contents: 'liquid' },
    { names: /^\*/, contents: 'liquid' },
    { names: /^(?:skip|null|bevel)$|\/(?:nodraw|caulk)$/i, tool: 'nodraw', contents: 'solid' },
    { names: /^sky$/i, tool: 'sky', contents: 'solid' },
    { names: /^sky[^/]*$|\/sky\d*$/i, tool: 'sky', contents: 'solid', hasImage: true },
    { names: /(?:^|\/)clip$/i, tool: 'clip', contents: 'clip' },
    { names: /(?:^|\/)(?:aaa)?trigger$/i, tool: 'trigger', contents: 'solid' },
    { names: /(?:^|\/)hint$/i, tool: 'hint', contents: 'hint', priority: 1 },
    { names: /^hintskip$/i, tool: 'skip', contents: 'skip' },
    { names: /\/skip$/i, tool: 'skip', contents: 'solid' },
    { names: /(?:^|\/)origin$/i, tool: 'origin', contents: 'origin' },
  ],
  toolNames: {
    nodraw: 'skip',
    sky: 'sky1',
    clip: 'clip',
    trigger: 'trigger',
    hint: 'hint',
    skip: 'hintskip',
    origin: 'origin',
  },
  hasDirectories: false,
  maxNameLength: 15,
  liquidMark: '*',
  liquidDirectory: '',
  hiddenLiquidName: '*waterskip',
  hasHarmfulLiquids: true,
  fixedScale: 1,
}

export const QUAKE_SOLIDITY: SolidityRules = {
  hullClasses: /^(?:worldspawn|func_group)$/i,
  worldClasses: /^(?:worldspawn|func_group|func_detail\w*)$/i,
  staticClasses: /^func_(?:wall|illusionary)$/i,
  passableClasses: /^(?:trigger_|func_(?:(?:detail_)?illusionary|water$|ladder$|areaportal$))/i,
  castsShadows(getNumber, isWorld, className) {
    const alpha = getNumber('_light_alpha') || (isWorld ? 0 : getNumber('alpha'))
    if (getNumber('_shadow') === -1 || (alpha > 0 && alpha < 1)) return false
    if (isWorld) return getNumber('_shadow') === 1 || !/_illusionary$/i.test(className)
    return ['_shadow', '_shadowworldonly', '_switchableshadow'].some((key) => getNumber(key) > 0)
  },
  floodsFromBrushEntities: true,
  floodsFromZero: false,
  floodsFromSurfaces: false,
  noFloodKey: '_nofill',
  noFloodClasses: null,
}

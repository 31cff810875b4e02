import { ANGLE_CONVENTIONS } from '../angle-conventions.ts'
import { GOLDSRC_CLASS_RULES } from '../goldsrc-transform-rules.ts'
import type { TransformRules } from '../transform-rules.ts'

export const HALF_LIFE_TRANSFORM_RULES: TransformRules = {
  classes: [
    ...GOLDSRC_CLASS_RULES,
    {
      kind: 'point',
      classes: /^info_(?:minlights|smoothvalue|translucent|angularfade|chopscale|leaf|portal|overview_point)$/i,
      angles: ANGLE_CONVENTIONS.unoriented,
    },
    { kind: 'point', classes: /^info_sunlight$/i, angles: ANGLE_CONVENTIONS.aimedLight, angleRole: 'direction' },
    // These clear their angles when they spawn.
    { kind: 'solid', classes: /^func_(?:wall|wall_toggle|illusionary|monsterclip)$/i, angleRole: 'fixed' },
    {
      kind: 'solid',
      classes: /^func_mortar_field$/i,
      keys: [
        { type: 'length', keys: ['m_flSpread'] },
        {
          type: 'fixedAxes',
          axes: [0, 1],
          reason: 'the controllers of a mortar field aim along +X and +Y only',
          requiredKeys: ['m_iszXController', 'm_iszYController'],
        },
      ],
    },
  ],
  currents: new Map([
    ['!cur_0', [1, 0, 0]],
    ['!cur_90', [0, 1, 0]],
    ['!cur_180', [-1, 0, 0]],
    ['!cur_270', [0, -1, 0]],
    ['!cur_up', [0, 0, 1]],
    ['!cur_dwn', [0, 0, -1]],
  ]),
}

import { ANGLE_CONVENTIONS, LIGHT_CLASS } from '../angle-conventions.ts'
import { GOLDSRC_CLASS_RULES } from '../goldsrc-transform-rules.ts'
import type { TransformRules } from '../transform-rules.ts'

export const NIGHTFIRE_TRANSFORM_RULES: TransformRules = {
  classes: [
    ...GOLDSRC_CLASS_RULES,
    {
      kind: 'point',
      classes: /^(?:enemy|npc|gadget|physics)_/i,
      angles: ANGLE_CONVENTIONS.model,
      keys: [
        {
          type: 'length',
          keys: [
            'sight_dist',
            'minpatroldist',
            'maxpatroldist',
            'maxpatrolpath',
            'alarmdist',
            'distlook',
            'flFlockRadius',
          ],
        },
      ],
    },
    {
      kind: 'point',
      classes:
        /^(?:ctf_hudicon|env_(?:scoring|virtualexplosion)|info_(?:ctfdetect|placeholder|snow|rain|camera_viewnode)|(?:enemy|info)_\w+_target)$/i,
      angles: ANGLE_CONVENTIONS.unoriented,
    },
    { kind: 'point', classes: LIGHT_CLASS, keys: [{ type: 'length', keys: ['_mindist', '_maxdist'] }] },
    {
      kind: 'point',
      classes: /^env_fog$/i,
      keys: [{ type: 'length', keys: ['fogstart', 'fogend', 'waterfogstart', 'waterfogend'] }],
    },
    { kind: 'point', classes: /^info_ctfdetect$/i, keys: [{ type: 'length', keys: ['basedefenddist'] }] },
    { kind: 'point', classes: /^item_generic$/i, keys: [{ type: 'box', minKey: 'minbbox', maxKey: 'maxbbox' }] },
    {
      kind: 'point',
      classes: /^item_ctf(?:flag|base)$/i,
      keys: [{ type: 'box', minKey: 'goal_min', maxKey: 'goal_max' }],
    },
    { kind: 'point', classes: /^trigger_camera$/i, keys: [{ type: 'length', keys: ['heightoffset'], axis: 2 }] },

    { kind: 'solid', pivotsOnCentre: true },
    { kind: 'solid', classes: /^func_(?:breakable|pushable)$/i, angleRole: 'restRotation', keys: [] },
    { kind: 'solid', classes: /^func_huggable$/i, keys: [{ type: 'yaw', keys: ['idealexityaw'] }] },
  ],
}

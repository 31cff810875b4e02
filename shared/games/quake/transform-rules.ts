import type { Box } from '../../geometry/box.ts'
import { ANGLE_CONVENTIONS, LIGHT_CLASS } from '../angle-conventions.ts'
import {
  COMMON_CLASS_RULES,
  MOVER,
  OPTIONALLY_AIMED,
  SLIDING_DOOR_CLASS,
  type ClassRule,
  type TransformRules,
} from '../transform-rules.ts'

/** Their models are compiled maps that start at the origin. Angles would rotate the model out of its box. */
function createCornerBoxRule(classes: RegExp, height: number): ClassRule {
  const cornerBox: Box = { min: [0, 0, 0], max: [32, 32, height] }
  return { kind: 'point', extras: 'none', classes, cornerBox, angles: ANGLE_CONVENTIONS.unoriented, angleRole: 'fixed' }
}

export const QUAKE_TRANSFORM_RULES: TransformRules = {
  classes: [
    { angles: { newKey: 'angle' } },
    ...COMMON_CLASS_RULES,
    {
      kind: 'point',
      classes: /^(?:air_bubbles|event_lightning|misc_(?:fireball|noisemaker|teleporttrain))$/i,
      angles: ANGLE_CONVENTIONS.unoriented,
    },
    // These spin, whatever their angles.
    {
      kind: 'point',
      extras: 'none',
      classes:
        /^(?:item_(?:armor(?:1|2|Inv)|artifact_\w+|key[12]|sigil)|weapon_(?:\w*(?:shot|nail)gun|\w+launcher|lightning))$/i,
      angles: ANGLE_CONVENTIONS.unoriented,
    },
    createCornerBoxRule(/^item_(?:health|shells|spikes|rockets|cells|weapon)$/i, 56),
    createCornerBoxRule(/^misc_explobox$/i, 64),
    createCornerBoxRule(/^misc_explobox2$/i, 32),
    { kind: 'point', extras: 'none', classes: /^info_intermission$/i, angles: { newKey: 'mangle' } },
    {
      kind: 'point',
      classes: LIGHT_CLASS,
      angles: { newKey: 'mangle' },
      keys: [
        { type: 'length', keys: ['_falloff'] },
        { type: 'lightDirection', keys: ['_project_mangle'], brightnessKeys: [] },
      ],
    },
    { kind: 'point', classes: /^light_(?:spot|environment)$/i, angles: { newKey: 'angle' } },
    {
      kind: 'point',
      classes: /^misc_external_map$/i,
      angleRole: 'fixed',
      keys: [{ type: 'yaw', keys: ['_external_map_angles', '_external_map_angle'] }, { type: 'externalGeometry' }],
    },

    {
      kind: 'solid',
      classes: /^worldspawn$/i,
      keys: [
        {
          type: 'lightDirection',
          keys: ['_sunlight_mangle', '_sun_mangle', '_sun_angle', 'sunlight_mangle', 'sun_mangle', 'sun_angle'],
          brightnessKeys: ['_sunlight', '_sun_light', 'sunlight'],
        },
        { type: 'lightDirection', keys: ['_sun2_mangle', 'sun2_mangle'], brightnessKeys: ['_sun2', 'sun2'] },
      ],
    },
    { kind: 'solid', classes: SLIDING_DOOR_CLASS, keys: [{ type: 'slide', defaultLip: 8, extent: 'dotProduct' }] },
    { kind: 'solid', classes: /^func_button$/i, keys: [{ type: 'slide', defaultLip: 4, extent: 'dotProduct' }] },
    {
      kind: 'solid',
      extras: 'quake2',
      classes: /^func_door$/i,
      keys: [{ type: 'slide', defaultLip: 8, extent: 'projection' }],
    },
    {
      kind: 'solid',
      extras: 'quake2',
      classes: /^func_button$/i,
      keys: [{ type: 'slide', defaultLip: 4, extent: 'projection' }],
    },
    { kind: 'solid', classes: /^func_water$/i, keys: [{ type: 'slide', defaultLip: 0, extent: 'projection' }] },
    {
      kind: 'solid',
      classes: /^func_door_secret$/i,
      ...MOVER,
      angles: { ...MOVER.angles, readsUpAndDown: false },
      keys: [{ type: 'secretDoor', leftFlag: 2, downFlag: 4 }],
    },
    { kind: 'solid', classes: /^trigger_push$/i, ...OPTIONALLY_AIMED },
    { kind: 'solid', classes: /^trigger_monsterjump$/i, angles: { zeroIsNone: true } },
    { kind: 'solid', classes: /^func_(?:wall|illusionary|episodegate|bossgate)$/i, angleRole: 'fixed' },
    { kind: 'solid', classes: /^func_plat$/i, angleRole: 'fixed', keys: [{ type: 'lift', defaultInset: 8 }] },
    { kind: 'solid', classes: /^func_train$/i, pathAnchor: 'minimumCorner' },
  ],
}

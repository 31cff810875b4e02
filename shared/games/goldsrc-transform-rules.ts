// The rows that Half-Life and Nightfire share: Nightfire's game code descends from Half-Life's.
import { ANGLE_CONVENTIONS } from './angle-conventions.ts'
import {
  COMMON_CLASS_RULES,
  DOOR_SPIN,
  MOVER,
  SLIDING_DOOR_CLASS,
  type ClassRule,
  type KeyRule,
} from './transform-rules.ts'

const ONE_WAY_FLAG = 16
const STARTS_OPEN_FLAG = 1

/** Spawnflag 2 has another meaning for these classes. */
const SIGNED_SPIN = { type: 'spin', xFlag: 64, yFlag: 128, amountKey: 'distance' } as const
/** The engine pads a model's size by 2, from which the game subtracts 8. */
const LIFT: KeyRule = { type: 'lift', defaultInset: 6 }

export const GOLDSRC_CLASS_RULES: readonly ClassRule[] = [
  ...COMMON_CLASS_RULES,
  {
    kind: 'point',
    classes:
      /^(?:env_(?:beam|lightning|explosion|fade|fog|funnel|global|laser|message|render|shake|sound|spark)$|player_|(?:infodecal|scripted_sentence|speaker)$)/i,
    angles: ANGLE_CONVENTIONS.unoriented,
  },
  { kind: 'point', classes: /^(?:monster|weapon|ammo|item|xen)_|^cycler/i, angles: ANGLE_CONVENTIONS.model },
  { kind: 'point', classes: /^env_blood$/i, ...MOVER },
  {
    kind: 'point',
    classes: /^(?:env_sprite|env_glow|cycler_sprite)$/i,
    angles: { ...ANGLE_CONVENTIONS.model, defaultsToEast: false, zeroIsNone: true },
    angleRole: 'sprite',
  },
  {
    kind: 'point',
    classes: /^(?:env_(?:beam|lightning|shake|sound)|info_bigmomma|scripted_sentence|target_cdaudio)$/i,
    keys: [{ type: 'length', keys: ['radius'] }],
  },
  {
    kind: 'point',
    classes: /^(?:(?:ai)?scripted_sequence|info_aievent|monster_flyer_flock)$/i,
    keys: [{ type: 'length', keys: ['m_flRadius', 'flFlockRadius'] }],
  },

  { kind: 'solid', brushOrigin: 'pivot' },
  { kind: 'solid', classes: /^worldspawn$/i, keys: [{ type: 'length', keys: ['MaxRange'] }] },
  { kind: 'solid', classes: SLIDING_DOOR_CLASS, keys: [{ type: 'slide', defaultLip: 0, extent: 'projection' }] },
  { kind: 'solid', classes: /^func_button$/i, keys: [{ type: 'slide', defaultLip: 4, extent: 'projection' }] },
  {
    kind: 'solid',
    classes: /^func_door_rotating$/i,
    keys: [{ ...DOOR_SPIN, oneWayFlags: ONE_WAY_FLAG | STARTS_OPEN_FLAG }],
  },
  { kind: 'solid', classes: /^func_rot_button$/i, keys: [DOOR_SPIN] },
  { kind: 'solid', classes: /^func_pendulum$/i, keys: [SIGNED_SPIN] },
  { kind: 'solid', classes: /^momentary_rot_button$/i, keys: [{ ...SIGNED_SPIN, irreversibleKey: 'target' }] },
  {
    kind: 'solid',
    classes: /^func_rotating$/i,
    keys: [
      { type: 'spin', xFlag: 4, yFlag: 8, reverseFlag: 2 },
      { type: 'position', key: 'spawnorigin' },
    ],
  },
  { kind: 'solid', classes: /^func_plat$/i, angleRole: 'fixed', keys: [LIFT] },
  {
    kind: 'solid',
    classes: /^func_(?:platrot|trackchange|trackautochange)$/i,
    angleRole: 'fixed',
    keys: [LIFT, { ...SIGNED_SPIN, amountKey: 'rotation', requiredKeys: ['rotation'] }],
  },
  {
    kind: 'solid',
    classes: /^func_(?:train|guntarget)$/i,
    pathAnchor: 'centre',
    keys: [{ type: 'angularVelocity', key: 'avelocity' }],
  },
  {
    kind: 'solid',
    classes: /^func_tracktrain$/i,
    angleRole: 'pathHeading',
    keys: [
      { type: 'length', keys: ['wheels'], axis: 0 },
      { type: 'length', keys: ['height'], axis: 2 },
      { type: 'fixedAxes', axes: [2], reason: 'the game keeps a track train upright' },
    ],
  },
  { kind: 'solid', classes: /^func_traincontrols$/i, angleRole: 'fixed', isInTargetFrame: true },
  {
    kind: 'solid',
    classes: /^func_tank(?:laser|rocket|mortar)?$/i,
    angles: { defaultsToEast: true },
    angleRole: 'heading',
    keys: [
      { type: 'length', keys: ['barrel'], axis: 0 },
      { type: 'length', keys: ['barrely'], axis: 1 },
      { type: 'length', keys: ['barrelz'], axis: 2 },
      { type: 'length', keys: ['minRange', 'maxRange'] },
      { type: 'fixedAxes', axes: [2], reason: 'a gun swivels about Z only' },
    ],
  },
  {
    kind: 'solid',
    classes: /^func_(?:breakable|pushable)$/i,
    angleRole: 'fixed',
    keys: [{ type: 'yaw', keys: ['angle', 'angles'], requiredKeys: ['explosion'] }],
  },
  {
    kind: 'solid',
    classes: /^env_bubbles$/i,
    angleRole: 'fixed',
    keys: [{ type: 'yaw', keys: ['angle', 'angles'], requiredKeys: ['current'] }],
  },
]

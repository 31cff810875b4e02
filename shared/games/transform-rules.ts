// The table by which entities respond to a transform: its types, and the rows that hold in every game.
import type { Box } from '../geometry/box.ts'
import type { Axis, Vec3 } from '../geometry/vec3.ts'
import { ANGLE_CONVENTIONS, LIGHT_CLASS, type AngleConvention } from './angle-conventions.ts'
import type { Dialect } from './dialects.ts'
import type { EntityClass } from './entity-class.ts'

/** Rotation about +Z, or about +X or +Y if that spawnflag is set. */
export interface SpinRule {
  readonly type: 'spin'
  readonly xFlag: number
  readonly yFlag: number
  /** The spawnflag that negates the axis. A class without one is reversed by negating `amountKey`. */
  readonly reverseFlag?: number
  /** The key that holds the degrees to rotate by. */
  readonly amountKey?: string
  /** Unless one of these spawnflags is set, a door about Z takes its direction from the side that the player is on. */
  readonly oneWayFlags?: number
  /** With this key set, a negative amount also inverts the entity that it drives, so it cannot be reversed. */
  readonly irreversibleKey?: string
}

/** Travel along the angles, by the model's extent in that direction less `lip`. */
export interface SlideRule {
  readonly type: 'slide'
  /** What the game takes for a `lip` of 0. */
  readonly defaultLip: number
  /** The extent is `|direction| · size` for 'projection', and `|direction · size|` for 'dotProduct'. */
  readonly extent: 'projection' | 'dotProduct'
}

/** Travel by `t_width` to the right, to the left or down, and then by `t_length` along the angles. */
export interface SecretDoorRule {
  readonly type: 'secretDoor'
  readonly leftFlag: number
  readonly downFlag: number
}

/** Travel straight down by `height`, or without that key by the model's height less `defaultInset`. */
export interface LiftRule {
  readonly type: 'lift'
  readonly defaultInset: number
}

export type ValueRule =
  /** Distances along one axis of the model, or without `axis` in any direction. */
  | { readonly type: 'length'; readonly keys: readonly string[]; readonly axis?: Axis }
  /** A position in the world. `0 0 0` means none. */
  | { readonly type: 'position'; readonly key: string }
  /** A yaw, alone or as the second of three angles, in the first of `keys` that is set or else in the last. */
  | { readonly type: 'yaw'; readonly keys: readonly string[] }
  /** The yaw and pitch in which light travels. Without any of `keys` that is straight down. */
  | { readonly type: 'lightDirection'; readonly keys: readonly string[]; readonly brightnessKeys: readonly string[] }
  /** The rates of pitch, yaw and roll. */
  | { readonly type: 'angularVelocity'; readonly key: string }
  /** The corners of a box about the origin, along the world's axes. */
  | { readonly type: 'box'; readonly minKey: string; readonly maxKey: string }
  /** The behaviour is tied to these axes of the world, so a transform that changes one is reported with `reason`. */
  | { readonly type: 'fixedAxes'; readonly axes: readonly Axis[]; readonly reason: string }
  /** It inserts geometry that its keys can only rotate about Z. */
  | { readonly type: 'externalGeometry' }

export type KeyRule = (SpinRule | SlideRule | SecretDoorRule | LiftRule | ValueRule) & {
  /** The rule applies only to an entity on which one of these keys is set, and is not 0. */
  readonly requiredKeys?: readonly string[]
}

export interface ClassBehaviour {
  readonly angles: AngleConvention
  /**
   * What a transform does with the angles.
   * - `facing`: they follow rotations and mirrors.
   * - `direction`: they follow scales and shears too.
   * - `restRotation`: they rotate the brushes about the pivot, and change so that the result is transformed.
   * - `heading`: they follow as a `facing`, and the brushes, which are modelled along X, keep their direction.
   * - `pathHeading`: the brushes are modelled along X, and the game takes the angles from the path.
   * - `sprite`: a yaw without a roll is read as a roll, so only a sprite that has both follows.
   * - `fixed`: nothing.
   */
  readonly angleRole: 'facing' | 'direction' | 'restRotation' | 'heading' | 'pathHeading' | 'sprite' | 'fixed'
  /** Without this key, an entity that has no angles never moves, and so gets none. */
  readonly activationKey?: string
  /** A brush entity's `origin` key is the point that it rotates about, or an offset that is added to its brushes. */
  readonly brushOrigin: 'pivot' | 'offset'
  /** Whether angles rotate an entity without an origin brush about the centre of its brushes. */
  readonly pivotsOnCentre?: boolean
  /** The box of a point class whose origin marks its minimum corner. */
  readonly cornerBox?: Box
  /** The point of a train that the game puts on each of its path's corners. */
  readonly pathAnchor?: 'minimumCorner' | 'centre'
  /** The game reads its brushes relative to those of its `target`, before that is rotated. */
  readonly isInTargetFrame?: boolean
  readonly keys: readonly KeyRule[]
}

/** All rows that match a class apply in order. `angles` are merged, and other fields replace those of earlier rows. */
export interface ClassRule extends Partial<Omit<ClassBehaviour, 'angles'>> {
  /** Without it, the row matches every class. */
  readonly classes?: RegExp
  readonly kind?: EntityClass['kind']
  /** Quake 2's maps share Quake's profile. */
  readonly extras?: Dialect['extras']
  readonly angles?: Partial<AngleConvention>
}

export interface TransformRules {
  readonly classes: readonly ClassRule[]
  /** By texture name in lower case, the direction in which a liquid with that texture flows. */
  readonly currents?: ReadonlyMap<string, Vec3>
}

export const DOOR_SPIN = { type: 'spin', xFlag: 64, yFlag: 128, reverseFlag: 2, amountKey: 'distance' } as const

export const MOVER = { angles: ANGLE_CONVENTIONS.moveDirection, angleRole: 'direction' } as const

/** A trigger that is not aimed has no direction, and fires whichever way the player faces. */
export const OPTIONALLY_AIMED = {
  angles: { ...ANGLE_CONVENTIONS.moveDirection, defaultsToEast: false, zeroIsNone: true },
  angleRole: 'direction',
} as const

/** The sliding doors of the game and of its mods. */
export const SLIDING_DOOR_CLASS = /^(?:func_door(?!_secret|.*rot)\w*|momentary_door|func_water)$/i

export const COMMON_CLASS_RULES: readonly ClassRule[] = [
  {
    kind: 'point',
    classes:
      /^(?:info_(?:null|notnull|target|landmark|node|texlights|compile)|path_|multi|trigger_|target_|game_|ambient_)/i,
    angles: ANGLE_CONVENTIONS.unoriented,
  },
  { kind: 'point', extras: 'quake2', angles: { pitchSign: -1 } },
  {
    kind: 'point',
    classes: /^info_(?:player_|ctfspawn|teleport_destination|intermission)|^trigger_camera$/i,
    angles: ANGLE_CONVENTIONS.view,
  },
  { kind: 'point', classes: /shooter$/i, ...MOVER },
  { kind: 'point', classes: LIGHT_CLASS, angles: ANGLE_CONVENTIONS.pointLight, angleRole: 'direction' },
  { kind: 'point', classes: /^light_(?:spot|environment)$/i, angles: ANGLE_CONVENTIONS.aimedLight },

  { kind: 'solid', angles: ANGLE_CONVENTIONS.brushModel, angleRole: 'restRotation' },
  { kind: 'solid', classes: /^(?:worldspawn$|func_group$|func_detail|trigger_)/i, angleRole: 'fixed' },
  { kind: 'solid', classes: SLIDING_DOOR_CLASS, ...MOVER },
  { kind: 'solid', classes: /^func_water$/i, angles: { defaultsToEast: false }, activationKey: 'targetname' },
  { kind: 'solid', classes: /^(?:func_(?:button|conveyor)|trigger_(?:push|monsterjump))$/i, ...MOVER },
  { kind: 'solid', classes: /^trigger_(?:multiple|once|secret)$/i, ...OPTIONALLY_AIMED },
  { kind: 'solid', classes: /^func_door_rotating$/i, keys: [DOOR_SPIN] },
  { kind: 'solid', classes: /^func_rotating$/i, keys: [{ type: 'spin', xFlag: 4, yFlag: 8, reverseFlag: 2 }] },
]

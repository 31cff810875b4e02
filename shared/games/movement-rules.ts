import type { Box } from '../geometry/box.ts'

/** The constants of a game's player movement, in units and seconds. Heights are relative to the player's origin. */
export interface MovementRules {
  readonly eyeHeight: number
  /** `null` if the player cannot crouch. */
  readonly crouch: { readonly hull: Box; readonly eyeHeight: number; readonly speedFactor: number } | null
  readonly stepHeight: number
  readonly gravity: number
  readonly jumpSpeed: number
  /** The speeds that the keys request. Their vector sum is limited to `maxSpeed`. */
  readonly forwardSpeed: number
  readonly sideSpeed: number
  readonly maxSpeed: number
  /** Scales the requested speeds while the speed key is pressed. */
  readonly speedKeyFactor: number
  readonly acceleration: number
  readonly friction: number
  /** Below this speed, friction decelerates as it does at this speed. */
  readonly stopSpeed: number
  /** The Z component of the normal of the steepest floor. */
  readonly minFloorNormalZ: number
  readonly swimSpeedFactor: number
  /** `null` if the game has no ladders. */
  readonly ladderSpeed: number | null
  /** Whether a negative `skin` gives a brush entity the contents of a liquid or a ladder. */
  readonly hasSkinContents: boolean
  /** Besides the doors, the classes that are absent when a map starts, or that `flag` in `spawnflags` makes non-solid. */
  readonly nonSolidClasses: readonly { readonly classes: RegExp; readonly flag?: number }[]
  readonly teleporter: {
    /** The height of the player's origin above the destination. */
    readonly originHeight: number
    readonly exitSpeed: number
    /** The bit of `spawnflags` that excludes players, or 0. */
    readonly noPlayersFlag: number
    /** Whether one with a `targetname` works only when it is fired. */
    readonly isDisabledByName: boolean
  }
  readonly pusher: {
    /** Whether it replaces the player's velocity. Otherwise it moves the player as a conveyor does, and lifts as a force. */
    readonly setsVelocity: boolean
    readonly defaultSpeed: number
    readonly speedFactor: number
    /** The bit of `spawnflags` with which it starts disabled, or 0. */
    readonly startsOffFlag: number
  }
}

/** The constants that Half-Life inherits from Quake. */
export const COMMON_MOVEMENT = {
  stepHeight: 18,
  gravity: 800,
  maxSpeed: 320,
  acceleration: 10,
  friction: 4,
  stopSpeed: 100,
  minFloorNormalZ: 0.7,
} satisfies Partial<MovementRules>

export const GOLDSRC_MOVEMENT: MovementRules = {
  ...COMMON_MOVEMENT,
  eyeHeight: 28,
  crouch: { hull: { min: [-16, -16, -18], max: [16, 16, 18] }, eyeHeight: 12, speedFactor: 0.333 },
  // A jump is 45 units high.
  jumpSpeed: Math.sqrt(2 * COMMON_MOVEMENT.gravity * 45),
  forwardSpeed: 400,
  sideSpeed: 400,
  speedKeyFactor: 0.3,
  swimSpeedFactor: 0.8,
  ladderSpeed: 200,
  hasSkinContents: true,
  nonSolidClasses: [
    { classes: /^func_(?:wall_toggle|rot_button)$/i, flag: 1 },
    { classes: /^func_conveyor$/i, flag: 2 },
    { classes: /^func_(?:pendulum|train|tracktrain)$/i, flag: 8 },
    { classes: /^func_rotating$/i, flag: 64 },
  ],
  teleporter: { originHeight: 37, exitSpeed: 0, noPlayersFlag: 2, isDisabledByName: false },
  pusher: { setsVelocity: false, defaultSpeed: 100, speedFactor: 1, startsOffFlag: 2 },
}

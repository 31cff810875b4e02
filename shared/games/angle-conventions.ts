/** What an entity's `angles`, and the keys that stand in for them, mean to the game. */
export interface AngleConvention {
  /** A direction of travel has no roll. */
  readonly isMoveDirection: boolean
  /** Whether a yaw of -1 or -2 is read as up or down. To a model or a view it is a degree or two. */
  readonly readsUpAndDown: boolean
  /** 1 if a positive pitch points up, as for lights and models; -1 if down, as for views and brushes. */
  readonly pitchSign: 1 | -1
  /** Whether an entity without the keys faces east, and so needs one when it is rotated. */
  readonly defaultsToEast: boolean
  /** To Quake's triggers a yaw of 0 is no direction at all, and east is 360. */
  readonly zeroIsNone: boolean
  /** Lights have a `pitch` key, and put the yaw first in `mangle`. */
  readonly isLight: boolean
  /** On Quake's lights, `angle` is the width of the cone. */
  readonly angleIsYaw: boolean
  /** The key for an entity that has none. `angle` gives way to `angles` when there is pitch or roll. */
  readonly newKey: 'angle' | 'angles' | 'mangle'
}

/** The conventions that the rules of `transform-rules.ts` choose from. */
export const ANGLE_CONVENTIONS = {
  /** The convention of a class that no rule names. */
  unknown: {
    isMoveDirection: false,
    readsUpAndDown: true,
    pitchSign: 1,
    defaultsToEast: true,
    zeroIsNone: false,
    isLight: false,
    angleIsYaw: true,
    newKey: 'angles',
  },
  model: { readsUpAndDown: false, defaultsToEast: true },
  view: { readsUpAndDown: false, pitchSign: -1, defaultsToEast: true },
  /** The game ignores the angles. Those that the mapper gave are rotated, and none are added. */
  unoriented: { defaultsToEast: false },
  moveDirection: { isMoveDirection: true, readsUpAndDown: true, pitchSign: -1, defaultsToEast: true },
  /** The angles rotate the entity's brushes. */
  brushModel: { readsUpAndDown: false, pitchSign: -1, defaultsToEast: false },
  pointLight: { isLight: true, pitchSign: 1, defaultsToEast: false, angleIsYaw: false },
  aimedLight: { isLight: true, readsUpAndDown: false, pitchSign: 1, defaultsToEast: true, angleIsYaw: true },
} as const satisfies Record<string, Partial<AngleConvention>>

export const LIGHT_CLASS = /^(?:entity_)?light/i

export const isLightClass = (className: string): boolean => LIGHT_CLASS.test(className)

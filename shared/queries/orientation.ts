import { getDefinition } from '../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import { getClassname, getVector, hasKey, type Entity } from '../document/entity.ts'
import type { AngleConvention } from '../games/angle-conventions.ts'
import { getClassBehaviour } from '../games/class-behaviour.ts'
import type { ClassBehaviour } from '../games/transform-rules.ts'
import { createRows, type Affine } from '../geometry/affine.ts'
import {
  atan2Degrees,
  cross,
  dot,
  getCosineAndSine,
  equal,
  rotateAbout,
  scale,
  ZERO,
  type Vec3,
} from '../geometry/vec3.ts'
import { wrapDegrees } from '../texturing/rotation.ts'

/** Pitch, yaw and roll in degrees, as a map holds them. */
export type Angles = Vec3

/** Which way an entity points, in degrees, whatever keys and signs its class uses for that. */
export interface Orientation {
  /** 90 is straight up, and -90 straight down. */
  readonly pitch: number
  /** 0 is east, along X, and 90 is north, along Y. */
  readonly yaw: number
  readonly roll: number
}

const roundDegrees = (degrees: number): number => Math.round(degrees * 1e6) / 1e6 + 0

export const UP_ANGLES: Angles = [0, -1, 0]
export const DOWN_ANGLES: Angles = [0, -2, 0]

export const getEntityBehaviour = (doc: MapDocument, entity: Entity): ClassBehaviour =>
  getClassBehaviour(
    doc,
    getClassname(entity),
    isPointEntity(doc, entity) ? 'point' : 'solid',
    getDefinition(doc, entity),
  )

export const getAngleConvention = (doc: MapDocument, entity: Entity): AngleConvention =>
  getEntityBehaviour(doc, entity).angles

/** Turns angles into a `mangle`, and back. */
export const swapMangleOrder = ({ isLight }: AngleConvention, [first, second, roll]: Angles): Angles =>
  isLight ? [second, first, roll] : [first, second, roll]

/** `angles`, with what `angle` and a light's `pitch` put in their place. */
export function getAngles(entity: Entity, { isLight, angleIsYaw }: AngleConvention): Angles {
  const [pitch, yaw, roll] = getVector(entity, 'angles')
  return [
    (isLight && getVector(entity, 'pitch')[0]) || pitch,
    (angleIsYaw && getVector(entity, 'angle')[0]) || yaw,
    roll,
  ]
}

/** The pitch that a yaw of -1 or -2 stands for; 0 for all other angles. */
export function getVerticalPitch(angles: Angles, { readsUpAndDown }: AngleConvention): number {
  return !readsUpAndDown ? 0 : equal(angles, UP_ANGLES) ? 90 : equal(angles, DOWN_ANGLES) ? -90 : 0
}

/** An entity that says nothing about it faces east. The pitch is from -180 to 180, and the yaw from 0 to 360. */
export const getOrientation = (doc: MapDocument, entity: Entity): Orientation =>
  readOrientation(entity, getAngleConvention(doc, entity))

/** `getOrientation` by the given `convention`. */
export function readOrientation(entity: Entity, convention: AngleConvention): Orientation {
  const angles = hasKey(entity, 'mangle')
    ? swapMangleOrder(convention, getVector(entity, 'mangle'))
    : getAngles(entity, convention)
  // The games take `angle` for up or down on nearly every class, and the compilers then ignore a light's `pitch`.
  const readsAngle = convention.angleIsYaw && (convention.readsUpAndDown || !convention.isMoveDirection)
  const angle = readsAngle && !hasKey(entity, 'mangle') ? getVector(entity, 'angle')[0] : 0
  const vertical = angle === UP_ANGLES[1] ? 90 : angle === DOWN_ANGLES[1] ? -90 : getVerticalPitch(angles, convention)
  if (vertical) return { pitch: vertical, yaw: 0, roll: 0 }
  const pitch = wrapDegrees(angles[0] * convention.pitchSign + 180) - 180
  return { pitch: roundDegrees(pitch), yaw: wrapDegrees(angles[1]), roll: angles[2] }
}

export function getOrientationVectors({ pitch, yaw, roll }: Orientation): [forward: Vec3, up: Vec3] {
  const [cosPitch, sinPitch] = getCosineAndSine(pitch)
  const [cosYaw, sinYaw] = getCosineAndSine(yaw)
  const forward: Vec3 = [cosPitch * cosYaw + 0, cosPitch * sinYaw + 0, sinPitch]
  return [forward, rotateAbout([-sinPitch * cosYaw, -sinPitch * sinYaw, cosPitch], forward, roll)]
}

const computeRoundedDegrees = (sin: number, cos: number): number => roundDegrees(atan2Degrees(sin, cos))

/** The inverse of `getOrientationVectors`. Without `up` the roll is 0, and so is the yaw of a vertical direction. */
export function computeOrientation(forward: Vec3, up?: Vec3): Orientation {
  const pitch = computeRoundedDegrees(forward[2], Math.hypot(forward[0], forward[1]))
  const isVertical = Math.abs(pitch) === 90
  if (!up) return { pitch, yaw: isVertical ? 0 : computeRoundedDegrees(forward[1], forward[0]), roll: 0 }
  const heading = isVertical ? scale(up, -Math.sign(pitch)) : forward
  const yaw = computeRoundedDegrees(heading[1], heading[0])
  const [, unrolled] = getOrientationVectors({ pitch, yaw, roll: 0 })
  return { pitch, yaw, roll: computeRoundedDegrees(dot(cross(unrolled, up), forward), dot(unrolled, up)) }
}

/** Takes a model, which faces along X, to `orientation`, and then moves it by `offset`. */
export function createOrientationTransform(orientation: Orientation, offset = ZERO): Affine {
  const [forward, up] = getOrientationVectors(orientation)
  const left = cross(up, forward)
  return { rows: createRows((axis) => [forward[axis], left[axis], up[axis]]), offset }
}

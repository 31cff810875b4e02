import { getQuakeAxes } from '../document/projection.ts'
import { addScaled, atan2Degrees, cross, dot, length, normalize, rotateAbout, type Vec3 } from '../geometry/vec3.ts'

/** The directions of an unmirrored texture's rows and columns, as unit vectors. */
export interface FaceFrame {
  readonly right: Vec3
  readonly down: Vec3
}

/** The part of `direction` that lies in a plane with this normal. */
export const projectOntoPlane = (direction: Vec3, normal: Vec3): Vec3 =>
  addScaled(direction, normal, -dot(direction, normal))

/** The frame in the face whose rows run as near as they can to `direction`. */
export function createFrameAlong(direction: Vec3, normal: Vec3): FaceFrame {
  const right = normalize(projectOntoPlane(direction, normal))
  return { right, down: cross(right, normal) }
}

/** The frame in the face at rotation 0: upright on walls, and with north at the top on floors and ceilings. */
export function getFaceFrame(normal: Vec3): FaceFrame {
  const down = normalize(projectOntoPlane(getQuakeAxes(normal, 0)[1], normal))
  return { right: cross(normal, down), down }
}

/** Carries directions from one face to another, as paper is folded over the line where their planes meet. */
export function createHingeRotation(from: Vec3, to: Vec3): (direction: Vec3) => Vec3 {
  const hinge = cross(from, to)
  const degrees = atan2Degrees(length(hinge), dot(from, to))
  return (direction) => rotateAbout(direction, normalize(hinge), degrees)
}

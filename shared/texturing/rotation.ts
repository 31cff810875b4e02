import { getQuakeAxes, type Projection, type TextureAxis } from '../document/projection.ts'
import type { Dialect } from '../games/dialects.ts'
import type { Plane } from '../geometry/plane.ts'
import { roundFloatError } from '../geometry/tolerances.ts'
import { addScaled, atan2Degrees, cross, dot, equal, rotateAbout, scale, ZERO, type Vec3 } from '../geometry/vec3.ts'
import { getProjectionDirection, isEdgeOn, isWorldAligned, redirectAxis, withQuakeAxes } from './axes.ts'
import { storeProjection, withDefaultAxes, type Surface } from './store-projection.ts'

/** The same angle, from 0 up to 360. */
export const wrapDegrees = (degrees: number): number => roundFloatError(((degrees % 360) + 360) % 360) % 360

/** What the texture turns about, in the sense of Quake's rotation field, and where its T axis points at 0°. */
function getRotationFrame(projection: Projection, { normal }: Plane): { pole: Vec3; upright: Vec3 } {
  const onFace = !isWorldAligned(projection) || isEdgeOn(projection, normal)
  const direction = onFace ? normal : getProjectionDirection(projection)
  const [s, t] = getQuakeAxes(direction, 0)
  const pole = scale(direction, Math.sign(dot(direction, cross(t, s))))
  return { pole, upright: addScaled(t, pole, -dot(t, pole)) }
}

/** The angle of T, since editors differ in whether they mirror S on faces that look towards the negative axes. */
function getAxisAngle(projection: Projection, plane: Plane): number {
  const { axis } = projection.t
  const { pole, upright } = getRotationFrame(projection, plane)
  return atan2Degrees(dot(cross(upright, axis), pole), dot(upright, axis))
}

/** The rotation to show. Where the file stores axes, the games ignore its rotation field, so the axes decide. */
export function getTextureRotation(dialect: Dialect, projection: Projection, plane: Plane): number {
  if (!dialect.storesAxes) return projection.rotation
  // Axes are often written with six digits, which say no more than this about the angle.
  return wrapDegrees(Math.round(getAxisAngle(projection, plane) * 1e3) / 1e3)
}

/** Turns the texture about its own origin, so that shifts and scales stay. */
export function withRotation(dialect: Dialect, projection: Projection, surface: Surface, degrees: number): Projection {
  const { plane } = surface
  if (!dialect.storesAxes) return withQuakeAxes(projection, plane.normal, degrees)
  const isTurned = wrapDegrees(degrees - getTextureRotation(dialect, projection, plane)) !== 0
  if (!isTurned || equal(plane.normal, ZERO)) return projection
  // Stripes have no angle. Storing can change what the texture turns about, so it comes before measuring.
  const start = isEdgeOn(projection, plane.normal)
    ? withDefaultAxes(projection, plane.normal)
    : storeProjection(dialect, projection, surface).projection
  const turn = wrapDegrees(degrees - getAxisAngle(start, plane))
  const { pole } = getRotationFrame(start, plane)
  const rotateAxis = (from: TextureAxis): TextureAxis => ({ ...from, axis: rotateAbout(from.axis, pole, turn) })
  const requested = { s: rotateAxis(start.s), t: rotateAxis(start.t), rotation: wrapDegrees(degrees) }
  return storeProjection(dialect, requested, surface).projection
}

/** Turns the texture clockwise, as seen from in front of the face. The texel at `pivot` stays. */
export function rotateProjection(projection: Projection, plane: Plane, pivot: Vec3, degrees: number): Projection {
  const { pole } = getRotationFrame(projection, plane)
  const turn = dot(pole, plane.normal) > 0 ? -degrees : degrees
  const rotateAxis = (from: TextureAxis): TextureAxis => redirectAxis(from, rotateAbout(from.axis, pole, turn), pivot)
  return { s: rotateAxis(projection.s), t: rotateAxis(projection.t), rotation: wrapDegrees(projection.rotation + turn) }
}

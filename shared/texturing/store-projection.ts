import {
  getEffectiveScale,
  getQuakeAxes,
  getTexelCoordinate,
  type Projection,
  type TextureAxis,
} from '../document/projection.ts'
import type { Dialect } from '../games/dialects.ts'
import type { Plane } from '../geometry/plane.ts'
import { roundFloatError } from '../geometry/tolerances.ts'
import { getCosineAndSine, dot, equal, getDominantAxis, length, scale, type Vec3 } from '../geometry/vec3.ts'
import {
  anchorTextureAxis,
  arePerpendicular,
  computeCosine,
  isEdgeOn,
  projectAxisToPlane,
  roundAxis,
  tiltAxis,
  withAxisLength,
  withQuakeAxes,
} from './axes.ts'

/** The face that a projection is for: its plane, and a point on it near its middle. */
export interface Surface {
  readonly plane: Plane
  readonly centre: Vec3
}

export interface StoredProjection {
  readonly projection: Projection
  /** False if the dialect could only come near to the texels that were requested. */
  readonly exact: boolean
}

/** The numbers with which `dialect` puts the same texels on the surface as `requested` does. */
export function storeProjection(dialect: Dialect, requested: Projection, surface: Surface): StoredProjection {
  // A face with collinear points has no plane, and shows nothing.
  if (length(surface.plane.normal) === 0) return { projection: requested, exact: true }
  const { projection, exact } = dialect.needsPerpendicularAxes
    ? orthogonalizeAxes(requested, surface.plane)
    : dialect.storesAxes
      ? { projection: requested, exact: true }
      : fitQuakeProjection(requested, surface)
  return {
    projection: { s: roundAxis(projection.s), t: roundAxis(projection.t), rotation: projection.rotation },
    exact,
  }
}

/**
 * Like `storeProjection`, for axes that were only kept, swapped or negated. Where the dialect holds them as they are,
 * they keep their digits, and so do the shifts and scales.
 */
export function storeKeepingAxes(dialect: Dialect, requested: Projection, surface: Surface): StoredProjection {
  const { s, t, rotation } = requested
  const isHeld = dialect.storesAxes
    ? !dialect.needsPerpendicularAxes || arePerpendicular(s.axis, t.axis)
    : getQuakeAxes(surface.plane.normal, rotation).every((axis, which) => equal(axis, (which ? t : s).axis))
  if (!isHeld) return storeProjection(dialect, requested, surface)
  return { projection: { s, t, rotation: dialect.needsPerpendicularAxes ? 0 : rotation }, exact: true }
}

/**
 * Nightfire wants perpendicular axes and no rotation. Adding the normal to an axis moves no texel, and with S and T
 * in the plane, S + a·n and T + b·n are perpendicular when a·b = −S·T.
 */
function orthogonalizeAxes(requested: Projection, plane: Plane): StoredProjection {
  let { s, t } = requested
  if (!arePerpendicular(s.axis, t.axis)) {
    s = projectAxisToPlane(s, plane)
    t = projectAxisToPlane(t, plane)
    const sVanishes = length(s.axis) <= 1e-9 * length(requested.s.axis)
    const tVanishes = length(t.axis) <= 1e-9 * length(requested.t.axis)
    if ((sVanishes && tVanishes) || length(requested.s.axis) === 0 || length(requested.t.axis) === 0) {
      return { projection: withDefaultAxes(requested, plane.normal), exact: false }
    }
    if (sVanishes) s = tiltAxis(s, plane, 1)
    else if (tVanishes) t = tiltAxis(t, plane, 1)
    else if (!arePerpendicular(s.axis, t.axis)) {
      const skew = computeCosine(s.axis, t.axis)
      const root = Math.sqrt(Math.abs(skew))
      s = tiltAxis(s, plane, length(s.axis) * root)
      t = tiltAxis(t, plane, -Math.sign(skew) * length(t.axis) * root)
    }
  }
  return { projection: { s: withAxisLength(s, 1), t: withAxisLength(t, 1), rotation: 0 }, exact: true }
}

/** The world's axes for the face, with the projection's shifts and scales. */
export const withDefaultAxes = (projection: Projection, normal: Vec3): Projection =>
  withQuakeAxes(projection, normal, 0)

/** The projection itself, unless it smears the texture into stripes, which have no size, angle or edge to go by. */
export const repairEdgeOnProjection = (projection: Projection, normal: Vec3): Projection =>
  isEdgeOn(projection, normal) ? withDefaultAxes(projection, normal) : projection

/** Quake's standard dialect turns and scales the default axes, and cannot skew them. The centre stays in place. */
function fitQuakeProjection(requested: Projection, { plane, centre }: Surface): StoredProjection {
  const { normal } = plane
  const across = getDominantAxis(normal[0], normal[1], normal[2])
  // Texels per unit, as seen along the axis that Quake projects on. The old scale's sign is kept where it can be.
  const seen = (from: TextureAxis): Vec3 =>
    scale(tiltAxis(from, plane, -from.axis[across] / normal[across]).axis, 1 / Math.abs(getEffectiveScale(from.scale)))
  const s = seen(requested.s)
  const t = seen(requested.t)
  const [s0, t0] = getQuakeAxes(normal, 0)
  const sAngle = Math.atan2(-dot(s, t0), dot(s, s0))
  const tAngle = Math.atan2(dot(t, s0), dot(t, t0))
  // A negative scale makes up for half a turn, so only the rest is skew. The axes share it.
  const halfTurns = Math.round((tAngle - sAngle) / Math.PI)
  const skew = tAngle - sAngle - Math.PI * halfTurns
  let degrees = ((sAngle + skew / 2) * 180) / Math.PI
  // A mirror may negate either scale. The one that leaves the rotation nearest to what it was reads best.
  if (halfTurns % 2 !== 0 && getCosineAndSine(degrees - requested.rotation)[0] < -1e-9)
    degrees -= Math.sign(degrees || 1) * 180
  const unturned = Math.abs(Math.sin(((degrees - requested.rotation) * Math.PI) / 360)) < 1e-12
  const rotation = unturned ? requested.rotation : roundFloatError(degrees)
  const [sAxis, tAxis] = getQuakeAxes(normal, rotation)
  const fitAxis = (from: TextureAxis, rate: Vec3, axis: Vec3): TextureAxis => {
    const size = Math.sign(getEffectiveScale(from.scale)) / dot(rate, axis)
    const fittedAxis = { axis, shift: 0, scale: Math.abs(size) < 1e6 ? size : 1 }
    return anchorTextureAxis(fittedAxis, centre, getTexelCoordinate(from, centre))
  }
  return {
    projection: { s: fitAxis(requested.s, s, sAxis), t: fitAxis(requested.t, t, tAxis), rotation },
    exact: Math.abs(skew) < 1e-9 && length(s) > 1e-6 && length(t) > 1e-6,
  }
}

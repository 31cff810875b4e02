import { getQuakeAxes, type Projection } from '../document/projection.ts'
import { DEFAULT_EXTRAS, UNSET_LIGHTMAP } from '../games/materials.ts'
import { cross, normalize, rotateAbout, type Vec3 } from '../geometry/vec3.ts'

/**
 * Where Nightfire's compiler puts a face's luxels, as a projection whose texels are luxels. It makes none smaller than
 * the default. On a face more than 128 luxels wide it makes them larger, which this leaves out.
 */
export function getLightmapProjection(normal: Vec3, scale: number, rotation: number): Projection {
  const degrees = rotation === UNSET_LIGHTMAP ? 0 : rotation
  const t = rotateAbout(normalize(cross(normal, getQuakeAxes(normal, 0)[1])), normal, degrees)
  const size = Math.max(scale, DEFAULT_EXTRAS[1])
  return { s: { axis: cross(t, normal), shift: 0, scale: size }, t: { axis: t, shift: 0, scale: size }, rotation: 0 }
}

// Tool textures ignore their faces' projections, so that their lettering has one size and is never mirrored.
import type { Solid } from '#shared/geometry/solid.ts'
import { getDominantAxis } from '#shared/geometry/vec3.ts'

/** For each side of a box as seen from outside: the axes to the right and downwards, each with a shift. */
// prettier-ignore
export const LETTERING_AXES = Float64Array.of(
  0, 1, 0, 0,   0, 0, -1, 0, // +X
  0, -1, 0, 0,  0, 0, -1, 0, // -X
  -1, 0, 0, 0,  0, 0, -1, 0, // +Y
  1, 0, 0, 0,   0, 0, -1, 0, // -Y
  1, 0, 0, 0,   0, -1, 0, 0, // +Z
  -1, 0, 0, 0,  0, -1, 0, 0, // -Z
  0.5, // Units per texel
)

export const LETTERING_SCALE_OFFSET = LETTERING_AXES.length - 1

/** The index in `LETTERING_AXES` of the axes of `face`. */
export function getLetteringOffset(solid: Solid, face: number): number {
  const { data } = solid
  const plane = solid.getPlaneOffset(face)
  const axis = getDominantAxis(data[plane]!, data[plane + 1]!, data[plane + 2]!)
  return (axis * 2 + Number(data[plane + axis]! < 0)) * 8
}

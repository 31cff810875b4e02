import type { Face } from '../../document/face-slab.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import type { PlanePoints } from '../../geometry/plane.ts'
import { computeCentroid } from '../../geometry/vec3.ts'
import { getExplicitFlags } from '../../queries/surface-flags.ts'
import { withPlanePoints } from '../../texturing/lock.ts'

/**
 * The face that cutting or extruding makes through `points`, after `parent`. It has the parent's texture at the same
 * size, its material and lightmap values, and its flags but for those that a tool texture or a decompiler put there.
 */
export function createInheritedFace(dialect: Dialect, parent: Face, points: PlanePoints): Face {
  const { texture, extras } = parent
  return {
    ...withPlanePoints(dialect, parent, points, computeCentroid(points)),
    extras: hasMaterials(dialect) && extras ? [getExplicitFlags(extras[0], texture), extras[1], extras[2]] : extras,
    source: null,
  }
}

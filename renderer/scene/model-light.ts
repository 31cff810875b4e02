import type { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import { addScaled, type Vec3 } from '#shared/geometry/vec3.ts'
import type { LightmapAtlas } from './lightmap-atlas.ts'

const DOWN: Vec3 = [0, 0, -1]
/** For a model with no lit face below it. */
const DEFAULT_LIGHT: Vec3 = [96, 96, 96]

/** The bytes of the first lightmap below `origin`, which is what the games light a model with. */
export function sampleModelLight(index: SpatialIndex, atlas: LightmapAtlas, origin: Vec3): Vec3 {
  // A model's origin often lies exactly on the floor.
  const ray = { origin: addScaled(origin, DOWN, -1), direction: DOWN }
  const hit = index.findFirstHit(ray, (id) => atlas.getTiles(id).length > 0)
  return (hit && atlas.sample(hit.id, hit.face, addScaled(ray.origin, DOWN, hit.distance))) ?? DEFAULT_LIGHT
}

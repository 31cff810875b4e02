// Ambient occlusion, which Quake's compiler calls dirt.
import type { OcclusionSettings } from '../../games/lighting/light-model.ts'
import type { PassScene, SampledFace } from './scene-types.ts'
import { sampleSparsely } from './sparse-sampling.ts'

/** The compiler has the same rings, with 16 rays in each. Those near the horizon hit most often, and so get most. */
const RAYS_PER_RING = [3, 6, 8]
const RAY_COUNT = RAYS_PER_RING.reduce((sum, count) => sum + count)
/** The difference in occlusion between neighbouring samples above which a sample is added between them. */
const TOLERANCE = 0.08

/** For each ray: its components along the tangent, the bitangent and the normal, and its weight. */
function createRayTable(coneAngle: number): Float64Array {
  const table = new Float64Array(RAY_COUNT * 4)
  let offset = 0
  for (const [ring, rayCount] of RAYS_PER_RING.entries()) {
    const tilt = (((ring + 0.5) / RAYS_PER_RING.length) * coneAngle * Math.PI) / 180
    for (let ray = 0; ray < rayCount; ray++) {
      const azimuth = ((ray + 0.5) / rayCount) * 2 * Math.PI
      table[offset++] = Math.sin(tilt) * Math.cos(azimuth)
      table[offset++] = Math.sin(tilt) * Math.sin(azimuth)
      table[offset++] = Math.cos(tilt)
      table[offset++] = 1 / (rayCount * RAYS_PER_RING.length)
    }
  }
  return table
}

const rayTables = new WeakMap<OcclusionSettings, Float64Array>()

/** For each luxel, the mean share of `depth` by which brushes shorten its rays. Sky does not occlude. */
export function computeOcclusion(
  samples: SampledFace,
  { tracer }: PassScene,
  settings: OcclusionSettings,
): Float32Array {
  const { positions, normals, face } = samples
  const { depth } = settings
  const rays = rayTables.getOrInsertComputed(settings, () => createRayTable(settings.coneAngle))

  return sampleSparsely(samples, TOLERANCE, (luxel) => {
    const x = positions[luxel * 3]!
    const y = positions[luxel * 3 + 1]!
    const z = positions[luxel * 3 + 2]!
    const normalX = normals ? normals[luxel * 3]! : face.normal[0]
    const normalY = normals ? normals[luxel * 3 + 1]! : face.normal[1]
    const normalZ = normals ? normals[luxel * 3 + 2]! : face.normal[2]
    // The tangent is horizontal.
    const horizontalLength = Math.sqrt(normalX * normalX + normalY * normalY)
    const tangentX = horizontalLength > 1e-6 ? -normalY / horizontalLength : 1
    const tangentY = horizontalLength > 1e-6 ? normalX / horizontalLength : 0
    const bitangentX = -normalZ * tangentY
    const bitangentY = normalZ * tangentX
    const bitangentZ = normalX * tangentY - normalY * tangentX
    let occlusion = 0
    for (let offset = 0; offset < rays.length; offset += 4) {
      const u = rays[offset]!
      const v = rays[offset + 1]!
      const w = rays[offset + 2]!
      const directionX = u * tangentX + v * bitangentX + w * normalX
      const directionY = u * tangentY + v * bitangentY + w * normalY
      const distance = tracer.traceNearest(x, y, z, directionX, directionY, v * bitangentZ + w * normalZ, depth)
      if (distance < depth && !tracer.hitsSky) occlusion += rays[offset + 3]! * (1 - distance / depth)
    }
    return occlusion
  })
}

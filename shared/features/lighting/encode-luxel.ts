import type { LightRules, SurfaceRules } from '../../games/lighting/light-model.ts'
import { readVec3, ZERO, type Vec3 } from '../../geometry/vec3.ts'

const PLAIN_SURFACE: SurfaceRules = {
  shadows: 'all',
  isWorld: true,
  minLight: ZERO,
  smoothAngle: 0,
  receivesOcclusion: false,
}

/** The lightmap bytes of a world luxel that receives `light` and nothing else. */
export function encodeLuxel(rules: LightRules, light: Vec3): Vec3 {
  const bytes = new Uint8Array(3)
  const luxel = { luxelCount: 1, light: Float32Array.from(light), negativeLight: null, occlusion: null }
  rules.encode({ ...luxel, surface: PLAIN_SURFACE, hasBaseLight: false }, bytes)
  return readVec3(bytes, 0)
}

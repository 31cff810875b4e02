// The light of an emissive face. Its patches form a tree, in which a distant subtree costs one shadow ray.
import type { AreaEmitter } from '../../games/lighting/light-model.ts'
import {
  BEHIND,
  classifyPoints,
  IN_FRONT,
  splitClassifiedPolygon,
  type PackedPoints,
} from '../../geometry/convex-cell.ts'
import { addScaled, dot, normalize, readVec3, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { getPatchTree, RAY_OFFSET, type PatchNode } from './emitter-patches.ts'
import type { PassScene, RayTracer, SampledFace } from './scene-types.ts'

/** From this many times its radius on, a patch counts as a point. */
const FAR_RATIO = 3
/** The same for a subtree. It is larger, since one shadow ray for many patches coarsens the penumbra. */
const MERGE_RATIO = 6

/** Sums an emitter's light at one point after another. */
class AreaIntegrator {
  readonly #emitter: AreaEmitter
  readonly #tracer: RayTracer
  x = 0.5
  y = 0.5
  z = 0.5
  normalX = 0.5
  normalY = 0.5
  normalZ = 0.5
  /** The point's distance in front of the emitter. */
  height = 0.5
  sum = 0.5

  constructor(emitter: AreaEmitter, tracer: RayTracer) {
    this.#emitter = emitter
    this.#tracer = tracer
  }

  addNode(node: PatchNode): void {
    const { centre, rayTarget, radius, area, children } = node
    const { cutoffRatio, cone, normal } = this.#emitter
    const dx = centre[0] - this.x
    const dy = centre[1] - this.y
    const dz = centre[2] - this.z
    const elevation = dx * this.normalX + dy * this.normalY + dz * this.normalZ
    if (elevation < -radius) return
    const range = Math.sqrt(dx * dx + dy * dy + dz * dz)
    const reach = cutoffRatio * Math.sqrt(area / node.patchCount)
    const isFar = range > radius * (children ? MERGE_RATIO : FAR_RATIO)
    if (children && (!isFar || elevation < radius / 2 || Math.abs(range - reach) < radius / 2)) {
      for (const child of children) this.addNode(child)
      return
    }
    if (range > reach) return
    const cosine = this.height / range
    if (cone && cosine <= cone.outer) return
    const weight = isFar ? (area * cosine * elevation) / (range * range * range) : this.#integratePolygon(node.polygon)
    if (!(weight > 0)) return
    const endX = rayTarget[0] + normal[0] * RAY_OFFSET
    const endY = rayTarget[1] + normal[1] * RAY_OFFSET
    const endZ = rayTarget[2] + normal[2] * RAY_OFFSET
    // Where the centre is below the horizon, the receiver's own brush would block the ray.
    if (elevation > 0 && this.#tracer.isSeparated(this.x, this.y, this.z, endX, endY, endZ)) return
    if (elevation <= 0 && this.#isHighestVertexBlocked(node)) return
    this.sum += cone && cosine < cone.inner ? (weight * (cosine - cone.outer)) / (cone.inner - cone.outer) : weight
  }

  #isHighestVertexBlocked({ polygon, centre }: PatchNode): boolean {
    const normal: Vec3 = [this.normalX, this.normalY, this.normalZ]
    let highest = centre
    for (let offset = 0; offset < polygon.length; offset += 3) {
      const vertex = readVec3(polygon, offset)
      if (dot(vertex, normal) > dot(highest, normal)) highest = vertex
    }
    const inset = addScaled(highest, normalize(subtract(centre, highest)), RAY_OFFSET)
    return this.#tracer.isSeparated(this.x, this.y, this.z, ...addScaled(inset, this.#emitter.normal, RAY_OFFSET))
  }

  /** Lambert's formula: the cosine-weighted solid angle of the part of `polygon` that is above the point's horizon. */
  #integratePolygon(polygon: PackedPoints): number {
    const { x, y, z, normalX, normalY, normalZ } = this
    horizon[0] = normalX
    horizon[1] = normalY
    horizon[2] = normalZ
    horizon[3] = x * normalX + y * normalY + z * normalZ
    const sides = classifyPoints(polygon, HORIZON_PLANE, 0)
    if (!(sides & IN_FRONT)) return 0
    const points = sides & BEHIND ? splitClassifiedPolygon(polygon)[1] : polygon
    let sum = 0
    for (let offset = 0, previous = points.length - 3; offset < points.length; previous = offset, offset += 3) {
      const ax = points[previous]! - x
      const ay = points[previous + 1]! - y
      const az = points[previous + 2]! - z
      const bx = points[offset]! - x
      const by = points[offset + 1]! - y
      const bz = points[offset + 2]! - z
      const crossX = ay * bz - az * by
      const crossY = az * bx - ax * bz
      const crossZ = ax * by - ay * bx
      const size = Math.sqrt(crossX * crossX + crossY * crossY + crossZ * crossZ)
      if (size === 0) continue
      const angle = Math.atan2(size, ax * bx + ay * by + az * bz)
      sum += (angle * (crossX * normalX + crossY * normalY + crossZ * normalZ)) / size
    }
    return Math.abs(sum) / 2
  }
}

const horizon = new Float64Array(4)
const HORIZON_PLANE = { data: horizon, offset: 0 }

/** For each valid luxel, the integral of `cosine × emitter's cosine / distance²` over the emitter. `null` if all are 0. */
export function computeAreaWeights(
  emitter: AreaEmitter,
  { face, positions, validity, normals }: SampledFace,
  scene: PassScene,
): Float32Array | null {
  const root = getPatchTree(emitter, scene)
  if (!root) return null
  const [emitterX, emitterY, emitterZ] = emitter.normal
  const emitterDistance = dot(emitter.normal, root.centre)
  const integrator = new AreaIntegrator(emitter, scene.tracer)
  let weights: Float32Array | null = null
  for (let index = 0; index < validity.length; index++) {
    if (!validity[index]) continue
    const x = (integrator.x = positions[index * 3]!)
    const y = (integrator.y = positions[index * 3 + 1]!)
    const z = (integrator.z = positions[index * 3 + 2]!)
    integrator.height = x * emitterX + y * emitterY + z * emitterZ - emitterDistance
    if (integrator.height <= 0) continue
    integrator.normalX = normals ? normals[index * 3]! : face.normal[0]
    integrator.normalY = normals ? normals[index * 3 + 1]! : face.normal[1]
    integrator.normalZ = normals ? normals[index * 3 + 2]! : face.normal[2]
    integrator.sum = 0
    integrator.addNode(root)
    if (integrator.sum > 0) (weights ??= new Float32Array(validity.length))[index] = integrator.sum
  }
  return weights
}

import type { Model, SkinImage } from '#shared/formats/models/model.ts'
import { cross, dot, normalize, readVec3, type Vec3 } from '#shared/geometry/vec3.ts'
import { computeModelBox } from '#shared/queries/model-geometry.ts'

/** From the front, a little above and to one side. A sprite is seen squarely. */
const MODEL_VIEW_DIRECTION = normalize([-1, -0.6, -0.45])
const SPRITE_VIEW_DIRECTION: Vec3 = [1, 0, 0]
const LIGHT_DIRECTION = normalize([0.8, 0.2, 0.7])
const NO_SKIN: SkinImage = { width: 1, height: 1, bytes: Uint8Array.of(178, 178, 178, 255) }
const FILLED_SHARE = 0.92

/** For each vertex its pixel coordinates and its depth, with the model fitted to a square of `size`. */
function projectVertices({ positions, facing }: Model, size: number): Float32Array {
  const forward = facing ? SPRITE_VIEW_DIRECTION : MODEL_VIEW_DIRECTION
  const right = normalize(cross(forward, [0, 0, 1]))
  const axes = [right, cross(forward, right), forward]
  const projected = positions.map((_, index) => dot(readVec3(positions, index - (index % 3)), axes[index % 3]!))
  const { min, max } = computeModelBox(projected)
  const zoom = (size * FILLED_SHARE) / (Math.max(max[0] - min[0], max[1] - min[1]) || 1)
  return projected.map((value, index) => (value - (min[index % 3]! + max[index % 3]!) / 2) * zoom + size / 2)
}

const wrapTexel = (coordinate: number, size: number): number =>
  Math.floor((coordinate - Math.floor(coordinate)) * size) % size

/** Rasterizes `model` to `size` × `size` RGBA pixels, without the GPU. `skins` has an image for each of its meshes. */
export function renderThumbnail(
  model: Model,
  skins: readonly (SkinImage | null)[],
  size: number,
): Uint8ClampedArray<ArrayBuffer> {
  const { uvs, normals, facing } = model
  const points = projectVertices(model, size)
  const pixels = new Uint8ClampedArray(size * size * 4)
  const depths = new Float32Array(size * size).fill(Infinity)

  function drawTriangle(a: number, b: number, c: number, skin: SkinImage, isMasked: boolean): void {
    const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = [
      readVec3(points, a * 3),
      readVec3(points, b * 3),
      readVec3(points, c * 3),
    ]
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
    if (area === 0) return
    const brightness = facing ? 1 : 1 + 0.35 * dot(readVec3(normals, a * 3), LIGHT_DIRECTION)
    const [left, right] = [Math.round(Math.min(ax, bx, cx)), Math.max(ax, bx, cx)]
    const bottom = Math.max(ay, by, cy)
    for (let row = Math.round(Math.min(ay, by, cy)); row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const x = column + 0.5 - ax
        const y = row + 0.5 - ay
        const weightB = (x * (cy - ay) - (cx - ax) * y) / area
        const weightC = ((bx - ax) * y - x * (by - ay)) / area
        const weightA = 1 - weightB - weightC
        const depth = weightA * az + weightB * bz + weightC * cz
        const pixel = row * size + column
        if (Math.min(weightA, weightB, weightC) < -1e-6 || depth >= depths[pixel]!) continue
        const u = weightA * uvs[a * 2]! + weightB * uvs[b * 2]! + weightC * uvs[c * 2]!
        const v = weightA * uvs[a * 2 + 1]! + weightB * uvs[b * 2 + 1]! + weightC * uvs[c * 2 + 1]!
        const texel = (wrapTexel(v, skin.height) * skin.width + wrapTexel(u, skin.width)) * 4
        const alpha = isMasked ? skin.bytes[texel + 3]! : 255
        if (alpha === 0) continue
        depths[pixel] = depth
        for (let channel = 0; channel < 3; channel++)
          pixels[pixel * 4 + channel] = skin.bytes[texel + channel]! * brightness
        pixels[pixel * 4 + 3] = alpha
      }
    }
  }

  model.meshes.forEach(({ indices, blend }, mesh) => {
    for (let first = 0; first < indices.length; first += 3) {
      drawTriangle(
        indices[first]!,
        indices[first + 1]!,
        indices[first + 2]!,
        skins[mesh] ?? NO_SKIN,
        blend !== 'opaque',
      )
    }
  })
  return pixels
}

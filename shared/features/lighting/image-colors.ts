import type { TextureImage } from '../../base/texture-image.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { computeTextureColor } from './texture-color.ts'

/** For `BakerInput.textureColors`. An image that cannot be decoded is left out. */
export async function computeImageColors(
  images: ReadonlyMap<string, TextureImage>,
  gamma: number,
): Promise<Map<string, Vec3>> {
  const colors = new Map<string, Vec3>()
  for (const [key, { kind, bytes }] of images) {
    const rgba = kind === 'rgba' ? bytes : (await import('../../formats/images/png-texels.ts')).decodePngTexels(bytes)
    if (rgba) colors.set(key, computeTextureColor(rgba, gamma))
  }
  return colors
}

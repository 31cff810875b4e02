import { encode } from 'fast-png'
import type { TextureImage } from '../../base/texture-image.ts'

/** The image as a PNG file, which has an alpha channel only if it needs one. */
export function encodePng({ kind, width, height, bytes }: TextureImage): Uint8Array {
  if (kind === 'png') return bytes
  const opaque = new Uint8Array(width * height * 3)
  for (let from = 0, to = 0; from < bytes.length; from++) {
    if (from % 4 < 3) opaque[to++] = bytes[from]!
    else if (bytes[from] !== 255) return encode({ width, height, data: bytes, channels: 4 })
  }
  return encode({ width, height, data: opaque, channels: 3 })
}

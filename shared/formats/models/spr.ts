import { ModelBuilder, type ModelMaterial } from './model-builder.ts'
import type { ModelBytes } from './model-bytes.ts'
import { NO_VARIANTS, type Model, type SpriteFacing } from './model.ts'

/** By the header's orientation. */
const FACINGS: readonly SpriteFacing[] = ['upright', 'upright', 'view', 'fixed', 'view']
const BLEND_MODES = { additive: 1, indexIsAlpha: 2, masked: 3 }
const HEADER_BYTES = { version1: 36, version2: 40 }

/** The rectangle of a sprite, in texels from its origin, with Y up. */
interface SpriteRectangle {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
}

export function createSpriteModel(rectangle: SpriteRectangle, material: ModelMaterial, facing: SpriteFacing): Model {
  const { left, top, width, height } = rectangle
  const builder = new ModelBuilder()
  const addCorner = (u: number, v: number): number => builder.addVertex([0, -left - u * width, top - v * height], u, v)
  builder.addPolygon(material, [addCorner(0, 0), addCorner(1, 0), addCorner(1, 1), addCorner(0, 1)])
  return { ...builder.build(NO_VARIANTS), facing }
}

/** Reads the first frame of an `IDSP` file. Version 1, Quake's, uses `quakePalette`. Version 2 has its own. */
export function readSprite(file: ModelBytes, quakePalette: Uint8Array): Model {
  const version = file.readInt32(4)
  if (version !== 1 && version !== 2) throw new Error(`its version is ${version}, and only 1 and 2 can be read`)
  const isQuake = version === 1
  const headerSize = isQuake ? HEADER_BYTES.version1 : HEADER_BYTES.version2
  if (file.readInt32(headerSize - 12) < 1) throw new Error('it has no frames')
  const blendMode = isQuake ? BLEND_MODES.masked : file.readInt32(12)
  const palette = isQuake ? quakePalette : file.readBytes(headerSize + 2, file.readUint16(headerSize) * 3)
  const frameOffset = isQuake ? headerSize : headerSize + 2 + palette.length
  const isGroup = file.readInt32(frameOffset) !== 0
  const imageOffset = frameOffset + (isGroup ? 8 + file.readInt32(frameOffset + 4) * 4 : 4)
  const size = file.readImageSize(imageOffset + 8)
  const skin = file.readImage(imageOffset + 16, size, palette, blendMode === BLEND_MODES.masked)
  if (blendMode === BLEND_MODES.indexIsAlpha) {
    const colour = palette.subarray(-3)
    file.readBytes(imageOffset + 16, size[0] * size[1]).forEach((alpha, texel) => {
      skin.bytes.set(colour, texel * 4)
      skin.bytes[texel * 4 + 3] = alpha
    })
  }
  return createSpriteModel(
    { ...skin, left: file.readInt32(imageOffset), top: file.readInt32(imageOffset + 4) },
    { skin, blend: blendMode === BLEND_MODES.additive ? 'additive' : 'masked' },
    FACINGS[file.readInt32(8)] ?? 'view',
  )
}

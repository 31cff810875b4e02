import { readName, toDataView } from '../../base/range-reader.ts'
import type { TextureSize } from '../../base/texture-image.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import type { WadFormat } from '../../games/toolchain.ts'
import { bleedColours, MIN_OPAQUE_ALPHA } from '../images/colour-bleed.ts'
import { MIPTEX_HEADER_BYTES, TRANSPARENT_INDEX } from '../images/miptex.ts'
import { FIRST_FULLBRIGHT_INDEX, PALETTE_BYTES } from '../images/palette.ts'
import { createPalette, mapToPalette } from '../images/quantize.ts'
import { RECORD_BYTES, TEXTURE_TYPES } from './wad.ts'

export interface WadImage extends TextureSize {
  /** It must satisfy `isValidLumpName`. */
  readonly name: string
  /** RGBA. */
  readonly bytes: Uint8Array
}

const WAD_HEADER_BYTES = 12
const MIP_SCALES = [1, 2, 4, 8]
/** Half-Life's tools show transparent texels as pure blue. */
const TRANSPARENT_COLOUR = [0, 0, 255]

const encoder = new TextEncoder()

export const isValidLumpName = (name: string): boolean => /^[ -~]{1,15}$/.test(name)

/** Averages each block of `scale` × `scale` texels. */
function downsampleImage({ width, height, bytes }: WadImage, scale: number): Uint8Array {
  const columnCount = Math.floor(width / scale)
  return new Uint8Array(columnCount * Math.floor(height / scale) * 4).map((_, offset) => {
    const [left, top] = [((offset >> 2) % columnCount) * scale, Math.floor((offset >> 2) / columnCount) * scale]
    let sum = 0
    for (let y = top; y < top + scale; y++) {
      for (let x = left; x < left + scale; x++) sum += bytes[(y * width + x) * 4 + (offset & 3)]!
    }
    return Math.round(sum / scale ** 2)
  })
}

/** `image` with each texel either opaque or transparent, and with no hidden colour that mipmaps could pick up. */
function thresholdAlpha(image: WadImage): WadImage {
  const bytes = image.bytes.map((value, offset) => (offset % 4 < 3 ? value : value < MIN_OPAQUE_ALPHA ? 0 : 255))
  bleedColours(bytes, image.width)
  return { ...image, bytes }
}

function encodeMiptex(source: WadImage, sharedPalette: Uint8Array | null): Uint8Array {
  const image = thresholdAlpha(source)
  // In any other texture the last colour is drawn, and in Quake it is fullbright.
  const isCutOut = image.name.startsWith('{')
  const colourCount = sharedPalette ? FIRST_FULLBRIGHT_INDEX : TRANSPARENT_INDEX
  const palette = sharedPalette ?? createPalette(image.bytes, colourCount)
  const levels = MIP_SCALES.map((scale) => {
    const rgba = downsampleImage(image, scale)
    const indices = mapToPalette(rgba, palette, colourCount)
    return indices.map((index, texel) =>
      isCutOut && rgba[texel * 4 + 3]! < MIN_OPAQUE_ALPHA ? TRANSPARENT_INDEX : index,
    )
  })
  const imagesEnd = levels.reduce((offset, { length }) => offset + length, MIPTEX_HEADER_BYTES)
  // An embedded palette has its colour count before it, and two bytes of padding after it.
  const lump = new Uint8Array(imagesEnd + (sharedPalette ? 0 : PALETTE_BYTES + 4))
  const view = toDataView(lump)
  lump.set(encoder.encode(image.name))
  view.setUint32(16, image.width, true)
  view.setUint32(20, image.height, true)
  let offset = MIPTEX_HEADER_BYTES
  for (const [level, indices] of levels.entries()) {
    view.setUint32(24 + level * 4, offset, true)
    lump.set(indices, offset)
    offset += indices.length
  }
  if (!sharedPalette) {
    view.setUint16(imagesEnd, PALETTE_BYTES / 3, true)
    lump.set(palette, imagesEnd + 2)
    if (isCutOut) lump.set(TRANSPARENT_COLOUR, imagesEnd + 2 + TRANSPARENT_INDEX * 3)
  }
  return lump
}

function encodeRecord(format: WadFormat, name: string, offset: number, size: number): Uint8Array {
  const record = new Uint8Array(RECORD_BYTES)
  for (const [field, value] of [offset, size, size, TEXTURE_TYPES[format]].entries()) {
    toDataView(record).setUint32(field * 4, value, true)
  }
  record.set(encoder.encode(name), 16)
  return record
}

/**
 * Joins a WAD from `body`, which is its header and lumps so far, its `records`, and a lump for each of `images`. An image
 * takes over the record that has its name.
 */
function assembleWad(
  format: WadFormat,
  body: Uint8Array,
  records: readonly Uint8Array[],
  images: readonly WadImage[],
  quakePalette: Uint8Array,
): Uint8Array {
  const pieces = [body]
  const directory = [...records]
  let offset = body.length
  for (const image of images) {
    const lump = encodeMiptex(image, format === 'wad2' ? quakePalette : null)
    const record = encodeRecord(format, image.name, offset, lump.length)
    const oldRecords = records.filter((old) => isSameTexture(readName(old, 16, 16), image.name))
    if (oldRecords.some((old) => old[12] !== TEXTURE_TYPES[format]))
      throw new Error(`the WAD has an entry named ${image.name} that is not a texture`)
    if (oldRecords.length === 0) directory.push(record)
    for (const old of oldRecords) directory[records.indexOf(old)] = record
    pieces.push(lump)
    offset += lump.length
  }
  const file = new Uint8Array(offset + directory.length * RECORD_BYTES)
  let position = 0
  for (const piece of [...pieces, ...directory]) {
    file.set(piece, position)
    position += piece.length
  }
  file.set(encoder.encode(format.toUpperCase()))
  toDataView(file).setUint32(4, directory.length, true)
  toDataView(file).setUint32(8, offset, true)
  return file
}

/** A WAD of `images`. WAD2 maps them to `quakePalette`, without its fullbright colours; WAD3 gives each its own. */
export const writeWad = (format: WadFormat, images: readonly WadImage[], quakePalette: Uint8Array): Uint8Array =>
  assembleWad(format, new Uint8Array(WAD_HEADER_BYTES), [], images, quakePalette)

/**
 * The WAD `file` with `image` added, or put in place of the texture of its name. Every lump stays at its offset, the
 * replaced one included, and every other record is copied. Throws if `file` is damaged or not of `format`.
 */
export function addToWad(format: WadFormat, file: Uint8Array, image: WadImage, quakePalette: Uint8Array): Uint8Array {
  if (file.length < WAD_HEADER_BYTES || readName(file, 0, 4) !== format.toUpperCase())
    throw new Error(`it is not a ${format.toUpperCase()} file`)
  const [recordCount, directoryOffset] = [toDataView(file).getUint32(4, true), toDataView(file).getUint32(8, true)]
  const directoryEnd = directoryOffset + recordCount * RECORD_BYTES
  if (directoryEnd > file.length) throw new Error('its directory is cut short or damaged')
  const records = Array.from({ length: recordCount }, (_, index) =>
    file.subarray(directoryOffset + index * RECORD_BYTES).subarray(0, RECORD_BYTES),
  )
  const lumpsEnd = records.reduce(
    (end, record) => Math.max(end, toDataView(record).getUint32(0, true) + toDataView(record).getUint32(4, true)),
    WAD_HEADER_BYTES,
  )
  if (lumpsEnd > file.length) throw new Error('it is cut short or damaged')
  const isDirectoryLast = directoryEnd === file.length && lumpsEnd <= directoryOffset
  return assembleWad(format, isDirectoryLast ? file.subarray(0, directoryOffset) : file, records, [image], quakePalette)
}

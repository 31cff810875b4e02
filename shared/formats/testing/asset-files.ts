// Builds the games' files from their documented layouts, with no help from the readers.
import { createHash } from 'node:crypto'
import { deflateSync } from 'node:zlib'
import { encode } from 'fast-png'
import type { RangeReader } from '../../base/range-reader.ts'

type FileContents = Readonly<Record<string, Uint8Array>>

function u32(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4)
  values.forEach((value, at) => bytes.writeUInt32LE(value, at * 4))
  return bytes
}

const encodePrefixedString = (name: string): Buffer => Buffer.concat([u32(name.length), Buffer.from(name, 'latin1')])
const encodePaddedString = (name: string, length: number): Buffer => Buffer.from(name.padEnd(length, '\0'), 'latin1')

/** An 8-bit RGBA image. `colour` gives red, green, blue and, if not opaque, alpha. */
export function buildPng(
  width: number,
  height: number,
  colour: (x: number, y: number) => readonly number[] = () => [128, 128, 128],
): Uint8Array {
  const data = new Uint8Array(width * height * 4).fill(255)
  for (let at = 0; at < width * height; at++) data.set(colour(at % width, Math.floor(at / width)), at * 4)
  return encode({ width, height, data, channels: 4 })
}

export interface ArchiveOptions {
  readonly layout?: 'retail' | 'demo'
  readonly compress?: (path: string) => boolean
}

/** A Nightfire `.007` archive of `files`, by paths such as `textures/castle/brick.png`. */
export function buildArchive(
  files: FileContents,
  { layout = 'retail', compress = () => true }: ArchiveOptions = {},
): Buffer {
  const retail = layout === 'retail'
  const tree: Uint8Array[] = []
  const data = retail ? [] : tree

  function addFolder(name: string, prefix: string, paths: string[]): void {
    const subdirectories = Map.groupBy(paths, (path) => path.slice(prefix.length, path.indexOf('/', prefix.length) + 1))
    const own = subdirectories.get('') ?? []
    subdirectories.delete('')
    tree.push(encodePrefixedString(name), retail ? u32(subdirectories.size, own.length) : u32(subdirectories.size))
    for (const path of own) {
      const bytes = files[path]!
      const stored = compress(path) ? deflateSync(bytes) : bytes
      const packed = stored !== bytes
      tree.push(
        encodePrefixedString(path.slice(prefix.length)),
        Buffer.of(+packed),
        u32(bytes.length, packed ? stored.length : 0),
      )
      data.push(stored)
    }
    tree.push(u32(0))
    for (const [folder, inside] of subdirectories) addFolder(folder.slice(0, -1), prefix + folder, inside)
  }

  addFolder('ROOT', '', Object.keys(files))
  const body = Buffer.concat(tree)
  if (!retail) return Buffer.concat([u32(1, 1), body])
  return Buffer.concat([u32(1, 3), body, ...data, u32(16), createHash('md5').update(body).digest()])
}

/** 768 bytes. By default colour `index` is (index, 255 - index, 7), and the last is the blue of cut-outs. */
export function buildPalette(
  colour = (index: number): readonly number[] => (index === 255 ? [0, 0, 255] : [index, 255 - index, 7]),
): Uint8Array {
  return Uint8Array.from(Array.from({ length: 256 }, (_, index) => colour(index)).flat())
}

export interface WadTexture {
  readonly name: string
  /** Both default to 16. */
  readonly width?: number
  readonly height?: number
  /** The palette index of a texel. */
  readonly index?: (x: number, y: number) => number
}

/** With its four images, and a palette of its own if one is given. */
function buildMiptex(texture: WadTexture, palette?: Uint8Array): Buffer {
  const { name, width = 16, height = 16, index = () => 1 } = texture
  const images = [0, 1, 2, 3].map((level) => {
    const row = width >> level
    const length = row * (height >> level)
    return Uint8Array.from({ length }, (_, at) => index((at % row) << level, Math.floor(at / row) << level))
  })
  const offsets = images.map((_, level) => images.slice(0, level).reduce((sum, image) => sum + image.length, 40))
  const colours = palette ? [Buffer.of(0, 1), palette, Buffer.of(0, 0)] : []
  return Buffer.concat([encodePaddedString(name, 16), u32(width, height, ...offsets), ...images, ...colours])
}

function buildWad(magic: string, lumps: readonly { name: string; type: number; bytes: Uint8Array }[]): Buffer {
  let offset = 12
  const records = lumps.flatMap(({ name, type, bytes }) => {
    offset += bytes.length
    return [u32(offset - bytes.length, bytes.length, bytes.length, type), encodePaddedString(name, 16)]
  })
  return Buffer.concat([Buffer.from(magic), u32(lumps.length, offset), ...lumps.map(({ bytes }) => bytes), ...records])
}

/** A Quake WAD. It has a palette lump only if `palette` is given. */
export function buildWad2(textures: readonly WadTexture[], palette?: Uint8Array): Buffer {
  const lumps = textures.map((texture) => ({ name: texture.name, type: 0x44, bytes: buildMiptex(texture) }))
  return buildWad('WAD2', palette ? [{ name: 'PALETTE', type: 0x40, bytes: palette }, ...lumps] : lumps)
}

/** A Half-Life WAD, with `palette` in each texture. */
export function buildWad3(textures: readonly WadTexture[], palette = buildPalette()): Buffer {
  const lumps = textures.map((texture) => ({ name: texture.name, type: 0x43, bytes: buildMiptex(texture, palette) }))
  return buildWad('WAD3', lumps)
}

/** A Quake PAK of `files`, by paths such as `gfx/palette.lmp`. */
export function buildPak(files: FileContents): Buffer {
  let offset = 12
  const records = Object.entries(files).map(([path, bytes]) => {
    offset += bytes.length
    return Buffer.concat([encodePaddedString(path, 56), u32(offset - bytes.length, bytes.length)])
  })
  return Buffer.concat([Buffer.from('PACK'), u32(offset, records.length * 64), ...Object.values(files), ...records])
}

/** `bytes` as a file, which counts what is read and fails a read outside it. */
export function createRangeReader(bytes: Uint8Array): RangeReader & { bytesRead: number } {
  return {
    size: bytes.length,
    bytesRead: 0,
    async read(offset, length) {
      if (offset < 0 || length < 0 || offset + length > bytes.length) throw new RangeError('Read outside the file.')
      this.bytesRead += length
      return new Uint8Array(bytes.subarray(offset, offset + length))
    },
  }
}

import { promisify } from 'node:util'
import { constants, inflate } from 'node:zlib'
import { readRange } from '#shared/base/range-reader.ts'
import type { TextureImage, TextureSize } from '#shared/base/texture-image.ts'
import type { ArchiveEntry } from '#shared/formats/archives/archive-007.ts'
import { IMAGE_HEADER_BYTES, readMiptexSize, readPngSize } from '#shared/formats/images/image-size.ts'
import { decodeMiptex } from '#shared/formats/images/miptex.ts'
import type { TextureFailure } from '#shared/games/asset-catalogue.ts'
import { describeFileError } from '../files/file-errors.ts'
import { type GameFile, withGameFile } from './game-file.ts'
import type { StoredTexture } from './source.ts'
import { requireSizeLimit } from '../files/read-file.ts'

const MAX_MEGABYTES = 32
/** Holds the longest table that can open a zlib stream, and an image's header after it. */
const PACKED_HEADER_BYTES = 512

const inflateInPool = promisify(inflate)

/** Unpacks the first `length` stored bytes, which need not be all of them. */
async function inflateEntry(file: GameFile, entry: ArchiveEntry, length: number): Promise<Uint8Array> {
  const maxOutputLength = Math.max(1, requireSizeLimit(entry.size, MAX_MEGABYTES))
  const stored = await readRange(file, entry.offset, length)
  const options =
    length < entry.storedSize
      ? { finishFlush: constants.Z_SYNC_FLUSH }
      : { chunkSize: Math.max(maxOutputLength, constants.Z_MIN_CHUNK) }
  try {
    // Copied, because zlib's result is a view of a larger buffer, all of which Electron would send.
    return new Uint8Array(await inflateInPool(stored, { ...options, maxOutputLength }))
  } catch (error) {
    throw new Error('its compressed data is damaged', { cause: error })
  }
}

/** At least the first `length` of the texture's bytes, or all of them if it has fewer. */
async function readStoredTexture(file: GameFile, texture: StoredTexture, length: number): Promise<Uint8Array> {
  const read = (offset: number, size: number): Promise<Uint8Array> =>
    readRange(file, offset, Math.min(requireSizeLimit(size, MAX_MEGABYTES), length))

  if (texture.kind === 'loose') return read(0, file.size)
  if (texture.stamp !== file.stamp) throw new Error('another program is changing the file')
  if (texture.kind !== 'archive') return read(texture.lump.offset, texture.lump.storedSize)

  const { entry } = texture
  if (!entry.compressed) return read(entry.offset, entry.storedSize)
  if (length < entry.size && entry.storedSize > PACKED_HEADER_BYTES) {
    const start = await inflateEntry(file, entry, PACKED_HEADER_BYTES)
    if (start.length >= length) return start
  }
  return inflateEntry(file, entry, requireSizeLimit(entry.storedSize, MAX_MEGABYTES))
}

export function createTextureFailure({ name, path }: StoredTexture, error: unknown): TextureFailure {
  return { kind: 'failed', message: `Could not read ${name} from ${path}: ${describeFileError(error)}.` }
}

export async function readSize(file: GameFile, texture: StoredTexture): Promise<TextureSize> {
  const header = await readStoredTexture(file, texture, IMAGE_HEADER_BYTES)
  return 'lump' in texture ? readMiptexSize(header) : readPngSize(header)
}

export async function readImage(file: GameFile, texture: StoredTexture, palette: Uint8Array): Promise<TextureImage> {
  const bytes = await readStoredTexture(file, texture, Infinity)
  if (!('lump' in texture)) return { kind: 'png', ...readPngSize(bytes), bytes }
  return { kind: 'rgba', ...decodeMiptex(texture.name, bytes, texture.kind === 'wad2' ? palette : null) }
}

/** With `maxLength`, the rest of the file may be left out. */
export const readStoredFile = (stored: StoredTexture, maxLength = Infinity): Promise<Uint8Array> =>
  withGameFile(stored.path, (file) => readStoredTexture(file, stored, maxLength))

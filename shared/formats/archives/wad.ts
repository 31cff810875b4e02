import { readName, readRange, toDataView, type RangeReader } from '../../base/range-reader.ts'
import type { WadFormat } from '../../games/toolchain.ts'
import { PALETTE_BYTES } from '../images/palette.ts'

export interface WadLump {
  readonly name: string
  readonly offset: number
  readonly storedSize: number
}

export interface WadDirectory {
  /** Quake's textures share one palette; each of Half-Life's has its own. */
  readonly kind: WadFormat
  /** In a damaged file, some may lie past the end. */
  readonly textures: readonly WadLump[]
  readonly palette: WadLump | null
}

export const RECORD_BYTES = 32
const MAX_LUMPS = 65_536

const PALETTE_TYPE = 0x40
export const TEXTURE_TYPES = { wad2: 0x44, wad3: 0x43 }

/** Lists the textures of a Quake or Half-Life WAD, and leaves out its fonts and pictures. */
export async function readWadDirectory(file: RangeReader): Promise<WadDirectory> {
  const header = await readRange(file, 0, 12)
  const kind = readName(header, 0, 4).toLowerCase()
  if (kind !== 'wad2' && kind !== 'wad3') throw new Error('this is not a Quake or Half-Life WAD')
  const count = toDataView(header).getUint32(4, true)
  if (count > MAX_LUMPS) throw new Error('its directory is damaged')

  const records = await readRange(file, toDataView(header).getUint32(8, true), count * RECORD_BYTES)
  const view = toDataView(records)
  const textures: WadLump[] = []
  let palette: WadLump | null = null
  for (let offset = 0; offset < records.length; offset += RECORD_BYTES) {
    const type = view.getUint8(offset + 12)
    const lump = {
      name: readName(records, offset + 16, 16),
      offset: view.getUint32(offset, true),
      storedSize: view.getUint32(offset + 4, true),
    }
    if (type === TEXTURE_TYPES[kind] && lump.name !== '') textures.push(lump)
    else if (type === PALETTE_TYPE && lump.storedSize === PALETTE_BYTES) palette ??= lump
  }
  return { kind, textures, palette }
}

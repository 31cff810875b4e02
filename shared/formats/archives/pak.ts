import { readName, readRange, toDataView, type RangeReader } from '../../base/range-reader.ts'
import type { ArchiveEntry } from './archive-007.ts'

const RECORD_BYTES = 64
const NAME_BYTES = 56
const MAX_FILES = 65_536

/** Lists the files of a Quake or Half-Life PAK. */
export async function readPakDirectory(file: RangeReader): Promise<ArchiveEntry[]> {
  const header = await readRange(file, 0, 12)
  if (readName(header, 0, 4) !== 'PACK') throw new Error('this is not a Quake PAK')
  const length = toDataView(header).getUint32(8, true)
  if (length % RECORD_BYTES !== 0 || length > MAX_FILES * RECORD_BYTES) throw new Error('its directory is damaged')

  const records = await readRange(file, toDataView(header).getUint32(4, true), length)
  const view = toDataView(records)
  return Array.from({ length: length / RECORD_BYTES }, (_, index) => {
    const record = index * RECORD_BYTES
    const path = readName(records, record, NAME_BYTES).replaceAll('\\', '/')
    const size = view.getUint32(record + NAME_BYTES + 4, true)
    return { path, offset: view.getUint32(record + NAME_BYTES, true), size, storedSize: size, compressed: false }
  })
}

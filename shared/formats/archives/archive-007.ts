import { readName, readRange, toDataView, TRUNCATED_MESSAGE, type RangeReader } from '../../base/range-reader.ts'

export interface ArchiveEntry {
  /** With forward slashes, and without the root directory's name. */
  readonly path: string
  /** The stored bytes are one zlib stream. */
  readonly compressed: boolean
  readonly offset: number
  readonly storedSize: number
  readonly size: number
}

/** Each file's data follows its record. */
const DEMO_LAYOUT = 1
/** All data follows the directory, in the order of the records. */
const RETAIL_LAYOUT = 3

const MAX_NAME = 260
const MAX_PATH = 1024
const MAX_RECORDS = 200_000
/** A name's length, the name, and the longest run of fields after it. */
const MAX_RECORD_BYTES = 4 + MAX_NAME + 9

const DAMAGED_MESSAGE = 'its directory is damaged'

/** Reads records in order, from a window of the file that `fill` moves along. */
function createRecordCursor(file: RangeReader, start: number, readAhead: number) {
  let position = start
  let windowStart = start
  let bytes: Uint8Array = new Uint8Array()
  let view = toDataView(bytes)

  function take(length: number): number {
    const offset = position - windowStart
    if (offset + length > bytes.length) throw new Error(TRUNCATED_MESSAGE)
    position += length
    return offset
  }
  const u32 = (): number => view.getUint32(take(4), true)

  return {
    position: () => position,
    /** Makes the next record readable. */
    async fill(): Promise<void> {
      if (position > file.size) throw new Error(TRUNCATED_MESSAGE)
      if (Math.min(position + MAX_RECORD_BYTES, file.size) <= windowStart + bytes.length) return
      bytes = await file.read(position, Math.min(readAhead, file.size - position))
      view = toDataView(bytes)
      windowStart = position
    },
    skip(length: number): void {
      position += length
    },
    u8: (): number => view.getUint8(take(1)),
    u32,
    name(): string {
      const length = u32()
      if (length > MAX_NAME) throw new Error(DAMAGED_MESSAGE)
      return readName(bytes, take(length), length)
    },
  }
}

/** Lists a Nightfire `.007` archive. If a retail archive is cut short, its last entries lie past the end. */
export async function readArchiveDirectory(file: RangeReader): Promise<ArchiveEntry[]> {
  const header = toDataView(await readRange(file, 0, 8))
  const layout = header.getUint32(4, true)
  if (header.getUint32(0, true) !== 1 || (layout !== DEMO_LAYOUT && layout !== RETAIL_LAYOUT)) {
    throw new Error('this is not a Nightfire archive')
  }

  // The demo's records are far apart, so most of a large read would be data.
  const cursor = createRecordCursor(file, 8, layout === DEMO_LAYOUT ? 4096 : 32 * 1024)
  const entries: ArchiveEntry[] = []
  let records = 0
  let dataSize = 0

  async function readDirectory(parent: string | null): Promise<void> {
    await cursor.fill()
    const own = cursor.name()
    const prefix = parent === null ? '' : `${parent}${own}/`
    if ((parent !== null && own === '') || prefix.length > MAX_PATH) throw new Error(DAMAGED_MESSAGE)
    const subdirectories = cursor.u32()
    // Writers disagree on what this field counts.
    if (layout === RETAIL_LAYOUT) cursor.skip(4)

    for (;;) {
      if (++records > MAX_RECORDS) throw new Error(`it lists more than ${MAX_RECORDS} files`)
      await cursor.fill()
      const name = cursor.name()
      if (name === '') break
      const compressed = cursor.u8() !== 0
      const size = cursor.u32()
      const packedSize = cursor.u32()
      const storedSize = compressed ? packedSize : size
      const offset = layout === DEMO_LAYOUT ? cursor.position() : dataSize
      entries.push({ path: prefix + name, compressed, offset, storedSize, size })
      if (layout === DEMO_LAYOUT) cursor.skip(storedSize)
      else dataSize += storedSize
    }
    for (let count = 0; count < subdirectories; count++) await readDirectory(prefix)
  }

  await readDirectory(null)
  const dataStart = cursor.position()
  return layout === DEMO_LAYOUT ? entries : entries.map((entry) => ({ ...entry, offset: dataStart + entry.offset }))
}

import type { Stats } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import pLimit from 'p-limit'
import { TRUNCATED_MESSAGE, type RangeReader } from '#shared/base/range-reader.ts'
import { requireRegularFile } from '../files/read-file.ts'

/**
 * Node has four threads for all file work. Every job on game files waits here and does one thing at a time, so however
 * slow their disk is, two threads stay free for saves and journals. A job must not wait for another.
 */
export const limitGameIo = pLimit(2)

/** Unpacking or copying over a file can keep its size and modification time, but not the time of its change. */
const getGameFileStamp = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`

/** Differs once the file has changed. Empty if the file cannot be reached. */
export const readGameFileStamp = (path: string): Promise<string> =>
  limitGameIo(() => stat(path).then(getGameFileStamp, () => ''))

export interface GameFile extends RangeReader {
  readonly stamp: string
}

/** The file is open only while `work` runs. */
export function withGameFile<T>(path: string, work: (file: GameFile) => Promise<T>): Promise<T> {
  return limitGameIo(async () => {
    const stats = await stat(path)
    requireRegularFile(stats)
    await using handle = await open(path)
    return await work({
      size: stats.size,
      stamp: getGameFileStamp(stats),
      async read(offset, length) {
        const bytes = new Uint8Array(length)
        for (let readCount = 0; readCount < length;) {
          const { bytesRead } = await handle.read(bytes, readCount, length - readCount, offset + readCount)
          if (bytesRead === 0) throw new Error(TRUNCATED_MESSAGE)
          readCount += bytesRead
        }
        return bytes
      },
    })
  })
}

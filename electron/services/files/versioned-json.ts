import { mkdir, readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { attempt } from 'es-toolkit'
import pLimit from 'p-limit'
import { catchMissing } from './file-errors.ts'
import { renameFile } from './rename-file.ts'
import { replaceFile } from './replace-file.ts'

export interface JsonFormat<T> {
  readonly version: number
  /** `parse` throws on invalid data, as a zod schema's does. */
  readonly schema: { parse(data: unknown): T }
}

/** Notepad adds a byte-order mark. */
const parseEnvelope = (text: string): { version?: unknown; data?: unknown } =>
  Object(attempt(() => JSON.parse(text.trimStart()))[1])

/** `null` if the text is damaged or of another version. */
export function parseVersioned<T>({ version, schema }: JsonFormat<T>, text: string): T | null {
  const file = parseEnvelope(text)
  return file.version === version ? attempt(() => schema.parse(file.data))[1] : null
}

export function isNewerVersion<T>({ version }: JsonFormat<T>, text: string): boolean {
  const file = parseEnvelope(text)
  return typeof file.version === 'number' && file.version > version
}

export function writeVersioned<T>({ version }: JsonFormat<T>, path: string, data: T): Promise<void> {
  return replaceFile(path, [Buffer.from(`${JSON.stringify({ version, data }, null, 2)}\n`)])
}

export interface JsonStore<T> {
  read(): Promise<T>
  /** For the mapper's own work, where an unusable file must not pass for an empty one. */
  readOrReject(): Promise<T>
  update(change: (data: T) => T): Promise<void>
}

/**
 * A value kept in a file, which is read afresh each time because other editors share it.
 * A file that is damaged, or was written by another version, is set aside before it would be overwritten.
 */
export function createJsonStore<T>(path: string, schema: JsonFormat<T>['schema'], initial: T): JsonStore<T> {
  const format = { version: 1, schema }
  const runSerially = pLimit(1)

  async function readUsable(): Promise<T | null> {
    const text = await catchMissing(readFile(path, 'utf8'))
    return text === null ? initial : parseVersioned(format, text)
  }

  return {
    // The editor must start even if its home cannot be read.
    read: async () => (await runSerially(readUsable).catch(() => null)) ?? initial,
    async readOrReject() {
      const data = await runSerially(readUsable)
      if (data === null) throw new Error(`${path} is damaged, or was written by another version of Brushfire`)
      return data
    },
    update: (change) =>
      runSerially(async () => {
        const data = await readUsable()
        if (data === null) await renameFile(path, `${path}.set-aside-${Date.now()}`)
        await mkdir(dirname(path), { recursive: true, mode: 0o700 })
        await writeVersioned(format, path, change(data ?? initial))
      }),
  }
}

import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { createDirectoryScan, matchName } from './directory-scan.ts'

/** The path for a file below `root`. Makes its directories, and keeps the spelling of whatever exists in another case. */
export async function prepareOutputPath(root: string, parts: readonly string[]): Promise<string> {
  let path = root
  for (const part of parts) {
    await mkdir(path, { recursive: true })
    const { files, directories } = await createDirectoryScan().list(path)
    path = join(path, matchName([...files, ...directories], part) ?? part)
  }
  return path
}

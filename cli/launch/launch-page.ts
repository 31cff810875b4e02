import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** Even a browser's first start is over by then. */
const LIFETIME_MS = 120_000

/**
 * Writes a page that only this user can read and that leads to `address`, and gives its URL. The address holds the
 * token, and every user of a computer can read the command line of a browser.
 */
export async function writeLaunchPage(directory: string, address: string): Promise<string> {
  const path = join(directory, `launch-${randomUUID()}.html`)
  const html = `<!doctype html>
<meta name="color-scheme" content="dark">
<meta http-equiv="refresh" content="0; url=${address}">
<title>Brushfire</title>
`
  await mkdir(directory, { recursive: true, mode: 0o700 })
  await writeFile(path, html, { mode: 0o600, flag: 'wx' })
  const remove = (): void => rmSync(path, { force: true })
  setTimeout(remove, LIFETIME_MS).unref()
  process.once('exit', remove)
  return pathToFileURL(path).href
}

import { openBrowserWindow } from './launch/browser.ts'
import { serveBuiltEditor } from './serve/built-page.ts'
import { resolveStartFiles } from './start-files.ts'

/** `brushfire serve`: runs until it is stopped. */
export async function runServe(files: readonly string[], options: { open: boolean; port?: number }): Promise<void> {
  const { address } = await serveBuiltEditor(await resolveStartFiles(files), options.port ?? 0)
  console.log(address)
  if (options.open) await openBrowserWindow(address)
}

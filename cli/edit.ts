import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { hasDisplay, openBrowserWindow } from './launch/browser.ts'
import { runElectron } from './launch/electron.ts'
import { serveBuiltEditor } from './serve/built-page.ts'
import { resolveStartFiles } from './start-files.ts'

/** Long enough for a window to reload, or to appear in a browser that was already running. */
const IDLE_SECONDS = 15

/** `brushfire [FILE...]`: runs the editor until its window is closed. */
export async function runEditor(files: readonly string[]): Promise<void> {
  const [file] = files
  if (file !== undefined && /^[\w-]+$/.test(file) && !existsSync(file)) {
    throw new Error(`${file}: there is no such command or file. Run "brushfire --help" for the commands.`)
  }
  const paths = await resolveStartFiles(files)
  if (hasDisplay()) {
    const problem = await runElectron(paths)
    if (problem === null) return
    console.error(`${problem}, so Brushfire opens in a browser window.`)
  }

  const editor = await serveBuiltEditor(paths, 0)
  console.log(editor.address)
  const opened = performance.now()
  if (!(await openBrowserWindow(editor.address))) return

  // A browser that ends this soon may have passed the window to one that was running, so ask the pages.
  if (performance.now() - opened < IDLE_SECONDS * 1000) {
    for (let idle = 0; idle < IDLE_SECONDS; idle = editor.hasPages() ? 0 : idle + 1) await sleep(1000)
  }
  editor.close()
}

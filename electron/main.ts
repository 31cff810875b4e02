import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app } from 'electron'
import { z } from 'zod'
import { V8_FLAGS } from '#shared/base/v8-flags.ts'
import { registerPageScheme, servePage } from './page-scheme.ts'
import { extendMacSearchPath } from './search-path.ts'
import { getDataDirectory } from './services/host/data-directory.ts'
import { createHost } from './services/host/host.ts'
import { openEditorWindow, type EditorWindow } from './window.ts'

/** What a second instance hands to the first. Chromium rearranges the `argv` that comes with it. */
const secondInstanceSchema = z.object({ files: z.array(z.string()) }).catch({ files: [] })

function getFileArguments(): string[] {
  // Unpackaged, the app's own directory comes first.
  const paths = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(app.isPackaged ? 0 : 1)
  // A Linux desktop may pass URLs.
  return paths.map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(path)))
}

function runApp(home: string, startPaths: string[]): void {
  const host = createHost(home)
  let window: EditorWindow | undefined

  function present(paths: readonly string[]): void {
    if (window) window.present(paths)
    else startPaths.push(...paths)
  }

  if (process.platform === 'darwin') extendMacSearchPath()
  registerPageScheme()
  // Without a usable GPU there would be no WebGL. What makes it "unsafe" is foreign content, and the page has none.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader')
  app.commandLine.appendSwitch('js-flags', V8_FLAGS)

  // On macOS this fires before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    present([path])
  })
  app.on('second-instance', (_event, _argv, _folder, data) => present(secondInstanceSchema.parse(data).files))
  // Deferred, so that the window's own `closed` listener has run and the last journal entry is waited for.
  app.on('window-all-closed', () => setImmediate(() => void host.pendingReleases.then(() => app.quit())))

  // A top-level await of this would hang: `ready` waits for this module to finish.
  void app.whenReady().then(() => {
    servePage()
    window = openEditorWindow(host, startPaths)
  })
}

const dataDirectory = getDataDirectory()
const files = getFileArguments()
// The single-instance lock lives in `userData`, so each home has an editor of its own.
const userData = join(dataDirectory, 'electron')
mkdirSync(userData, { recursive: true, mode: 0o700 })
app.setPath('userData', userData)

if (app.requestSingleInstanceLock({ files })) runApp(dataDirectory, files)
else app.quit()

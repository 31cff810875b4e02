import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { runInNewContext } from 'node:vm'
import { onTestFinished, vi } from 'vitest'
import { createHostClient } from '../services/testing/host-client.ts'
import { createTemporaryDirectory } from '../services/testing/temporary-directory.ts'
import { createElectronMock } from './electron-mock.ts'

const MAIN = join(import.meta.dirname, '../../dist/electron/main.js')

/** Runs the built main bundle, with a map on its command line, up to the point where it waits for `ready`. */
export async function loadBuiltMain({
  platform = 'linux',
  firstInstance = true,
  main = MAIN,
  isPackaged = false,
  argumentFor = (path) => path,
} = {}) {
  const directory = createTemporaryDirectory()
  const home = join(directory, 'home')
  const path = join(directory, 'first.map')
  writeFileSync(path, 'base')
  const electron = createElectronMock({ firstInstance, isPackaged })
  const argv = [...(isPackaged ? ['brushfire'] : ['electron', '--inspect=0', '.']), argumentFor(path)]

  electron.main.app.getPath.mockImplementation((name) => join(directory, name))
  vi.stubEnv('BRUSHFIRE_HOME', home)
  // Restores the variable after the test: on macOS the app extends it.
  vi.stubEnv('PATH', process.env.PATH)
  vi.stubGlobal('process', Object.create(process, { platform: { value: platform }, argv: { value: argv } }))
  vi.doMock('electron', () => electron.main)
  vi.resetModules()
  await import(main)

  /** Lets the app open its window, and runs the built preload with no more than the sandbox offers. */
  async function ready() {
    electron.becomeReady()
    await setImmediate()
    const [window] = electron.windows
    onTestFinished(() => window.destroy())
    const require = (name) => ({ electron: electron.preload })[name]
    runInNewContext(readFileSync(window.options.webPreferences.preload, 'utf8'), { require })
    const { brushfire } = Object.fromEntries(electron.preload.contextBridge.exposeInMainWorld.mock.calls)
    return { window, bridge: brushfire, api: createHostClient(brushfire.call) }
  }

  return { ...electron.main, windows: electron.windows, popup: electron.popup, directory, home, path, ready }
}

export async function startBuiltApp(options) {
  const main = await loadBuiltMain(options)
  const page = await main.ready()
  const events = []
  page.bridge.listen((event) => events.push(event))
  return { ...main, ...page, events }
}

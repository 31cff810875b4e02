import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { Launcher } from 'chrome-launcher'
import { V8_FLAGS } from '#shared/base/v8-flags.ts'
import { getDataDirectory } from '../../electron/services/host/data-directory.ts'
import { writeLaunchPage } from './launch-page.ts'

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'winget install Google.Chrome',
  darwin: 'brew install --cask google-chrome',
}

/** WebGL 2 without a GPU, and no traffic of the browser's own. */
export const BROWSER_FLAGS: readonly string[] = [
  '--enable-unsafe-swiftshader',
  `--js-flags=${V8_FLAGS}`,
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

/** Chromium, and so Electron, refuses to start as root with its sandbox on. */
export const ROOT_FLAGS: readonly string[] = process.getuid?.() === 0 ? ['--no-sandbox'] : []

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** The executable named by `CHROME_PATH`, else an installed Chrome or Chromium. */
export function findInstalledBrowser(): string | null {
  try {
    return Launcher.getFirstInstallation() ?? null
  } catch {
    // On Linux, finding none is an exception.
    return null
  }
}

/** Shows `address` in an app window. True once the browser has ended; false, after saying why, if there is none. */
export async function openBrowserWindow(address: string): Promise<boolean> {
  const problem = await runBrowser(address)
  if (problem !== null) console.error(`${problem} Open the address above in a browser; Ctrl+C stops Brushfire.`)
  return problem === null
}

async function runBrowser(address: string): Promise<string | null> {
  if (!hasDisplay()) return 'There is no display.'
  const browser = findInstalledBrowser()
  if (!browser) {
    const command = INSTALL_COMMANDS[process.platform] ?? 'sudo apt install chromium'
    return `Neither Chrome nor Chromium is installed ("${command}" gets one).`
  }
  const directory = join(getDataDirectory(), 'browser')
  const profile = `--user-data-dir=${directory}`
  const page = await writeLaunchPage(directory, address).catch(() => null)
  if (!page) return `${directory} cannot be written to.`
  const flags = [...BROWSER_FLAGS, ...ROOT_FLAGS, profile, '--window-size=1440,900', `--app=${page}`]
  const [code] = await once(spawn(browser, flags, { stdio: 'ignore' }), 'exit').catch(() => [null])
  return code === 0 ? null : `${browser} failed.`
}

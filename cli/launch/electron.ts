import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { ROOT_FLAGS } from './browser.ts'

/** A failure this soon is a failure to start. */
const STARTUP_TIMEOUT_MS = 10_000
const DOWNLOAD_NOTICE_MS = 3000

/** Importing `electron` would start its download, so the package is only looked at. It is optional. */
function findPackage(): string | null {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'))
  } catch {
    return null
  }
}

/** Electron's executable, if it has been downloaded. */
export function findElectron(): string | null {
  const directory = findPackage()
  if (!directory || !existsSync(join(directory, 'path.txt'))) return null
  const executable = join(directory, 'dist', readFileSync(join(directory, 'path.txt'), 'utf8'))
  return existsSync(executable) ? executable : null
}

/** The terminals of some code editors set `ELECTRON_RUN_AS_NODE`, which turns Electron into plain Node. */
export function getElectronEnvironment(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE')
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? '']))
}

async function downloadElectron(): Promise<string | null> {
  const directory = findPackage()
  if (!directory) return null
  const notice = setTimeout(
    () => console.error('Downloading Electron. To do without it, press Ctrl+C and run "brushfire serve".'),
    DOWNLOAD_NOTICE_MS,
  )
  await once(spawn(process.execPath, [join(directory, 'install.js')], { stdio: 'ignore' }), 'exit')
  clearTimeout(notice)
  return findElectron()
}

/** Runs the editor in Electron until it is closed. Resolves to the reason if it could not be run. */
export async function runElectron(files: readonly string[]): Promise<string | null> {
  const executable = findElectron() ?? (await downloadElectron())
  if (!executable) return 'Electron could not be downloaded'

  // This file is bundled into dist/cli.
  const app = join(import.meta.dirname, '../..')
  const started = performance.now()
  const electron = spawn(executable, [app, ...ROOT_FLAGS, ...files], { stdio: 'ignore', env: getElectronEnvironment() })
  const [code] = await once(electron, 'exit').catch(() => [null])
  if (code === 0) return null
  if (performance.now() - started < STARTUP_TIMEOUT_MS) return 'Electron could not start'
  throw new Error('The editor stopped unexpectedly. Start it again to restore your unsaved work.')
}

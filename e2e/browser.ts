import { existsSync } from 'node:fs'
import { type Browser, chromium } from '@playwright/test'
import { BROWSER_FLAGS, findInstalledBrowser, hasDisplay } from '../cli/launch/browser.ts'
import { findElectron } from '../cli/launch/electron.ts'
import type { DisplayOptions } from './editor.ts'

export const VIEWPORT = { width: 1280, height: 720 }

/** An installed Chrome or Chromium, else Playwright's own. */
export function findBrowser(): string {
  const path = findInstalledBrowser() ?? chromium.executablePath()
  if (!existsSync(path))
    throw new Error('No Chrome or Chromium was found. Get one with: npx playwright install chromium')
  return path
}

/** Electron's executable, if it has been downloaded and has a display to run on. */
export function findTestElectron(): string | null {
  return hasDisplay() ? findElectron() : null
}

export const getDisplayFlags = ({ scaleFactor }: DisplayOptions): string[] => [
  `--force-device-scale-factor=${scaleFactor}`,
]

export const getDisplayEnvironment = ({ forceGpuPath }: DisplayOptions): Record<string, string> =>
  forceGpuPath ? { ANGLE_GL_RENDERER: 'Test GPU' } : {}

/** Headless, with WebGL 2 even where there is no GPU. */
export function launchBrowser(
  flags: readonly string[] = [],
  environment: Record<string, string> = {},
): Promise<Browser> {
  return chromium.launch({
    executablePath: findBrowser(),
    args: [...BROWSER_FLAGS, ...flags],
    env: { ...process.env, ...environment },
  })
}

import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { findTestElectron, getDisplayEnvironment, getDisplayFlags, launchBrowser } from './browser.ts'
import type { DisplayOptions, LaunchOptions, RunningEditor } from './editor.ts'
import { launchElectron } from './electron-editor.ts'
import { launchServed } from './served-editor.ts'

/** The message of an error that a test provokes on purpose, which does not fail it. */
export const EXPECTED_ERROR_MESSAGE = 'Provoked by the test'

interface Fixtures {
  /** An empty folder for the test's maps. */
  directory: string
  /** The test's `BRUSHFIRE_HOME`, the same for every launch. */
  home: string
  /** Starts the editor, with the maps at `files`. An uncaught error in its page fails the test. */
  launch: (...files: string[]) => Promise<RunningEditor>
}

interface WorkerFixtures extends DisplayOptions {
  launchHost: (options: LaunchOptions) => Promise<RunningEditor>
}

async function withTemporaryDirectory(use: (path: string) => Promise<void>): Promise<void> {
  const path = await mkdtemp(join(tmpdir(), 'brushfire-'))
  await use(path)
  await rm(path, { recursive: true, force: true, maxRetries: 5 })
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  forceGpuPath: [false, { scope: 'worker', option: true }],
  scaleFactor: [1, { scope: 'worker', option: true }],
  launchHost: [
    async ({ forceGpuPath, scaleFactor }, use) => {
      const display = { forceGpuPath, scaleFactor }
      const electron = findTestElectron()
      if (electron) return use((options) => launchElectron(electron, options, display))
      const browser = await launchBrowser(getDisplayFlags(display), getDisplayEnvironment(display))
      await use((options) => launchServed(browser, options, scaleFactor))
      await browser.close()
    },
    { scope: 'worker' },
  ],
  directory: ({}, use) => withTemporaryDirectory(use),
  home: ({}, use) => withTemporaryDirectory(use),
  async launch({ launchHost, home }, use) {
    const editors: RunningEditor[] = []
    const errors: Error[] = []
    await use(async (...files) => {
      const editor = await launchHost({ dataDirectory: home, files, onPageError: (error) => errors.push(error) })
      editors.push(editor)
      return editor
    })
    for (const editor of editors) await editor.kill()
    const unexpected = errors.filter(({ message }) => message !== EXPECTED_ERROR_MESSAGE)
    expect(unexpected, 'uncaught errors in the page').toEqual([])
  },
})

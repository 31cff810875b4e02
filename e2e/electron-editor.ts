import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { ROOT_FLAGS } from '../cli/launch/browser.ts'
import { getElectronEnvironment } from '../cli/launch/electron.ts'
import { getDisplayEnvironment, getDisplayFlags, VIEWPORT } from './browser.ts'
import type { DisplayOptions, LaunchOptions, RunningEditor } from './editor.ts'

export async function launchElectron(
  executablePath: string,
  options: LaunchOptions,
  display: DisplayOptions,
): Promise<RunningEditor> {
  const { dataDirectory, files, onPageError } = options
  const app = await _electron.launch({
    executablePath,
    args: [join(import.meta.dirname, '..'), ...ROOT_FLAGS, ...getDisplayFlags(display), ...files],
    env: { ...getElectronEnvironment(), ...getDisplayEnvironment(display), BRUSHFIRE_HOME: dataDirectory },
  })
  const closed = new Promise((resolve) => app.once('close', resolve))
  // On Windows, the process that Playwright started is a shell.
  const pid = await app.evaluate(() => process.pid)
  // Allows each change to the compile programs, since Playwright cannot operate a native dialog.
  await app.evaluate(({ dialog }) => {
    dialog.showMessageBox = () => Promise.resolve({ response: 0, checkboxChecked: false })
  })
  const page = await app.firstWindow()
  page.on('pageerror', onPageError)
  for (const error of await page.pageErrors()) onPageError(error)
  await page.setViewportSize(VIEWPORT)

  return {
    page,
    killHost: null,
    async kill() {
      if (!page.isClosed()) process.kill(pid, 'SIGKILL')
      await closed
    },
    async answerFileDialog(trigger, path) {
      await app.evaluate(({ dialog }, filePath) => {
        dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [filePath] })
        dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath })
      }, path)
      await trigger()
    },
  }
}

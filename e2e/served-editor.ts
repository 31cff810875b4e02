import type { Browser } from '@playwright/test'
import { startServe } from '../cli/testing/start-serve.ts'
import { VIEWPORT } from './browser.ts'
import type { LaunchOptions, RunningEditor } from './editor.ts'

export async function launchServed(
  browser: Browser,
  { dataDirectory, files, onPageError }: LaunchOptions,
  deviceScaleFactor: number,
): Promise<RunningEditor> {
  const context = await browser.newContext({
    viewport: VIEWPORT,
    deviceScaleFactor,
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const page = await context.newPage()
  page.on('pageerror', onPageError)
  const host = await startServe(dataDirectory, ...files)

  async function kill(): Promise<void> {
    page.off('pageerror', onPageError)
    await host.kill()
    await context.close()
  }

  await page.goto(host.address).catch(async (error: unknown) => {
    await kill()
    throw error
  })
  return {
    page,
    kill,
    killHost: host.kill,
    async answerFileDialog(trigger, path) {
      await trigger()
      const name = page.getByRole('textbox', { name: 'File name' })
      await name.fill(path)
      await name.press('Enter')
    },
  }
}

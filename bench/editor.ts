import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { BROWSER_FLAGS, hasDisplay } from '../cli/launch/browser.ts'
import { startServe } from '../cli/testing/start-serve.ts'
import { findBrowser } from '../e2e/browser.ts'
import { installProbe } from './probe.ts'

/** With the four views as they start, this makes the 3D view 500 by 428. */
const WINDOW = { width: 1209, height: 898 }

export interface BenchEditor {
  readonly page: Page
  /** Milliseconds from the page's first request until the welcome screen showed. */
  readonly startTime: number
  /** The sum of the peak memory of the host and of all the browser's processes, in MiB. NaN except on Linux. */
  getPeakMemory(): Promise<number>
  /** The same sum of their current resident memory. */
  getResidentMemory(): Promise<number>
}

type MemoryField = 'VmHWM' | 'VmRSS'

function readProcessMemory(pid: number, field: MemoryField): number {
  const path = `/proc/${pid}/status`
  return existsSync(path) ? Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(path, 'utf8'))?.[1]) / 1024 : NaN
}

/** Runs `work` in a fresh host and a fresh browser, which show the welcome screen. */
export async function withEditor<Result>(work: (editor: BenchEditor) => Promise<Result>): Promise<Result> {
  const home = mkdtempSync(join(tmpdir(), 'brushfire-bench-'))
  const host = await startServe(home)
  // On a display, these flags choose the system's OpenGL driver, which the peers use too. Where that is a software
  // one, putting the whole window together with it takes longer than the scene, and Chromium would not do so unforced.
  const systemGl =
    hasDisplay() && process.platform === 'linux'
      ? ['--use-angle=gl', '--ignore-gpu-blocklist', '--disable-gpu-compositing']
      : []
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    headless: !hasDisplay(),
    args: [...BROWSER_FLAGS, ...systemGl],
  })
  try {
    const page = await browser.newPage({ viewport: WINDOW })
    await page.addInitScript(installProbe)
    await page.goto(host.address)
    await page.getByRole('region', { name: 'Welcome' }).waitFor()
    const startTime = await page.evaluate(() => performance.now())
    await waitForIdle(page)
    const devtools = await browser.newBrowserCDPSession()
    async function sumMemory(field: MemoryField): Promise<number> {
      const { processInfo } = await devtools.send('SystemInfo.getProcessInfo')
      return processInfo.reduce((sum, { id }) => sum + readProcessMemory(id, field), readProcessMemory(host.pid, field))
    }
    return await work({
      page,
      startTime,
      getPeakMemory: () => sumMemory('VmHWM'),
      getResidentMemory: () => sumMemory('VmRSS'),
    })
  } finally {
    await browser.close()
    await host.kill()
    rmSync(home, { recursive: true, force: true })
  }
}

/** Lets autosave, meshing and the checks in the background end. */
export async function waitForIdle(page: Page): Promise<void> {
  await page.waitForTimeout(1500)
  await page.waitForFunction(() => !document.querySelector('.status-bar [aria-busy=true]'), null, { polling: 250 })
}

/** Returns the milliseconds from choosing the file to the pixels of all four views. */
export async function openMap(page: Page, path: string): Promise<number> {
  await page.keyboard.press('Control+o')
  await page.getByRole('textbox', { name: 'File name' }).fill(path)
  await page.waitForTimeout(300)
  return page.evaluate(async () => {
    const start = performance.now()
    document.querySelector<HTMLFormElement>('[role=dialog] form')!.requestSubmit()
    return (await probe.nextFrame()).end - start
  })
}

/** Closes the active tab, whose map must have no unsaved edits. */
export async function closeMap(page: Page): Promise<void> {
  const tabs = page.locator('.map-tab')
  const tabCount = await tabs.count()
  await page.evaluate(() => probe.command('file.close'))
  await tabs.nth(tabCount - 1).waitFor({ state: 'detached' })
}

/** The page's heap after a full garbage collection, typed arrays included, in MiB. */
export async function measureRetainedMemory(page: Page): Promise<number> {
  await waitForIdle(page)
  const devtools = await page.context().newCDPSession(page)
  for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage')
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage')
  await devtools.detach()
  return (usedSize + embedderHeapUsedSize + backingStorageSize) / 2 ** 20
}

export const timeKeyToFrame = (page: Page, key: string, ctrl = false): Promise<number> =>
  page.evaluate(
    async ([name, withCtrl]) => {
      const start = performance.now()
      await probe.press(name, withCtrl)
      return (await probe.nextFrame()).end - start
    },
    [key, ctrl] as const,
  )

/** From Ctrl+S until the title says that the map is saved. */
export const timeSave = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const { promise, resolve } = Promise.withResolvers<void>()
    const title = document.querySelector('title')!
    new MutationObserver(() => document.title.includes('●') || resolve()).observe(title, { childList: true })
    const start = performance.now()
    await probe.press('s', true)
    await promise
    return performance.now() - start
  })

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!

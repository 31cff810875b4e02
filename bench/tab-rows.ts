import { copyFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { closeMap, measureRetainedMemory, median, openMap, timeKeyToFrame, waitForIdle, withEditor } from './editor.ts'
import type { BenchRows } from './rows.ts'

const SWITCH_COUNT = 9
const EDIT_COUNT = 100

/** Measures the page's script time and frames over 3 s without input. */
async function measureBackgroundWork(page: Page): Promise<{ scriptMs: number; frameCount: number }> {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable')
  async function readCounters(): Promise<[scriptMs: number, frameCount: number]> {
    const { metrics } = await devtools.send('Performance.getMetrics')
    return [
      metrics.find(({ name }) => name === 'ScriptDuration')!.value * 1000,
      await page.evaluate(() => probe.frames()),
    ]
  }
  const before = await readCounters()
  await page.waitForTimeout(3000)
  const after = await readCounters()
  await devtools.detach()
  return { scriptMs: after[0] - before[0], frameCount: after[1] - before[1] }
}

async function timeTabSwitch(page: Page): Promise<number> {
  const times: number[] = []
  while (times.length < SWITCH_COUNT) {
    times.push(await timeKeyToFrame(page, 'Tab', true))
    await page.waitForTimeout(300)
  }
  return median(times)
}

/** Moves one brush `EDIT_COUNT` times, and times Home in the undo history until the frame. */
async function timeHistoryJump(page: Page): Promise<number> {
  await page.evaluate(() => probe.command('group.ignore'))
  await page.getByLabel('3D view').click({ position: { x: 250, y: 400 } })
  await page.evaluate(async (editCount) => {
    for (let edit = 0; edit < editCount; edit++) await probe.press(edit % 2 ? 'ArrowUp' : 'ArrowRight')
    await probe.command('dock.history')
  }, EDIT_COUNT)
  const list = page.getByRole('listbox', { name: 'Undo history' })
  await list.locator(`[aria-selected=true][aria-posinset="${EDIT_COUNT + 1}"]`).waitFor()
  await list.focus()
  await waitForIdle(page)
  return timeKeyToFrame(page, 'Home')
}

/** `path` is the 1x map, and `largePath` the 10x map. */
export function measureTabs(path: string, largePath: string): Promise<BenchRows> {
  const copyPath = path.replace(/\.map$/, '-copy.map')
  copyFileSync(path, copyPath)
  return withEditor(async (editor) => {
    const { page } = editor
    const rows: BenchRows = {}
    async function recordMemory(title: string): Promise<void> {
      rows[`Page heap ${title}, MiB`] = await measureRetainedMemory(page)
      rows[`Process memory ${title}, MiB`] = await editor.getResidentMemory()
    }
    await openMap(page, path)
    await recordMemory('with one 1x map')

    // The large map is hidden before its checks and its meshing have ended.
    await openMap(page, largePath)
    await timeKeyToFrame(page, 'Tab', true)
    await page.waitForTimeout(500)
    const { scriptMs, frameCount } = await measureBackgroundWork(page)
    await timeKeyToFrame(page, 'Tab', true)
    await recordMemory('with a 10x map too')
    await closeMap(page)
    await recordMemory('after closing that tab')

    await openMap(page, copyPath)
    await waitForIdle(page)
    return {
      ...rows,
      'Script in 3 s while the 10x tab is inactive, ms': scriptMs,
      'Frames drawn in those 3 s': frameCount,
      'Ctrl+Tab between two 1x maps, and next frame, ms': await timeTabSwitch(page),
      [`Jump back ${EDIT_COUNT} edits in the undo history, and next frame, ms`]: await timeHistoryJump(page),
    }
  })
}

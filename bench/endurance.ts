import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { closeMap, measureRetainedMemory, median, openMap, waitForIdle, withEditor } from './editor.ts'

const CLI = join(import.meta.dirname, '../dist/cli/brushfire.js')

function timeNodeProcess(...args: string[]): number {
  const times = Array.from({ length: 9 }, () => {
    const start = performance.now()
    execFileSync(process.execPath, args)
    return performance.now() - start
  })
  return median(times)
}

async function measureMemoryGrowth(page: Page, times: number, work: () => Promise<unknown>): Promise<number> {
  const before = await measureRetainedMemory(page)
  for (let done = 0; done < times; done++) await work()
  return (await measureRetainedMemory(page)) - before
}

/** Start-up, idling and what stays in memory. */
export function measureEndurance(smallMap: string, map: string): Promise<Record<string, number>> {
  const info = timeNodeProcess(CLI, 'info', smallMap) - timeNodeProcess('-e', '0')
  return withEditor(async ({ page, startTime }) => {
    async function openAndClose(): Promise<void> {
      await openMap(page, map)
      await closeMap(page)
    }
    // The first few leave compiled code behind.
    await measureMemoryGrowth(page, 5, openAndClose)
    const reopening = await measureMemoryGrowth(page, 20, openAndClose)

    await openMap(page, map)
    await page.evaluate(() => probe.command('group.ignore'))
    await page.getByLabel('3D view').click({ position: { x: 250, y: 400 } })
    await page.evaluate(() => probe.command('view.maximise'))
    const edits = await measureMemoryGrowth(page, 50, () =>
      page.evaluate(async () => {
        for (let edit = 0; edit < 20; edit++) await probe.press(edit % 2 ? 'ArrowLeft' : 'ArrowRight')
        await probe.nextFrame()
      }),
    )
    await waitForIdle(page)
    const frames = await page.evaluate(() => probe.frames())
    await page.waitForTimeout(3000)
    return {
      'From the first request to a usable editor, ms': startTime,
      '`brushfire info` on a small map, above bare Node, ms': info,
      'Frames drawn in 3 s of idling': (await page.evaluate(() => probe.frames())) - frames,
      'Held after 1,000 edits of one brush, MiB': edits,
      'Held after opening and closing 20 times, MiB': reopening,
    }
  })
}

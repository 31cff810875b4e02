import { median, openMap, waitForIdle, withEditor } from './editor.ts'
import type { BenchRows } from './rows.ts'

/** With the panel open, from the end of a one-brush edit until the page shows the problems as up to date. */
export function measureProblems(path: string): Promise<BenchRows> {
  return withEditor(async ({ page }) => {
    await openMap(page, path)
    const first = await page.evaluate(async () => {
      const start = performance.now()
      await probe.command('dock.problems')
      while (document.querySelector('[data-testid=problems][aria-busy=true]'))
        await new Promise((resolve) => setTimeout(resolve, 50))
      return performance.now() - start
    })
    await waitForIdle(page)
    await page.evaluate(() => probe.command('group.ignore'))
    const { width, height } = (await page.getByLabel('3D view').boundingBox())!
    await page.getByLabel('3D view').click({ position: { x: width / 2, y: height * 0.93 } })
    const times: number[] = []
    for (let edit = 0; edit < 9; edit++) {
      await waitForIdle(page)
      times.push(await page.evaluate(timeEdit, edit % 2 ? 'ArrowLeft' : 'ArrowRight'))
    }
    return {
      'First check of the whole map, in slices, ms': first,
      'Problems after a one-brush edit, ms': median(times),
    }
  })
}

/** A frame that is drawn meanwhile is no part of it. */
async function timeEdit(key: string): Promise<number> {
  const status = document.querySelector('[data-testid=problems]')!
  await probe.press(key)
  const [start, framesBefore] = [performance.now(), probe.frameScript()]
  await new Promise((resolve) =>
    new MutationObserver(() => status.ariaBusy === 'false' && resolve(null)).observe(status, { attributes: true }),
  )
  return performance.now() - start - (probe.frameScript() - framesBefore)
}

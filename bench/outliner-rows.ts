import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { getBoxSides } from '#shared/geometry/plane.ts'
import { median, openMap, waitForIdle, withEditor } from './editor.ts'
import type { BenchRows } from './rows.ts'

const OBJECT_COUNT = 50_000
const RUNS = 7

/** Four brushes to each light, on a grid. */
function buildOutlinerMapText(): string {
  const brushes: string[] = []
  const lights: string[] = []
  for (let at = 0; at < OBJECT_COUNT; at++) {
    const [x, y] = [(at % 250) * 32 - 4000, Math.floor(at / 250) * 32 - 3200]
    const end = `wall${at % 100} [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 wld_lightmap [ 16 0 ]`
    const sides = getBoxSides({ min: [x, y, 0], max: [x + 16, y + 16, 16] })
    const faces = sides.map((points) => `${points.map((point) => `( ${point.join(' ')} )`).join(' ')} ${end}\n`)
    if (at % 5) brushes.push(`{\n${faces.join('')}}\n`)
    else lights.push(`{\n"classname" "light"\n"origin" "${x} ${y} 8"\n"targetname" "lamp${at}"\n}\n`)
  }
  return `{\n"classname" "worldspawn"\n"mapversion" "510"\n${brushes.join('')}}\n${lights.join('')}`
}

type BenchAction = { readonly command: string } | { readonly search: string } | { readonly key: string }

/** The script time of one act, with the frame that follows. */
const timeAction = (page: Page, act: BenchAction): Promise<number> =>
  page.evaluate(async (what) => {
    const framesBefore = probe.frameScript()
    const start = performance.now()
    if ('command' in what) await probe.command(what.command)
    else if ('key' in what) await probe.press(what.key)
    else {
      const input = document.querySelector('.outliner input')!
      // React ignores a value that is set through the element itself.
      Reflect.set(HTMLInputElement.prototype, 'value', what.search, input)
      input.dispatchEvent(new InputEvent('input', { bubbles: true }))
      await Promise.resolve()
    }
    const handled = performance.now() - start
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    return handled + probe.frameScript() - framesBefore
  }, act)

/** The median time of `act`. `others` follow it each time, and put things back. */
async function timeRepeatedAction(page: Page, act: BenchAction, ...others: BenchAction[]): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < RUNS; run++) {
    times.push(await timeAction(page, act))
    for (const other of others) await timeAction(page, other)
  }
  return median(times)
}

const timeCommands = (page: Page, command: string, ...others: string[]): Promise<number> =>
  timeRepeatedAction(page, { command }, ...others.map((other) => ({ command: other })))

/** In milliseconds of script. */
export async function measureOutliner(): Promise<BenchRows> {
  const directory = mkdtempSync(join(tmpdir(), 'brushfire-outliner-'))
  const path = join(directory, 'crowded.map')
  writeFileSync(path, buildOutlinerMapText())
  try {
    return await withEditor(async ({ page }) => {
      await openMap(page, path)
      await waitForIdle(page)
      const opening = await timeAction(page, { command: 'layer.outliner' })
      const search = await timeRepeatedAction(page, { search: 'wall4' }, { search: 'lamp4' })
      await timeAction(page, { search: '' })
      await page.getByRole('tree').focus()
      const jump = await timeRepeatedAction(page, { key: 'End' }, { key: 'Home' })
      await page.keyboard.press('End')
      await page.keyboard.press('Space')
      return {
        'Open the outliner, 50,000 objects': opening,
        'Search the outliner, 50,000 objects': search,
        'Jump to its end, 50,000 objects': jump,
        'Move a brush with it open, 50,000 objects': await timeCommands(page, 'move.left', 'edit.undo'),
        'Group a brush with it open, 50,000 objects': await timeCommands(page, 'group.make', 'edit.undo'),
      }
    })
  } finally {
    rmSync(directory, { recursive: true, force: true })
  }
}

/** In milliseconds of script, on the map at `path`. */
export const measureVisibility = (path: string): Promise<BenchRows> =>
  withEditor(async ({ page }) => {
    await openMap(page, path)
    await waitForIdle(page)
    const filter = await timeCommands(page, 'filter.nodraw', 'filter.none')
    const seals = await timeCommands(page, 'filter.unsealing', 'filter.none')
    await timeAction(page, { command: 'select.all' })
    const hideAll = await timeCommands(page, 'hide.selection', 'hide.none', 'select.all')
    await timeAction(page, { command: 'select.none' })
    await page.getByLabel('3D view').hover()
    await timeAction(page, { command: 'select.behind' })
    return {
      'Filter NODRAW': filter,
      'Show only what seals': seals,
      'Hide everything': hideAll,
      'Isolate one object': await timeCommands(page, 'hide.isolate', 'hide.isolate'),
      'Hide one object': await timeCommands(page, 'hide.selection', 'hide.none', 'select.behind'),
    }
  })

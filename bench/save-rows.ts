import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { openMap, timeSave, waitForIdle, withEditor } from './editor.ts'

const BRUSHFIRE = join(import.meta.dirname, '../dist/cli/brushfire.js')

/** Presses a key, and follows the calls to the host that its autosave makes. */
const timeAutosave = (page: Page, key: string): Promise<{ lag: number; stall: number; kilobytes: number }> =>
  page.evaluate(async (name) => {
    const plainFetch = window.fetch.bind(window)
    const plainTimeout = window.setTimeout.bind(window)
    const result = { lag: NaN, stall: 0, kilobytes: 0 }
    let start = 0
    let running = 0
    // Autosave resumes from its timer and from each reply, and runs until it has made its next request.
    let resumed = 0
    Object.assign(window, {
      setTimeout: (run: (...args: unknown[]) => void, delay: number, ...args: unknown[]) =>
        plainTimeout(() => ((resumed = performance.now()), run(...args)), delay),
      async fetch(url: string, request: RequestInit) {
        const body = new Blob([request.body as BlobPart])
        const replying = plainFetch(url, request)
        const busy = performance.now() - resumed
        running++
        const isAutosave = (await body.slice(0, 32).text()).includes('appendJournal')
        const reply = await (await replying).arrayBuffer()
        running--
        resumed = performance.now()
        if (isAutosave) {
          result.lag = resumed - start
          result.stall = Math.max(result.stall, busy)
          result.kilobytes += body.size / 1024
        }
        return { ok: true, arrayBuffer: () => reply }
      },
    })
    start = performance.now()
    await probe.press(name)
    const isOver = (): boolean => result.lag > 0 && running === 0 && performance.now() - start - result.lag > 1000
    while (!isOver()) await new Promise((resolve) => plainTimeout(resolve, 100))
    Object.assign(window, { fetch: plainFetch, setTimeout: plainTimeout })
    return result
  }, key)

function measureAutosave(path: string): Promise<Record<string, number>> {
  return withEditor(async ({ page }) => {
    const selectOne = async (): Promise<void> => {
      await page.keyboard.press('Escape')
      await page.getByLabel('3D view').click({ position: { x: 250, y: 400 } })
      await waitForIdle(page)
    }
    await openMap(page, path)
    await waitForIdle(page)
    await selectOne()
    const first = await timeAutosave(page, 'ArrowRight')
    const saveOne = await timeSave(page)
    await page.keyboard.press('Control+a')
    await waitForIdle(page)
    const all = await timeAutosave(page, 'ArrowRight')
    const saveAll = await timeSave(page)
    await selectOne()
    const later = await timeAutosave(page, 'ArrowRight')
    return {
      'First edit, until it is on disk, ms': first.lag,
      'Save after one edit, with check and backup, ms': saveOne,
      'Move all, until it is on disk, ms': all.lag,
      'Move all, longest pause for autosave, ms': all.stall,
      'Save after move all, with check and backup, ms': saveAll,
      'One edit after that save, sent to the journal, KB': later.kilobytes,
    }
  })
}

/** A Valve 220 map of one prism. */
function buildPrismText(sides: number): string {
  const corner = (at: number, z: number): string => {
    const angle = (at * 2 * Math.PI) / sides
    return `( ${8192 * Math.cos(angle)} ${8192 * Math.sin(angle)} ${z} )`
  }
  const planes = Array.from({ length: sides }, (_, at) => `${corner(at, 0)} ${corner(at, 64)} ${corner(at + 1, 0)}`)
  planes.push('( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )', '( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )')
  const faces = planes.map((plane) => `${plane} wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n`)
  return `{\n"classname" "worldspawn"\n{\n${faces.join('')}}\n}\n`
}

/** `brushfire info`, which reads the map and builds every solid, from the start of its process to the end. */
function measureRead(title: string, path: string): Record<string, number> {
  const report = 'process.on("exit",()=>console.log(performance.now(),process.memoryUsage.rss()/2**20))'
  const command = [`--import=data:text/javascript,${report}`, BRUSHFIRE, 'info', path, '--json']
  const [summary, usage] = execFileSync(process.execPath, command, { encoding: 'utf8' })
    .trim()
    .split(/\n(?=.*$)/)
  if (!(JSON.parse(summary!) as { volume: number }).volume) throw new Error(`${path} has no volume.`)
  const [time, memory] = usage!.split(' ').map(Number)
  return { [`${title}, ms`]: time!, [`${title}, MiB at the end`]: memory! }
}

/** One run on a copy of the map at `source`. `scale` is 1 or 10, and sets the size of the many-sided brush. */
export async function measureSafety(source: string, scale: number): Promise<Record<string, number>> {
  const directory = mkdtempSync(join(tmpdir(), 'brushfire-bench-'))
  const [path, prism] = [join(directory, 'bench.map'), join(directory, 'prism.map')]
  try {
    writeFileSync(path, readFileSync(source))
    writeFileSync(prism, buildPrismText(100 * scale))
    return {
      ...measureRead('Read the map', path),
      ...measureRead('Read a brush of 100 or 1,000 sides', prism),
      ...(await measureAutosave(path)),
    }
  } finally {
    rmSync(directory, { recursive: true })
  }
}

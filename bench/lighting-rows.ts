import { appendFileSync, readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { minBy } from 'es-toolkit'
import { getClassname, getVector, hasKey } from '#shared/document/entity.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { distance } from '#shared/geometry/vec3.ts'
import { median, openMap, waitForIdle, withEditor } from './editor.ts'
import { timeFrames } from './page-rows.ts'
import { computeMedians, type BenchRows } from './rows.ts'
import { tileLights } from './tile.ts'

const REPEAT_COUNT = 3
const BAKE_TIMEOUT_MS = 900_000

/** The index among the entities of the point light nearest to the player's start. */
function findNearestLight(path: string): number {
  const entities = readMap(readFileSync(path)).entities.values()
  const start = getVector(
    entities.find((entity) => getClassname(entity) === 'info_player_start')!,
    'origin',
  )
  const lights = entities.filter((entity) => getClassname(entity) === 'light' && !hasKey(entity, '_surface'))
  return entities.indexOf(minBy(lights, (light) => distance(getVector(light, 'origin'), start))!)
}

/** Runs in the page. From the key until the pixels that show the new direct light on all faces in view. */
async function timeRelight(key: string): Promise<number> {
  const { promise, resolve } = Promise.withResolvers<void>()
  const getStage = (): string | undefined =>
    document.querySelector<HTMLElement>('[data-testid=lighting]')?.dataset.stage
  let hasStarted = !getStage()
  const observer = new MutationObserver(() => {
    const stage = getStage()
    hasStarted ||= stage === 'visible'
    if (hasStarted && stage && stage !== 'visible') resolve()
  })
  observer.observe(document.querySelector('.status-bar')!, {
    subtree: true,
    childList: true,
    attributeFilter: ['data-stage'],
  })
  const start = performance.now()
  await probe.press(key)
  await promise
  observer.disconnect()
  return (await probe.nextFrame()).end - start
}

async function waitForBake(page: Page): Promise<void> {
  await page.locator('[data-testid=lighting][data-stage=done]').waitFor({ timeout: BAKE_TIMEOUT_MS })
  // For the last frame, and the checks that follow an edit.
  await page.waitForTimeout(400)
}

/** Presses the two keys in turn. */
async function timeEdits(page: Page, keys: readonly [string, string]): Promise<number> {
  const times: number[] = []
  for (let index = 0; index < REPEAT_COUNT; index++) {
    await waitForBake(page)
    times.push(await page.evaluate(timeRelight, keys[index % 2]!))
  }
  return median(times)
}

/** Textured and lit frames alternate, so that a change of the machine's load affects both. Starts and ends lit. */
async function compareFrames(page: Page): Promise<BenchRows> {
  const runs: BenchRows[] = []
  for (let index = 0; index < REPEAT_COUNT; index++) {
    await page.keyboard.press('F5')
    const texturedFrame = await timeFrames(page)
    await page.keyboard.press('F5')
    await page.locator('[data-testid=lighting][data-stage=done]').waitFor({ timeout: BAKE_TIMEOUT_MS })
    const litFrame = await timeFrames(page)
    runs.push({ 'Textured frame, ms': texturedFrame, 'Lit frame, % of textured': (litFrame / texturedFrame) * 100 })
  }
  return computeMedians(runs)
}

/** `path` is a map that is tiled `times` times. Each copy gets its lights here. */
export function measureLighting(path: string, times: number): Promise<BenchRows> {
  appendFileSync(path, tileLights(readFileSync(path, 'latin1'), times), 'latin1')
  return withEditor(async (editor) => {
    const { page } = editor
    await openMap(page, path)
    await waitForIdle(page)
    // The meshes are built while the page is idle, and must not count as extra memory.
    await waitForIdle(page)
    const memoryBefore = await editor.getResidentMemory()
    const longestTask = await page.evaluateHandle(() => {
      const longest = { duration: 0 }
      new PerformanceObserver((list) => {
        longest.duration = Math.max(longest.duration, ...list.getEntries().map(({ duration }) => duration))
      }).observe({ type: 'longtask' })
      return longest
    })
    const start = performance.now()
    const switchOn = await page.evaluate(timeRelight, 'F5')
    await page.locator('[data-testid=lighting][data-stage=done]').waitFor({ timeout: BAKE_TIMEOUT_MS })
    const wholeBake = performance.now() - start
    await waitForBake(page)
    const blockedMs = await longestTask.evaluate(({ duration }) => duration)
    const memory = (await editor.getResidentMemory()) - memoryBefore
    const frameRows = await compareFrames(page)

    await page.evaluate(() => probe.command('group.ignore'))
    await page.getByLabel('3D view').click({ position: { x: 250, y: 400 } })
    const brushMove = await timeEdits(page, ['PageUp', 'PageDown'])

    await page.evaluate(() => probe.command('go.to'))
    await page.getByLabel('Place').fill(`Entity ${findNearestLight(path)}`)
    await page.keyboard.press('Enter')
    await page.getByLabel('3D view').hover()
    const lightMove = await timeEdits(page, ['ArrowRight', 'ArrowLeft'])
    await page.getByRole('textbox', { name: 'Brightness', exact: true }).focus()
    const brightness = await timeEdits(page, ['ArrowUp', 'ArrowDown'])
    return {
      'Switching on, until the faces in view have direct light, ms': switchOn,
      'Switching on, until the whole map is done, ms': wholeBake,
      'Longest task of the page meanwhile, if over 50 ms': blockedMs,
      'Moving one light, until the view shows it, ms': lightMove,
      'Changing its brightness, until the view shows it, ms': brightness,
      'Moving one brush, until the view shows its shadows, ms': brushMove,
      ...frameRows,
      'Extra memory, MiB': memory,
    }
  })
}

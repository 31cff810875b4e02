import { basename } from 'node:path'
import type { Page } from '@playwright/test'
import { openMap, waitForIdle, withEditor } from './editor.ts'

/** These wait for the mapper or the disk, or have rows of their own. */
const EXCLUDED_COMMANDS =
  /^(?:file\.|app\.quit|compile\.|exchange\.|compare\.|bookmark\.set1|view\.(?:mouseLook|maximise)|edit\.(?:undo|redo|paste))/
const RESET_COMMANDS = ['tool.select', 'view.textured', 'hide.none', 'hide.unlock', 'gridSize.16', 'select.none']

const SCENARIOS = ['one brush', 'one face', 'everything'] as const
type SelectionScenario = (typeof SCENARIOS)[number]
const FIRST_COMMAND = { 'one brush': 'tool.select', 'one face': 'tool.face', everything: 'select.all' } as const
const MAX_REPORTED_STALLS = 8

/** For each command, the longest stretch in which it or its frame kept the page from answering, in milliseconds. */
type Stalls = Record<string, number>

async function listCommandIds(page: Page): Promise<string[]> {
  await page.keyboard.press('Control+p')
  const items = page.locator('[data-command]')
  await items.first().waitFor()
  const ids = await items.evaluateAll((all) => all.map((item) => item.getAttribute('data-command')!))
  await page.keyboard.press('Escape')
  return ids.filter((id) => !EXCLUDED_COMMANDS.test(id))
}

/** Runs the command, and then watches the event loop until the page has been calm for a moment. */
const measureLongestStall = (page: Page, id: string): Promise<number> =>
  page.evaluate(async (command) => {
    let longest = await probe.command(command)
    for (let calm = 0; calm < 40 || document.querySelector('.progress-cover');) {
      const before = performance.now()
      await new Promise((resolve) => setTimeout(resolve, 4))
      const taken = performance.now() - before
      longest = Math.max(longest, taken - 5)
      calm = taken > 12 ? 0 : calm + taken
    }
    return longest
  }, id)

async function selectScenario(page: Page, subject: SelectionScenario): Promise<void> {
  for (const id of RESET_COMMANDS) await page.evaluate((command) => probe.command(command), id)
  await measureLongestStall(page, FIRST_COMMAND[subject])
  if (subject === 'everything') return
  const { x, y, width, height } = (await page.getByLabel('3D view').boundingBox())!
  await page.mouse.click(x + width / 2, y + height * 0.9)
  await measureLongestStall(page, '')
}

/** Times every command on `subject`, each time from the map as it was opened. */
function measureCommandStalls(path: string, subject: SelectionScenario): Promise<Stalls> {
  return withEditor(async ({ page }) => {
    await openMap(page, path)
    await page.getByLabel('3D view').hover()
    await measureLongestStall(page, 'view.maximise')
    await measureLongestStall(page, 'bookmark.set1')
    await measureLongestStall(page, 'group.ignore')
    await waitForIdle(page)
    const stalls: Stalls = {}
    for (const id of await listCommandIds(page)) {
      await selectScenario(page, subject)
      stalls[id] = await measureLongestStall(page, id)
      if (await page.getByRole('dialog').count()) await page.keyboard.press('Escape')
      // A second run puts a switch back.
      else if (!(await page.title()).includes('●')) await measureLongestStall(page, id)
      while ((await page.title()).includes('●')) await measureLongestStall(page, 'edit.undo')
      await measureLongestStall(page, 'bookmark.go1')
    }
    return stalls
  })
}

/** For each subject, the commands that stall the page longest on any of the maps. Each is run once. */
export async function measureCommands(maps: readonly string[]): Promise<object> {
  const table: Record<string, Stalls> = {}
  for (const subject of SCENARIOS) {
    const byMap = new Map<string, Stalls>()
    for (const map of maps) byMap.set(basename(map), await measureCommandStalls(map, subject))
    const worst = (id: string): number => Math.max(...byMap.values().map((stalls) => stalls[id]!))
    const ids = Object.keys(byMap.values().next().value!).sort((a, b) => worst(b) - worst(a))
    for (const id of ids.slice(0, MAX_REPORTED_STALLS)) {
      table[`${id} on ${subject}, ms`] = Object.fromEntries(
        byMap.entries().map(([name, stalls]) => [name, Math.round(stalls[id]!)]),
      )
    }
  }
  return table
}

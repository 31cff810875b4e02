import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { readFgd } from '#shared/formats/fgd/read-fgd.ts'
import { median, openMap, waitForIdle, withEditor } from './editor.ts'

const ENTITY_COUNT = 10_000
const CHAIN_LENGTH = 10

/** Relays and lights on a grid, linked in chains. */
function buildEntityMapText(): string {
  const entities = Array.from({ length: ENTITY_COUNT }, (_, index) => {
    const isLast = index % CHAIN_LENGTH === CHAIN_LENGTH - 1
    return [
      `{\n"classname" "${isLast ? 'light' : 'trigger_relay'}"`,
      `"origin" "${(index % 100) * 64 - 3200} ${Math.floor(index / 100) * 64 - 3200} 0"`,
      `"targetname" "thing${index}"`,
      isLast ? '"_light" "255 255 128 200"\n}' : `"target" "thing${index + 1}"\n}`,
    ].join('\n')
  })
  return ['{\n"classname" "worldspawn"\n"mapversion" "510"\n}', ...entities, ''].join('\n')
}

/** The median script time of putting each text in the field and, if asked, of Enter, with the frame that follows. */
async function timeField(page: Page, name: string, texts: readonly string[], commits = false): Promise<number> {
  const times: number[] = []
  for (const text of texts) {
    const field = page.getByRole('textbox', { name, exact: true })
    await field.focus()
    const time = await field.evaluate(
      async (input: HTMLInputElement, [typed, withEnter]) => {
        const framesBefore = probe.frameScript()
        let start = performance.now()
        // React ignores a value that is set through the element itself.
        Reflect.set(HTMLInputElement.prototype, 'value', typed, input)
        input.dispatchEvent(new InputEvent('input', { bubbles: true }))
        await Promise.resolve()
        if (withEnter) {
          start = performance.now()
          await probe.press('Enter')
        }
        const handled = performance.now() - start
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
        return handled + probe.frameScript() - framesBefore
      },
      [text, commits] as const,
    )
    times.push(time)
  }
  return median(times)
}

const listPrefixes = (text: string): string[] => Array.from(text, (_, at) => text.slice(0, at + 1))

/** In milliseconds. `fgd` is the path of Nightfire's FGD. */
export async function measureEntities(fgd: string): Promise<Record<string, number>> {
  const start = performance.now()
  await readFgd({ file: fgd, text: readFileSync(fgd, 'latin1') })
  const load = performance.now() - start

  const directory = mkdtempSync(join(tmpdir(), 'brushfire-entities-'))
  const path = join(directory, 'entities.map')
  writeFileSync(path, buildEntityMapText())
  try {
    return await withEditor(async ({ page }) => {
      await openMap(page, path)
      await waitForIdle(page)
      await page.keyboard.press('Control+Shift+F')
      const search = await timeField(page, 'Search', listPrefixes('thing5055'))
      await page.keyboard.press('Enter')
      await waitForIdle(page)
      const names = Array.from({ length: 15 }, (_, index) => `renamed${index}`)
      return {
        'Load the FGD, first run': load,
        'Search the report, 10,000 entities': search,
        'Rename in the inspector, 10,000 entities': await timeField(page, 'Name', names, true),
        'Type a target in the inspector, 10,000 entities': await timeField(page, 'Target', listPrefixes('thing9999')),
      }
    })
  } finally {
    rmSync(directory, { recursive: true, force: true })
  }
}

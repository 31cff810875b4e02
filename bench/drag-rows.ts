import { readFileSync, writeFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { getClassname, withProperty } from '#shared/document/entity.ts'
import { applyPatch } from '#shared/document/patch.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { closeMap, median, openMap, waitForIdle, withEditor } from './editor.ts'
import { withFloor } from './floor.ts'

type PagePoint = readonly [x: number, y: number]

async function getElementCentre(page: Page, label: string): Promise<PagePoint> {
  const { x, y, width, height } = (await page.getByLabel(label, { exact: true }).boundingBox())!
  return [Math.round(x + width / 2), Math.round(y + height / 2)]
}

/** The median script time of a frame while the pointer goes to and fro: its event, and all that is drawn for it. */
async function timeDrag(page: Page, [x, y]: PagePoint, reach: number): Promise<number> {
  await waitForIdle(page)
  await page.mouse.move(x, y)
  await page.mouse.down()
  const times = await page.evaluate(
    async ([clientX, clientY, pixels]) => {
      const taken: number[] = []
      for (let frame = 0; frame < 50; frame++) {
        const start = performance.now()
        const framesBefore = probe.frameScript()
        dispatchEvent(
          new MouseEvent('mousemove', { clientX: clientX + (frame % 2 ? pixels : -pixels), clientY, buttons: 1 }),
        )
        await Promise.resolve()
        const handled = performance.now() - start
        await probe.nextFrame()
        await new Promise((resolve) => setTimeout(resolve))
        taken.push(handled + probe.frameScript() - framesBefore)
      }
      return taken.slice(10)
    },
    [x, y, reach] as const,
  )
  await page.keyboard.press('Escape')
  await page.mouse.up()
  return median(times)
}

async function dragMarquee(page: Page, from: PagePoint, to: PagePoint): Promise<void> {
  await page.mouse.move(...from)
  await page.mouse.down()
  await page.mouse.move(...to, { steps: 2 })
  await page.mouse.up()
}

async function expectSelection(page: Page, text: string): Promise<void> {
  await page.getByTestId('selection').filter({ hasText: text }).waitFor()
}

/** Adds a floor of 1,000 tiles beside the map, and puts the player above it, facing the map. */
function addFloor(path: string): void {
  const doc = withFloor([-640, -20_400, 0], [40, 25], () => 'starter/paving', readMap(readFileSync(path)))
  const player = doc.entities.values().find((entity) => getClassname(entity) === 'info_player_start')!
  const entities = [withProperty(player, 'origin', '0 -20000 100')]
  writeFileSync(path, serializeMap(applyPatch(doc, { entities, brushes: [], removed: [] })))
}

/** Drags on the large map at `path`, which is changed. */
export async function measureDrags(path: string): Promise<Record<string, number>> {
  const rows: Record<string, number> = {}
  await withEditor(async ({ page }) => {
    await openMap(page, path)
    const top = await getElementCentre(page, 'Top view')
    await page.evaluate(() => probe.command('group.ignore'))
    await page.mouse.click(...top)
    rows['Drag one object, script per frame, ms'] = await timeDrag(page, top, 40)
    await closeMap(page)
    await openMap(page, path)
    await page.mouse.move(...top)
    await page.keyboard.press('Control+a')
    rows['Drag everything, script per frame, ms'] = await timeDrag(page, top, 40)
  })
  addFloor(path)
  await withEditor(async ({ page }) => {
    await openMap(page, path)
    const top = await getElementCentre(page, 'Top view')
    await page.evaluate(() => probe.command('group.ignore'))
    await dragMarquee(page, [top[0] - 80, top[1] - 60], [top[0] + 80, top[1] + 60])
    await expectSelection(page, '1001 selected')
    await page.keyboard.press('Control+e')
    await page.keyboard.press('Shift+V')
    // Framed, the floor's 1,280 units take three quarters of the view. Four columns of corners are 208 vertices.
    const tile = ((await page.getByLabel('Top view').boundingBox())!.width * 0.75) / 40
    await dragMarquee(page, [top[0] - tile / 2, top[1] - 14 * tile], [top[0] + 3.5 * tile, top[1] + 14 * tile])
    rows['Drag 208 vertices, script per frame, ms'] = await timeDrag(page, [top[0], top[1] - tile / 2], tile / 2)

    await page.keyboard.press('Shift+A')
    await page.mouse.dblclick(top[0] + 10.5 * tile, top[1])
    await expectSelection(page, '1000 faces')
    rows['Drag a texture on 1,000 faces in the UV editor, script per frame, ms'] = await timeDrag(
      page,
      await getElementCentre(page, 'UV editor'),
      20,
    )
  })
  return rows
}

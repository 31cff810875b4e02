import type { Page } from '@playwright/test'
import { median, openMap, timeKeyToFrame, timeSave, waitForIdle, withEditor } from './editor.ts'

/** Turns the camera by a mouse movement of so many pixels, and times frames while the mouse looks about there. */
export async function timeFrames(page: Page, turnX = 0, turnY = 0): Promise<number> {
  const { x, y } = (await page.getByLabel('3D view').boundingBox())!
  await page.mouse.move(x + 250, y + 200)
  await page.mouse.down({ button: 'right' })
  const times = await page.evaluate(
    async ({ clientX, clientY }) => {
      const taken: number[] = []
      // Beyond the distance within which a press is a click.
      dispatchEvent(new MouseEvent('mousemove', { clientX: clientX + 8, clientY }))
      for (let frame = 0; frame < 25; frame++) {
        dispatchEvent(new MouseEvent('mousemove', { clientX: clientX + (frame % 2), clientY }))
        const { start, end } = await probe.nextFrame()
        taken.push(end - start)
      }
      return taken.slice(5)
    },
    { clientX: x + 250 + turnX, clientY: y + 200 + turnY },
  )
  await page.mouse.up({ button: 'right' })
  return median(times)
}

/** From the button's press to the pixels that show the selection. */
async function timeClick(page: Page): Promise<number> {
  const waiting = await page.evaluateHandle(() => {
    const pressed = new Promise<Event>((resolve) => addEventListener('mousedown', resolve, { capture: true }))
    return { taken: pressed.then(async ({ timeStamp }) => (await probe.nextFrame()).end - timeStamp) }
  })
  await page.getByLabel('3D view').click({ position: { x: 250, y: 400 } })
  return waiting.evaluate(({ taken }) => taken)
}

const timeUndo = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const start = performance.now()
    await probe.press('z', true)
    return performance.now() - start
  })

/** One run of the rows that involve the page. It saves over the map at `path`. */
export function measurePage(path: string, startYaw: number): Promise<Record<string, number>> {
  return withEditor(async (editor) => {
    const { page } = editor
    await page.keyboard.press('Control+n')
    await page.getByRole('status').waitFor()
    // The picker belongs to the empty editor, not to the map.
    await page.keyboard.press('Control+o')
    await waitForIdle(page)
    await page.keyboard.press('Escape')
    const emptyMemory = await editor.getPeakMemory()
    const open = await openMap(page, path)
    await waitForIdle(page)
    // The peers look along yaw 123.9 and pitch -2.1.
    const frame = await timeFrames(page, (startYaw - 123.91) * 4, 8)

    // The edit is to be of one brush, not of its group.
    await page.evaluate(() => probe.command('group.ignore'))
    const firstPick = await timeClick(page)
    await waitForIdle(page)
    const firstEdit = await timeKeyToFrame(page, 'ArrowRight')
    await waitForIdle(page)
    const save = await timeSave(page)

    await timeKeyToFrame(page, 'a', true)
    await waitForIdle(page)
    const moveAllInFour = await timeKeyToFrame(page, 'ArrowRight')
    await waitForIdle(page)
    const undo = await timeUndo(page)
    await waitForIdle(page)
    const memory = (await editor.getPeakMemory()) - emptyMemory
    return { open, firstPick, firstEdit, save, moveAllInFour, undo, frame, memory }
  })
}

/** The peers draw only their 3D view after moving everything. This does the same, at their size. */
export function timeMoveAllIn3D(path: string): Promise<number> {
  return withEditor(async ({ page }) => {
    await openMap(page, path)
    const view = page.getByLabel('3D view')
    const expected = (await view.boundingBox())!
    await view.hover()
    await page.evaluate(() => probe.command('view.maximise'))
    await waitForIdle(page)
    const [large, window] = [(await view.boundingBox())!, page.viewportSize()!]
    await page.setViewportSize({
      width: Math.round(window.width - large.width + expected.width),
      height: Math.round(window.height - large.height + expected.height),
    })
    await waitForIdle(page)
    await timeKeyToFrame(page, 'a', true)
    await waitForIdle(page)
    return timeKeyToFrame(page, 'ArrowRight')
  })
}

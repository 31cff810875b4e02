import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { buildArchive, buildPng } from '#shared/formats/testing/asset-files.ts'
import { closeMap, openMap, waitForIdle, withEditor } from './editor.ts'
import { withFloor } from './floor.ts'

const getTextureName = (index: number): string => `set${index % 50}/texture${index}`

/** An archive of 5,000 textures, and a map of 1,000 brushes that uses 200 of them, made in `directory`. */
export async function measureTextures(directory: string): Promise<Record<string, number>> {
  const image = buildPng(256, 256)
  const files = Array.from({ length: 5000 }, (_, index) => [`textures/${getTextureName(index)}.png`, image] as const)
  mkdirSync(join(directory, 'bond'), { recursive: true })
  writeFileSync(join(directory, 'bond/assets.007'), buildArchive(Object.fromEntries(files)))
  const path = join(directory, 'textured.map')
  writeFileSync(path, serializeMap(withFloor([0, 0, 0], [40, 25], (tile) => getTextureName(tile % 200))))

  return withEditor(async ({ page }) => {
    await openMap(page, path)
    await waitForIdle(page)
    await closeMap(page)
    const bare = await openMap(page, path)
    await page.getByRole('tab', { name: 'Textures' }).click()
    await page.getByRole('menuitem', { name: 'Textures' }).click()
    await page.getByRole('menuitem', { name: 'Set Up Games…' }).click()
    await page.getByRole('textbox').first().fill(directory)
    await waitForIdle(page)
    const listed = await page.evaluate(async () => {
      const start = performance.now()
      await probe.press('Enter')
      while (!document.querySelector('aside')!.textContent.includes('texture200'))
        await new Promise(requestAnimationFrame)
      return performance.now() - start
    })
    await page.getByRole('button', { name: 'Done' }).click()
    await page.getByRole('tab', { name: 'Entity' }).click()
    await closeMap(page)
    await waitForIdle(page)
    return {
      'List an archive of 5,000 textures in the browser, ms': listed,
      'First frame of a map whose 200 textures are missing, ms': bare,
      'First frame of that map with its images on the way, ms': await openMap(page, path),
    }
  })
}

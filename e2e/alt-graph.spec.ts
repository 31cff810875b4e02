import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'

/** Makes the A key arrive as Windows reports Ctrl+Alt+A on a Polish layout: with AltGraph and no other modifier. */
const emulateAltGraph = (page) =>
  page.evaluate(() => {
    const { value: original } = Object.getOwnPropertyDescriptor(KeyboardEvent.prototype, 'getModifierState')
    KeyboardEvent.prototype.getModifierState = function (modifier) {
      return (modifier === 'AltGraph' && this.isTrusted && this.code === 'KeyA') || original.call(this, modifier)
    }
  })

const countSavedBrushes = async (mapper) => (await mapper.save()).doc.brushes.size

test('AltGr+A in the 3D view inverts the selection, and does not fly', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await emulateAltGraph(mapper.page)
  await mapper.view('3D').hover()
  await mapper.press('a', 'Delete')
  expect(await countSavedBrushes(mapper)).toBe(0)
})

test('a key that is queued during long work keeps AltGr', async ({ launch, directory }) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await emulateAltGraph(page)
  await page.evaluate(() => {
    navigator.clipboard.readText = () =>
      new Promise((resolve) => addEventListener('pasted', () => resolve('{\n"classname" "light"\n}')))
  })
  await mapper.menu('Edit', 'Paste')
  await mapper.view('Top').hover()
  await mapper.press('a', 'Delete')
  await page.evaluate(() => dispatchEvent(new Event('pasted')))
  await expect(page).toHaveTitle(/●/)
  expect(await countSavedBrushes(mapper)).toBe(0)
})

import { expect } from '@playwright/test'
import type { EditorDriver } from './editor-driver.ts'

const INSPECTOR = '[aria-label=Inspector]'
const DOCK = '[aria-label=Panels]'
const DIALOG = '[role=dialog]'

const TOOLS = [
  'Shape Tool',
  'Hull Tool',
  'Push Tool',
  'Clip Tool',
  'Vertex Tool',
  'Face Tool',
  'Entity Tool',
  'Eyedropper',
  'Path Tool',
  'Select Tool',
]

const DIALOGS = [
  ['File', 'Earlier Saves…'],
  ['File', 'Save As Another Format…'],
  ['File', 'Export the Map…'],
  ['Edit', 'Transform…'],
  ['Edit', 'Duplicate in Series…'],
  ['Organise', 'Save as Prefab…'],
  ['Entity', 'Turn into Entity…'],
  ['Entity', 'Entity Report…'],
  ['Textures', 'Replace Texture…'],
  ['View', 'Go To…'],
  ['Map', 'Set Up Compilers…'],
  ['Tools', 'Find a Command…'],
  ['Help', 'Manual'],
  ['File', 'Close Map'],
]

/** Shows every panel, dialog and tool of an editor that has the room open. `visit` gets a name and the part's selector. */
export async function visitAllPanels(mapper: EditorDriver, visit: (name: string, part: string) => Promise<void>) {
  const { page } = mapper
  const eye = await mapper.aim('3D')

  async function visitTabs(list, part) {
    for (const tab of await list.getByRole('tab').all()) {
      await tab.click()
      await visit(await tab.innerText(), part)
    }
  }

  async function visitPopup(name, part) {
    await expect(page.locator(part)).toBeVisible()
    await visit(name, part)
    await mapper.press('Escape')
    await expect(page.locator(part)).toBeHidden()
  }

  await visit('Editor', 'body')
  await mapper.click(eye([160, 160, 192]))
  await visit('A light', INSPECTOR)
  await mapper.click(eye([0, 64, 32]))
  await mapper.press('ArrowRight')
  await mapper.save()
  await mapper.press('ArrowRight')
  await visitTabs(page.locator(INSPECTOR), INSPECTOR)
  await page.getByRole('tab', { name: 'Face' }).click()
  await page.getByRole('button', { name: 'Hotspots', exact: true }).click()
  await page.getByRole('button', { name: 'Add Hotspot' }).click()
  await visit('Hotspots', INSPECTOR)
  await mapper.press('Alt+p')
  await visitTabs(page.locator(DOCK), DOCK)
  await mapper.menu('File', 'Compare', 'Compare with the Saved File')
  await expect(page.getByRole('grid', { name: 'Changes' })).toBeVisible()
  await visit('Comparison', DOCK)
  await page.getByRole('button', { name: 'Close the Panel' }).click()

  for (const name of TOOLS) {
    await page.getByRole('button', { name, exact: true }).click()
    await visit(name, '.tool-options')
  }
  await mapper.click(eye([16, 64, 16]))
  await mapper.click(eye([16, 64, 16]), { button: 'right' })
  await visitPopup('Context menu', '[role=menu]')
  for (const path of DIALOGS) {
    await mapper.menu(...path)
    await visitPopup(path[1], DIALOG)
  }
  await mapper.press('F12')
  await visitPopup('Full-window browser', DIALOG)
  await mapper.press('Alt+y')
  await page.getByRole('button', { name: 'New Set' }).click()
  await visitPopup('Texture Sets', DIALOG)
  await mapper.press('Control+,')
  await visitTabs(page.getByRole('tablist', { name: 'Pages' }), DIALOG)
  await page.getByRole('tab', { name: 'General' }).click()
  await page.getByLabel('Theme').selectOption('Light')
  await mapper.press('Escape')
  await visit('Light theme', 'body')
  await mapper.save()
  await mapper.menu('File', 'Close Map')
  await visit('Welcome', 'body')
  // Electron shows the system's dialog.
  if (await page.evaluate(() => 'brushfire' in globalThis)) return
  await mapper.press('Control+o')
  await visitPopup('Open', DIALOG)
}

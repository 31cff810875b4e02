import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { FACE_ENDS, formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const QUAKE_MAP = formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake))

const getTabs = (page) => page.getByRole('tablist', { name: 'Open maps' }).getByRole('tab')
const getTab = (page, name) => getTabs(page).and(page.getByRole('tab', { name, exact: true }))
const getButton = (page, name) => page.getByRole('button', { name, exact: true })

async function showTab(page, name) {
  await getTab(page, name).click()
  await expect(page).toHaveTitle(new RegExp(name))
}

/** Opens quake.map and room.map, which is the active one. */
async function openTwoMaps(launch, directory) {
  const paths = [await writeMapFile(directory, QUAKE_MAP, 'quake.map'), await writeMapFile(directory)]
  const editor = await launch(...paths)
  await expect(getTabs(editor.page)).toHaveText(['quake.map', 'room.map'])
  await expect(editor.page).toHaveTitle('room.map – Brushfire')
  const [quake, room] = paths.map((path) => new EditorDriver(editor.page, path))
  return { ...editor, quake, room }
}

async function nudgeAll(driver) {
  await driver.view('Top').hover()
  await driver.press('Control+a', 'ArrowRight')
}

test('each tab has its own history, selection, hiding, camera and pixels', async ({ launch, directory }) => {
  const { page, quake, room } = await openTwoMaps(launch, directory)
  const toPixel = await room.aim('3D')
  const wall = toPixel([-150, 256, 150])
  await expect.poll(() => room.meanColour(wall).then(([red, , blue]) => red - blue)).toBeGreaterThan(20)
  const wallColour = await room.meanColour(wall)
  await room.click(toPixel([0, 64, 32]))
  await room.menu('Organise', 'Hide Selection')

  await room.press('Control+Tab')
  await expect(page.getByRole('status')).toContainText('1 brush,')
  await expect(page.getByTestId('hidden')).toBeHidden()
  expect(getColourDistance(await quake.meanColour(wall), wallColour)).toBeGreaterThan(10)
  await nudgeAll(quake)
  await page.mouse.wheel(0, -300)
  await expect(getTab(page, 'quake.map')).toHaveAccessibleDescription('Unsaved')

  await showTab(page, 'room.map')
  await expect(page.getByTestId('hidden')).toContainText('1 hidden')
  await expect(page.getByTestId('selection')).toBeHidden()
  expect(getColourDistance(await room.meanColour(wall), wallColour)).toBeLessThan(3)
  await room.press('Control+z')
  expect((await room.save()).text).toBe(ROOM)

  await showTab(page, 'quake.map')
  await quake.expectSelected('1 selected')
  expect((await quake.save()).text).not.toBe(QUAKE_MAP)
  await quake.press('Control+z')
  expect((await quake.save()).text).toBe(QUAKE_MAP)
})

test('objects copied in one tab are pasted into a map of another game', async ({ launch, directory }) => {
  const { page, quake, room } = await openTwoMaps(launch, directory)
  await room.click((await room.aim('3D'))([0, 64, 32]))
  await room.press('Control+c', 'Control+Tab', 'Control+v')
  await expect(page.getByRole('status')).toContainText('2 brushes')
  const { doc } = await quake.save()
  expect([doc.dialect.id, doc.brushes.size]).toEqual(['quake', 2])
  expect(await readFile(room.path, 'utf8')).toBe(ROOM)
})

test('tabs reorder, close with a prompt, and are not opened or saved over twice', async ({ launch, directory }) => {
  const { page, quake, room, answerFileDialog } = await openTwoMaps(launch, directory)
  await getTab(page, 'room.map').dragTo(getTab(page, 'quake.map'))
  await expect(getTabs(page)).toHaveText(['room.map', 'quake.map'])
  await nudgeAll(room)
  await answerFileDialog(() => room.press('Control+o'), quake.path)
  await expect(page).toHaveTitle('quake.map – Brushfire')
  await expect(getTabs(page)).toHaveCount(2)

  await answerFileDialog(() => quake.press('Control+Shift+s'), room.path)
  if (await page.getByRole('textbox', { name: 'File name' }).isVisible()) await getButton(page, 'Replace').click()
  await expect(page.getByRole('dialog')).toContainText('open in another tab')
  await getButton(page, 'Close').click()
  expect(await readFile(room.path, 'utf8')).toBe(ROOM)

  await getTab(page, 'room.map').click({ button: 'middle' })
  await getButton(page, 'Cancel').click()
  await expect(page).toHaveTitle('● room.map – Brushfire')
  await page.getByTitle('Close room.map').click()
  await getButton(page.getByRole('dialog'), 'Save').click()
  await expect(getTabs(page)).toHaveText(['quake.map'])
  expect(await readFile(room.path, 'utf8')).toContain('"origin" "176 160 192"')
})

test('tabs and the unsaved work of each return after a crash', async ({ launch, directory, home }) => {
  const first = await openTwoMaps(launch, directory)
  await nudgeAll(first.room)
  await showTab(first.page, 'quake.map')
  await nudgeAll(first.quake)
  const listFiles = () => readdir(join(home, 'recovery'), { recursive: true }).catch(() => [])
  await expect.poll(async () => (await listFiles()).filter((name) => name.endsWith('records'))).toHaveLength(2)
  await first.kill()

  const { page } = await launch()
  await expect(getTabs(page)).toHaveText(['quake.map', 'room.map'])
  for (const name of ['quake.map', 'room.map']) {
    await getButton(page, 'Restore').click()
    await expect(page).toHaveTitle(`● ${name} – Brushfire`)
  }
  await expect(getTabs(page)).toHaveText(['quake.map', 'room.map'])
  expect((await new EditorDriver(page, first.room.path).save()).text).toContain('"origin" "176 160 192"')
})

test('a page reload after Save As opens the new file', async ({ launch, directory, home }) => {
  const { page, room, answerFileDialog } = await openTwoMaps(launch, directory)
  await answerFileDialog(() => room.press('Control+Shift+s'), join(directory, 'copy.map'))
  await expect.poll(() => readFile(join(home, 'tabs.json'), 'utf8').catch(() => '')).toContain('copy.map')
  await page.reload()
  await expect(page).toHaveTitle('copy.map – Brushfire')
  await expect(getTabs(page)).toHaveText(['quake.map', 'copy.map'])
})

test('a hidden tab whose file changed is reloaded when it is shown', async ({ launch, directory }) => {
  const { page, quake, room } = await openTwoMaps(launch, directory)
  await writeFile(quake.path, formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake).repeat(2)))
  await writeFile(room.path, `${ROOM}{\r\n"classname" "light"\r\n}\r\n`)
  await expect(page.getByRole('status')).toContainText('4 entities')
  await showTab(page, 'quake.map')
  await expect(page.getByRole('status')).toContainText('2 brushes')
  await expect(getTabs(page)).toHaveText(['quake.map', 'room.map'])
  await expect(page).toHaveTitle('quake.map – Brushfire')
})

test('a form for one map closes when another tab is shown, and the wheel reaches every tab', async ({
  launch,
  directory,
}) => {
  const paths = await Promise.all(
    Array.from({ length: 14 }, (_, index) => writeMapFile(directory, ROOM, `room${index}.map`)),
  )
  const { page } = await launch(...paths)
  const driver = new EditorDriver(page, paths.at(-1))
  await expect(page).toHaveTitle(/room13/)
  await expect(getTab(page, 'room0.map')).not.toBeInViewport()
  await getTab(page, 'room12.map').hover()
  await page.mouse.wheel(0, -2000)
  await expect(getTab(page, 'room0.map')).toBeInViewport()

  await driver.view('Top').hover()
  await driver.press('Control+a', 'Control+m')
  await expect(page.getByRole('dialog')).toBeVisible()
  await page.getByText('room0.map', { exact: true }).click()
  await expect(page).toHaveTitle(/room0/)
  await expect(page.getByRole('dialog')).toBeHidden()
})

test('closing a tab frees its document', async ({ launch, directory }) => {
  const cubes = Array.from({ length: 123 }, (_, index) => formatCube(index * 64, FACE_ENDS.quake))
  const largeMap = await writeMapFile(directory, formatEntityBlock('worldspawn', cubes.join('')), 'large.map')
  const { page } = await launch(largeMap, await writeMapFile(directory))
  await expect(page).toHaveTitle(/room/)
  const devTools = await page.context().newCDPSession(page)
  async function countLargeDocuments() {
    await devTools.send('HeapProfiler.collectGarbage')
    const { result } = await devTools.send('Runtime.evaluate', { expression: 'Object.prototype' })
    const { objects } = await devTools.send('Runtime.queryObjects', { prototypeObjectId: result.objectId })
    const counted = await devTools.send('Runtime.callFunctionOn', {
      objectId: objects.objectId,
      functionDeclaration: `function () {
        return this.filter((object) => Object.getOwnPropertyDescriptor(object, 'brushes')?.value?.size === 123).length
      }`,
    })
    await devTools.send('Runtime.releaseObject', { objectId: objects.objectId })
    return counted.result.value
  }
  await showTab(page, 'large.map')
  expect(await countLargeDocuments()).toBeGreaterThan(0)
  await getTab(page, 'large.map').click({ button: 'middle' })
  await expect(getTabs(page)).toHaveText(['room.map'])
  await expect.poll(countLargeDocuments).toBe(0)
})

import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { ROOM, writeMapFile } from './room.ts'

const CORNERS = [
  [-192, -192, 0],
  [-96, -192, 0],
  [-192, -96, 0],
  [-96, -64, 0],
]

const getButton = (scope, name) => scope.getByRole('button', { name, exact: true })
const getBanner = (page, name) => page.getByRole('region', { name, exact: true })
const chooseTool = (mapper, name) => getButton(mapper.page, `${name} Tool`).click()

async function drawHull(mapper, pointCount) {
  await chooseTool(mapper, 'Hull')
  const toPixel = await mapper.aim('Top')
  for (const corner of CORNERS.slice(0, pointCount)) await mapper.click(toPixel(corner))
}

async function drawShape(mapper) {
  await chooseTool(mapper, 'Shape')
  const toPixel = await mapper.aim('Top')
  await mapper.drag([toPixel(CORNERS[0]), toPixel(CORNERS[3])])
}

const listFaceCounts = (doc) => doc.brushes.values().map(({ faceCount }) => faceCount)

test('a hull is unsaved work, loses one point to undo, and is created by a save or a tool change', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  await drawHull(mapper, 4)
  await expect(mapper.page).toHaveTitle(/●/)
  await mapper.press('Control+z')
  expect(listFaceCounts((await mapper.save()).doc)).toEqual([6, 6, 6, 5])

  await drawHull(mapper, 4)
  await chooseTool(mapper, 'Select')
  expect(listFaceCounts((await mapper.save()).doc)).toEqual([6, 6, 6, 5, 6])
})

test('a draft that cannot be created stays visible through a save, a tool change and a page reload', async ({
  launch,
  directory,
  home,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await drawHull(mapper, 2)
  await mapper.press('Control+s')
  await expect(page.getByRole('alert')).toContainText('written without the unconfirmed hull')
  await expect(page).toHaveTitle(/●/)
  expect(await readFile(mapper.path, 'utf8')).toBe(ROOM)

  await drawShape(mapper)
  await expect(getButton(page, 'Unconfirmed hull')).toBeVisible()
  const readRecords = async () => {
    const [id] = await readdir(join(home, 'recovery'))
    return readFile(join(home, 'recovery', id, 'records'), 'latin1')
  }
  await expect.poll(() => readRecords().catch(() => '')).toMatch(/kind.shape/)
  page.on('dialog', (dialog) => dialog.accept())
  await page.reload()
  await getButton(page, 'Restore').click()
  await getButton(page, 'Unconfirmed hull').click()
  await mapper.click((await mapper.aim('Top'))(CORNERS[2]))
  expect(listFaceCounts((await mapper.save()).doc)).toEqual([6, 6, 6, 6, 5])
})

test('a shape survives a cancelled Open and an outside change, and Save As on the banner creates it', async ({
  launch,
  directory,
}) => {
  const { page, answerFileDialog } = await launch(await writeMapFile(directory))
  const mapper = new EditorDriver(page, join(directory, 'room.map'))
  await expect(page.getByRole('status')).toContainText('3 brushes')
  await drawShape(mapper)
  await mapper.press('Control+o')
  await getButton(page.getByRole('dialog'), 'Cancel').click()
  await expect(page.getByRole('status')).toContainText('3 brushes')

  await writeFile(mapper.path, `// Edited elsewhere\r\n${ROOM}`)
  await getButton(getBanner(page, 'Changed on disk'), 'Reload').click()
  await expect(getBanner(page, 'Changed on disk')).toBeHidden()
  await writeFile(mapper.path, ROOM)
  const copyPath = join(directory, 'copy.map')
  await answerFileDialog(() => getButton(getBanner(page, 'Changed on disk'), 'Save As…').click(), copyPath)
  await expect(page).toHaveTitle('copy.map – Brushfire')
  const text = await readFile(copyPath, 'utf8')
  expect(text).toContain('// Edited elsewhere')
  expect(text.match(/wld_lightmap/g)).toHaveLength(24)
})

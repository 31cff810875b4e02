import { expect } from '@playwright/test'
import { findConflicts } from '#shared/features/merge/conflicts.ts'
import { mergeMaps, type MergeResult } from '#shared/features/merge/merge.ts'
import { decodeLatin1, parseMapText } from '#shared/testing/map-text.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const COLOURS = { added: [182, 255, 46], removed: [255, 92, 108], changed: [88, 185, 255] }
const CRATE = buildBoxText([-32, 64, 0], [32, 128, 64], 'starter/crate', '// Brush 2')

const getChangeRows = ({ page }) => page.getByRole('grid', { name: 'Changes' }).getByRole('row')

async function hasColourAt(mapper, point, kind) {
  return (await mapper.pixels(point, 3)).some((pixel) => getColourDistance(pixel, COLOURS[kind]) < 40)
}

test('changes since the save are listed and coloured as they are made, and revert one by one', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  await mapper.menu('File', 'Compare', 'Compare with the Saved File')
  await expect(page.getByText('No differences.')).toBeVisible()

  const [top, space] = [await mapper.aim('Top'), await mapper.aim('3D')]
  await mapper.click(space([0, 64, 48]))
  await mapper.press('Delete')
  await mapper.click(space([0, 256, 128]))
  await mapper.view('Top').hover()
  await mapper.view('Top').focus()
  await mapper.press('ArrowRight', 'Escape')
  await expect(getChangeRows(mapper)).toHaveText([/moved by 16 0 0/, /removed: starter\/crate/])
  await expect.poll(() => hasColourAt(mapper, top([-32, 96, 0]), 'removed')).toBe(true)
  await expect.poll(() => hasColourAt(mapper, space([16, 64, 64]), 'removed')).toBe(true)
  await expect.poll(() => hasColourAt(mapper, space([64, 256, 256]), 'changed')).toBe(true)

  await page.getByRole('button', { name: 'Revert removed brush' }).click()
  await expect(getChangeRows(mapper)).toHaveCount(1)
  await mapper.press('Control+z')
  await expect(getChangeRows(mapper)).toHaveCount(2)
  await mapper.press('Control+Shift+z', 'Home')
  await mapper.expectSelected('512 × 16 × 256')
  await mapper.press('Tab', 'Enter')
  await expect(page.getByText('No differences.')).toBeVisible()
  expect((await mapper.save()).text).toBe(ROOM)
})

test('another file and an earlier save can be compared, and a broken file is refused', async ({
  launch,
  directory,
}) => {
  const other = ROOM.replace(`${CRATE}\r\n`, '').replace('160 160 192', '160 160 64').replaceAll('\r\n', '\n')
  const [path, broken] = [
    await writeMapFile(directory, other, 'other.map'),
    await writeMapFile(directory, '{\n', 'broken.map'),
  ]
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory))
  const { page } = mapper
  const compareWith = async (file) => {
    await mapper.menu('File', 'Compare', 'Compare with Another File…')
    await page.getByRole('dialog').getByRole('textbox').fill(file)
    await mapper.press('Enter')
  }
  test.skip(await page.evaluate(() => 'brushfire' in window), "Electron's file dialogs are native")
  await compareWith(broken)
  await expect(page.getByText('broken.map:1: The file ends inside')).toBeVisible()
  await page.getByRole('button', { name: 'OK' }).click()

  await compareWith(path)
  await expect(getChangeRows(mapper)).toHaveText([/added: starter\/crate/, /light.*moved by 0 0 128/])
  const top = await mapper.aim('Top')
  await expect.poll(() => hasColourAt(mapper, top([-32, 96, 0]), 'added')).toBe(true)
  await getChangeRows(mapper).last().click()
  await page.getByRole('button', { name: 'Revert Selected Changes' }).click()
  expect((await mapper.save()).text).toBe(ROOM.replace('160 160 192', '160 160 64'))

  await mapper.menu('File', 'Compare', 'Compare with an Earlier Save…')
  await page.getByRole('button', { name: 'Compare', exact: true }).click()
  await expect(getChangeRows(mapper)).toHaveText([/light.*moved by 0 0 -128/])
  await page.getByRole('button', { name: 'Stop Comparing' }).click()
  await expect(page.getByRole('button', { name: 'Compare with Another File…' })).toHaveText(/Another File/)
})

test("a merge's conflicts outlast editing and saving, until a side is chosen", async ({ launch, directory }) => {
  const [base, ours, theirs] = ['192', '100', '200'].map((height) =>
    parseMapText(ROOM.replace('160 160 192', `160 160 ${height}`)),
  )
  const { doc } = mergeMaps({ base, ours, theirs }) as MergeResult
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, decodeLatin1(doc.base.bytes)))
  await mapper.click((await mapper.aim('3D'))([0, 64, 48]))
  await mapper.press('Delete')
  const saved = (await mapper.save()).doc
  expect(findConflicts(saved).map(({ message }) => message)).toEqual([expect.stringContaining('"160 160 200"')])
  await mapper.press('Alt+p')
  await mapper.page.getByRole('button', { name: 'Keep Theirs' }).click()
  await expect(mapper.page.getByText('No problems')).toBeVisible()
  expect((await mapper.save()).text).toBe(ROOM.replace(`${CRATE}\r\n`, '').replace('160 160 192', '160 160 200'))
})

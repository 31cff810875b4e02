import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { isSelectionColour } from './editor-driver.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { buildBoxText, ROOM } from './room.ts'

const getProblemRow = (mapper, name) => mapper.page.getByRole('row', { name })
const expectCounts = (mapper, text) => expect(mapper.page.getByTestId('problems')).toHaveAttribute('title', text)

test('a link that an edit breaks is listed at once, gone to and fixed', async ({ launch, directory }) => {
  const door = formatEntityBlock(
    'func_door',
    '"targetname" "gate"\n',
    `${buildBoxText([-192, 96, 0], [-128, 112, 112], 'starter/pine')}\n`,
  )
  const relay = formatEntityBlock('trigger_relay', '"origin" "128 0 64"\n"target" "gate"\n')
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + door + relay)
  await mapper.click((await mapper.aim('3D'))([-160, 96, 60]))
  await mapper.press('Alt+p')
  await expect(mapper.page.getByText('No problems')).toBeVisible()
  await expect(mapper.page.getByRole('region', { name: 'Budget' })).toContainText('Brushes4 of 32,767')
  await mapper.press('Delete')
  await expectCounts(mapper, '0 errors, 1 warning')

  await getProblemRow(mapper, /Nothing is named gate/).click()
  await expect(mapper.field('Class')).toHaveValue('trigger_relay')
  const { x, y, width, height } = await mapper.view('Top').boundingBox()
  expect((await mapper.pixels([x + width / 2, y + height / 2], 30)).some(isSelectionColour)).toBe(true)
  await mapper.page.getByRole('button', { name: 'Remove the Link' }).click()
  await expectCounts(mapper, '0 errors, 0 warnings')
  expect((await mapper.save()).text).toMatch(/"trigger_relay"\n"origin" "128 0 64"\n\}/)
})

test('all problems of a kind are fixed in one undo step', async ({ launch, directory }) => {
  const detail = (x) =>
    formatEntityBlock('func_detail', `${buildBoxText([x, 0, 0], [x + 16, 16, 16], 'starter/pine')}\n`)
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + detail(64) + detail(128))
  await expectCounts(mapper, '2 errors, 0 warnings')
  await mapper.page.getByTestId('problems').click()
  await mapper.page.getByRole('button', { name: 'Make Detail Brushes, for All' }).click()
  await expectCounts(mapper, '0 errors, 0 warnings')
  const { doc } = await mapper.save()
  expect(doc.brushes.values().map(({ entity, detail: isDetail }) => entity === 0 && isDetail)).toEqual([
    false,
    false,
    false,
    true,
    true,
  ])
  await mapper.press('Control+z')
  await expectCounts(mapper, '2 errors, 0 warnings')
})

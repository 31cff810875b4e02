import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { buildBoxText, writeMapFile } from './room.ts'

const formatSlab = (min, max) => `${buildBoxText(min, max, 'wall').replaceAll(' 0 wld_lightmap [ 16 0 ]', '')}\n`

const formatEntity = (className, keys: Record<string, string>) =>
  formatEntityBlock(className, ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`))

const QUAKE_MAP = [
  '// Game: Quake\n',
  formatEntityBlock('worldspawn', '"mapversion" "220"\n', formatSlab([-256, -256, -16], [256, 256, 0])),
  formatEntity('info_player_start', { origin: '0 -192 24' }),
  formatEntity('light', { origin: '-128 0 64', light: '300', wait: '1,5' }),
  formatEntity('light', { origin: '0 128 64', targetname: 'north' }),
  formatEntity('light', { origin: '128 128 64', targetname: 'east' }),
  formatEntity('mod_beacon', { origin: '128 -128 64' }),
].join('')

test('a Quake map has its classes, typed values and links to several targets with no set-up', async ({
  launch,
  directory,
}) => {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, QUAKE_MAP))
  const { page } = mapper
  const top = await mapper.aim('Top')

  await mapper.click(top([-128, 0, 0]))
  await expect(page.getByText('"1,5" is not a number')).toBeVisible()
  await mapper.type('Fade', '2,5')
  await expect(page.getByText('wait cannot be "2,5"')).toBeVisible()
  await mapper.type('Fade', '')
  await mapper.type('Class', 'trigger_counter')
  await expect(mapper.field('Count')).toHaveValue('2')

  for (const x of [0, 128]) await mapper.click(top([x, 128, 0]), { keys: ['Control'] })
  await mapper.menu('Entity', 'Connect First to All Others')

  await mapper.menu('Entity', 'Browse Classes')
  await expect(page.getByRole('group', { name: 'In this map' }).getByRole('option')).toContainText(['mod_beacon'])
  await page.keyboard.type('shambler')
  await mapper.press('Enter')
  await mapper.click(top([-128, -128, 0]))

  const entities = (await mapper.save()).doc.entities
    .values()
    .map(({ keys }) => Object.fromEntries(keys.map(({ key, value }) => [key, value])))
  expect(entities[2]).toEqual({ classname: 'trigger_counter', origin: '-128 0 64', count: '2', target: 'relay1' })
  expect(entities.slice(-3)).toMatchObject([
    { classname: 'trigger_relay', targetname: 'relay1', target: 'north' },
    { classname: 'trigger_relay', targetname: 'relay1', target: 'east' },
    { classname: 'monster_shambler', origin: '-128 -128 24' },
  ])
})

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { formatSlab } from '#shared/testing/room-maps.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'

const formatBox = (min, max, texture) => formatSlab(min, max, { dialect: 'quake', textures: Array(6).fill(texture) })

const QUAKE_MAP =
  formatEntityBlock('worldspawn', formatBox([-256, -256, -16], [256, 256, 0], 'a_very_long_texture_name')) +
  formatEntityBlock('info_player_start', '"origin" "0 -128 24"\n') +
  formatEntityBlock('monster_ogre', '"origin" "128 128 24"\n') +
  formatEntityBlock('func_train', '"target" "stop"\n', formatBox([0, 0, 0], [64, 64, 16], 'metal')) +
  formatEntityBlock('path_corner', '"targetname" "stop"\n"origin" "0 0 0"\n')

test('a Quake map converted to Half-Life plays the same, and keeps its unknown classes in Problems', async ({
  launch,
  directory,
}) => {
  const path = await writeMapFile(directory, QUAKE_MAP)
  const editor = await launch(path)
  const { page } = editor
  const mapper = new EditorDriver(page, path)
  const gameField = page.getByRole('combobox', { name: 'Game', exact: true })
  await expect(gameField).toHaveValue('quake')

  await mapper.menu('File', 'Save As Another Format…')
  await page.getByRole('combobox', { name: 'Format' }).selectOption('Half-Life (Valve 220)')
  const losses = page.getByRole('region', { name: 'What the format cannot hold' })
  await expect(losses).toContainText('a_very_long_texture_name → a_very_long_')
  const outputPath = join(directory, 'port.map')
  await editor.answerFileDialog(() => page.getByRole('button', { name: 'Save As…', exact: true }).click(), outputPath)
  await expect(page).toHaveTitle(/^port\.map/)
  expect(await readFile(outputPath, 'utf8')).toMatch(/ a_very_long_\w{3} \[[^]*"0 -128 36"[^]*"32 32 8"/)

  await expect(gameField).toHaveValue('halfLife')
  await mapper.press('Alt+p')
  const problems = page.getByRole('treegrid', { name: 'Problems' })
  await expect(problems).toContainText('Half-Life has no monster_ogre')
  await gameField.selectOption('quake')
  await expect(page.getByText('has no monster_ogre')).toBeHidden()
})

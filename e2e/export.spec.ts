import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { WebIO } from '@gltf-transform/core'
import { expect } from '@playwright/test'
import { buildPalette, buildWad3 } from '#shared/formats/testing/asset-files.ts'
import { FACE_ENDS, formatCube, formatEntityBlock } from '#shared/testing/map-text.ts'
import { formatSlab } from '#shared/testing/room-maps.ts'
import { writeFiles } from '../electron/services/testing/game-files.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'

const HALF_LIFE =
  formatEntityBlock('worldspawn', '"wad" "a.wad"\n', formatSlab([-256, 256, 0], [256, 272, 256], { dialect: '220' })) +
  formatEntityBlock('info_player_start', '"origin" "0 -224 100"\n"angle" "90"\n') +
  formatEntityBlock('monster_gman', '"origin" "0 -500 0"\n')

async function startEditor(launch, path) {
  const editor = await launch(path)
  const { page } = editor
  await expect(page.getByRole('status')).toContainText('brush')
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  return {
    page,
    click,
    mapper: new EditorDriver(page, path),
    saveAs: (name, to) => editor.answerFileDialog(() => click(name), to),
  }
}

test('a Half-Life map is ported with its textures, after its losses were shown', async ({
  launch,
  directory,
  home,
}) => {
  writeFiles(directory, {
    'a.wad': buildWad3(
      [{ name: 'wall' }],
      buildPalette(() => [0, 220, 0]),
    ),
    'mod/textures/hl/wall.png': 'mine',
  })
  writeFiles(home, {
    'settings.json': JSON.stringify({
      version: 1,
      data: { games: { nightfire: { modFolder: join(directory, 'mod') } } },
    }),
  })
  const path = await writeMapFile(directory, HALF_LIFE)
  const { page, mapper, click, saveAs } = await startEditor(launch, path)
  await mapper.menu('File', 'Save As Another Format…')
  await expect(page.getByRole('region', { name: 'What the format cannot hold' })).toContainText('monster_gman')
  await expect(page.getByRole('checkbox', { name: '1 of 1 found' })).toBeChecked()
  await mapper.field('Texture folder').fill('../up')
  await expect(page.getByRole('button', { name: 'Save As…' })).toBeDisabled()
  await mapper.field('Texture folder').fill('hl')
  await saveAs('Save As…', join(directory, 'port.map'))
  await expect(page.getByRole('dialog')).toContainText('hl/wall.png')
  expect(await readFile(join(directory, 'mod/textures/hl/wall.png'), 'utf8')).toBe('mine')
  await click('Replace')

  await expect(page).toHaveTitle(/port\.map/)
  expect(await readFile(join(directory, 'port.map'), 'utf8')).toMatch(/"510"[^]* hl\/wall [^]*"angles" "0 90 0"/)
  expect(await readFile(path, 'utf8')).toBe(HALF_LIFE)
  const wall = (await mapper.aim('3D'))([60, 256, 160])
  await expect.poll(async () => (await mapper.meanColour(wall)).map((part) => part > 90)).toEqual([false, true, false])
})

test('a Quake map is converted with its unsaved edits into a new tab, and no open file is the target', async ({
  launch,
  directory,
}) => {
  const text = formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake))
  const path = await writeMapFile(directory, text)
  const { page, mapper, click, saveAs } = await startEditor(launch, path)
  await page.evaluate(
    (clip) => navigator.clipboard.writeText(clip),
    formatCube(100, FACE_ENDS[510].replace('wall', 'special/clip').replace('[ 16', '[ 32')),
  )
  await mapper.menu('Edit', 'Paste')
  await expect(page.getByRole('alert')).toContainText('Lightmap values are dropped: 6 faces.')

  await mapper.menu('File', 'Convert to Valve 220…')
  await expect(page.getByText('Nothing is lost')).toBeVisible()
  await saveAs('Save As…', join(directory, 'valve.map'))
  await expect(page).toHaveTitle(/^valve\.map/)
  expect(await readFile(join(directory, 'valve.map'), 'utf8')).toMatch(/^\/\/ Game: Quake[^]*"220"[^]*\) clip \[/)
  expect(await readFile(path, 'utf8')).toBe(text)

  await expect(page.getByRole('tablist', { name: 'Open maps' }).getByRole('tab')).toHaveCount(2)

  for (const [target, reason] of [
    [join(directory, 'valve.map'), 'is the map that is being converted'],
    [path, 'is open in another tab'],
  ]) {
    await mapper.menu('File', 'Save As Another Format…')
    await saveAs('Save As…', target)
    const refusal = page.getByText(reason)
    const replace = page.getByRole('button', { name: 'Replace' })
    await expect(refusal.or(replace)).toBeVisible()
    if (await replace.isVisible()) await click('Replace')
    await expect(refusal).toBeVisible()
    await click('OK')
  }
  expect(await readFile(path, 'utf8')).toBe(text)
})

test('the map is exported as glTF, and the selection as OBJ', async ({ launch, directory }) => {
  const { page, mapper, saveAs } = await startEditor(launch, await writeMapFile(directory))
  await mapper.menu('File', 'Export the Map…')
  await saveAs('Export…', join(directory, 'room.glb'))
  await expect(page.getByText('Exported 17 faces and 3 textures')).toBeVisible()
  const root = (await new WebIO().readBinary(new Uint8Array(await readFile(join(directory, 'room.glb'))))).getRoot()
  expect([root.listNodes().length, root.listTextures().length]).toEqual([3, 3])

  await mapper.click((await mapper.aim('3D'))([0, 64, 48]))
  await mapper.menu('File', 'Export the Selection…')
  await page.getByRole('combobox', { name: 'Format' }).selectOption('obj')
  await saveAs('Export…', join(directory, 'crate.obj'))
  await expect(page.getByText('Exported 6 faces and 1 texture')).toBeVisible()
  expect(await readFile(join(directory, 'crate.obj'), 'utf8')).toContain('v 32 64 -128\n')
  expect(await readFile(join(directory, 'crate_textures/starter/crate.png'))).toEqual(
    await readFile('assets/textures/starter/crate.png'),
  )
})

test('an export follows the typed extension, and refuses an unsupported one or an empty model', async ({
  launch,
  directory,
}) => {
  const { page, mapper, saveAs, click } = await startEditor(launch, await writeMapFile(directory))
  await mapper.menu('File', 'Export the Map…')
  await saveAs('Export…', join(directory, 'room.obj'))
  await expect(page.getByText('Exported 17 faces')).toBeVisible()
  expect(await readFile(join(directory, 'room.obj'), 'utf8')).toContain('mtllib room.mtl')

  await mapper.menu('File', 'Export the Map…')
  await saveAs('Export…', join(directory, 'room.fbx'))
  await expect(page.getByText('room.fbx: the name must end in .glb or .obj')).toBeVisible()
  await click('OK')

  await mapper.press('Control+a')
  await mapper.press('Delete')
  await mapper.menu('File', 'Export the Map…')
  await saveAs('Export…', join(directory, 'empty.glb'))
  await expect(page.getByText('There is no visible face to export')).toBeVisible()
  expect((await readdir(directory)).filter((name) => /\.(?:glb|fbx)/.test(name))).toEqual([])
})

test('a turn that standard Quake cannot hold offers Valve 220', async ({ launch, directory }) => {
  const path = await writeMapFile(
    directory,
    formatEntityBlock('worldspawn', formatCube(0, FACE_ENDS.quake.replace('0 1 1', '30 1 1'))),
  )
  const { page, mapper, click } = await startEditor(launch, path)
  await mapper.press('Control+a')
  await mapper.menu('Edit', 'Transform…')
  await mapper.type('Rotate Z', '30')
  await click('Convert…')
  await expect(page.getByRole('combobox', { name: 'Format' })).toHaveValue('Quake (Valve 220)')
})

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { WebIO } from '@gltf-transform/core'
import { KHRMaterialsUnlit } from '@gltf-transform/extensions'
import { expect } from '@playwright/test'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { formatSlab } from '#shared/testing/room-maps.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { writeMapFile } from './room.ts'

/** A floor with a red light over its west end and a blue light over its east end. Half-Life's bounces read textures. */
const MAP_TEXT = [
  '// Game: Half-Life\n',
  formatEntityBlock(
    'worldspawn',
    formatSlab([-256, -64, -16], [256, 64, 0], { dialect: '220', textures: ['starter/paving'] }),
  ),
  formatEntityBlock('light', '"origin" "-224 0 64"\n"_light" "255 0 0 150"\n'),
  formatEntityBlock('light', '"origin" "224 0 64"\n"_light" "0 0 255 150"\n'),
].join('')

test('the Export dialog bakes coloured light into a glTF, and refuses that for OBJ', async ({ launch, directory }) => {
  const mapPath = await writeMapFile(directory, MAP_TEXT)
  const editor = await launch(mapPath)
  const { page } = editor
  await expect(page.getByRole('status')).toContainText('1 brush')
  await new EditorDriver(page, mapPath).menu('File', 'Export the Map…')
  const exportButton = page.getByRole('button', { name: 'Export…', exact: true })
  await page.getByRole('checkbox', { name: 'Bake the light' }).check()
  await page.getByRole('combobox', { name: 'Format' }).selectOption('obj')
  await expect(page.getByText('OBJ cannot hold baked light')).toBeVisible()
  await expect(exportButton).toBeDisabled()
  await page.getByRole('combobox', { name: 'Format' }).selectOption('glb')
  await editor.answerFileDialog(() => exportButton.click(), join(directory, 'lit.glb'))
  await expect(page.getByText('Exported 6 faces and 1 texture')).toBeVisible()

  const bytes = new Uint8Array(await readFile(join(directory, 'lit.glb')))
  const gltf = await new WebIO().registerExtensions([KHRMaterialsUnlit]).readBinary(bytes)
  const colourSums = { west: [0, 0, 0], east: [0, 0, 0] }
  for (const primitive of gltf.getRoot().listMeshes()[0]!.listPrimitives()) {
    expect(primitive.getMaterial()!.getExtension('KHR_materials_unlit')).not.toBeNull()
    const [positions, colours] = [primitive.getAttribute('POSITION')!, primitive.getAttribute('COLOR_0')!]
    for (let index = 0; index < positions.getCount(); index++) {
      const sums = colourSums[positions.getElement(index, [0])[0]! < 0 ? 'west' : 'east']
      for (const [channel, value] of colours.getElement(index, [0]).entries()) sums[channel] += value
    }
  }
  expect(colourSums.west[0]).toBeGreaterThan(1 + colourSums.west[2] * 5)
  expect(colourSums.east[2]).toBeGreaterThan(1 + colourSums.east[0] * 5)
})

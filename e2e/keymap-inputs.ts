import { expect } from '@playwright/test'
import { buildBrushSolid } from '#shared/document/solids.ts'
import { EditorDriver } from './editor-driver.ts'
import { writeMapFile } from './room.ts'

/** What hands trained on each editor reach for. Written out, so that a slip in a preset fails a test. */
export const KEYMAP_INPUTS = {
  Hammer: {
    clone: 'Shift',
    pushFace: ['Control', 'Shift'],
    splitFace: ['Control', 'Alt'],
    hollow: 'Control+h',
    subtract: 'Control+Shift+C',
    clip: 'Shift+X',
    nextSide: 'Shift+X',
    vertex: 'Shift+V',
    deselect: 'Shift+Q',
  },
  TrenchBroom: {
    clone: 'Control',
    pushFace: ['Shift'],
    splitFace: ['Control', 'Shift'],
    hollow: 'Control+Shift+K',
    subtract: 'Control+k',
    clip: 'c',
    nextSide: 'Control+Enter',
    vertex: 'v',
    deselect: 'Control+Shift+A',
  },
}

/** Opens the map, and answers the offer of keymaps. */
export async function openWithKeymap(launch, directory, keymap, text?) {
  const mapper = await EditorDriver.open(launch, await writeMapFile(directory, text))
  await mapper.page.getByRole('button', { name: keymap, exact: true }).click()
  await expect(mapper.page.getByText('Keys and mouse as in')).toBeHidden()
  return mapper
}

export const getBoxes = (doc) => doc.brushes.values().map((brush) => buildBrushSolid(brush).box)

export const getVertices = (brush) => buildBrushSolid(brush).getPolygons().flat()

export const getTotalVolume = (doc) =>
  doc.brushes.values().reduce((sum, brush) => sum + buildBrushSolid(brush).volume, 0)

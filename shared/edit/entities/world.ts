// These edits change worldspawn whatever is selected, and leave the selection alone.
import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getProperty, withProperty } from '../../document/entity.ts'
import { EMPTY_SELECTION, type Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { SKY_PREFIXES } from '../../games/layered-sky.ts'
import { getProfile } from '../../games/profiles.ts'
import { changeEntities, getKeyOwners } from './keys.ts'

/** Gives the map the dome, low clouds and terrain of one preset. */
export function setSky(doc: MapDocument, selection: Selection, preset: string): EditResult {
  if (!getProfile(doc).skyPresets.includes(preset))
    return { error: `${getProfile(doc).title} has no sky "${preset}". Set the game's own sky key instead.` }
  return changeEntities(doc, selection, getKeyOwners(doc, EMPTY_SELECTION), 'Set Sky', (world) =>
    Object.entries(SKY_PREFIXES).reduce((changed, [key, prefix]) => withProperty(changed, key, prefix + preset), world),
  )
}

/** The preset that `setSky` would have been given; `null` for a sky of mixed layers. */
export function getSkyPreset(doc: MapDocument): string | null {
  const world = getWorldspawn(doc)
  const isShown = (preset: string): boolean =>
    Object.entries(SKY_PREFIXES).every(
      ([key, prefix]) => world && getProperty(world, key)?.toLowerCase() === prefix + preset,
    )
  return getProfile(doc).skyPresets.find(isShown) ?? null
}

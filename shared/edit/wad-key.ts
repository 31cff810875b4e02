import { getWadKey, getWorldspawn, type MapDocument } from '../document/document.ts'
import { getProperty, withProperty } from '../document/entity.ts'
import type { Brush } from '../document/brush.ts'
import { appendPatch, type Transaction } from '../document/transaction.ts'
import { getProfile } from '../games/profiles.ts'

/** Returns the entry that the `wad` key needs for `texture`; `undefined` if it needs none. */
export type WadEntryLookup = (texture: string) => string | undefined

const listTextures = ({ slab, firstFace, faceCount }: Brush): readonly string[] =>
  slab.textures.slice(firstFace, firstFace + faceCount)

/** The textures that `transaction` puts on brushes. Copies and pieces of existing brushes do not count. */
function findAppliedTextures(before: MapDocument, { doc, changed, addedIds }: Transaction): Set<string> {
  const addedIdSet = new Set(addedIds)
  const applied = new Set<string>()
  for (const id of changed) {
    const [oldBrush, brush] = [before.brushes.get(id), doc.brushes.get(id)]
    if (!brush || !(oldBrush || addedIdSet.has(id))) continue
    const oldTextures = oldBrush ? listTextures(oldBrush) : []
    for (const [face, texture] of listTextures(brush).entries()) {
      if (oldTextures[face] !== texture && !oldTextures.includes(texture)) applied.add(texture)
    }
  }
  return applied
}

/** Extends `transaction` on `before`, so that the `wad` key names the WADs of the textures that it applies. */
export function addAppliedWads(before: MapDocument, transaction: Transaction, findEntry: WadEntryLookup): Transaction {
  const { doc } = transaction
  const required = new Set([...findAppliedTextures(before, transaction)].flatMap((name) => findEntry(name) ?? []))
  const entries = required.difference(new Set(getWadKey(doc).split(';')))
  const world = getWorldspawn(doc)
  if (!world || entries.size === 0) return transaction
  const key = getProfile(doc).assets.wadKeys.find((name) => getProperty(world, name)) ?? 'wad'
  const oldValue = getProperty(world, key)?.replace(/[;\s]+$/, '')
  const value = [...(oldValue ? [oldValue] : []), ...entries].join(';')
  return appendPatch(transaction, { entities: [withProperty(world, key, value)] })
}

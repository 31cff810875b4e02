import { defineTask, type Task } from '../../base/task.ts'
import { getFace } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import type { FaceRef, Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { hasMaterials } from '../../games/dialects.ts'
import { isSameTexture } from '../../games/texture-names.ts'
import { clearToolFlags } from '../../queries/surface-flags.ts'
import { findFacesWithTexture } from '../../queries/texture-usage.ts'
import { commitFaces, type FaceChange } from './commit.ts'

export type ReplaceScope = 'selection' | 'map'

/** The faces in `scope` that have the texture `from`. */
export const findReplacedFaces = (
  doc: MapDocument,
  selection: Selection,
  scope: ReplaceScope,
  from: string,
): FaceRef[] => findFacesWithTexture(doc, from, scope === 'selection' ? selection : undefined)

function createReplacement(doc: MapDocument, ref: FaceRef, texture: string): FaceChange {
  const { texture: oldTexture, extras } = getFace(doc.brushes.get(ref.brush)!, ref.face)
  if (!extras || !hasMaterials(doc.dialect)) return { ...ref, texture }
  const [flags, ...lightmap] = extras
  const keptFlags = isSameTexture(texture, oldTexture) ? flags : clearToolFlags(flags, oldTexture)
  return { ...ref, texture, extras: [keptFlags, ...lightmap] }
}

/**
 * Applies `to` wherever `from` is used, matched without case, except on `skippedBrushIds`. Projections stay, and so do
 * all flags but those that `from` implies as a tool texture.
 */
export const replaceTexture = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  scope: ReplaceScope,
  from: string,
  to: string,
  skippedBrushIds?: ReadonlySet<Id>,
): Task<EditResult> {
  const changes = findReplacedFaces(doc, selection, scope, from)
    .filter(({ brush }) => !skippedBrushIds?.has(brush))
    .map((ref) => createReplacement(doc, ref, to))
  return yield* commitFaces.asTask(doc, selection, 'Replace Texture', changes)
})

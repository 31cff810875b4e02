import { partition } from 'es-toolkit'
import { defineTask, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import {
  getFaceRefs,
  getTargetFaces,
  isSelectionEmpty,
  type FaceRef,
  type Selection,
} from '../../document/selection.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { getProfile } from '../../games/profiles.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import { findCoveredFaces } from '../../queries/covered-faces.ts'
import { isSelectable, type Visibility } from '../../queries/visibility.ts'
import { commitFaces } from './commit.ts'

export interface HidePlan {
  readonly faces: readonly FaceRef[]
  /** The covered faces that are excluded: those of locked or hidden brushes, and of groups that an edit would unlink. */
  readonly skippedCount: number
}

function isInLinkedGroup(doc: MapDocument, id: Id): boolean {
  const tree = getGroupTree(doc)
  return tree.links.size > 0 && getGroupAncestors(tree, getGroupId(doc, id)).some((group) => tree.links.has(group.id))
}

/** Finds the covered faces of `selection`, or of the whole map if that is empty. `index` holds all brushes of `doc`. */
export const planHideCoveredFaces = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  index: SpatialIndex,
  visibility: Visibility,
): Task<HidePlan | EditError> {
  if (doc.dialect.extras === 'quake2')
    return {
      error: `In a ${doc.dialect.title} map, a texture's file can make a brush glass or liquid, so the covered faces are not known.`,
    }
  const targets = isSelectionEmpty(selection)
    ? doc.brushes.values().flatMap(getFaceRefs)
    : getTargetFaces(doc, selection)
  const [faces, skipped] = partition(
    yield* findCoveredFaces.asTask(doc, index, targets),
    ({ brush }) => isSelectable(visibility, brush) && !isInLinkedGroup(doc, brush),
  )
  return { faces, skippedCount: skipped.length }
})

/** Applies the game's no-draw texture to `faces`. */
export const hideFaces = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  faces: readonly FaceRef[],
): Task<EditResult> {
  const texture = getProfile(doc).textures.toolNames.nodraw
  const changes = faces.map((ref) => ({ ...ref, texture }))
  return yield* commitFaces.asTask(doc, selection, 'Hide Covered Faces', changes)
})

import type { DocumentSpatialIndex } from '../document/document-index.ts'
import type { MapDocument } from '../document/document.ts'
import { getGroupAncestors, getGroupId, getGroupTree } from '../document/group-tree.ts'
import { DEFAULT_LAYER, type GroupId } from '../document/group.ts'
import type { UndoHistory } from '../document/history.ts'
import type { Id } from '../document/id-table.ts'
import type { Selection } from '../document/selection.ts'
import { filterSelectable, type Visibility } from '../queries/visibility.ts'

/** A snapshot of one open map. */
export interface MapState {
  readonly doc: MapDocument
  /** The ids in which `doc` differs from the document before it. */
  readonly changed: readonly Id[]
  /** Holds nothing that is hidden or locked. */
  readonly selection: Selection
  readonly history: UndoHistory
  /** Updated in place from each transaction's ids. */
  readonly space: DocumentSpatialIndex
  readonly visibility: Visibility
  /** The layer that new objects join while no group is open. */
  readonly currentLayer: GroupId
  /** The group whose members are selected one by one. It contains the whole selection. */
  readonly openGroup: GroupId | null
}

function containsSelection({ doc, selection }: MapState, groupId: GroupId): boolean {
  const tree = getGroupTree(doc)
  const groupIds = new Set([...selection.objects, ...selection.faces.keys()].map((id) => getGroupId(doc, id, tree)))
  return (
    tree.groups.has(groupId) &&
    groupIds.values().every((id) => getGroupAncestors(tree, id).some((ancestor) => ancestor.id === groupId))
  )
}

/** Restores the invariants of `selection`, `currentLayer` and `openGroup` after a change of any field. */
export function normalizeState(changedState: MapState): MapState {
  const state = { ...changedState, selection: filterSelectable(changedState.visibility, changedState.selection) }
  const { doc, currentLayer, openGroup } = state
  const isLayer = currentLayer === DEFAULT_LAYER || getGroupTree(doc).groups.get(currentLayer)?.kind === 'layer'
  return {
    ...state,
    currentLayer: isLayer ? currentLayer : DEFAULT_LAYER,
    openGroup: openGroup !== null && containsSelection(state, openGroup) ? openGroup : null,
  }
}

/** Returns the part of `selection` that exists in `doc`. */
export function filterExisting(doc: MapDocument, { objects, faces }: Selection): Selection {
  return {
    objects: new Set(objects.values().filter((id) => doc.brushes.get(id) ?? doc.entities.get(id))),
    faces: new Map(
      faces.entries().filter(([id, indices]) => Math.max(...indices) < (doc.brushes.get(id)?.faceCount ?? 0)),
    ),
  }
}

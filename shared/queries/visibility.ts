// What the mapper has put out of sight or out of reach. It decides what is drawn and picked, never what is saved.
import { getBrushIds, getOwner, isObject, type MapDocument } from '../document/document.ts'
import { isWorldspawn, ownsWorldBrushes } from '../document/entity.ts'
import { getGroupAncestors, getGroupId, getGroupTree, type GroupTree } from '../document/group-tree.ts'
import type { GroupId } from '../document/group.ts'
import type { Id } from '../document/id-table.ts'
import { getAllObjectIds, type Selection } from '../document/selection.ts'
import { createFilterPredicate, type FilterId } from './filters.ts'

/** What the mapper has asked for while the map is open. Layers and groups have their own state, in the document. */
export interface VisibilityOverrides {
  readonly hidden: ReadonlySet<Id>
  readonly locked: ReadonlySet<Id>
  /** While something is isolated, all that the map held besides. New objects are thus in sight. */
  readonly hiddenByIsolation: ReadonlySet<Id> | null
  readonly filters: ReadonlySet<FilterId>
}

/** The brushes and point entities that are hidden or locked, for whatever reason. */
export interface Visibility {
  readonly overrides: VisibilityOverrides
  /** These two change in place, so that an edit costs what it changes. Each change makes a new `Visibility`. */
  readonly hidden: Set<Id>
  readonly locked: Set<Id>
  /** Those that the last change hid or showed. */
  readonly toggledIds: readonly Id[]
}

const EMPTY_SET: ReadonlySet<never> = new Set()

export const NO_OVERRIDES: VisibilityOverrides = {
  hidden: EMPTY_SET,
  locked: EMPTY_SET,
  hiddenByIsolation: null,
  filters: EMPTY_SET,
}

/** Whether the views show only what the game draws. */
export const isGameView = ({ overrides }: Visibility): boolean => overrides.filters.has('undrawn')

export const isSelectable = ({ hidden, locked }: Visibility, id: Id): boolean => !hidden.has(id) && !locked.has(id)

/** Whether `id` is an entity other than worldspawn that has brushes, all of which are in `brushIds`. */
function hasAllBrushesIn(doc: MapDocument, id: Id, brushIds: ReadonlySet<Id>): boolean {
  const memberIds = doc.members.get(id)
  return !!memberIds && !isWorldspawn(doc.entities.get(id)!) && memberIds.every((brushId) => brushIds.has(brushId))
}

/** `id` is any brush or entity. A brush entity is hidden if all of its brushes are. */
export const isHidden = (doc: MapDocument, { hidden }: Visibility, id: Id): boolean =>
  hidden.has(id) || hasAllBrushesIn(doc, id, hidden)

/**
 * `id` is any brush or entity. A brush entity's keys apply to each of its brushes, so one locked brush locks it. A
 * `func_group` is locked only if all of its brushes are, and worldspawn never is.
 */
export function isLocked(doc: MapDocument, { locked }: Visibility, id: Id): boolean {
  const entity = doc.entities.get(id)
  if (entity && ownsWorldBrushes(entity)) return hasAllBrushesIn(doc, id, locked)
  return locked.has(id) || getBrushIds(doc, id).some((brushId) => locked.has(brushId))
}

const flaggedGroupCache = new WeakMap<GroupTree, Record<'hidden' | 'locked', ReadonlySet<GroupId>>>()

/** The layers and groups that are hidden or locked, themselves or by one around them. */
function getFlaggedGroups(tree: GroupTree): Record<'hidden' | 'locked', ReadonlySet<GroupId>> {
  const findFlagged = (flag: 'hidden' | 'locked'): Set<GroupId> =>
    new Set(tree.groups.keys().filter((id) => getGroupAncestors(tree, id).some((group) => group[flag])))
  return flaggedGroupCache.getOrInsertComputed(tree, () => ({
    hidden: findFlagged('hidden'),
    locked: findFlagged('locked'),
  }))
}

export const getLockedGroupIds = (doc: MapDocument): ReadonlySet<GroupId> => getFlaggedGroups(getGroupTree(doc)).locked

function isUnrestricted(doc: MapDocument, { overrides, hidden, locked }: Visibility): boolean {
  const groups = getFlaggedGroups(getGroupTree(doc))
  const sets = [hidden, locked, overrides.hidden, overrides.locked, overrides.filters, groups.hidden, groups.locked]
  return !overrides.hiddenByIsolation && sets.every(({ size }) => size === 0)
}

/** Brings `ids` up to date. Returns the same object if none of them changed. */
function recomputeVisibility(visibility: Visibility, doc: MapDocument, ids: Iterable<Id>): Visibility {
  const { overrides, hidden, locked } = visibility
  const tree = getGroupTree(doc)
  const groups = getFlaggedGroups(tree)
  const isFiltered = createFilterPredicate(doc, overrides.filters)
  const flipped: Id[] = []
  let locksChanged = false
  for (const id of ids) {
    const exists = isObject(doc, id)
    const group = getGroupId(doc, id, tree)
    const shouldHide =
      exists &&
      (groups.hidden.has(group) || overrides.hidden.has(id) || overrides.hiddenByIsolation?.has(id) || isFiltered(id))
    if (setMember(hidden, id, shouldHide)) flipped.push(id)
    if (setMember(locked, id, exists && (groups.locked.has(group) || overrides.locked.has(id)))) locksChanged = true
  }
  return flipped.length || locksChanged ? { ...visibility, toggledIds: flipped } : visibility
}

/** Returns whether that changed the set. */
function setMember(set: Set<Id>, id: Id, isMember: boolean): boolean {
  if (set.has(id) === isMember) return false
  if (isMember) set.add(id)
  else set.delete(id)
  return true
}

export function withOverrides(visibility: Visibility, doc: MapDocument, overrides: VisibilityOverrides): Visibility {
  const next = { ...visibility, overrides, toggledIds: [] }
  const old = visibility.overrides
  if (isUnrestricted(doc, next)) return next
  if (old.filters !== overrides.filters) return recomputeVisibility(next, doc, getAllObjectIds(doc))
  const differences = (['hidden', 'locked', 'hiddenByIsolation'] as const).flatMap((name) =>
    old[name] === overrides[name]
      ? []
      : [...(old[name] ?? EMPTY_SET).symmetricDifference(overrides[name] ?? EMPTY_SET)],
  )
  return recomputeVisibility(next, doc, differences)
}

export function computeVisibility(doc: MapDocument, overrides: VisibilityOverrides): Visibility {
  const blank: Visibility = { overrides, hidden: new Set(), locked: new Set(), toggledIds: [] }
  return isUnrestricted(doc, blank) ? blank : recomputeVisibility(blank, doc, getAllObjectIds(doc))
}

export function updateVisibility(
  visibility: Visibility,
  before: MapDocument,
  doc: MapDocument,
  changed: readonly Id[],
): Visibility {
  if (isUnrestricted(doc, visibility)) return visibility
  const [was, is] = [getFlaggedGroups(getGroupTree(before)), getFlaggedGroups(getGroupTree(doc))]
  const differs = (flag: 'hidden' | 'locked'): boolean => was !== is && was[flag].symmetricDifference(is[flag]).size > 0
  if (differs('hidden') || differs('locked'))
    return recomputeVisibility(visibility, doc, [...changed, ...getAllObjectIds(doc)])
  // An entity's brushes are filtered together, and are where it is.
  const owners = new Set<Id>()
  for (const id of changed) {
    for (const version of [before, doc]) {
      const brush = version.brushes.get(id)
      if (!brush) owners.add(id)
      else if (!owners.has(brush.entity) && !ownsWorldBrushes(getOwner(version, brush))) owners.add(brush.entity)
    }
  }
  const memberIds = [...owners].flatMap((id) => getBrushIds(doc, id))
  return recomputeVisibility(visibility, doc, [...changed, ...owners, ...memberIds])
}

/** The selection without what is hidden or locked; the very same if it holds none of that. */
export function filterSelectable(visibility: Visibility, selection: Selection): Selection {
  if (visibility.hidden.size + visibility.locked.size === 0) return selection
  const accepts = (id: Id): boolean => isSelectable(visibility, id)
  const { objects, faces } = selection
  if (objects.values().every(accepts) && faces.keys().every(accepts)) return selection
  return {
    objects: new Set(objects.values().filter(accepts)),
    faces: new Map(faces.entries().filter(([id]) => accepts(id))),
  }
}

import type { Brush } from '#shared/document/brush.ts'
import { getBrushIds, getOwner, type MapDocument } from '#shared/document/document.ts'
import { getClassname, ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import {
  countGroupObjects,
  getGroupMembers,
  getGroupObjects,
  isGroupContainedIn,
} from '#shared/document/group-members.ts'
import { getGroupId, getGroupTree, getLayers } from '#shared/document/group-tree.ts'
import type { Group } from '#shared/document/group.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getTargetname } from '#shared/queries/references.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'

export interface OutlinerNode {
  /** Layers count as groups here. */
  readonly kind: 'group' | 'entity' | 'brush'
  readonly id: number
  readonly depth: number
  /** `undefined` if it can hold nothing. */
  readonly isOpen: boolean | undefined
  /** Whether the search found this very row, and not just something in it. */
  readonly isMatch: boolean
}

export const getRowKey = ({ kind, id }: Pick<OutlinerNode, 'kind' | 'id'>): string => `${kind}-${id}`

export function findRowIndexByKey(rows: readonly OutlinerNode[], key: string | null): number {
  const [kind, digits] = key?.split('-') ?? []
  const id = Number(digits)
  return key === null ? -1 : rows.findIndex((row) => row.id === id && row.kind === kind)
}

/** The brushes and point entities that a row stands for. */
export const getRowObjects = (doc: MapDocument, { kind, id }: OutlinerNode): readonly Id[] =>
  kind === 'group' ? getGroupObjects(doc, id) : getEntityObjectIds(doc, id)

/** Whether the row stands for something, and all of it is among `ids`. */
export function isRowInSet(doc: MapDocument, row: OutlinerNode, ids: ReadonlySet<number>): boolean {
  if (ids.size === 0) return false
  if (row.kind !== 'group') return getRowObjects(doc, row).every((id) => ids.has(id))
  return countGroupObjects(doc, row.id) > 0 && isGroupContainedIn(doc, row.id, ids)
}

/** Whether the two documents have the same rows, while nothing is searched for. It costs what differs. */
export function hasSameRows(a: MapDocument, b: MapDocument): boolean {
  if (a.base !== b.base || a.members !== b.members || getGroupTree(a) !== getGroupTree(b)) return false
  const isSameEntity = (id: Id): boolean => {
    const [was, is] = [a.entities.get(id), b.entities.get(id)]
    return !!was && !!is && getClassname(was) === getClassname(is) && getGroupId(a, id) === getGroupId(b, id)
  }
  return (
    a.entities.diffIds(b.entities).every(isSameEntity) &&
    a.brushes.diffIds(b.brushes).every((id) => a.brushes.get(id)?.group === b.brushes.get(id)?.group)
  )
}

/**
 * The tree as a list: layers, and in each its groups, entities and world brushes. A search keeps the rows whose name,
 * class or texture holds `query`, with the rows above them.
 */
export function buildOutlinerRows(
  doc: MapDocument,
  opened: ReadonlyMap<string, boolean>,
  query: string,
): OutlinerNode[] {
  const { children } = getGroupTree(doc)
  const layers = getLayers(doc)
  const searchText = query.trim().toLowerCase()
  const matchCache = new Map<string, boolean>()
  const rows: OutlinerNode[] = []

  function matches(text: string): boolean {
    let isCachedMatch = matchCache.get(text)
    if (isCachedMatch === undefined) matchCache.set(text, (isCachedMatch = text.toLowerCase().includes(searchText)))
    return isCachedMatch
  }

  function hasTexture({ slab: { textures }, firstFace, faceCount }: Brush): boolean {
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      if ((face === firstFace || textures[face] !== textures[face - 1]) && matches(textures[face]!)) return true
    }
    return false
  }

  function addBrush(id: Id, depth: number, isSearched: boolean): void {
    if (isSearched && !hasTexture(doc.brushes.get(id)!)) return
    rows.push({ kind: 'brush', id, depth, isOpen: undefined, isMatch: isSearched })
  }

  /** A row that can hold others. While searching, one that is not found itself stays only for what is found in it. */
  function addParent(
    row: OutlinerNode & { isOpen: boolean },
    isSearched: boolean,
    fill: (isSearched: boolean) => void,
  ): void {
    const chosen = opened.size ? opened.get(getRowKey(row)) : undefined
    const searchesOn = isSearched && !row.isMatch
    const isOpen = searchesOn || (chosen ?? row.isOpen)
    const length = rows.push({ ...row, isOpen })
    if (isOpen) fill(searchesOn)
    if (searchesOn && rows.length === length) rows.pop()
  }

  function addEntity(entity: Entity, depth: number, isSearched: boolean): void {
    const isFound = isSearched && (matches(getClassname(entity)) || matches(getTargetname(entity) ?? ''))
    const brushes = getBrushIds(doc, entity.id)
    if (brushes.length) {
      addParent({ kind: 'entity', id: entity.id, depth, isOpen: false, isMatch: isFound }, isSearched, (searchesOn) => {
        for (const id of brushes) addBrush(id, depth + 1, searchesOn)
      })
    } else if (isFound || !isSearched)
      rows.push({ kind: 'entity', id: entity.id, depth, isOpen: undefined, isMatch: isFound })
  }

  function addGroup({ id, kind, name }: Group, depth: number, isSearched: boolean): void {
    const isOpen = kind === 'layer' && layers.length === 1
    const isFound = isSearched && matches(name)
    addParent({ kind: 'group', id, depth, isOpen, isMatch: isFound }, isSearched, (searchesOn) => {
      for (const child of children.get(id) ?? []) addGroup(child, depth + 1, searchesOn)
      const { entities, brushes } = partitionMembers(doc, getGroupMembers(doc, id))
      for (const entity of entities) addEntity(entity, depth + 1, searchesOn)
      for (const brush of brushes) addBrush(brush, depth + 1, searchesOn)
    })
  }

  for (const layer of layers) addGroup(layer, 0, searchText !== '')
  return rows
}

function partitionMembers(doc: MapDocument, members: ReadonlySet<Id>): { entities: Set<Entity>; brushes: Id[] } {
  const entities = new Set<Entity>()
  const brushes: Id[] = []
  let world: Id | undefined
  for (const id of Uint32Array.from(members).sort()) {
    const brush = doc.brushes.get(id)
    if (brush && (brush.entity === world || ownsWorldBrushes(getOwner(doc, brush)))) {
      world = brush.entity
      brushes.push(id)
    } else entities.add(doc.entities.get(brush?.entity ?? id)!)
  }
  return { entities, brushes }
}

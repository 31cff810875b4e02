import type { Brush } from './brush.ts'
import { getBrushIds, getOwner, isPointEntity, type MapDocument } from './document.ts'
import { ownsWorldBrushes, type Entity } from './entity.ts'
import type { Id } from './id-table.ts'

/** Either objects or single faces are selected, never both. */
export interface Selection {
  /** Brushes and point entities. A brush entity is selected through its brushes. */
  readonly objects: ReadonlySet<Id>
  /** By brush, the indices of its selected faces. */
  readonly faces: ReadonlyMap<Id, readonly number[]>
}

export interface FaceRef {
  readonly brush: Id
  readonly face: number
}

export const EMPTY_SELECTION: Selection = { objects: new Set(), faces: new Map() }

export const isSelectionEmpty = ({ objects, faces }: Selection): boolean => objects.size + faces.size === 0

export const selectObjects = (ids: Iterable<Id>): Selection => ({ objects: new Set(ids), faces: EMPTY_SELECTION.faces })

/** The same objects by rising id, so that their copies do not depend on the order of the clicks. */
export const sortSelection = ({ objects }: Selection): Selection => selectObjects([...objects].sort((a, b) => a - b))

export function selectFaces(refs: Iterable<FaceRef>): Selection {
  const faces = new Map<Id, number[]>()
  for (const { brush, face } of refs) {
    const indices = faces.get(brush)
    if (!indices) faces.set(brush, [face])
    else if (!indices.includes(face)) indices.push(face)
  }
  return { objects: EMPTY_SELECTION.objects, faces }
}

/** Every brush, also those without a volume, and every point entity. */
export const getAllObjectIds = (doc: MapDocument): Id[] =>
  [...doc.brushes.values(), ...doc.entities.values().filter((entity) => isPointEntity(doc, entity))].map(({ id }) => id)

/** What a click on `id` selects: all brushes of a brush entity, else the object alone. */
export function expandToEntity(doc: MapDocument, id: Id): readonly Id[] {
  const brush = doc.brushes.get(id)
  return brush && !ownsWorldBrushes(getOwner(doc, brush)) ? getBrushIds(doc, brush.entity) : [id]
}

/** Deselects `ids` if all of them are selected, and otherwise adds them. */
export function toggleObjects({ objects }: Selection, ids: readonly Id[]): Selection {
  const toggled = new Set(ids)
  return {
    ...EMPTY_SELECTION,
    objects: toggled.isSubsetOf(objects) ? objects.difference(toggled) : objects.union(toggled),
  }
}

export const hasFace = (selection: Selection, { brush, face }: FaceRef): boolean =>
  selection.faces.get(brush)?.includes(face) ?? false

export const getFaceRefs = ({ id, faceCount }: Brush): FaceRef[] =>
  Array.from({ length: faceCount }, (_, face) => ({ brush: id, face }))

/** The faces that texture edits act on: the selected ones, or all faces of the selected brushes. */
export function getTargetFaces(doc: MapDocument, selection: Selection): FaceRef[] {
  if (!selection.faces.size) return getSelectedBrushes(doc, selection).flatMap(getFaceRefs)
  return [...selection.faces].flatMap(([brush, faces]) => faces.map((face) => ({ brush, face })))
}

/** Deselects `refs` if all of them are selected, and otherwise adds them. */
export function toggleFaces(doc: MapDocument, selection: Selection, refs: readonly FaceRef[]): Selection {
  const current = selection.faces.size ? getTargetFaces(doc, selection) : []
  if (!refs.every((ref) => hasFace(selection, ref))) return selectFaces([...current, ...refs])
  const toggled = selectFaces(refs)
  return selectFaces(current.filter((ref) => !hasFace(toggled, ref)))
}

export function getSelectedBrushes(doc: MapDocument, { objects }: Selection): Brush[] {
  return [...objects].map((id) => doc.brushes.get(id)).filter((brush) => brush !== undefined)
}

export function getSelectedPointEntities(doc: MapDocument, { objects }: Selection): Entity[] {
  return [...objects].map((id) => doc.entities.get(id)).filter((entity) => entity !== undefined)
}

/** The brushes by the entity that holds them, and whether they are all that it holds. */
export function groupByOwner(
  doc: MapDocument,
  brushes: readonly Brush[],
): { owner: Entity; brushes: Brush[]; whole: boolean }[] {
  const byOwner = Map.groupBy(brushes, (brush) => brush.entity)
  return Array.from(byOwner, ([id, members]) => ({
    owner: doc.entities.get(id)!,
    brushes: members,
    whole: members.length === getBrushIds(doc, id).length,
  }))
}

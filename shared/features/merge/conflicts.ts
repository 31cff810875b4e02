import type { Brush } from '../../document/brush.ts'
import { getBrushIds, isPointEntity, type MapDocument } from '../../document/document.ts'
import type { Entity, KeyLine } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { groupByOwner, selectObjects } from '../../document/selection.ts'
import { createTransaction, type EditResult } from '../../document/transaction.ts'
import { isKeptWhenEmpty } from '../../edit/delete.ts'
import { QUOTE } from '../../formats/map/scanner.ts'
import { GROUP_KEY, readMarker, withGroupValue, type ConflictMarker, type MergeSide } from './markers.ts'

/** Something that two sides changed in different ways. The map holds both versions until the mapper chooses. */
export interface MergeConflict {
  readonly id: string
  /** A sentence, such as `Both sides changed "speed" of this func_door.` */
  readonly message: string
  /** The brushes and entities that hold each side's version: none for a side that deleted it. */
  readonly ours: readonly Id[]
  readonly theirs: readonly Id[]
  /** Where its first mark stands in `doc.base.bytes`. */
  readonly offset: number
}

interface LocatedMarker extends ConflictMarker {
  readonly object: Id
  /** The line that is marked; `null` if the whole object is. */
  readonly key: KeyLine | null
  readonly end: number
}

/** A line that opens with its quote has no comment before it. */
export const getKeyMarker = ({ base }: MapDocument, { source }: KeyLine): ReturnType<typeof readMarker> =>
  source && base.bytes[source[0]] !== QUOTE ? readMarker(base, ...source) : null

export const getObjectMarker = ({ base }: MapDocument, { source }: Brush | Entity): ReturnType<typeof readMarker> =>
  source && readMarker(base, source.tailStart, source.end)

function getAllMarkers(doc: MapDocument): LocatedMarker[] {
  const marks: LocatedMarker[] = []
  for (const object of [...doc.entities.values(), ...doc.brushes.values()]) {
    for (const key of 'keys' in object ? object.keys : []) {
      const mark = getKeyMarker(doc, key)
      if (mark) marks.push({ ...mark, object: object.id, key })
    }
    const mark = getObjectMarker(doc, object)
    if (mark) marks.push({ ...mark, object: object.id, key: null })
  }
  return marks.sort((a, b) => a.end - b.end)
}

/**
 * The conflicts that `brushfire merge` marked and that are still open, in the order of the file. Edits add
 * none, so a map that opens without any needs no second look.
 */
export function findConflicts(doc: MapDocument): MergeConflict[] {
  return Array.from(
    Map.groupBy(getAllMarkers(doc), (mark) => mark.conflict),
    ([id, marks]) => {
      const objects = (side: MergeSide): Id[] => [
        ...new Set(marks.filter((mark) => mark.side === side).map((mark) => mark.object)),
      ]
      const { message, end } = marks[0]!
      return { id, message, ours: objects('ours'), theirs: objects('theirs'), offset: end - 1 }
    },
  )
}

/** `markEnd` is where the line's text starts if it is kept, and `null` if it goes. */
function resolveKeyConflict(entity: Entity, key: KeyLine, markEnd: number | null): Entity {
  const isGroup = key.key === GROUP_KEY
  const kept: KeyLine[] = markEnd === null || isGroup ? [] : [{ ...key, source: [markEnd, key.source![1]] }]
  const groups = isGroup && markEnd !== null && entity.groups?.map((group) => withGroupValue(group, key.value))
  return { ...entity, keys: entity.keys.flatMap((line) => (line === key ? kept : [line])), ...(groups && { groups }) }
}

/** Keeps one side's version, deletes the other's, and removes the marks. */
export function resolveConflict(doc: MapDocument, conflict: Pick<MergeConflict, 'id'>, keep: MergeSide): EditResult {
  const marks = getAllMarkers(doc).filter((mark) => mark.conflict === conflict.id)
  if (marks.length === 0) return { error: 'This conflict is resolved already.' }
  if (marks.every(({ side, isOneSided }) => side !== keep && !isOneSided)) {
    return { error: `That version is no longer in the map. Undo its deletion, or keep ${marks[0]!.side}.` }
  }
  const removed = new Set<Id>()
  const brushes = new Map<Id, Brush>()
  const entities = new Map<Id, Entity>()
  for (const { object, key, side, end } of marks) {
    const brush = doc.brushes.get(object)
    const entity = entities.get(object) ?? doc.entities.get(object)!
    if (key) {
      entities.set(object, resolveKeyConflict(entity, key, side === keep ? end : null))
    } else if (side !== keep) for (const id of [object, ...getBrushIds(doc, object)]) removed.add(id)
    else if (brush) brushes.set(object, { ...brush, source: { ...brush.source!, tailStart: end } })
    else entities.set(object, { ...entity, source: { ...entity.source!, tailStart: end } })
  }
  const lost = [...removed].flatMap((id) => doc.brushes.get(id) ?? [])
  for (const { owner, whole } of groupByOwner(doc, lost)) if (whole && !isKeptWhenEmpty(owner)) removed.add(owner.id)

  const patch = {
    brushes: [...brushes.values()].filter(({ id }) => !removed.has(id)),
    entities: [...entities.values()].filter(({ id }) => !removed.has(id)),
    removed: [...removed],
  }
  const points = patch.entities.filter((entity) => isPointEntity(doc, entity))
  const selection = selectObjects([...patch.brushes, ...points].map(({ id }) => id))
  return createTransaction(doc, keep === 'ours' ? 'Keep Ours' : 'Keep Theirs', patch, selection)
}

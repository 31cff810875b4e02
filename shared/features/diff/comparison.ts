import { runToCompletion, scaleProgress, type Task } from '../../base/task.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import { findChange, findRemoval, getAfterId, hasObject, type MatchedMaps, type ObjectChange } from './changes.ts'
import { computeFingerprintsTask, computeFingerprints } from './fingerprints.ts'
import { matchObjectsTask } from './match.ts'
import { ObjectMatches } from './matches.ts'

const OBJECTS_PER_STEP = 256
/** With more objects missing than this, looking for them after every edit would cost more than the edit. */
const MAX_REMATCH_COUNT = 512

const getAllIds = (doc: MapDocument): Id[] => [...doc.entities.values(), ...doc.brushes.values()].map(({ id }) => id)

/** A change keeps its key while the later map is edited. */
export const getChangeKey = ({ before, after }: ObjectChange): number => after ?? -1 - before!

/** Identifies one result of `splitChange` while the later map is edited. */
export const getPartId = (change: ObjectChange): string =>
  `${getChangeKey(change)} ${change.keys[0]?.key.toLowerCase() ?? ''}`

/** The changes from one map to another, which follow the later one through its edits. */
export class MapComparison implements MatchedMaps {
  readonly before: MapDocument
  readonly matches: ObjectMatches
  readonly changes = new Map<number, ObjectChange>()
  after: MapDocument

  constructor(before: MapDocument, after: MapDocument, matches: ObjectMatches) {
    this.before = before
    this.after = after
    this.matches = matches
  }

  /** What is in the later map, in the order in which it was read or made; then what was removed. */
  list(): ObjectChange[] {
    const rank = (key: number): number => (key < 0 ? this.after.nextId - key : key)
    return [...this.changes].sort(([a], [b]) => rank(a) - rank(b)).map(([, change]) => change)
  }

  /** Takes in the edits that led to `doc`, and gives the keys whose changes may differ now. */
  *update(doc: MapDocument): Task<number[]> {
    const old = this.after
    const edited = new Set([...doc.entities.diffIds(old.entities), ...doc.brushes.diffIds(old.brushes)])
    this.after = doc
    const hasComeOrGone = (id: Id): boolean => hasObject(old, id) !== hasObject(doc, id)
    const paired = new Set(edited.values().some(hasComeOrGone) ? this.#rematch([...edited]) : [])
    for (const id of paired) edited.add(id)
    const earlier = [...edited].flatMap((id) => this.matches.getBeforeId(id) ?? [])
    // Whether a brush is listed depends on whether its entity came or went.
    for (const id of earlier.filter((one) => this.before.entities.get(one))) {
      const later = this.matches.getAfterId(id)!
      if (hasObject(old, later) === hasObject(doc, later) && !paired.has(later)) continue
      for (const brush of getBrushIds(doc, later)) edited.add(brush)
      for (const brush of getBrushIds(this.before, id)) {
        earlier.push(brush)
        edited.add(this.matches.getAfterId(brush) ?? later)
      }
    }
    // An entity is shown by its brushes.
    for (const id of edited) for (const map of [old, doc]) edited.add(map.brushes.get(id)?.entity ?? id)
    return yield* this.recomputeChanges(earlier, [...edited])
  }

  /** What is missing may be among what is new, just as it was: undone or pasted. Gives the ids with new partners. */
  #rematch(edited: readonly Id[]): Id[] {
    const { before, after, matches } = this
    const touched: Id[] = []
    const pair = (earlier: Id, later: Id): void => {
      touched.push(later, matches.getAfterId(earlier) ?? later)
      matches.pair(earlier, later)
    }
    const isStranger = (id: Id): boolean => hasObject(after, id) && matches.getBeforeId(id) === undefined
    if (before.base === after.base) for (const id of edited) if (isStranger(id) && hasObject(before, id)) pair(id, id)

    const listed = (kind: ObjectChange['kind'], doc: MapDocument): Id[] =>
      [...this.changes.values()]
        .flatMap((change) => (change.kind === kind ? (change.before ?? change.after!) : []))
        .flatMap((id) => [id, ...getBrushIds(doc, id)])
    const gone = [...listed('removed', before), ...edited.flatMap((id) => matches.getBeforeId(id) ?? [])]
    const missing = new Set(gone.filter((id) => getAfterId(this, id) === null))
    const fresh = new Set([...listed('added', after), ...edited].filter(isStranger))
    if ([missing, fresh].some(({ size }) => size === 0 || size > MAX_REMATCH_COUNT)) return touched
    const lost = computeFingerprints(before, missing)
    const found = computeFingerprints(after, fresh)
    const same = runToCompletion(matchObjectsTask(lost, found))
    const contents = new Map([...found.brushes, ...found.points].map(({ id, contentHash }) => [id, contentHash]))
    const alike = [...lost.brushes, ...lost.points].filter(
      ({ id, contentHash }) => contents.get(same.getAfterId(id) ?? -1) === contentHash,
    )
    const holders = new Set(alike.map(({ ownerId }) => ownerId))
    for (const { id } of [...alike, ...lost.owners.filter((entity) => holders.has(entity.id))]) {
      if (same.getAfterId(id) !== undefined) pair(id, same.getAfterId(id)!)
    }
    return touched
  }

  /** Looks at these objects of the two maps again. */
  *recomputeChanges(before: readonly Id[], after: readonly Id[]): Task<number[]> {
    const keys = [...before.map((id) => -1 - id), ...after]
    for (const [at, key] of keys.entries()) {
      const change = key < 0 ? findRemoval(this, -1 - key) : findChange(this, key)
      if (change) this.changes.set(key, change)
      else this.changes.delete(key)
      if (at % OBJECTS_PER_STEP === 0) yield at / keys.length
    }
    return keys
  }
}

/** Two states of one open map have the same ids, and need no matching. */
export function* compareMapsTask(before: MapDocument, after: MapDocument): Task<MapComparison> {
  if (before.base === after.base) {
    const comparison = new MapComparison(before, before, new ObjectMatches())
    for (const id of getAllIds(before)) comparison.matches.pair(id, id)
    yield* comparison.update(after)
    return comparison
  }
  const earlier = yield* scaleProgress(computeFingerprintsTask(before), 0, 0.25)
  const later = yield* scaleProgress(computeFingerprintsTask(after), 0.25, 0.5)
  const matches = yield* scaleProgress(matchObjectsTask(earlier, later), 0.5, 0.7)
  matches.dropGuesses()
  const comparison = new MapComparison(before, after, matches)
  yield* scaleProgress(comparison.recomputeChanges(getAllIds(before), getAllIds(after)), 0.7, 1)
  return comparison
}

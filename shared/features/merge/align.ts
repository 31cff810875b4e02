import { runToCompletion } from '../../base/task.ts'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, isWorldspawn, type Entity } from '../../document/entity.ts'
import type { Id, IdTable } from '../../document/id-table.ts'
import { getBrushContents } from '../../queries/contents.ts'
import { hashPoint, type Fingerprint, type MapFingerprints } from '../diff/fingerprints.ts'
import { addHash, hashIntegers, hashName, hashText } from '../diff/hash.ts'
import { matchObjectsTask } from '../diff/match.ts'
import { ObjectMatches } from '../diff/matches.ts'
import type { MergeSide } from './markers.ts'
import { rereadDocument } from './normalize-inputs.ts'
import { getClassFamily, pairSuccessors, PICKUP_FAMILY } from './successors.ts'
import {
  getOtherSide,
  mapVersions,
  MERGE_SIDES,
  type PerMergeSide,
  type OptionalThreeWay,
  type ThreeWay,
  mapSides,
} from './versions.ts'

/** One object through the three maps. */
export interface ThreeWayMatch<T> extends OptionalThreeWay<T> {
  /** A side's version may really be another object. */
  isUncertain: boolean
}

export interface MapAlignment {
  readonly docs: ThreeWay<MapDocument>
  readonly entities: ThreeWayMatches<Entity>
  readonly brushes: ThreeWayMatches<Brush>
}

export interface ThreeWayMatches<T> {
  readonly all: readonly ThreeWayMatch<T>[]
  /** By each map's own ids. */
  readonly byId: ThreeWay<readonly ThreeWayMatch<T>[]>
}

/** Finds each object in all the maps that have it. */
export function alignMaps(fingerprints: ThreeWay<MapFingerprints>): MapAlignment {
  const docs = mapVersions((version) => fingerprints[version].doc)
  const matches = mapSides((side) => runToCompletion(matchObjectsTask(fingerprints.base, fingerprints[side])))
  for (const side of MERGE_SIDES) {
    resolveGuesses(fingerprints, matches, side)
    preferEditedDuplicates(fingerprints, matches, side)
    markCopiesUncertain(fingerprints.base, fingerprints[side].doc, matches[side])
  }
  if (docs.base.entities.size > 0) pairSuccessors(fingerprints, matches)
  // With no base, both sides began the same file, and all that they have is new.
  const shared =
    docs.base.entities.size === 0
      ? runToCompletion(matchObjectsTask(fingerprints.ours, fingerprints.theirs))
      : matchSharedAdditions(fingerprints, matches)
  shared.dropGuesses()
  return {
    docs,
    entities: buildThreeWayMatches(
      mapVersions((version) => docs[version].entities),
      matches,
      shared,
    ),
    brushes: buildThreeWayMatches(
      mapVersions((version) => docs[version].brushes),
      matches,
      shared,
    ),
  }
}

/** Replaces the documents by edited ones that have the same objects, and so the same ids. */
export function replaceDocuments(maps: MapAlignment, edited: Partial<ThreeWay<MapDocument>>): MapAlignment {
  const docs = mapVersions((version) => {
    const doc = edited[version] ?? maps.docs[version]
    return doc === maps.docs[version] ? doc : rereadDocument(doc)
  })
  if (Object.values(docs).every((doc) => Object.values(maps.docs).includes(doc))) return maps
  const rebind = <T extends { id: Id }>({ all }: ThreeWayMatches<T>, getTable: (doc: MapDocument) => IdTable<T>) =>
    indexMatches(
      all.map((old) => ({
        ...mapVersions((version) => old[version] && getTable(docs[version]).get(old[version].id)),
        isUncertain: old.isUncertain,
      })),
    )
  return {
    docs,
    entities: rebind(maps.entities, (doc) => doc.entities),
    brushes: rebind(maps.brushes, (doc) => doc.brushes),
  }
}

function indexMatches<T extends { id: Id }>(all: readonly ThreeWayMatch<T>[]): ThreeWayMatches<T> {
  const byId = mapVersions((version) => {
    const matches: ThreeWayMatch<T>[] = []
    for (const match of all) if (match[version]) matches[match[version].id] = match
    return matches
  })
  return { all, byId }
}

function buildThreeWayMatches<T extends { id: Id }>(
  tables: ThreeWay<IdTable<T>>,
  matches: PerMergeSide<ObjectMatches>,
  shared: ObjectMatches,
): ThreeWayMatches<T> {
  const all = tables.base.values().map((base): ThreeWayMatch<T> => {
    const [ours, theirs] = MERGE_SIDES.map((side) => tables[side].get(matches[side].getAfterId(base.id) ?? -1))
    return {
      base,
      ours,
      theirs,
      isUncertain: MERGE_SIDES.some((side) => matches[side].getConfidence(base.id) !== 'sure'),
    }
  })
  for (const ours of tables.ours.values()) {
    if (matches.ours.getBeforeId(ours.id) === undefined)
      all.push({
        base: undefined,
        ours,
        theirs: tables.theirs.get(shared.getAfterId(ours.id) ?? -1),
        isUncertain: false,
      })
  }
  for (const theirs of tables.theirs.values()) {
    if (matches.theirs.getBeforeId(theirs.id) === undefined && shared.getBeforeId(theirs.id) === undefined)
      all.push({ base: undefined, ours: undefined, theirs, isUncertain: false })
  }
  return indexMatches(all)
}

const getAllFingerprints = ({ brushes, points }: MapFingerprints): Fingerprint[] => [...brushes, ...points]

/** Takes back the pairs that are better read as one object deleted and another added. */
function resolveGuesses(
  fingerprints: ThreeWay<MapFingerprints>,
  matches: PerMergeSide<ObjectMatches>,
  side: MergeSide,
): void {
  const own = matches[side]
  const other = matches[getOtherSide(side)]
  for (const { id } of fingerprints.base.owners)
    if (own.getConfidence(id) === 'guess' && other.getConfidence(id) === 'sure') own.unpair(id)
  // What the other side added is no version of an old object, and so neither is its double.
  const added = new Set(
    getAllFingerprints(fingerprints[getOtherSide(side)])
      .filter(({ id }) => other.getBeforeId(id) === undefined)
      .map(({ contentHash }) => contentHash),
  )
  if (added.size === 0) return
  const old = new Set(getAllFingerprints(fingerprints.base).map(({ contentHash }) => contentHash))
  for (const { id, contentHash } of getAllFingerprints(fingerprints[side])) {
    const before = own.getBeforeId(id)
    if (before !== undefined && added.has(contentHash) && !old.has(contentHash) && own.getConfidence(before) !== 'sure')
      own.unpair(before)
  }
}

const SLASH = '/'.charCodeAt(0)

/** A copy has no comments, so an object that alone lost its numbering may be another that was made in its stead. */
function markCopiesUncertain(before: MapFingerprints, after: MapDocument, matches: ObjectMatches): void {
  const isCommented = (doc: MapDocument, id: Id): boolean => {
    const { start, headEnd } = (doc.brushes.get(id) ?? doc.entities.get(id))!.source!
    for (let at = start; at < headEnd; at++) if (doc.base.bytes[at] === SLASH) return true
    return false
  }
  const commented = getAllFingerprints(before).filter(
    ({ id }) => matches.getAfterId(id) !== undefined && isCommented(before.doc, id),
  )
  const bare = commented.filter(({ id }) => !isCommented(after, matches.getAfterId(id)!))
  // Otherwise their editor writes no comments at all.
  if (bare.length * 2 >= commented.length) return
  for (const { id } of bare)
    if (matches.getConfidence(id) === 'sure') matches.pair(id, matches.getAfterId(id)!, 'likely')
}

/** Nothing tells which of two identical objects a side deleted, so it was the one that the other side left alone. */
function preferEditedDuplicates(
  fingerprints: ThreeWay<MapFingerprints>,
  matches: PerMergeSide<ObjectMatches>,
  side: MergeSide,
): void {
  const identity = ({ contentHash, ownerId }: Fingerprint): number => hashIntegers(contentHash, ownerId)
  const own = matches[side]
  const deleted = getAllFingerprints(fingerprints.base).filter(({ id }) => own.getAfterId(id) === undefined)
  if (deleted.length === 0) return
  const duplicates = Map.groupBy(getAllFingerprints(fingerprints.base), identity)
  const byId = mapVersions(
    (version) => new Map(getAllFingerprints(fingerprints[version]).map((fingerprint) => [fingerprint.id, fingerprint])),
  )
  const stateIn = (version: MergeSide, { id, contentHash, ownerHash }: Fingerprint): 'gone' | 'same' | 'edited' => {
    const later = byId[version].get(matches[version].getAfterId(id) ?? -1)
    return !later ? 'gone' : later.contentHash === contentHash && later.ownerHash === ownerHash ? 'same' : 'edited'
  }
  for (const fingerprint of deleted.filter((one) => stateIn(getOtherSide(side), one) === 'edited')) {
    const spare = duplicates
      .get(identity(fingerprint))!
      .find((twin) => MERGE_SIDES.every((version) => stateIn(version, twin) === 'same'))
    if (spare) own.pair(fingerprint.id, own.getAfterId(spare.id)!)
  }
}

/** Pairs what both sides added at the same place in the same entity, ours as the earlier. */
function matchSharedAdditions(
  fingerprints: ThreeWay<MapFingerprints>,
  matches: PerMergeSide<ObjectMatches>,
): ObjectMatches {
  const shared = new ObjectMatches()
  const pairBy = <T extends { id: Id }>(
    listOf: (fingerprints: MapFingerprints) => readonly T[],
    keyOf: (object: T, side: MergeSide) => number,
  ): void => {
    const isNew = (side: MergeSide, id: Id): boolean =>
      matches[side].getBeforeId(id) === undefined &&
      (side === 'ours' ? shared.getAfterId(id) : shared.getBeforeId(id)) === undefined
    const { ours, theirs } = mapSides((side) => listOf(fingerprints[side]).filter(({ id }) => isNew(side, id)))
    if (!ours.length || !theirs.length) return
    const candidates = Map.groupBy(theirs, (object) => keyOf(object, 'theirs'))
    for (const object of ours) {
      const partner = candidates.get(keyOf(object, 'ours'))?.shift()
      if (partner) shared.pair(object.id, partner.id)
    }
  }
  const placementHashes = mapVersions(() => new Map<Id, number>())
  const hashMembers = (entity: Entity, side: MergeSide): number => {
    if (isWorldspawn(entity)) return 0
    if (placementHashes[side].size === 0)
      for (const { id, placementHash } of fingerprints[side].brushes) placementHashes[side].set(id, placementHash)
    const name = getProperty(entity, '_tb_name') ?? ''
    return getBrushIds(fingerprints[side].doc, entity.id)
      .map((id) => hashIntegers(matches[side].getBeforeId(id) ?? placementHashes[side].get(id)!))
      .reduce(addHash, hashIntegers(hashName(getClassname(entity)), hashText(name)))
  }
  pairBy(({ owners }) => owners, hashMembers)
  const getOwnerKey = ({ ownerId }: Fingerprint, side: MergeSide): number =>
    matches[side].getBeforeId(ownerId) ?? -2 - (side === 'ours' ? ownerId : (shared.getBeforeId(ownerId) ?? 2 ** 30))
  for (const kept of ['contentHash', 'placementHash'] as const) {
    pairBy(
      ({ brushes }) => brushes,
      (fingerprint, side) => hashIntegers(fingerprint[kept], getOwnerKey(fingerprint, side)),
    )
    pairBy(
      ({ points }) => points,
      (fingerprint) => hashIntegers(fingerprint[kept], fingerprint.shapeHash),
    )
  }
  // An entity has one origin brush, and one position holds one pickup.
  pairBy(
    ({ doc, brushes }) =>
      brushes.filter(
        ({ id, inWorld }) => !inWorld && getBrushContents(fingerprints.ours.doc, doc.brushes.get(id)!) === 'origin',
      ),
    getOwnerKey,
  )
  pairBy(
    ({ doc, points }) => points.filter(({ id }) => getClassFamily(doc.entities.get(id)!) === PICKUP_FAMILY),
    ({ centre }) => hashPoint(0, centre),
  )
  return shared
}

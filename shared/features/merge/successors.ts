// An object that changed beyond recognition matches as one deletion and one addition. If the other side changed it too,
// the join would hold two versions of it.
import { getClassname, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { distance } from '../../geometry/vec3.ts'
import type { Fingerprint, MapFingerprints } from '../diff/fingerprints.ts'
import type { ObjectMatches } from '../diff/matches.ts'
import { computeBrushPlanes } from '../diff/planes.ts'
import type { MergeSide } from './markers.ts'
import { getOtherSide, MERGE_SIDES, type PerMergeSide, type ThreeWay, mapSides } from './versions.ts'
import { findLowerBound } from '../diff/object-locations.ts'

type ObjectKind = 'brushes' | 'points'

export const PICKUP_FAMILY = 'item'

/** Point entities within this distance count as being in the same position. */
const NEARBY_DISTANCE = 128
const MIN_SCORE = 2
/** Limits the candidates compared for one object, per kind of evidence, which keeps the search linear. */
const MAX_CANDIDATES = 64

/** The first word of the classname. All pickups are one family. */
export const getClassFamily = (entity: Entity): string =>
  getClassname(entity)
    .toLowerCase()
    .split('_', 1)[0]!
    .replace(/^(?:weapon|ammo)$/, PICKUP_FAMILY)

/** For each unmatched object, the base id of the closest preceding matched one, or -1. */
function findAnchors(objects: readonly Fingerprint[], getBaseId: (id: Id) => Id | undefined): Map<Fingerprint, Id> {
  const anchors = new Map<Fingerprint, Id>()
  let anchor = -1
  for (const fingerprint of objects) {
    const baseId = getBaseId(fingerprint.id)
    if (baseId === undefined) anchors.set(fingerprint, anchor)
    else anchor = baseId
  }
  return anchors
}

/** Whether the side's editor kept the order of the base, so that the index in the file is evidence. */
function isOrderPreserved(objects: readonly Fingerprint[], matches: ObjectMatches): boolean {
  const baseIds = objects.flatMap(({ id }) => matches.getBeforeId(id) ?? [])
  return baseIds.filter((id, index) => id < (baseIds[index - 1] ?? -1)).length * 8 <= baseIds.length
}

/** Returns a function that finds the unmatched object of `side` which most likely replaced a base object. */
function createSuccessorFinder(
  fingerprints: ThreeWay<MapFingerprints>,
  matches: ObjectMatches,
  side: MergeSide,
  kind: ObjectKind,
): (original: Fingerprint) => Fingerprint | undefined {
  const { base, [side]: current } = fingerprints
  const baseAnchors = findAnchors(base[kind], (id) => (matches.getAfterId(id) === undefined ? undefined : id))
  const anchors = findAnchors(current[kind], (id) => matches.getBeforeId(id))
  // What both sides added is kept once anyway.
  const otherContents = new Set(fingerprints[getOtherSide(side)][kind].map(({ contentHash }) => contentHash))
  const additions = [...anchors.keys()].filter(({ contentHash }) => !otherContents.has(contentHash))
  const byAnchor = new Map(
    Map.groupBy(additions, (fingerprint) => anchors.get(fingerprint)!)
      .entries()
      .map(([anchor, list]) => [anchor, new Set(list)]),
  )
  const sortedByX = additions.toSorted((a, b) => a.centre[0] - b.centre[0])
  const sortedXs = sortedByX.map(({ centre }) => centre[0])
  const isOrdered = [current.brushes, current.points].every((objects) => isOrderPreserved(objects, matches))

  /** Sums the evidence: the index in the file, the position, and the class family or the owning entity. */
  const scoreCandidate = (original: Fingerprint, candidate: Fingerprint): number => {
    const separation = distance(original.centre, candidate.centre)
    const indexScore = !isOrdered || anchors.get(candidate) === baseAnchors.get(original) ? 1 : 0
    if (kind === 'points') {
      const isRelated =
        getClassFamily(base.doc.entities.get(original.id)!) === getClassFamily(current.doc.entities.get(candidate.id)!)
      return indexScore * MIN_SCORE + Number(isRelated) + Number(separation <= NEARBY_DISTANCE)
    }
    const owner = matches.getAfterId(original.ownerId)
    const hasSameOwner =
      owner === undefined ? matches.getBeforeId(candidate.ownerId) === undefined : owner === candidate.ownerId
    const reach =
      computeBrushPlanes(base.doc.brushes.get(original.id)!).radius +
      computeBrushPlanes(current.doc.brushes.get(candidate.id)!).radius
    return indexScore + Number(hasSameOwner) + Number(separation <= reach)
  }
  return (original) => {
    const sameAnchor = byAnchor.get(baseAnchors.get(original)!) ?? new Set()
    for (const fingerprint of sameAnchor) {
      if (matches.getBeforeId(fingerprint.id) === undefined) break
      sameAnchor.delete(fingerprint)
    }
    const middle = findLowerBound(sortedXs, original.centre[0])
    const neighbours = sortedByX.slice(Math.max(0, middle - MAX_CANDIDATES), middle + MAX_CANDIDATES)
    return [...sameAnchor.values().take(MAX_CANDIDATES), ...neighbours]
      .filter((candidate) => matches.getBeforeId(candidate.id) === undefined)
      .map((candidate) => ({
        candidate,
        score: scoreCandidate(original, candidate),
        separation: distance(original.centre, candidate.centre),
      }))
      .filter(({ score }) => score >= MIN_SCORE)
      .sort((a, b) => b.score - a.score || a.separation - b.separation)[0]?.candidate
  }
}

/** Pairs, as guesses, the base objects that neither side left unchanged with their probable replacements. */
export function pairSuccessors(fingerprints: ThreeWay<MapFingerprints>, matches: PerMergeSide<ObjectMatches>): void {
  for (const kind of ['brushes', 'points'] as const) {
    const missing = fingerprints.base[kind].filter(({ id }) =>
      MERGE_SIDES.some((side) => matches[side].getAfterId(id) === undefined),
    )
    if (missing.length === 0) continue
    const contents = mapSides(
      (side) => new Map(fingerprints[side][kind].map(({ id, contentHash }) => [id, contentHash])),
    )
    const originals = missing.filter(({ id, contentHash }) =>
      MERGE_SIDES.every((side) => contents[side].get(matches[side].getAfterId(id) ?? -1) !== contentHash),
    )
    if (originals.length === 0) continue
    const finders = MERGE_SIDES.map((side) => ({
      own: matches[side],
      find: createSuccessorFinder(fingerprints, matches[side], side, kind),
    }))
    for (const original of originals) {
      const successors = finders
        .filter(({ own }) => own.getAfterId(original.id) === undefined)
        .map(({ own, find }) => ({ own, successor: find(original) }))
      if (successors.some(({ successor }) => !successor)) continue
      for (const { own, successor } of successors) {
        const { id, ownerId } = successor!
        own.pair(original.id, id, 'guess')
        if (
          kind === 'brushes' &&
          own.getAfterId(original.ownerId) === undefined &&
          own.getBeforeId(ownerId) === undefined
        )
          own.pair(original.ownerId, ownerId, 'guess')
      }
    }
  }
}

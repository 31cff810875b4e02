import type { Task } from '../../base/task.ts'
import type { Id } from '../../document/id-table.ts'
import type { Fingerprint, MapFingerprints } from './fingerprints.ts'
import { addHash, hashIntegers } from './hash.ts'
import {
  createBrushHeuristic,
  createEntityHeuristic,
  MATCH_THRESHOLD,
  pairByHeuristic,
  type MatchHeuristic,
} from './heuristics.ts'
import { matchOwners } from './match-owners.ts'
import { ObjectMatches } from './matches.ts'
import {
  findCommonOffsets,
  findGlobalOffset,
  pairByOffset,
  pairMovedBuckets,
  type CommonOffset,
} from './pair-by-offset.ts'
import { pairUnmatchedRuns, markOutliersUncertain, propagatePairs, repairShiftedRows } from './pair-by-order.ts'
import { isBalanced, isOneToOne, Pairing, type HashBucket } from './pairing.ts'

/** Finds the objects of one map again in another. Files have no ids, so this goes by content, place and order. */
export function* matchObjectsTask(before: MapFingerprints, after: MapFingerprints): Task<ObjectMatches> {
  const matches = new ObjectMatches()
  const brushes = new Pairing(before.brushes, after.brushes)
  for (const _ of pairFingerprints(brushes, createBrushHeuristic(before.doc, after.doc), [])) yield 0.4
  const points = new Pairing(before.points, after.points)
  for (const _ of pairFingerprints(points, createEntityHeuristic(before.doc, after.doc), findCommonOffsets(brushes)))
    yield 0.8
  for (const { a, b, toB, confidence } of [brushes, points]) {
    toB.forEach((partner, at) => {
      if (partner >= 0) matches.pair(a[at]!.id, b[partner]!.id, confidence[at])
    })
  }
  yield 0.9
  matchOwners(before, after, matches)
  return matches
}

/** From the strongest evidence to the weakest. `known` is how other objects of the map moved. */
function* pairFingerprints(pairing: Pairing, kinship: MatchHeuristic, known: readonly CommonOffset[]): Generator<void> {
  const kinds = pairing.groupUnpairedByHash('shapeHash')
  pairUniqueShapes(pairing, kinds)
  yield
  // When most of the map moved, an object that stands where a like one stood has only come there by chance.
  const wholesale = known.find(({ share }) => share > 0.5)?.offset ?? findGlobalOffset(pairing, kinds)
  propagatePairs(pairing)
  if (wholesale) pairByOffset(pairing, [wholesale], 'appearanceHash')
  yield
  pairUnchanged(pairing)
  repairShiftedRows(pairing)
  pairUnmatchedRuns(pairing, (a, b, enclosed) =>
    enclosed && a.appearanceHash === b.appearanceHash && a.ownerHash === b.ownerHash ? 'sure' : null,
  )
  yield
  pairByPosition(pairing)
  repairShiftedRows(pairing)
  const isRelated = (a: Fingerprint, b: Fingerprint): boolean =>
    a.textureHash === b.textureHash || a.shapeHash === b.shapeHash || kinship.score(a, b) > 0
  const fillEnclosed = (): void =>
    pairUnmatchedRuns(pairing, (a, b, enclosed) => (enclosed && isRelated(a, b) ? 'sure' : null))
  fillEnclosed()
  yield
  pairMovedBuckets(pairing)
  const motions = [...findCommonOffsets(pairing), ...known]
  const offsets = motions.map(({ offset }) => offset)
  pairByOffset(pairing, offsets, 'appearanceHash')
  yield
  const sharedOffsets = motions.flatMap(({ offset, share }) => (share > 0 ? [offset] : []))
  pairByOffset(pairing, sharedOffsets, 'shapeHash')
  yield* pairByHeuristic(pairing, kinship, MATCH_THRESHOLD)
  for (const bucket of pairing.groupUnpairedByHash('rotationInvariantHash'))
    if (isOneToOne(bucket)) pairing.pairInOrder(bucket)
  fillEnclosed()
  markOutliersUncertain(pairing)
  yield
  for (const kept of ['appearanceHash', 'rotationInvariantHash'] as const) {
    for (const bucket of pairing.groupUnpairedByHash(kept)) pairing.pairInOrder(bucket, 'likely')
  }
  yield* pairByHeuristic(pairing, kinship, Number.MIN_VALUE)
  pairUnmatchedRuns(pairing, (a, b, enclosed) => (enclosed || isRelated(a, b) ? 'guess' : null))
  for (const bucket of pairing.groupUnpairedByHash('shapeHash')) pairing.pairInOrder(bucket, 'guess')
}

/** Pairs what has a form of its own in both maps. */
function pairUniqueShapes(pairing: Pairing, kinds: readonly HashBucket[]): void {
  for (const bucket of kinds.filter(isOneToOne)) {
    const a = pairing.a[bucket.a[0]!]!
    const b = pairing.b[bucket.b[0]!]!
    if (a.appearanceHash === b.appearanceHash || a.placementHash === b.placementHash) pairing.pairInOrder(bucket)
  }
}

function sumHashesByOwner(fingerprints: readonly Fingerprint[]): Map<Id, number> {
  const sums = new Map<Id, number>()
  for (const { ownerId, contentHash } of fingerprints) sums.set(ownerId, addHash(sums.get(ownerId) ?? 0, contentHash))
  return sums
}

/** Of identical objects, those in the same entity belong together. Where some are gone, their neighbours tell which. */
function pairUnchanged(pairing: Pairing): void {
  const getExactHash = (fingerprint: Fingerprint): number =>
    hashIntegers(fingerprint.contentHash, fingerprint.ownerHash)
  const ownerSums = new Map<readonly Fingerprint[], Map<Id, number>>()
  const getSiblingHash = (fingerprints: readonly Fingerprint[], index: number): number =>
    ownerSums.getOrInsertComputed(fingerprints, sumHashesByOwner).get(fingerprints[index]!.ownerId)!
  for (const { a, b } of pairing.groupUnpaired(getExactHash).filter(isBalanced)) {
    // Entities with the same keys are told apart by their other brushes.
    const waiting = a.length > 1 ? Map.groupBy(b, (index) => getSiblingHash(pairing.b, index)) : null
    const partners = waiting && a.map((index) => waiting.get(getSiblingHash(pairing.a, index))?.shift() ?? -1)
    pairing.pairInOrder({ a, b: partners && !partners.includes(-1) ? partners : b })
  }
  propagatePairs(pairing, true)
  for (const key of [
    getExactHash,
    (fingerprint: Fingerprint) => hashIntegers(fingerprint.contentHash, Number(fingerprint.inWorld)),
    (fingerprint: Fingerprint) => fingerprint.contentHash,
  ]) {
    for (const bucket of pairing.groupUnpaired(key)) pairing.pairInOrder(bucket)
  }
}

/** Pairs what has new textures or keys, and stayed where it was. */
function pairByPosition(pairing: Pairing): void {
  for (const key of [
    (fingerprint: Fingerprint) => hashIntegers(fingerprint.placementHash, fingerprint.appearanceHash),
    (fingerprint: Fingerprint) => hashIntegers(fingerprint.placementHash, fingerprint.ownerHash),
  ]) {
    for (const bucket of pairing.groupUnpaired(key).filter(isOneToOne)) pairing.pairInOrder(bucket)
  }
  const inOrder = pairing.keepsOrder()
  for (const bucket of pairing.groupUnpairedByHash('placementHash')) {
    pairing.pairInOrder(bucket, isOneToOne(bucket) || (inOrder && isBalanced(bucket)) ? 'sure' : 'likely')
  }
  if (inOrder) return
  // Where like objects did move, one of them may have come to stand where another stood.
  const moving = new Set(pairing.groupUnpairedByHash('appearanceHash').map(({ a }) => pairing.a[a[0]!]!.appearanceHash))
  pairing.toB.forEach((b, a) => {
    const [before, after] = [pairing.a[a]!, pairing.b[b]]
    if (
      after?.placementHash === before.placementHash &&
      after.contentHash !== before.contentHash &&
      moving.has(after.appearanceHash)
    )
      pairing.confidence[a] = 'likely'
  })
}

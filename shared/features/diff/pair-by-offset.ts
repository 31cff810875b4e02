import type { Box } from '../../geometry/box.ts'
import { add, mapAxes, subtract, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { hashPoint, type Fingerprint } from './fingerprints.ts'
import { getPairOffset, isSameOffset } from './pair-by-order.ts'
import { isBalanced, isOneToOne, type HashBucket, type MatchConfidence, type Pairing } from './pairing.ts'

/** An offset by which several objects moved, and the share of all pairs that did. */
export interface CommonOffset {
  readonly offset: Vec3
  readonly share: number
}

const MAX_COMMON_OFFSETS = 8

/** The commonest offsets among the sure pairs, commonest first. */
export function findCommonOffsets(pairing: Pairing): CommonOffset[] {
  const votes = new Map<number, { offset: Vec3; count: number }>()
  let pairs = 0
  pairing.toB.forEach((b, a) => {
    if (b < 0 || pairing.confidence[a] !== 'sure') return
    pairs++
    const offset = getPairOffset(pairing, a, b)
    if (isSameOffset(offset, ZERO) || pairing.a[a]!.shapeHash !== pairing.b[b]!.shapeHash) return
    votes.getOrInsert(hashPoint(0, offset), { offset, count: 0 }).count++
  })
  return [...votes.values()]
    .sort((x, y) => y.count - x.count)
    .slice(0, MAX_COMMON_OFFSETS)
    .map(({ offset, count }) => ({ offset, share: count < 2 ? 0 : count / pairs }))
}

const filterUnpaired = ({ toA, toB }: Pairing, { a, b }: HashBucket): HashBucket => ({
  a: a.filter((one) => toB[one]! < 0),
  b: b.filter((one) => toA[one]! < 0),
})

/** Of objects that are alike and in one place, those in like entities belong together. */
function pairEquivalent(pairing: Pairing, bucket: HashBucket, certainty: MatchConfidence): void {
  const waiting = isOneToOne(bucket) ? null : Map.groupBy(bucket.b, (b) => pairing.b[b]!.ownerHash)
  for (const a of bucket.a) {
    const b = waiting?.get(pairing.a[a]!.ownerHash)?.shift()
    if (b !== undefined) pairing.pair(a, b, certainty)
  }
  pairing.pairInOrder(filterUnpaired(pairing, bucket), certainty)
}

/** Pairs what moved by one of `offsets` and kept the hash `kept`. What fits more than one of them is in doubt. */
export function pairByOffset(pairing: Pairing, offsets: readonly Vec3[], kept: 'appearanceHash' | 'shapeHash'): void {
  const distinct = offsets.filter((offset, at) => offsets.findIndex((other) => isSameOffset(offset, other)) === at)
  const buckets = distinct.flatMap((offset) =>
    pairing.groupUnpaired(
      (fingerprint) => hashPoint(fingerprint[kept], add(fingerprint.centre, offset)),
      (fingerprint) => hashPoint(fingerprint[kept], fingerprint.centre),
    ),
  )
  const [fitsA, fitsB] = [new Uint8Array(pairing.a.length), new Uint8Array(pairing.b.length)]
  for (const { a, b } of buckets) {
    fitsA[a[0]!]!++
    fitsB[b[0]!]!++
  }
  for (const bucket of buckets) {
    const isClear = isBalanced(bucket) && fitsA[bucket.a[0]!] === 1 && fitsB[bucket.b[0]!] === 1
    pairEquivalent(pairing, filterUnpaired(pairing, bucket), isClear ? 'sure' : 'likely')
  }
}

function computeCentreBounds(fingerprints: readonly Fingerprint[], indices: readonly number[]): Box {
  const reduceCentres = (pick: typeof Math.min, initial: number): Vec3 =>
    mapAxes((axis) => indices.reduce((extreme, index) => pick(extreme, fingerprints[index]!.centre[axis]), initial))
  return { min: reduceCentres(Math.min, Infinity), max: reduceCentres(Math.max, -Infinity) }
}

/** The offset by which the box around like objects moved, if it kept its size and they their number. */
function findBucketOffset(pairing: Pairing, bucket: HashBucket): Vec3 | null {
  if (!isBalanced(bucket)) return null
  const [a, b] = [computeCentreBounds(pairing.a, bucket.a), computeCentreBounds(pairing.b, bucket.b)]
  const offset = subtract(b.min, a.min)
  return isSameOffset(offset, subtract(b.max, a.max)) ? offset : null
}

/** The offset by which most of the map moved, if it did. `kinds` are its objects by their form. */
export function findGlobalOffset(pairing: Pairing, kinds: readonly HashBucket[]): Vec3 | null {
  const flocks = kinds.flatMap((bucket) => {
    const offset = findBucketOffset(pairing, bucket)
    return offset && !isSameOffset(offset, ZERO) ? [{ offset, size: bucket.a.length }] : []
  })
  const isMost = (alike: typeof flocks): boolean =>
    alike.length > 1 &&
    alike.reduce((sum, { size }) => sum + size, 0) * 2 > Math.min(pairing.a.length, pairing.b.length)
  return (
    Map.groupBy(flocks, ({ offset }) => hashPoint(0, offset))
      .values()
      .find(isMost)?.[0]!.offset ?? null
  )
}

/** Pairs the like objects that all moved by one offset. */
export function pairMovedBuckets(pairing: Pairing): void {
  for (const bucket of pairing.groupUnpairedByHash('appearanceHash')) {
    const offset = findBucketOffset(pairing, bucket)
    if (isOneToOne(bucket)) pairing.pairInOrder(bucket)
    else if (offset) {
      const from = Map.groupBy(bucket.a, (a) => hashPoint(0, add(pairing.a[a]!.centre, offset)))
      const to = Map.groupBy(bucket.b, (b) => hashPoint(0, pairing.b[b]!.centre))
      const spots = Array.from(from, ([spot, a]) => ({ a, b: to.get(spot) ?? [] }))
      if (spots.every(isBalanced)) for (const spot of spots) pairEquivalent(pairing, spot, 'sure')
    }
  }
}

// Editors leave an edited object where it was in the file and add new ones last, so neighbours tell much.
import { subtract, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import type { Fingerprint } from './fingerprints.ts'
import type { MatchConfidence, Pairing } from './pairing.ts'

const OFFSET_TOLERANCE = 0.03
/** So many objects in a row are not alike by chance. */
const MIN_RELIABLE_RUN = 8

export const getPairOffset = (pairing: Pairing, a: number, b: number): Vec3 =>
  subtract(pairing.b[b]!.centre, pairing.a[a]!.centre)

export const isSameOffset = (x: Vec3, y: Vec3): boolean =>
  Math.abs(x[0] - y[0]) + Math.abs(x[1] - y[1]) + Math.abs(x[2] - y[2]) < OFFSET_TOLERANCE

/** Whether `b` is `a`, moved by `offset`. */
function isMovedBy(pairing: Pairing, a: number, b: number, offset: Vec3): boolean {
  const before = pairing.a[a]
  const after = pairing.b[b]
  if (
    !before ||
    !after ||
    before.appearanceHash !== after.appearanceHash ||
    !isSameOffset(getPairOffset(pairing, a, b), offset)
  )
    return false
  return (
    !isSameOffset(offset, ZERO) || (before.contentHash === after.contentHash && before.ownerHash === after.ownerHash)
  )
}

/** From each pair, and if asked from both ends of the file, pairs the neighbours that stayed or moved along with it. */
export function propagatePairs(pairing: Pairing, fromEnds = false): void {
  const walk = (fromA: number, fromB: number, step: number, offset: Vec3): void => {
    for (
      let a = fromA, b = fromB;
      pairing.areUnpaired(a, b) && isMovedBy(pairing, a, b, offset);
      a += step, b += step
    ) {
      pairing.pair(a, b)
    }
  }
  for (const step of [1, -1]) {
    pairing.toB.forEach((b, a) => {
      if (b >= 0 && pairing.areUnpaired(a + step, b + step))
        walk(a + step, b + step, step, getPairOffset(pairing, a, b))
    })
  }
  if (!fromEnds) return
  walk(0, 0, 1, ZERO)
  walk(pairing.a.length - 1, pairing.b.length - 1, -1, ZERO)
}

/** Whether a run is followed by the same object in both files. At a list's end, it may have been deleted and redrawn. */
function isEnclosed({ a: before, b: after, toB }: Pairing, a: number, b: number, length: number): boolean {
  const last = before[a + length - 1]!
  if (
    length >= MIN_RELIABLE_RUN ||
    (!last.inWorld && last.ownerHash === after[b + length - 1]!.ownerHash && before[a - 1]?.ownerId !== last.ownerId)
  )
    return true
  return toB[a + length] === b + length && before[a + length]!.ownerId === last.ownerId
}

/** Pairs the runs that lie between the same pairs in both files and are equally long. */
export function pairUnmatchedRuns(
  pairing: Pairing,
  judge: (a: Fingerprint, b: Fingerprint, enclosed: boolean) => MatchConfidence | null,
): void {
  const { toA, toB } = pairing
  for (let a = 0; a < toB.length; a++) {
    if (toB[a]! >= 0) continue
    const b = a === 0 ? 0 : toB[a - 1]! + 1
    let length = 0
    let room = 0
    while (toB[a + length] === -1) length++
    while (room <= length && toA[b + room] === -1) room++
    const enclosed = room === length && isEnclosed(pairing, a, b, length)
    for (let at = 0; room === length && at < length; at++) {
      const certainty = judge(pairing.a[a + at]!, pairing.b[b + at]!, enclosed)
      if (certainty) pairing.pair(a + at, b + at, certainty)
    }
    a += length
  }
}

/** In a row of like objects that moved by their spacing, each stands where its neighbour stood, and was taken for it. */
export function repairShiftedRows(pairing: Pairing): void {
  const { toA, toB } = pairing
  for (let a = 0; a < toB.length; a++) {
    const b = a === 0 ? 0 : toB[a - 1]! + 1
    if ((a > 0 && b === 0) || b === toB[a] || b >= toA.length) continue
    const offset = getPairOffset(pairing, a, b)
    let [length, free, foreign] = [0, 0, 0]
    while (!isSameOffset(offset, ZERO) && isMovedBy(pairing, a + length, b + length, offset)) length++
    const isOutside = (partner: number, first: number): boolean =>
      partner >= 0 && (partner < first || partner >= first + length)
    for (let at = 0; at < length; at++) {
      if (toB[a + at]! < 0) free++
      if (isOutside(toB[a + at]!, b) || isOutside(toA[b + at]!, a)) foreign++
    }
    if (free > 0 && free < length && foreign === 0) {
      const certainty = isEnclosed(pairing, a, b, length) ? 'sure' : 'likely'
      for (let at = 0; at < length; at++) pairing.pair(a + at, b + at, certainty)
    }
    a += Math.max(0, length - 1)
  }
}

/** An object that alone changed its place, both in the map and in the file, may have been deleted and drawn anew. */
export function markOutliersUncertain(pairing: Pairing): void {
  if (!pairing.keepsOrder()) return
  const paired = [...pairing.toB.keys()].filter((a) => pairing.toB[a]! >= 0)
  paired.forEach((a, at) => {
    const b = pairing.toB[a]!
    const next = paired[at + 1]
    if (next === undefined || pairing.toB[next]! > b || pairing.confidence[a] !== 'sure') return
    const before = pairing.a[a]!
    const isLast = pairing.a[next]!.ownerId !== before.ownerId
    if (
      !isLast &&
      !isSameOffset(getPairOffset(pairing, a, b), ZERO) &&
      before.appearanceHash === pairing.b[b]!.appearanceHash
    ) {
      pairing.confidence[a] = 'likely'
    }
  })
}

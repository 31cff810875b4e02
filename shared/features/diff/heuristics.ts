import type { MapDocument } from '../../document/document.ts'
import { getProperty } from '../../document/entity.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import type { Box } from '../../geometry/box.ts'
import { MIN_CUT_THICKNESS } from '../../geometry/tolerances.ts'
import { AXES } from '../../geometry/vec3.ts'
import { computeKeySimilarity } from './compare-keys.ts'
import { hashPlane, hashPoint, type Fingerprint } from './fingerprints.ts'
import { hashText } from './hash.ts'
import type { Pairing } from './pairing.ts'
import { areCoplanar, computeBrushPlanes, type BrushPlanes } from './planes.ts'

/** How objects of one kind are known again after an edit that changed all their hashes. */
export interface MatchHeuristic {
  /** Numbers of which two versions of an object share at least one. */
  readonly getCandidateKeys: (fingerprint: Fingerprint, isLater: boolean) => number[]
  /** From `MATCH_THRESHOLD` up, the two are taken for one object. Above 0, they may be. */
  readonly score: (before: Fingerprint, after: Fingerprint) => number
}

export const MATCH_THRESHOLD = 0.5

const doBoundsOverlap = (a: Box | null, b: Box | null): boolean =>
  !!a &&
  !!b &&
  AXES.every((axis) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]) > MIN_CUT_THICKNESS)

/** Brushes are kin if they overlap and share half their planes. */
export function createBrushHeuristic(before: MapDocument, after: MapDocument): MatchHeuristic {
  const shapes = new Map<Fingerprint, BrushPlanes & { box: Box | null }>()
  const getShape = (fingerprint: Fingerprint, isLater: boolean) =>
    shapes.getOrInsertComputed(fingerprint, ({ id }) => {
      const brush = (isLater ? after : before).brushes.get(id)!
      return { ...computeBrushPlanes(brush), box: buildBrushSolid(brush).box }
    })
  const listFaces = ({ planes }: BrushPlanes): number[] => Array.from({ length: planes.length / 4 }, (_, face) => face)
  return {
    getCandidateKeys(fingerprint, isLater) {
      const shape = getShape(fingerprint, isLater)
      return [hashPoint(0, fingerprint.centre, 1 / 8), ...listFaces(shape).map((face) => hashPlane(shape.planes, face))]
    },
    score(earlier, later) {
      const a = getShape(earlier, false)
      const b = getShape(later, true)
      if (!doBoundsOverlap(a.box, b.box)) return 0
      const [facesA, facesB] = [listFaces(a), listFaces(b)]
      const shared = facesA.filter((faceA) => facesB.some((faceB) => areCoplanar(a, faceA, b, faceB))).length
      return Math.max(0.01, shared / facesA.length - facesB.length * 1e-6 + 1e-3)
    },
  }
}

/** Point entities are kin if they share their name or their origin. */
export function createEntityHeuristic(before: MapDocument, after: MapDocument): MatchHeuristic {
  const getName = (fingerprint: Fingerprint, isLater: boolean): string | undefined =>
    getProperty((isLater ? after : before).entities.get(fingerprint.id)!, 'targetname') || undefined
  return {
    getCandidateKeys(fingerprint, isLater) {
      const name = getName(fingerprint, isLater)
      return [hashPoint(0, fingerprint.centre), ...(name ? [hashText(name)] : [])]
    },
    score(a, b) {
      const name = getName(a, false)
      const shared =
        Number(!!name && name === getName(b, true)) + Number(hashPoint(0, a.centre) === hashPoint(0, b.centre))
      return (
        shared &&
        shared * MATCH_THRESHOLD + computeKeySimilarity(before.entities.get(a.id)!, after.entities.get(b.id)!) / 4
      )
    },
  }
}

/** A key that more objects share than this, such as a floor's plane, tells nothing. */
const MAX_CANDIDATES_PER_KEY = 64

/** Pairs the objects that score at least `least`, best first. One that has two equal candidates is in doubt. */
export function* pairByHeuristic(
  pairing: Pairing,
  { getCandidateKeys, score }: MatchHeuristic,
  least: number,
): Generator<void> {
  if (!pairing.toA.includes(-1) || !pairing.toB.includes(-1)) return
  const indicesByKey = new Map<number, number[]>()
  for (const [b, fingerprint] of pairing.b.entries()) {
    if (pairing.toA[b]! >= 0) continue
    for (const key of getCandidateKeys(fingerprint, true)) indicesByKey.getOrInsert(key, []).push(b)
    if (b % 256 === 0) yield
  }
  const options: { a: number; b: number; points: number; tied: boolean }[] = []
  for (const [a, fingerprint] of pairing.a.entries()) {
    if (pairing.toB[a]! >= 0) continue
    const lists = getCandidateKeys(fingerprint, false).map((key) => indicesByKey.get(key) ?? [])
    const candidates = [...new Set(lists.filter(({ length }) => length <= MAX_CANDIDATES_PER_KEY).flat())]
      .map((b) => ({ a, b, points: score(fingerprint, pairing.b[b]!), tied: false }))
      .filter(({ points }) => points >= least)
    for (const one of candidates) one.tied = candidates.some((other) => other !== one && other.points === one.points)
    options.push(...candidates)
    if (a % 256 === 0) yield
  }
  for (const { a, b, points, tied } of options.sort((x, y) => y.points - x.points)) {
    if (pairing.areUnpaired(a, b)) pairing.pair(a, b, points < MATCH_THRESHOLD ? 'guess' : tied ? 'likely' : 'sure')
  }
}

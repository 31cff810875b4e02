import type { MergeSide } from './markers.ts'

export type MergeVersion = 'base' | MergeSide

export const MERGE_SIDES: readonly MergeSide[] = ['ours', 'theirs']
export const getOtherSide = (side: MergeSide): MergeSide => (side === 'ours' ? 'theirs' : 'ours')

/** How conflict messages refer to a side. */
export const PRONOUNS: PerMergeSide<string> = { ours: 'we', theirs: 'they' }
export const CAPITALIZED_PRONOUNS: PerMergeSide<string> = { ours: 'We', theirs: 'They' }

export type ThreeWay<T> = Readonly<Record<MergeVersion, T>>

export type PerMergeSide<T> = Readonly<Record<MergeSide, T>>

/** One thing as each map has it, if it does. */
export type OptionalThreeWay<T> = Record<MergeVersion, T | undefined>

export const mapVersions = <T>(getValue: (version: MergeVersion) => T): Record<MergeVersion, T> => ({
  base: getValue('base'),
  ours: getValue('ours'),
  theirs: getValue('theirs'),
})

export const mapSides = <T>(getValue: (side: MergeSide) => T): PerMergeSide<T> => ({
  ours: getValue('ours'),
  theirs: getValue('theirs'),
})

/** The side whose value a merge takes: `either` if they agree, `null` if both changed it in different ways. */
export const chooseSide = <T>({ base, ours, theirs }: ThreeWay<T>): MergeSide | 'either' | null =>
  ours === theirs ? 'either' : ours === base ? 'theirs' : theirs === base ? 'ours' : null

/** The value of the side that changed it, or ours if both did. */
export const chooseValue = <T>({ base, ours, theirs }: ThreeWay<T>): T => (ours === base ? theirs : ours)

/** All items of both sides. A side that reordered them has its way, and where both added at one place, ours go first. */
export function mergeOrder<T>({ base, ours, theirs }: ThreeWay<readonly T[]>): readonly T[] {
  if (ours.length === theirs.length && ours.every((item, index) => item === theirs[index])) return ours
  const old = new Map(base.map((item, index) => [item, index]))
  const isReordered = (items: readonly T[]): boolean => {
    let last = -1
    return items.some((item) => last > (last = old.get(item) ?? last))
  }
  const [frame, other] = !isReordered(ours) && isReordered(theirs) ? [theirs, ours] : [ours, theirs]
  const inFrame = new Set(frame)
  const inOther = new Set(other)
  const followers = new Map<T | undefined, T[]>()
  let anchor: T | undefined
  for (const item of other) {
    if (inFrame.has(item)) anchor = item
    else followers.getOrInsert(anchor, []).push(item)
  }
  const runs: (readonly T[])[] = []
  let pending = followers.get(undefined) ?? []
  for (const item of frame) {
    if (inOther.has(item)) {
      runs.push(pending)
      pending = followers.get(item) ?? []
    }
    runs.push([item])
  }
  return [...runs, pending].flat()
}

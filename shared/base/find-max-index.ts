/** The index of the item that scores highest; the first, if several come within rounding of that. */
export function findMaxIndex<Item>(items: readonly Item[], score: (item: Item, index: number) => number): number {
  const scores = items.map(score)
  const best = scores.reduce((highest, value) => Math.max(highest, value), -Infinity)
  return scores.findIndex((value) => value >= best - 1e-9)
}

const PAGE_ROW_COUNT = 8

/** The row that a key leads to from the `active` one; `undefined` for a key that does not move through a list. */
export function getRowAfterKey(key: string, active: number, count: number): number | undefined {
  const goals: Record<string, number> = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    PageDown: active + PAGE_ROW_COUNT,
    PageUp: active - PAGE_ROW_COUNT,
    Home: 0,
    End: count,
  }
  const goal = goals[key]
  return goal === undefined ? goal : Math.max(0, Math.min(count - 1, goal))
}

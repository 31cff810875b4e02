import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'

/** It outlasts the panel, which is gone while another tab shows. Rows are named by their keys. */
interface OutlinerState {
  readonly query: string
  /** The rows that the mapper has opened or closed. */
  readonly opened: ReadonlyMap<string, boolean>
  readonly active: string | null
  readonly renaming: string | null
}

export const getOutlinerStore = defineSessionStore((): OutlinerState => ({
  query: '',
  opened: new Map(),
  active: null,
  renaming: null,
}))

export function setRowsExpanded(session: MapSession, keys: readonly string[], isOpen: boolean): void {
  getOutlinerStore(session).setState(({ opened }) => ({
    opened: new Map([...opened, ...keys.map((key) => [key, isOpen] as const)]),
  }))
}

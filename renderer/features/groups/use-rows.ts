import { useMemo, useState } from 'react'
import { useMap, useSessionStore } from '../../editor/sessions.ts'
import { buildOutlinerRows, hasSameRows, type OutlinerNode } from './outliner-rows.ts'
import { getOutlinerStore } from './outliner-state.ts'

/** The rows are listed again only after an edit that can have changed them, which a move cannot. */
export function useRows(): readonly OutlinerNode[] {
  const doc = useMap((state) => state.doc)
  const query = useSessionStore(getOutlinerStore, (state) => state.query)
  const opened = useSessionStore(getOutlinerStore, (state) => state.opened)
  const [seen, setSeen] = useState({ doc, version: 0 })
  const now =
    seen.doc === doc ? seen : { doc, version: seen.version + Number(query !== '' || !hasSameRows(seen.doc, doc)) }
  if (now !== seen) setSeen(now)
  // oxlint-disable-next-line react/exhaustive-deps -- The version stands for the document.
  return useMemo(() => buildOutlinerRows(doc, opened, query), [now.version, opened, query])
}

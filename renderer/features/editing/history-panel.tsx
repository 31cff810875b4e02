// oxlint-disable jsx-a11y/prefer-tag-over-role -- A native list cannot leave out the rows that are scrolled away.
import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react'
import { getTimeline } from '#shared/document/history.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getRowAfterKey } from '../../ui/list-keys.ts'

const ROW_HEIGHT = 24

/** Every state that undo and redo can reach. Choosing one goes there. */
export function HistoryPanel(): ReactNode {
  const session = useSession()
  const history = useMap((state) => state.history)
  const savedRevision = useSessionStore(getFileStore, (state) => state.file && state.savedRevision)
  const { moments, now } = useMemo(() => getTimeline(history), [history])
  const [list, setList] = useState<HTMLElement | null>(null)
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const rows = useVirtualizer({ count: moments.length, getScrollElement: () => list, estimateSize: () => ROW_HEIGHT })

  useEffect(() => rows.scrollToIndex(now), [now, rows, list])

  const goToIndex = (index: number): void =>
    void session.navigateHistory(index < now ? 'undo' : 'redo', Math.abs(index - now))

  function onKeyDown(event: KeyboardEvent): void {
    const index = getRowAfterKey(event.key, now, moments.length)
    if (index === undefined) return
    event.preventDefault()
    goToIndex(index)
  }

  if (moments.length === 1)
    return <p className="empty-state">Your edits will be listed here. Click one to go back to it.</p>
  return (
    <div
      ref={setList}
      className="history-list"
      role="listbox"
      aria-label="Undo history"
      aria-activedescendant={`moment-${now}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The list takes the keys.
          <div
            key={index}
            id={`moment-${index}`}
            role="option"
            aria-selected={index === now}
            aria-posinset={index + 1}
            aria-setsize={moments.length}
            data-undone={index > now}
            style={{ top: start, height: ROW_HEIGHT }}
            onClick={() => goToIndex(index)}
          >
            <small aria-hidden>{index || ''}</small>
            {moments[index]!.label ?? 'As opened'}
            {moments[index]!.revision === savedRevision && <small>saved</small>}
            {index > now && <small>undone</small>}
          </div>
        ))}
      </div>
    </div>
  )
}

import { ContextMenu } from '@base-ui/react/context-menu'
import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useMemo, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { getGroupAncestors, getGroupId, getGroupTree } from '#shared/document/group-tree.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { isFocusClaimed } from '../../commands/menu-items.tsx'
import { getEventShortcut } from '../../commands/shortcut.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { OutlinerRow, ROW_HEIGHT } from './outliner-row.tsx'
import { findRowIndexByKey, getRowKey, type OutlinerNode } from './outliner-rows.ts'
import { getOutlinerStore } from './outliner-state.ts'
import { getRowActions, handleRowClick, selectAndFrameRow } from './row-actions.ts'
import { RowMenu } from './row-menu.tsx'
import { getNavigationHandler, selectRowRange } from './tree-navigation.ts'

const activateRow = (session: MapSession, row: OutlinerNode | undefined): void =>
  row && getOutlinerStore(session).setState({ active: getRowKey(row) })

/** The listed row that is nearest to the first selected object: its own, its entity's, or that of a group around it. */
function findSelectionRow(session: MapSession, rows: readonly OutlinerNode[]): number {
  const { doc, selection } = session.getState()
  const [id] = selection.objects
  if (id === undefined) return -1
  const keys = [
    getRowKey({ kind: 'brush', id }),
    getRowKey({ kind: 'entity', id: doc.brushes.get(id)?.entity ?? id }),
    ...getGroupAncestors(getGroupTree(doc), getGroupId(doc, id)).map((group) =>
      getRowKey({ kind: 'group', id: group.id }),
    ),
  ]
  return (
    keys
      .values()
      .map((key) => findRowIndexByKey(rows, key))
      .find((index) => index >= 0) ?? -1
  )
}

export function OutlinerTree({ rows }: { rows: readonly OutlinerNode[] }): ReactNode {
  const session = useSession()
  const [list, setList] = useState<HTMLElement | null>(null)
  const activeKey = useSessionStore(getOutlinerStore, (state) => state.active)
  const renaming = useSessionStore(getOutlinerStore, (state) => state.renaming)
  const query = useSessionStore(getOutlinerStore, (state) => state.query)
  const active = useMemo(() => Math.max(0, findRowIndexByKey(rows, activeKey)), [rows, activeKey])
  const row = rows[active]
  const cursor = { session, rows, activeIndex: active }
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const view = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })

  // oxlint-disable-next-line react/exhaustive-deps -- Rows that come and go above the active one must not scroll the list.
  useEffect(() => view.scrollToIndex(active), [list, activeKey, renaming, query])
  useEffect(
    () =>
      session.store.subscribe((state, previous) => {
        const isPickedElsewhere = state.doc === previous.doc && document.activeElement !== list
        const index = isPickedElsewhere && state.selection !== previous.selection ? findSelectionRow(session, rows) : -1
        if (index >= 0) view.scrollToIndex(index)
      }),
    [session, list, rows, view],
  )

  function onClick(event: MouseEvent, index: number): void {
    const clicked = rows[index]!
    if (event.shiftKey) return selectRowRange(cursor, index)
    activateRow(session, clicked)
    if (event.detail === 2) selectAndFrameRow(session, clicked)
    else handleRowClick(session, clicked, event.ctrlKey || event.metaKey)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!row || event.target !== list) return
    const keys: Record<string, (() => void) | undefined> = {
      Space: () => handleRowClick(session, row, false),
      'Ctrl+Space': () => handleRowClick(session, row, true),
    }
    const shortcut = getEventShortcut(event.nativeEvent)
    const run =
      getNavigationHandler(cursor, shortcut) ??
      keys[shortcut] ??
      getRowActions(session, row).find((action) => action.shortcut === shortcut)?.run
    if (!run) return
    event.preventDefault()
    run(event.nativeEvent)
  }

  return (
    <ContextMenu.Root>
      <ContextMenu.Trigger
        ref={setList}
        className="outliner-tree"
        role="tree"
        aria-label="Layers, groups and objects"
        aria-multiselectable
        data-has-menu
        aria-activedescendant={row && `outliner-${getRowKey(row)}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: view.getTotalSize() }}>
          {view.getVirtualItems().map(({ index, start }) => (
            <OutlinerRow
              key={getRowKey(rows[index]!)}
              row={rows[index]!}
              top={start}
              isActive={index === active}
              onClick={(event) => onClick(event, index)}
              onMenu={() => activateRow(session, rows[index])}
              takeFocus={() => list?.focus()}
            />
          ))}
        </div>
        {rows.length === 0 && (
          <p className="empty-state">Nothing has that name, class or texture. Esc clears the search.</p>
        )}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Positioner className="floating">
          <ContextMenu.Popup
            className="menu"
            finalFocus={() => getOutlinerStore(session).getState().renaming === null && !isFocusClaimed() && list}
          >
            {row && <RowMenu row={row} />}
          </ContextMenu.Popup>
        </ContextMenu.Positioner>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  )
}

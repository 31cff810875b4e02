// oxlint-disable jsx-a11y/prefer-tag-over-role -- No native element lists thousands of rows in columns.
import { useVirtualizer } from '@tanstack/react-virtual'
import { Minus, Pencil, Plus } from 'lucide-react'
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react'
import { computeBounds } from '#shared/document/solids.ts'
import type { MatchedMaps, ObjectChange } from '#shared/features/diff/changes.ts'
import { getPartId } from '#shared/features/diff/comparison.ts'
import { describeChange, getChangeSubject } from '#shared/features/diff/describe.ts'
import { getBoxSize } from '#shared/geometry/box.ts'
import { formatObjectName } from '#shared/queries/object-names.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { formatShort } from '../../ui/format.ts'
import { getRowAfterKey } from '../../ui/list-keys.ts'
import { ignoreRepeatClicks, isRowClick } from '../../ui/repeat-click.ts'
import { dispatchRevert, findRowIndex, goToChange } from './actions.ts'
import { getCompareStore } from './comparison.ts'

const ROW_HEIGHT = 24

export const KIND_ICONS = { added: Plus, removed: Minus, changed: Pencil } as const

/** Brushes have no names, so their sizes tell them apart. */
function formatChangeSize(maps: MatchedMaps, change: ObjectChange): string {
  const [doc, id] = getChangeSubject(maps, change)
  const box = change.object === 'brush' ? computeBounds(doc, [id]) : null
  return box
    ? getBoxSize(box)
        .map((size) => formatShort(size, 1))
        .join(' × ')
    : ''
}

export function ChangeList({ maps, changes }: { maps: MatchedMaps; changes: readonly ObjectChange[] }): ReactNode {
  const session = useSession()
  const activeRow = useSessionStore(getCompareStore, (state) => state.active)
  const active = useMemo(() => findRowIndex(changes, activeRow), [changes, activeRow])
  const [list, setList] = useState<HTMLElement | null>(null)
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const rows = useVirtualizer({ count: changes.length, getScrollElement: () => list, estimateSize: () => ROW_HEIGHT })

  useEffect(() => {
    if (active >= 0) rows.scrollToIndex(active)
  }, [active, rows])

  function onKeyDown({ key, target, currentTarget, nativeEvent }: KeyboardEvent): void {
    const targetIndex =
      key === 'Enter' && target === currentTarget ? Math.max(0, active) : getRowAfterKey(key, active, changes.length)
    if (targetIndex === undefined) return
    nativeEvent.preventDefault()
    list?.focus()
    goToChange(session, changes[targetIndex]!)
  }

  /** The row goes, so the keys pass to the list, at the row that takes its place. */
  function revertRow(index: number): void {
    const successor = changes[index + 1] ?? changes[index - 1]
    list?.focus()
    getCompareStore(session).setState({ active: successor ?? null })
    void dispatchRevert(session, [changes[index]!])
  }

  return (
    <div
      ref={setList}
      className="row-grid change-list"
      role="grid"
      aria-label="Changes"
      aria-rowcount={changes.length}
      aria-activedescendant={active < 0 ? undefined : `change-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const change = changes[index]!
          const Icon = KIND_ICONS[change.kind]
          const name = formatObjectName(...getChangeSubject(maps, change))
          const details = describeChange(maps, change).join('; ')
          return (
            <div
              key={getPartId(change)}
              id={`change-${index}`}
              role="row"
              data-kind={change.kind}
              aria-rowindex={index + 1}
              aria-selected={index === active}
              style={{ top: start, height: ROW_HEIGHT }}
              onMouseUp={(event) => isRowClick(event) && goToChange(session, change)}
            >
              <span role="gridcell" aria-label={change.kind}>
                <Icon aria-hidden />
              </span>
              <span role="gridcell" title={name}>
                {name} <small>{formatChangeSize(maps, change)}</small>
              </span>
              <small role="gridcell" title={details}>
                {change.kind === 'changed'
                  ? details
                  : [change.kind, details].filter(Boolean).join(change.object === 'brush' ? ': ' : ' ')}
              </small>
              <span role="gridcell">
                <button
                  className="text-button"
                  aria-label={`Revert ${change.kind} ${name}${change.keys.map(({ key }) => ` ${key}`).join()}`}
                  tabIndex={index === active ? 0 : -1}
                  onClick={ignoreRepeatClicks(() => revertRow(index))}
                >
                  Revert
                </button>
              </span>
            </div>
          )
        })}
      </div>
    </div>
  )
}

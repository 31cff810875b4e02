import { useVirtualizer } from '@tanstack/react-virtual'
import { clamp } from 'es-toolkit'
import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
// oxlint-disable jsx-a11y/prefer-tag-over-role -- No native element lists thousands of rows in columns.
import { formatCount } from '#shared/base/text-format.ts'
import { getClassname, type Entity } from '#shared/document/entity.ts'
import { findDanglingTargets } from '#shared/queries/links.ts'
import { getTargetname } from '#shared/queries/references.ts'
import { searchEntities, type EntityQuery } from '#shared/queries/search-entities.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { frameObjects } from '../../editor/go-to.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { Modal } from '../../ui/modal.tsx'
import { selectEntities } from './actions.ts'
import { BulkEditForm } from './bulk-edit.tsx'

const ROW_HEIGHT = 24
const FILTERS = [
  ['text', 'Search'],
  ['className', 'Class'],
  ['key', 'Key'],
  ['value', 'Value'],
] as const

/** The report opens as it was left, so that its results can be visited one after another. */
const getQueryStore = defineSessionStore((): EntityQuery & { readonly onlyBroken?: boolean } => ({}))

function goToEntities(session: MapSession, entities: readonly Entity[]): void {
  dismissDialog()
  selectEntities(session, entities)
  frameObjects(session, session.getState().selection.objects)
}

/** The lines that the query asks for come first. */
function summarizeEntity({ keys }: Entity, query: EntityQuery): string {
  const searchText = (query.key || query.value || query.text || 'target').toLowerCase()
  const lines = keys
    .filter(({ key }) => !/^(?:classname|targetname)$/i.test(key))
    .map(({ key, value }) => `${key} ${value}`)
  const getRank = (line: string): number => Number(line.toLowerCase().includes(searchText))
  return lines
    .sort((a, b) => getRank(b) - getRank(a))
    .join(' · ')
    .slice(0, 200)
}

export function EntityReport(): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const query = useSessionStore(getQueryStore)
  const [active, setActive] = useState(0)
  const [list, setList] = useState<HTMLElement | null>(null)
  const search = useRef<HTMLInputElement>(null)
  const broken = useMemo(() => Map.groupBy(findDanglingTargets(doc), ({ from }) => from), [doc])
  const found = useMemo(
    () => searchEntities(doc, query).filter(({ id }) => !query.onlyBroken || broken.has(id)),
    [doc, query, broken],
  )
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const rows = useVirtualizer({ count: found.length, getScrollElement: () => list, estimateSize: () => ROW_HEIGHT })

  function updateQuery(part: typeof query): void {
    getQueryStore(session).setState(part)
    setActive(0)
    if (rows.scrollOffset) rows.scrollToOffset(0)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0
    if (found.length === 0 || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    const index = clamp(active + step, 0, found.length - 1)
    if (!step) return goToEntities(session, [found[index]!])
    setActive(index)
    rows.scrollToIndex(index)
  }

  return (
    <Modal title="Entity Report" className="entity-report" initialFocus={search} onDismiss={dismissDialog}>
      <div className="report-filters">
        {FILTERS.map(([name, label]) => (
          <input
            key={name}
            ref={name === 'text' ? search : undefined}
            aria-label={label}
            placeholder={name === 'text' ? 'Search everything' : label}
            spellCheck={false}
            autoComplete="off"
            value={query[name] ?? ''}
            onFocus={(event) => event.target.select()}
            onChange={(event) => updateQuery({ [name]: event.target.value })}
            onKeyDown={onKeyDown}
          />
        ))}
        <Checkbox label="Exact" checked={query.whole ?? false} onChange={(whole) => updateQuery({ whole })} />
        <Checkbox
          label="Broken links"
          checked={query.onlyBroken ?? false}
          onChange={(onlyBroken) => updateQuery({ onlyBroken })}
        />
      </div>
      <div
        ref={setList}
        className="report-list"
        role="listbox"
        aria-label="Entities"
        aria-activedescendant={found[active] && `report-${active}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const entity = found[index]!
            const link = broken.get(entity.id)?.[0]
            return (
              <div
                key={index}
                id={`report-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                style={{ top: start, height: ROW_HEIGHT }}
                onMouseUp={({ button }) => button === 0 && goToEntities(session, [entity])}
              >
                <span>{getClassname(entity)}</span>
                <span>{getTargetname(entity)}</span>
                <small data-broken={link !== undefined}>
                  {link ? `${link.key}: nothing is named ${link.name}` : summarizeEntity(entity, query)}
                </small>
              </div>
            )
          })}
        </div>
        {found.length === 0 && (
          <p className="empty-state">
            {query.onlyBroken ? 'No broken links were found.' : 'No entity matches. Clear a filter to see more.'}
          </p>
        )}
      </div>
      <BulkEditForm entities={found} />
      <div className="dialog-buttons">
        <p>
          {formatCount(found.length, 'entity', 'entities')}.{found.length > 0 && ' Click one to go to it.'}
        </p>
        <button className="button" disabled={found.length === 0} onClick={() => goToEntities(session, found)}>
          Select All
        </button>
        <button className="button primary" onClick={dismissDialog}>
          Done
        </button>
      </div>
    </Modal>
  )
}

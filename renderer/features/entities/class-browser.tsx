import { Command } from 'cmdk'
import { Box } from 'lucide-react'
import { memo, useMemo, useState, type ReactNode } from 'react'
import { getClassAppearance } from '#shared/document/class-appearance.ts'
import { isSameKey } from '#shared/document/entity.ts'
import { getCategory } from '#shared/games/definitions.ts'
import type { EntityClass } from '#shared/games/entity-class.ts'
import { listAvailableClasses } from '#shared/queries/undefined-classes.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { dismissDialog, showDialog } from '../../platform/dialogs.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'
import { Select } from '../../ui/select.tsx'
import { Preferences } from '../preferences/preferences.tsx'
import { convertSelectionToEntity, startEntityDrop, startEntityPlacement } from './actions.ts'
import { CLASS_SEARCH_ID } from './class-search.ts'

const getClassId = ({ kind, name }: Pick<EntityClass, 'kind' | 'name'>): string => `${kind} ${name}`

/** Without a search, by category. With one, the best match comes first: by name, then by description. */
function groupClasses(classes: readonly EntityClass[], search: string): [string, EntityClass[]][] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  if (words.length === 0) return [...Map.groupBy(classes, getCategory)].sort(([a], [b]) => a.localeCompare(b))
  const matchesSearch = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const rank = ({ name }: EntityClass): number => (matchesSearch(name) ? name.length : 1000)
  const found = classes.filter((definition) =>
    matchesSearch(`${definition.name} ${getCategory(definition)} ${definition.description}`),
  )
  return found.length ? [['Matches', found.sort((a, b) => rank(a) - rank(b))]] : []
}

function chooseClass(session: MapSession, name: string, kind: EntityClass['kind'], closesDialog: boolean): void {
  if (closesDialog) dismissDialog()
  if (kind === 'point') startEntityPlacement(session, name)
  else void convertSelectionToEntity(session, name)
}

type ClassItemProps = Pick<EntityClass, 'name' | 'kind' | 'description'> & { readonly closesDialog: boolean }

/** Memoized, since every edit renders the list again. */
const ClassItem = memo(function Item({ name, kind, description, closesDialog }: ClassItemProps): ReactNode {
  const session = useSession()
  const isCurrent = useSessionStore(getToolStore, ({ entityClass, tool }) => tool === 'entity' && entityClass === name)
  const colour = useMap(({ doc }) => getClassAppearance(doc, name).colour)
  return (
    <Command.Item
      className="menu-item"
      value={getClassId({ kind, name })}
      aria-description={description}
      aria-current={isCurrent}
      draggable={kind === 'point'}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('application/x-entity-class', name)
        startEntityDrop(session, { className: name })
      }}
      onSelect={() => chooseClass(session, name, kind, closesDialog)}
    >
      {kind === 'solid' ? (
        <Box aria-hidden />
      ) : (
        <i style={{ background: `#${colour.toString(16).padStart(6, '0')}` }} />
      )}
      {name}
      <small aria-hidden>{description.replaceAll('\n', ' · ')}</small>
    </Command.Item>
  )
})

/** With `onlySolid`, it lists only the brush entity classes, and choosing one closes the dialog. */
export function ClassBrowser({ onlySolid = false }: { onlySolid?: boolean }): ReactNode {
  const session = useSession()
  const doc = useMap((state) => state.doc)
  const all = useMemo(() => listAvailableClasses(doc), [doc])
  const [search, setSearch] = useState('')
  const [category, setCategory] = useState('')
  const [highlighted, setHighlighted] = useState(
    onlySolid ? '' : `point ${getToolStore(session).getState().entityClass}`,
  )
  const classes = useMemo(
    () => all.filter(({ kind, name }) => (!onlySolid || kind === 'solid') && !isSameKey(name, 'worldspawn')),
    [all, onlySolid],
  )
  const categories = groupClasses(classes, '').map(([title]) => [title, title] as const)
  const groups = groupClasses(
    category ? classes.filter((definition) => getCategory(definition) === category) : classes,
    search,
  )
  const shown = classes.find((definition) => getClassId(definition) === highlighted)
  const typed = search.trim()
  const isNew = /^\w+$/.test(typed) && !all.some(({ name }) => isSameKey(name, typed))

  return (
    <Command
      className="class-list"
      label="Search classes"
      shouldFilter={false}
      value={highlighted}
      onValueChange={setHighlighted}
    >
      <header>
        <Command.Input
          className={CLASS_SEARCH_ID}
          placeholder="Search classes"
          value={search}
          onValueChange={setSearch}
        />
        {/* The list would take the arrow keys. */}
        <span role="none" onKeyDown={(event) => event.key === 'Escape' || event.stopPropagation()}>
          <Select label="Category" value={category} options={[['', 'All'], ...categories]} onChange={setCategory} />
        </span>
      </header>
      <Command.List label="Classes">
        {groups.map(([title, members]) => (
          <Command.Group key={title} heading={title}>
            {members.map((definition) => (
              <ClassItem
                key={getClassId(definition)}
                name={definition.name}
                kind={definition.kind}
                description={definition.description}
                closesDialog={onlySolid}
              />
            ))}
          </Command.Group>
        ))}
        {isNew && (
          <Command.Item
            className="menu-item"
            value="typed"
            onSelect={() => chooseClass(session, typed, onlySolid ? 'solid' : 'point', onlySolid)}
          >
            Use “{typed}”, which is not defined
          </Command.Item>
        )}
        {groups.length === 0 && all.length > 0 && <p className="empty-state">No class matches. Try fewer words.</p>}
      </Command.List>
      {doc.definitions.classes.length === 0 ? (
        <footer className="entity-help">
          <p>This game’s classes come from its FGD. Choose one, or type a class above.</p>
          <button className="button" onClick={() => showDialog(Preferences, { page: 'games' })}>
            Set Up Games…
          </button>
        </footer>
      ) : (
        <footer className="entity-help">
          <strong>{shown?.name}</strong>
          <p>{shown?.description}</p>
          {shown && !onlySolid && (
            <small>
              {shown.kind === 'point'
                ? 'Click it and then a view, or drag it there.'
                : 'Select brushes, then click it.'}
            </small>
          )}
        </footer>
      )}
    </Command>
  )
}

export function BrushEntityDialog(): ReactNode {
  return (
    <Modal title="Turn into Entity" className="brush-entity" onDismiss={dismissDialog}>
      <ClassBrowser onlySolid />
      <DialogButtons />
    </Modal>
  )
}

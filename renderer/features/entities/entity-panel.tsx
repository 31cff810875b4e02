import { memo, useDeferredValue, useMemo, type ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { formatCount } from '#shared/base/text-format.ts'
import { isPointEntity } from '#shared/document/document.ts'
import { getClassname, isWorldspawn, ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import { getKeyOwners, setKey } from '#shared/edit/entities/keys.ts'
import { inspectEntities, type InspectorRow } from '#shared/queries/inspect-entities.ts'
import { isManagerTarget } from '#shared/queries/references.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { runCommand } from '../../commands/registry.ts'
import { bindOperation, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useMap, useSession } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { BoundsFields } from './bounds-fields.tsx'
import { findClassNames, SuggestRow } from './key-control.tsx'
import { KeyTable, MAX_ROWS, NewKeyForm } from './key-table.tsx'
import { KeyHelp, PropertyRows, type PropertyRowsProps } from './property-rows.tsx'
import { WorldPage } from './world-page.tsx'

const MAX_IMMEDIATE_ENTITIES = 500

type OwnersProps = Omit<PropertyRowsProps, 'rows'>

/** What many classes share for their looks, and what is seldom the reason for placing one. */
const APPEARANCE_KEY_PATTERN =
  /^(?:render|zhlt_|_?minlight|light_origin|fixedlight|.*shadow|effects$|_phong|_dirt|_lightignore|_mirrorinside)/i

/** The name comes first, then what the entity does. */
const getRowRank = ({ type, name }: InspectorRow): number =>
  type === 'target_source' ? 0 : APPEARANCE_KEY_PATTERN.test(name) ? 3 : type === 'flags' ? 2 : 1

/** A `game_player_equip` has a key for each class that it gives, and the count as its value. */
function AddItemField(): ReactNode {
  const session = useSession()
  return (
    <SuggestRow
      label="Add an item"
      value=""
      placeholder="Weapon, ammo or item"
      suggest={(typed) => findClassNames(session, typed, ({ name }) => /^(?:weapon_|ammo_|item_(?!ctf))/.test(name))}
      onCommit={(key) => tryDispatchEdit(session, bindOperation(setKey, { key: key.trim(), overriddenBy: 0 }, '1'))}
    />
  )
}

/** Classes whose further keys are a list, and the control that adds to it. */
const KEY_LISTS = new Map<string, { title: string; addControl: ReactNode }>([
  [
    'multi_manager',
    {
      title: 'Targets, each with its delay in seconds',
      addControl: (
        <button className="button add-target" onClick={() => runCommand('tool.connect')}>
          Add a Target…
        </button>
      ),
    },
  ],
  ['game_player_equip', { title: 'Items, each with its count', addControl: <AddItemField /> }],
])

const isListEntry = ({ isKnown, name }: InspectorRow): boolean => !isKnown && isManagerTarget(undefined, name)

function describeEntities(owners: readonly Entity[]): string {
  const classes = new Set(owners.map(getClassname))
  const name = classes.size === 1 ? [...classes][0] || 'No class' : 'entities'
  return owners.length === 1 ? name : `${owners.length} ${classes.size === 1 ? '× ' : ''}${name}`
}

function ClassField({ doc, owners, value }: OwnersProps & { value: string | null }): ReactNode {
  const session = useSession()
  function suggestClasses(typed: string): string[] {
    const kind = isPointEntity(doc, owners[0]!) ? 'point' : 'solid'
    return findClassNames(session, typed, (definition) => definition.kind === kind && definition.name !== 'worldspawn')
  }
  return (
    <SuggestRow
      label="Class"
      value={value}
      suggest={suggestClasses}
      onCommit={(text) => tryDispatchEdit(session, bindOperation(setKey, { key: 'classname', overriddenBy: 0 }, text))}
    />
  )
}

const EntityProperties = memo(function Properties({ doc, owners }: OwnersProps): ReactNode {
  const { className, definition, rows: all } = inspectEntities(doc, owners)
  const rows = all.slice(0, MAX_ROWS).sort((a, b) => getRowRank(a) - getRowRank(b))
  const isWorld = owners.every(isWorldspawn)
  const list = KEY_LISTS.get(className?.toLowerCase() ?? '')
  const isUndefined = className !== null && !definition && !owners.every(ownsWorldBrushes)
  return (
    <>
      <div key={className} className="properties">
        {definition?.description && <p className="class-note">{definition.description}</p>}
        {isUndefined && (
          <p className="class-note">This class is not defined. Choose an FGD in Entity › Set Up Games.</p>
        )}
        {isWorld ? (
          <WorldPage doc={doc} owners={owners} rows={rows} />
        ) : (
          <>
            <ClassField doc={doc} owners={owners} value={className} />
            <PropertyRows doc={doc} owners={owners} rows={list ? rows.filter((row) => !isListEntry(row)) : rows} />
          </>
        )}
        {list && (
          <>
            <h3 className="key-list-title">{list.title}</h3>
            <PropertyRows doc={doc} owners={owners} rows={rows.filter(isListEntry)} />
            {list.addControl}
          </>
        )}
        {className !== null && !definition && <NewKeyForm />}
      </div>
      <KeyHelp rows={rows} />
    </>
  )
})

/** The keys of the selected entities, the bounds of the selected world brushes, or the keys of worldspawn. */
export function EntityPanel(): ReactNode {
  const current = useMap(useShallow(({ doc, selection }) => ({ doc, selection })))
  const deferred = useDeferredValue(current)
  // The views go first when much is selected. Edits from the panel always act on the present state.
  const { doc, selection } = current.selection.objects.size > MAX_IMMEDIATE_ENTITIES ? deferred : current
  // They also go before worldspawn's many fields when a map is opened or shown.
  const isReady = useDeferredValue(true, selection.objects.size > 0)
  const isRaw = useWorkspace((state) => state.rawKeys)
  const owners = useMemo(() => getKeyOwners(doc, selection), [doc, selection])
  const hasWorldBrushesOnly = selection.objects.size > 0 && owners.every(ownsWorldBrushes)
  const showsKeys = isRaw || !hasWorldBrushesOnly || !owners.every(isWorldspawn)
  return (
    <div className="entity-panel">
      <header>
        <h2 className="panel-title">
          {showsKeys ? describeEntities(owners) : formatCount(selection.objects.size, 'brush', 'brushes')}
        </h2>
        {hasWorldBrushesOnly && <CommandButton id="entity.make" />}
        <CommandButton id="entity.rawKeys" />
      </header>
      {hasWorldBrushesOnly && <BoundsFields />}
      {isRaw ? (
        <div className="raw-keys">
          <KeyTable owners={owners} />
        </div>
      ) : (
        isReady && showsKeys && <EntityProperties doc={doc} owners={owners} />
      )}
    </div>
  )
}

import { uniq } from 'es-toolkit'
import { Armchair, ChevronsLeftRight, Pipette } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { setProperty } from '#shared/edit/entities/property.ts'
import { setFlag } from '#shared/edit/entities/values.ts'
import type { EntityClass } from '#shared/games/entity-class.ts'
import { getSkyChoices } from '#shared/games/layered-sky.ts'
import { getProfile } from '#shared/games/profiles.ts'
import type { InspectorRow } from '#shared/queries/inspect-entities.ts'
import { completeName } from '#shared/queries/links.ts'
import { listAvailableClasses } from '#shared/queries/undefined-classes.ts'
import type { MapSession, Operation } from '#shared/session/map-session.ts'
import { getEntityFileStore } from '../../assets/entity-files.ts'
import { bindOperation, dispatchEdit, previewEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { activateTool } from '../../tools/active-tool.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { IconButton } from '../../ui/icon-button.tsx'
import { Scrubber, type NumberChange } from '../../ui/number-field.tsx'
import { Select } from '../../ui/select.tsx'
import { filterByWords, SuggestField } from '../../ui/suggest-field.tsx'
import { TextField } from '../../ui/text-field.tsx'

/** The names of the classes that satisfy `predicate` and contain every word of `query`. */
export function findClassNames(
  session: MapSession,
  query: string,
  predicate: (definition: EntityClass) => boolean,
): string[] {
  const names = listAvailableClasses(session.getState().doc)
    .filter(predicate)
    .map(({ name }) => name)
  return filterByWords(names, query)
}

/** A row that is not bound to one key. */
export function SuggestRow(field: ComponentProps<typeof SuggestField>): ReactNode {
  return (
    <div className="property">
      <span className="property-name">{field.label}</span>
      <div className="property-value">
        <SuggestField {...field} />
      </div>
    </div>
  )
}

/** No map can hold a quote, so no choice has this value. */
const NOT_SET = '"'
const NO_FILES_MESSAGE = 'No such files were found. Choose the game’s folder in Entity › Set Up Games.'

function ChoicesControl({ row }: { row: InspectorRow }): ReactNode {
  const session = useSession()
  const { label, state, value, choices } = row
  const options = new Map(choices.map((choice) => [choice.value, choice.label || choice.value]))
  const unset = state === 'mixed' ? 'mixed' : (options.get(row.default || '0') ?? (row.default || 'not set'))
  if (state === 'present' && !options.has(value)) options.set(value, value)
  return (
    <Select
      label={label}
      value={state === 'present' ? value : NOT_SET}
      options={state === 'present' ? [...options] : [[NOT_SET, unset], ...options]}
      onChange={(chosen) => void dispatchEdit(session, bindOperation(setProperty, row, chosen))}
    />
  )
}

function FlagsControl({ row }: { row: InspectorRow }): ReactNode {
  const session = useSession()
  return (
    <fieldset className="flag-list" aria-label={row.label}>
      {row.flags.map(({ bit, label, help, state, isKnown }) => (
        <Checkbox
          key={bit}
          label={isKnown && label ? label : `Unknown flag ${bit}`}
          title={`${help} (${bit})`.trim()}
          checked={state === 'mixed' ? null : state === 'on'}
          onChange={(on) => void dispatchEdit(session, bindOperation(setFlag, row.name, bit, on))}
        />
      ))}
    </fieldset>
  )
}

function Eyedropper({ row: { name, label } }: { row: InspectorRow }): ReactNode {
  const session = useSession()
  const isPicking = useSessionStore(getToolStore, ({ draft }) => draft?.kind === 'link' && draft.key === name)
  return (
    <IconButton
      icon={Pipette}
      title={`Pick ${label} in a View`}
      pressed={isPicking}
      onClick={() =>
        isPicking
          ? activateTool(session, 'select')
          : activateTool(session, 'connect', { draft: { kind: 'link', key: name } })
      }
    />
  )
}

/** `value` is the key's own number, or else its default. */
function KeyScrubber({ row, value }: { row: InspectorRow; value: number }): ReactNode {
  const session = useSession()
  const isInteger = row.type === 'integer' && Number.isInteger(value)
  const createOperation = (change: NumberChange): Operation =>
    bindOperation(setProperty, row, String(isInteger ? Math.round(change(value)) : change(value)))
  return (
    <Scrubber
      prefix={<ChevronsLeftRight />}
      step={Math.abs(value) >= 100 ? 5 : isInteger || Math.abs(value) >= 5 ? 1 : 0.05}
      // A click without a drag leaves an absent key absent.
      onChange={(change) => (change(value) === value ? null : tryDispatchEdit(session, createOperation(change)))}
      onPreview={(change) => previewEdit(session, change && createOperation(change))}
    />
  )
}

/** The editor for a key that holds one plain value. */
export function KeyControl({ row }: { row: InspectorRow }): ReactNode {
  const session = useSession()
  const { name, type, state } = row
  const field = {
    label: row.label,
    value: state === 'mixed' ? null : row.value,
    placeholder: state === 'mixed' ? 'mixed' : state === 'absent' ? row.default : '',
    onCommit: (text: string) => tryDispatchEdit(session, bindOperation(setProperty, row, text)),
  }
  const names = (purpose: 'link' | 'name') => (typed: string) => completeName(session.getState().doc, typed, purpose)
  if (type === 'flags' && row.flags.length) return <FlagsControl row={row} />
  if (type === 'choices' && row.choices.length) return <ChoicesControl row={row} />
  if (type === 'target_source') return <SuggestField {...field} suggest={names('name')} />
  if (type === 'target_destination') {
    return (
      <>
        <SuggestField {...field} suggest={names('link')} />
        <Eyedropper row={row} />
      </>
    )
  }
  if (name === 'default_weapon')
    return (
      <SuggestField
        {...field}
        suggest={(typed) => findClassNames(session, typed, (item) => item.name.startsWith('weapon_'))}
      />
    )
  const browseButton = /^(?:model|mdl)$/i.test(name) && (
    <IconButton icon={Armchair} title="Browse Models" onClick={() => useWorkspace.setState({ dockTab: 'models' })} />
  )
  const getFiles = getEntityFileStore(session).getState
  if (type === 'sky') {
    const getSkies = (): string[] =>
      uniq([
        ...getSkyChoices(getProfile(session.getState().doc).skyPresets, name, getFiles().sky),
        ...row.choices.map(({ value }) => value),
      ])
    return <SuggestField {...field} suggest={(typed) => filterByWords(getSkies(), typed)} />
  }
  if (type === 'studio' || type === 'sprite' || type === 'sound')
    return (
      <>
        <SuggestField
          {...field}
          whenNone={NO_FILES_MESSAGE}
          suggest={(typed) => filterByWords(getFiles()[type], typed)}
        />
        {browseButton}
      </>
    )
  if (type === 'integer' || type === 'float') {
    const value = Number(state === 'absent' ? row.default : row.value)
    return (
      <span className="number-field">
        {state !== 'mixed' && Number.isFinite(value) && <KeyScrubber row={row} value={value} />}
        <TextField {...field} />
      </span>
    )
  }
  return (
    <>
      <TextField {...field} />
      {browseButton}
    </>
  )
}

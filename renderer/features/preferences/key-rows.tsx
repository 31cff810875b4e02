import { Plus, X } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import type { KeymapId, Settings } from '#shared/protocol/settings.ts'
import { getKeymapId } from '../../commands/bindings.ts'
import { findFlightConflicts, findKeyConflicts, findMouseConflicts } from '../../commands/conflicts.ts'
import { FLIGHT_DIRECTIONS, type FlightDirection, type FlightKeys } from '../../commands/flight-keys.ts'
import { MODIFIERS, MOUSE_ACTIONS, type MouseAction, type MouseMap } from '../../commands/mouse-map.ts'
import { COMMANDS, type CommandId } from '../../commands/registry.ts'
import { formatShortcut } from '../../commands/shortcut-label.ts'
import { formatKeyCode, getEventShortcut, NO_SHORTCUT } from '../../commands/shortcut.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { Select } from '../../ui/select.tsx'

type Rebinding = Settings['rebindings'][KeymapId]

const MODIFIER_OPTIONS = MODIFIERS.map(
  (keys) => [keys, keys === 'none' ? 'Drag' : keys === 'off' ? 'Off' : `${keys}+drag`] as const,
)

export function updateRebindings(change: (old: Rebinding) => Partial<Rebinding>): void {
  const { settings } = useApp.getState()
  const keymap = getKeymapId(settings)
  const old = settings.rebindings[keymap]
  updateSettings({ keymap, rebindings: { ...settings.rebindings, [keymap]: { ...old, ...change(old) } } })
}

interface BindingRowProps {
  readonly title: ReactNode
  readonly conflicts?: readonly string[]
  readonly children: ReactNode
}

export function BindingRow({ title, conflicts = [], children }: BindingRowProps): ReactNode {
  return (
    <tr>
      <th scope="row">
        {title}
        {conflicts.length > 0 && <span className="refusal">Conflicts with {conflicts.join(', ')}</span>}
      </th>
      <td>{children}</td>
    </tr>
  )
}

interface KeyRecorderProps {
  readonly label: string
  readonly onKey: (event: KeyboardEvent) => void
  readonly children: ReactNode
}

/** Once pressed, it takes the next key. Esc gives up. */
function KeyRecorder({ label, onKey, children }: KeyRecorderProps): ReactNode {
  const [isListening, setListening] = useState(false)

  function listen(event: KeyboardEvent): void {
    if (!isListening || /^(?:Alt|Shift|Control|Meta|AltGraph|Tab)$/.test(event.key)) return
    const shortcut = getEventShortcut(event)
    if (shortcut === NO_SHORTCUT) return
    event.preventDefault()
    event.stopPropagation()
    setListening(false)
    if (shortcut !== 'Esc') onKey(event)
  }

  return (
    <button
      className="key-chip"
      aria-label={label}
      aria-pressed={isListening}
      onClick={() => setListening(true)}
      onKeyDown={listen}
      onBlur={() => setListening(false)}
    >
      {isListening ? 'Press a key…' : children}
    </button>
  )
}

export function CommandRow({ id, keys }: { id: CommandId; keys: readonly string[] }): ReactNode {
  const { title, needs } = COMMANDS[id]
  const bind = (next: readonly string[]): void =>
    updateRebindings((old) => ({ keys: { ...old.keys, [id]: [...new Set(next)] } }))
  return (
    <BindingRow
      title={
        <>
          {title} {needs === 'faces' && <kbd>on faces</kbd>}
        </>
      }
      conflicts={keys.flatMap((key) => findKeyConflicts(id, key))}
    >
      {keys.map((key) => (
        <button
          key={key}
          className="key-chip"
          aria-label={`Remove ${key} from ${title}`}
          onClick={ignoreRepeatClicks(() => bind(keys.filter((other) => other !== key)))}
        >
          {formatShortcut(key)} <X aria-hidden />
        </button>
      ))}
      <KeyRecorder label={`Add a key to ${title}`} onKey={(event) => bind([...keys, getEventShortcut(event)])}>
        <Plus aria-hidden />
      </KeyRecorder>
    </BindingRow>
  )
}

export function FlightRow({ way, flight }: { way: FlightDirection; flight: FlightKeys }): ReactNode {
  const key = formatKeyCode(flight[way])
  return (
    <BindingRow title={FLIGHT_DIRECTIONS[way]} conflicts={findFlightConflicts(flight, way)}>
      <KeyRecorder
        label={`Change ${key} for ${FLIGHT_DIRECTIONS[way]}`}
        onKey={({ code }) => updateRebindings((old) => ({ flight: { ...old.flight, [way]: code } }))}
      >
        {key}
      </KeyRecorder>
    </BindingRow>
  )
}

export function DragRow({ action, mouse }: { action: MouseAction; mouse: MouseMap }): ReactNode {
  const [title] = MOUSE_ACTIONS[action]
  return (
    <BindingRow title={title} conflicts={findMouseConflicts(mouse, action)}>
      <Select
        label={title}
        value={mouse[action]}
        options={MODIFIER_OPTIONS}
        onChange={(held) => updateRebindings((old) => ({ mouse: { ...old.mouse, [action]: held } }))}
      />
    </BindingRow>
  )
}

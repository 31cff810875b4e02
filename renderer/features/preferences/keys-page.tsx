import { useState, type ReactNode } from 'react'
import { KEYMAP_IDS, type Settings } from '#shared/protocol/settings.ts'
import { getFlightKeys, getKeyBindings, getKeymapId, getMouseMap } from '../../commands/bindings.ts'
import { getCommandAliases } from '../../commands/command-aliases.ts'
import { FLIGHT_DIRECTION_IDS, FLIGHT_DIRECTIONS } from '../../commands/flight-keys.ts'
import { groupCommandsByMenu } from '../../commands/menus.ts'
import { MOUSE_ACTIONS, type MouseAction } from '../../commands/mouse-map.ts'
import { PRESETS } from '../../commands/presets.ts'
import { COMMANDS } from '../../commands/registry.ts'
import { formatShortcut } from '../../commands/shortcut-label.ts'
import { formatKeyCode } from '../../commands/shortcut.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { Select } from '../../ui/select.tsx'
import { BindingRow, CommandRow, DragRow, FlightRow, updateRebindings } from './key-rows.tsx'

/** The same in both keymaps, and not to be rebound. */
const FIXED_GESTURES = [
  ['Look, or in 2D pan', 'Right-drag, or Space+drag'],
  ['Orbit', 'Alt+right-drag'],
  ['Pan', 'Middle-drag'],
  ['Zoom, or in 3D fly', 'Wheel'],
  ['Open the context menu', 'Right-click'],
  ['Select more or fewer', 'Ctrl+click'],
  ['Select a face in 3D', 'Shift+click'],
  ['Select one brush of an entity', 'Alt+click'],
  ['Select what is behind', 'Ctrl+wheel'],
  ['Change the grid’s size', 'Ctrl+Alt+wheel'],
] as const

interface BindingEntry {
  /** What a search looks in. */
  readonly words: readonly string[]
  readonly keys: readonly string[]
  readonly row: ReactNode
}

function buildBindingSections(settings: Settings): (readonly [title: string, BindingEntry[]])[] {
  const [keys, mouse, flight] = [getKeyBindings(settings), getMouseMap(settings), getFlightKeys(settings)]
  const directions = FLIGHT_DIRECTION_IDS.map((way) => ({
    words: [FLIGHT_DIRECTIONS[way]],
    keys: [formatKeyCode(flight[way])],
    row: <FlightRow key={way} way={way} flight={flight} />,
  }))
  const drags = (Object.keys(MOUSE_ACTIONS) as MouseAction[]).map((action) => ({
    words: [MOUSE_ACTIONS[action][0]],
    keys: [`${mouse[action]}+drag`],
    row: <DragRow key={action} action={action} mouse={mouse} />,
  }))
  const gestures = FIXED_GESTURES.map(([title, gesture]) => ({
    words: [title],
    keys: [gesture],
    row: (
      <BindingRow key={title} title={title}>
        <kbd>{formatShortcut(gesture)}</kbd>
      </BindingRow>
    ),
  }))
  const menus = groupCommandsByMenu().map(([title, ids]): [string, BindingEntry[]] => [
    title,
    ids.map((id) => ({
      words: [COMMANDS[id].title, ...getCommandAliases(id)],
      keys: keys[id] ?? [],
      row: <CommandRow key={id} id={id} keys={keys[id] ?? []} />,
    })),
  ])
  return [['Flight', directions], ['Mouse', [...drags, ...gestures]], ...menus]
}

/** One letter is in nearly every title, so it asks for the key alone. */
function matchesSearch(query: string, section: string, { words, keys }: BindingEntry): boolean {
  const getBaseKey = (shortcut: string): string | undefined => shortcut.split(/\+(?!$)/).at(-1)
  if (query.length === 1) return keys.some((key) => getBaseKey(key.toLowerCase()) === query)
  const text = [section, ...words, ...keys].join(' ').toLowerCase()
  return query.split(/\s+/).every((word) => text.includes(word))
}

export function KeysPage(): ReactNode {
  const settings = useApp((state) => state.settings)
  const [search, setSearch] = useState('')
  const query = search.trim().toLowerCase()
  const sections = buildBindingSections(settings)
    .map(([title, entries]) => ({ title, found: entries.filter((entry) => matchesSearch(query, title, entry)) }))
    .filter(({ found }) => found.length)
  return (
    <>
      <div className="shortcuts-head">
        <input
          aria-label="Find a command or key"
          placeholder="Find a command or key"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Select
          label="Keymap"
          value={getKeymapId(settings)}
          options={KEYMAP_IDS.map((id) => [id, PRESETS[id].title])}
          onChange={(keymap) => updateSettings({ keymap })}
        />
        <button className="button" onClick={() => updateRebindings(() => ({ keys: {}, mouse: {}, flight: {} }))}>
          Reset This Keymap
        </button>
      </div>
      <div className="shortcuts-list">
        {sections.map(({ title, found }) => (
          <table key={title}>
            <caption>{title}</caption>
            <tbody>{found.map(({ row }) => row)}</tbody>
          </table>
        ))}
        {sections.length === 0 && <p className="empty-state">No command has that name or key. Try fewer words.</p>}
      </div>
    </>
  )
}

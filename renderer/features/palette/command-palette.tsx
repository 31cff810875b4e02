import { Command, defaultFilter } from 'cmdk'
import { useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { getCommandAliases } from '../../commands/command-aliases.ts'
import {
  getCommandTitle,
  isCommandEnabled,
  listCommandIds,
  runCommand,
  type CommandId,
} from '../../commands/registry.ts'
import { getShortcutLabel } from '../../commands/shortcut-label.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { Modal } from '../../ui/modal.tsx'

/** The dialog restores the focus in a microtask. The command follows it, since it may focus a field of its own. */
function runAfterClosing(id: CommandId): void {
  flushSync(dismissDialog)
  queueMicrotask(() => runCommand(id))
}

/** The commands that match `query`, best first. The library's own sort leaves disabled items at the top. */
const searchCommands = (query: string): CommandId[] =>
  listCommandIds()
    .map((id) => ({ id, score: query ? defaultFilter(getCommandTitle(id), query, getCommandAliases(id)) : 1 }))
    .filter(({ id, score }) => score > 0 && id !== 'app.palette')
    .sort((a, b) => b.score - a.score)
    .map(({ id }) => id)

export function CommandPalette(): ReactNode {
  const [query, setQuery] = useState('')
  return (
    <Modal title="Commands" className="palette" onDismiss={dismissDialog}>
      <Command label="Find a command" loop shouldFilter={false}>
        <Command.Input placeholder="Type a command…" value={query} onValueChange={setQuery} />
        <Command.List>
          <Command.Empty className="empty-state">No command has that name.</Command.Empty>
          {searchCommands(query).map((id) => (
            <Command.Item
              key={id}
              className="menu-item"
              data-command={id}
              value={getCommandTitle(id)}
              disabled={!isCommandEnabled(id)}
              onSelect={() => runAfterClosing(id)}
            >
              {getCommandTitle(id)}
              <kbd aria-hidden>{getShortcutLabel(id)}</kbd>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Modal>
  )
}

import { FilePlus, FolderCog, FolderOpen, Mountain, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import icon from '../../assets/icon.svg'
import { COMMANDS, runCommand, type CommandId } from '../commands/registry.ts'
import { getShortcutLabel } from '../commands/shortcut-label.ts'
import { KeymapPrompt } from '../features/preferences/keymap-prompt.tsx'
import { useApp } from '../platform/app-state.ts'

const START_COMMANDS: readonly (readonly [CommandId, LucideIcon, string])[] = [
  ['file.new', FilePlus, 'An empty Nightfire map'],
  ['file.open', FolderOpen, 'Nightfire, Half-Life or Quake'],
  ['file.sample', Mountain, 'A small deathmatch map to try things on'],
  ['library.games', FolderCog, 'Say where your games’ textures are'],
]

export function Welcome(): ReactNode {
  const recent = useApp((state) => state.recent)
  return (
    <section className="welcome" aria-label="Welcome">
      <header>
        <img src={icon} alt="" />
        <div>
          <h1>Brushfire</h1>
          <p>A level editor for James Bond 007: Nightfire, Half-Life and Quake</p>
        </div>
      </header>
      <div>
        <h2>Start</h2>
        {START_COMMANDS.map(([id, Icon, description]) => (
          <button key={id} className="welcome-item" onClick={() => runCommand(id)}>
            <Icon aria-hidden />
            <span>
              {COMMANDS[id].title} <small>{description}</small>
            </span>
            <kbd>{getShortcutLabel(id)}</kbd>
          </button>
        ))}
      </div>
      <div>
        <h2>Recent</h2>
        {recent.slice(0, 6).map((file) => (
          <button key={file.handle} className="welcome-item" onClick={() => runCommand('file.open', file.handle)}>
            <span>
              {file.name} <small>{file.directory}</small>
            </span>
          </button>
        ))}
        {recent.length === 0 && <p>Maps that you open are listed here. You can also drop one on this window.</p>}
      </div>
      <KeymapPrompt />
    </section>
  )
}

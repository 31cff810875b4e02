import type { LucideIcon } from 'lucide-react'
import { hasMap } from '../editor/sessions.ts'
import { useWorkspace, type DockTab, type Workspace } from '../editor/workspace.ts'
import type { Command } from './command.ts'

type WorkspaceFlag = { [Name in keyof Workspace]: Workspace[Name] extends boolean ? Name : never }[keyof Workspace]

export const createToggleCommand = (title: string, icon: LucideIcon, name: WorkspaceFlag): Command => ({
  title,
  icon,
  enabled: hasMap,
  checked: () => useWorkspace.getState()[name],
  run: () => useWorkspace.setState((state) => ({ [name]: !state[name] })),
})

export function createChoiceCommand<Name extends keyof Workspace>(
  title: string,
  icon: LucideIcon | undefined,
  name: Name,
  value: Workspace[Name],
): Command {
  return {
    title,
    icon,
    enabled: hasMap,
    checked: () => useWorkspace.getState()[name] === value,
    run: () => useWorkspace.setState({ [name]: value }),
  }
}

/** Shows or hides a panel of the dock. */
export const createDockCommand = (title: string, icon: LucideIcon, tab: DockTab): Command => ({
  ...createChoiceCommand(title, icon, 'dockTab', tab),
  run: () => useWorkspace.setState(({ dockTab }) => ({ dockTab: dockTab === tab ? null : tab })),
})

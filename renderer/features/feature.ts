import type { ComponentType } from 'react'
import type { MapSession } from '#shared/session/map-session.ts'
import type { Command } from '../commands/command.ts'
import type { ToolId } from '../editor/tool-state.ts'
import type { DockTab, InspectorTab } from '../editor/workspace.ts'

/** What a directory of `features/` contributes to the editor. `app/features.ts` lists them. */
export interface Feature {
  readonly commands?: Readonly<Record<string, Command>>
  /** Runs once, when the window starts. */
  readonly start?: () => void
  /** Runs for each map that opens, before its tab is shown. The result is disposed when the map closes. */
  readonly activate?: (session: MapSession) => Disposable
  /** Tabs of the inspector and of the dock, by their ids in the stored layout. */
  readonly panels?: Partial<Record<InspectorTab | DockTab, { readonly title: string; readonly Panel: ComponentType }>>
  /** Shown in the bar above the views while that tool is active. */
  readonly toolOptions?: Partial<Record<ToolId, ComponentType>>
  readonly StatusItem?: ComponentType
}

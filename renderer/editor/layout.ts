import { pick } from 'es-toolkit'
import { layoutSchema, type Layout } from '#shared/protocol/layout.ts'
import { FILTER_IDS, type FilterId } from '#shared/queries/filters.ts'
import { persistSettings, useApp } from '../platform/app-state.ts'
import { createGlobalStore } from '../platform/stores.ts'
import { useWorkspace } from './workspace.ts'

/** These are stored with the layout, but `resetLayout` keeps them. */
const VIEW_OPTION_KEYS = ['showLabels', 'showArrows', 'fadeWithDepth', 'linkMode', 'filters'] as const
const WORKSPACE_LAYOUT_KEYS = [
  'maximisedView',
  'largeUv',
  'inspectorTab',
  'dockTab',
  'showLabels',
  'showArrows',
  'fadeWithDepth',
  'linkMode',
] as const

/** The panels keep their own sizes. These are the ones that they start with, again after each reset. */
export const useLayout = createGlobalStore({ ...layoutSchema.parse({}), resets: 0 })

/** Not through `updateSettings`, which would draw every view again. */
export function updateLayout(change: Partial<Layout>): void {
  useLayout.setState(change)
  persistSettings({ layout: layoutSchema.parse(useLayout.getState()) })
}

const pickWorkspaceLayout = (from: Pick<Layout, (typeof WORKSPACE_LAYOUT_KEYS)[number]>): typeof from =>
  Object.fromEntries(WORKSPACE_LAYOUT_KEYS.map((name) => [name, from[name]])) as typeof from

function applyLayout(layout: Layout): void {
  useWorkspace.setState({
    ...pickWorkspaceLayout(layout),
    ...(layout.maximisedView && { activeView: layout.maximisedView }),
  })
}

export function resetLayout(): void {
  const layout = layoutSchema.parse(pick(useLayout.getState(), VIEW_OPTION_KEYS))
  updateLayout(layout)
  applyLayout(layout)
  useLayout.setState(({ resets }) => ({ resets: resets + 1 }))
}

export const getStoredFilters = (): Set<FilterId> =>
  new Set(FILTER_IDS.filter((id) => useLayout.getState().filters.includes(id)))

/** Returns the function that stops it. */
export const subscribeToLayoutReset = (listener: (layout: Layout) => void): (() => void) =>
  useLayout.subscribe((layout, previous) => layout.resets !== previous.resets && listener(layout))

/** Lays the window out as it was left, and stores each change. */
export function subscribeToLayout(): void {
  const { layout } = useApp.getState().settings
  useLayout.setState(layout)
  applyLayout(layout)
  useWorkspace.subscribe((state, previous) => {
    if (WORKSPACE_LAYOUT_KEYS.some((name) => state[name] !== previous[name])) updateLayout(pickWorkspaceLayout(state))
  })
}

import { Tabs } from '@base-ui/react/tabs'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { DOCK_TABS, INSPECTOR_TABS } from '#shared/protocol/layout.ts'
import { useWorkspace, type DockTab, type InspectorTab } from '../editor/workspace.ts'
import type { Feature } from '../features/feature.ts'
import { IconButton } from '../ui/icon-button.tsx'
import { FEATURES } from './features.ts'
import { SessionBoundary } from './session-boundary.tsx'

const PANELS = Object.assign({}, ...FEATURES.map(({ panels }) => panels)) as Required<NonNullable<Feature['panels']>>

function PanelTabs({ ids }: { ids: readonly (DockTab | InspectorTab)[] }): ReactNode {
  return (
    <>
      <Tabs.List className="tabs" activateOnFocus>
        {ids.map((id) => (
          <Tabs.Tab key={id} value={id}>
            {PANELS[id].title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {ids.map((id) => {
        const { Panel } = PANELS[id]
        return (
          <Tabs.Panel key={id} value={id} className="tab-panel" tabIndex={-1}>
            <SessionBoundary name="this panel">
              <Panel />
            </SessionBoundary>
          </Tabs.Panel>
        )
      })}
    </>
  )
}

export function Inspector(): ReactNode {
  const tab = useWorkspace((state) => state.inspectorTab)
  return (
    <Tabs.Root
      render={<aside aria-label="Inspector" />}
      className="inspector"
      value={tab}
      onValueChange={(inspectorTab: InspectorTab) => useWorkspace.setState({ inspectorTab })}
    >
      <PanelTabs ids={INSPECTOR_TABS} />
    </Tabs.Root>
  )
}

const setDockTab = (dockTab: DockTab | null): void => useWorkspace.setState({ dockTab })

/** The panels under the views. */
export function Dock({ tab }: { tab: DockTab }): ReactNode {
  return (
    <Tabs.Root render={<section aria-label="Panels" />} className="dock" value={tab} onValueChange={setDockTab}>
      <IconButton icon={X} title="Close the Panel" className="dock-close" onClick={() => setDockTab(null)} />
      <PanelTabs ids={DOCK_TABS} />
    </Tabs.Root>
  )
}

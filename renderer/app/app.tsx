import { CSPProvider } from '@base-ui/react/csp-provider'
import { Tooltip } from '@base-ui/react/tooltip'
import type { ReactNode } from 'react'
import { Group, Panel, Separator } from 'react-resizable-panels'
import { hasMap, useSessions } from '../editor/sessions.ts'
import { useWorkspace } from '../editor/workspace.ts'
import { Banners } from '../features/files/banners.tsx'
import { MapTabs } from '../features/files/map-tabs.tsx'
import { UvPanel } from '../features/texturing/uv-panel.tsx'
import { PanelBoundary } from '../ui/panel-boundary.tsx'
import { ViewMenu } from '../viewport/view-menu.tsx'
import { Viewports } from '../viewport/viewports.tsx'
import { Dialogs } from './dialogs.tsx'
import { Dock, Inspector } from './panels.tsx'
import { SessionBoundary } from './session-boundary.tsx'
import { StatusBar } from './status-bar.tsx'
import { Toast } from './toast.tsx'
import { ToolOptions } from './tool-options.tsx'
import { ToolStrip, TopBar } from './top-bar.tsx'
import { usePersistedSize } from './use-persisted-size.ts'
import { Welcome } from './welcome.tsx'

function ViewsAndDock(): ReactNode {
  const dockTab = useWorkspace((state) => state.dockTab)
  const { panelRef, size, onLayoutChanged } = usePersistedSize('dockHeight')
  return (
    <Group orientation="vertical" onLayoutChanged={onLayoutChanged}>
      <Panel id="views" minSize={160}>
        <PanelBoundary name="the views">
          <Viewports uvEditor={<UvPanel />} />
        </PanelBoundary>
      </Panel>
      {dockTab && (
        <>
          <Separator className="divider" aria-label="Height of the panel" />
          <Panel
            id="dock"
            panelRef={panelRef}
            defaultSize={size}
            minSize={110}
            groupResizeBehavior="preserve-pixel-size"
          >
            <Dock tab={dockTab} />
          </Panel>
        </>
      )}
    </Group>
  )
}

/** It is laid out behind the welcome screen, so that the canvas is ready when a map arrives. */
function Editor({ showsMap }: { showsMap: boolean }): ReactNode {
  const { panelRef, size, onLayoutChanged } = usePersistedSize('inspectorWidth')
  return (
    <div className="editor" data-shown={showsMap}>
      <PanelBoundary name="the tools">
        <ToolStrip />
      </PanelBoundary>
      <Group onLayoutChanged={onLayoutChanged}>
        <Panel minSize={300}>
          <div className="work-area">
            <SessionBoundary name="the tool’s options">
              <ToolOptions />
            </SessionBoundary>
            <ViewsAndDock />
          </div>
        </Panel>
        <Separator className="divider" aria-label="Width of the inspector" />
        <Panel
          panelRef={panelRef}
          defaultSize={size}
          minSize={260}
          maxSize="60%"
          groupResizeBehavior="preserve-pixel-size"
        >
          <PanelBoundary name="the inspector">
            <Inspector />
          </PanelBoundary>
        </Panel>
      </Group>
      {showsMap && (
        <SessionBoundary name="the status bar">
          <StatusBar />
        </SessionBoundary>
      )}
    </div>
  )
}

export function App(): ReactNode {
  const showsMap = useSessions(({ active }) => hasMap(active))
  return (
    <CSPProvider disableStyleElements>
      <Tooltip.Provider delay={500}>
        <PanelBoundary name="the menus">
          <TopBar />
        </PanelBoundary>
        <PanelBoundary name="the tabs">
          <MapTabs />
        </PanelBoundary>
        <PanelBoundary name="the messages">
          <Banners />
        </PanelBoundary>
        <main>
          <Editor showsMap={showsMap} />
          {!showsMap && (
            <PanelBoundary name="the welcome screen">
              <Welcome />
            </PanelBoundary>
          )}
          <Toast />
        </main>
        <Dialogs />
        <PanelBoundary name="the context menu">
          <ViewMenu />
        </PanelBoundary>
      </Tooltip.Provider>
    </CSPProvider>
  )
}

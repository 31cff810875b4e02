import { useEffect } from 'react'
import { usePanelRef, type GroupProps } from 'react-resizable-panels'
import { subscribeToLayoutReset, updateLayout, useLayout } from '../editor/layout.ts'

interface PersistedSize {
  readonly panelRef: ReturnType<typeof usePanelRef>
  readonly size: number
  readonly onLayoutChanged: GroupProps['onLayoutChanged']
}

/** For a panel whose size the mapper's drags set, and the layout remembers. A small window's squeeze is not kept. */
export function usePersistedSize(name: 'inspectorWidth' | 'dockHeight'): PersistedSize {
  const panelRef = usePanelRef()
  useEffect(() => subscribeToLayoutReset((layout) => panelRef.current?.resize(layout[name])), [panelRef, name])
  return {
    panelRef,
    size: useLayout.getState()[name],
    onLayoutChanged(_, { isUserInteraction }) {
      // The panel is measured, so it must first have been laid out.
      if (isUserInteraction)
        requestAnimationFrame(() => panelRef.current && updateLayout({ [name]: panelRef.current.getSize().inPixels }))
    },
  }
}

import { Tabs } from '@base-ui/react/tabs'
import { X } from 'lucide-react'
import { useEffect, useRef, useState, type DragEvent, type MouseEvent, type ReactNode } from 'react'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore, hasUnsavedWork } from '../../editor/map-file.ts'
import { moveSession, showSession, useSessions } from '../../editor/sessions.ts'
import { getActivePane } from '../../editor/views.ts'
import { enqueueInput } from '../../platform/edit-queue.ts'
import { reportRejection } from '../../platform/notices.ts'
import { useTracked } from '../../platform/stores.ts'
import { isRepeatClick } from '../../ui/repeat-click.ts'
import { closeMap, getNameQualifier } from './close.ts'

const MIDDLE_BUTTON = 1

interface MapTabProps {
  readonly session: MapSession
  readonly isActive: boolean
  readonly onDragStart: () => void
  readonly onDrop: () => void
}

function MapTab({ session, isActive, onDragStart, onDrop }: MapTabProps): ReactNode {
  const element = useRef<HTMLElement>(null)
  const { name, file } = useTracked(getFileStore(session).getState)
  const isUnsaved = useTracked(() => hasUnsavedWork(session))
  const qualifier = useTracked(() => getNameQualifier(session))
  const close = (): void => enqueueInput(() => reportRejection(closeMap(session).then(() => getActivePane()?.focus())))
  function handleCloseClick(event: MouseEvent): void {
    event.stopPropagation()
    if (!isRepeatClick(event)) close()
  }
  function handleDragOver(event: DragEvent): void {
    if (event.dataTransfer.types.includes('application/x-brushfire-tab')) event.preventDefault()
  }
  useEffect(() => {
    if (!isActive) return
    const tab = element.current!
    const observer = new ResizeObserver(() => tab.scrollIntoView({ block: 'nearest', inline: 'nearest' }))
    observer.observe(tab.parentElement!)
    return () => observer.disconnect()
  }, [isActive])
  return (
    <Tabs.Tab
      ref={element}
      render={<div />}
      nativeButton={false}
      className="map-tab"
      value={session.id}
      title={file ? `${name}\n${file.directory}` : name}
      aria-description={
        [isUnsaved && 'Unsaved', qualifier && `In ${qualifier}`].filter(Boolean).join('. ') || undefined
      }
      data-unsaved={isUnsaved}
      draggable
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('application/x-brushfire-tab', session.id)
        onDragStart()
      }}
      onDragOver={handleDragOver}
      onDrop={onDrop}
      onClick={({ detail }) => detail > 0 && getActivePane()?.focus()}
      onAuxClick={({ button }) => button === MIDDLE_BUTTON && close()}
      onKeyDown={(event) => {
        if (event.key !== 'Delete') return
        event.preventDefault()
        close()
      }}
    >
      <span className="map-tab-name">{name}</span>
      {qualifier && <small aria-hidden>{qualifier}</small>}
      {/* A tab may contain no other control. Delete and File › Close Map do the same by keyboard. */}
      <span
        className="map-tab-close"
        title={`Close ${name}`}
        aria-hidden
        onPointerDown={(event) => event.stopPropagation()}
        onClick={handleCloseClick}
      >
        <X />
      </span>
    </Tabs.Tab>
  )
}

export function MapTabs(): ReactNode {
  const { sessions, active } = useSessions()
  const [draggedId, setDraggedId] = useState<string | null>(null)
  const dragged = sessions.find(({ id }) => id === draggedId)
  return (
    <Tabs.Root
      className="map-tabs"
      value={active.id}
      onValueChange={(id: string, { reason }) =>
        reason === 'none' && enqueueInput(() => showSession(sessions.find((session) => session.id === id)!))
      }
    >
      <Tabs.List
        aria-label="Open maps"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
        onDragEnd={() => setDraggedId(null)}
      >
        {sessions.map((session, index) => (
          <MapTab
            key={session.id}
            session={session}
            isActive={session === active}
            onDragStart={() => setDraggedId(session.id)}
            onDrop={() => dragged && moveSession(dragged, index)}
          />
        ))}
      </Tabs.List>
    </Tabs.Root>
  )
}

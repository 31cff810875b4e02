import { useVirtualizer } from '@tanstack/react-virtual'
import { clamp } from 'es-toolkit'
import { useEffect, useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { useSession } from '../../editor/sessions.ts'
import { applyModel, placeModel } from './actions.ts'
import { ModelTile } from './model-tile.tsx'

/** As in `models.css`. */
const TILE_WIDTH = 104
const TILE_HEIGHT = 112

interface ModelGridProps {
  readonly paths: readonly string[]
  readonly activePath: string | null
  readonly onActivate: (path: string) => void
}

/** Renders only the visible rows. `paths` must not be empty. */
export function ModelGrid({ paths, activePath, onActivate }: ModelGridProps): ReactNode {
  const session = useSession()
  const id = useId()
  const list = useRef<HTMLDivElement>(null)
  const [columnCount, setColumnCount] = useState(1)
  // oxlint-disable-next-line react/incompatible-library -- The page is not built with the React Compiler.
  const virtualizer = useVirtualizer({
    count: Math.ceil(paths.length / columnCount),
    estimateSize: () => TILE_HEIGHT,
    getScrollElement: () => list.current,
  })
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setColumnCount(Math.floor(entry!.contentRect.width / TILE_WIDTH) || 1),
    )
    observer.observe(list.current!)
    return () => observer.disconnect()
  }, [])
  const activeIndex = paths.indexOf(activePath ?? '')
  const activeRow = Math.floor(Math.max(activeIndex, 0) / columnCount)
  useEffect(() => virtualizer.scrollToIndex(activeRow), [virtualizer, activeRow, paths])

  function handleKey(event: KeyboardEvent<HTMLElement>): void {
    const steps: Readonly<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columnCount,
      ArrowDown: columnCount,
      Home: -paths.length,
      End: paths.length,
    }
    const [step, path] = [steps[event.key], paths[Math.max(activeIndex, 0)]!]
    if (!step && event.key !== 'Enter') return
    event.preventDefault()
    event.currentTarget.focus()
    if (step) onActivate(paths[clamp(activeIndex + step, 0, paths.length - 1)]!)
    else if (!applyModel(session, path)) placeModel(session, path)
  }

  return (
    <div
      ref={list}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A `select` element cannot hold images.
      role="listbox"
      className="model-grid"
      aria-label="Models"
      aria-activedescendant={activeIndex < 0 ? undefined : id + activePath}
      tabIndex={0}
      onKeyDown={handleKey}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ top: start }}>
            {paths.slice(index * columnCount, (index + 1) * columnCount).map((path) => (
              <ModelTile key={path} id={id + path} path={path} isActive={path === activePath} onActivate={onActivate} />
            ))}
          </div>
        ))}
      </div>
    </div>
  )
}

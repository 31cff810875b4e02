import { ContextMenu } from '@base-ui/react/context-menu'
import { useVirtualizer } from '@tanstack/react-virtual'
import { clamp } from 'es-toolkit'
import { Check } from 'lucide-react'
import {
  use,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react'
import { getEventShortcut } from '../../commands/shortcut.ts'
import { FullWindowContext, useTileSize } from './browser-state.ts'
import type { TextureEntry } from './entries.ts'
import { TEXTURE_ACTIONS, useIsFavourite, useRunTextureAction } from './texture-actions.ts'
import { TextureTile } from './texture-tile.tsx'

/** These agree with `textures.css`. */
const GRID_PADDING = 4
const TILE_PADDING = 4
const CAPTION_HEIGHT = 32
const LINE_HEIGHT = 14
/** An upper bound for the monospace font of whole names. */
const CHARACTER_WIDTH = 7

interface TextureGridProps {
  readonly entries: readonly TextureEntry[]
  /** The index of the entry that keys and buttons act on. */
  readonly active: number
  readonly onActivate: (entry: TextureEntry) => void
}

function ActionMenu({ name }: { name: string }): ReactNode {
  const runAction = useRunTextureAction()
  const isFavourite = useIsFavourite(name)
  return (
    <ContextMenu.Portal>
      <ContextMenu.Positioner className="floating">
        <ContextMenu.Popup className="menu" aria-label={name}>
          {Object.values(TEXTURE_ACTIONS).map((action) => (
            <ContextMenu.Item key={action.title} className="menu-item" onClick={() => runAction(action, name)}>
              <span className="menu-mark">
                {action === TEXTURE_ACTIONS.favourite && isFavourite && <Check aria-hidden />}
              </span>
              {action.title}
              <kbd aria-hidden>{action.shortcut}</kbd>
            </ContextMenu.Item>
          ))}
        </ContextMenu.Popup>
      </ContextMenu.Positioner>
    </ContextMenu.Portal>
  )
}

/** Only the rows in sight exist. There must be at least one entry. */
export function TextureGrid({ entries, active, onActivate }: TextureGridProps): ReactNode {
  const runAction = useRunTextureAction()
  const scroller = useRef<HTMLDivElement>(null)
  const id = useId()
  const [width, setWidth] = useState(0)
  const [tileSize] = useTileSize()
  const showsWholeNames = use(FullWindowContext)
  const maxNameLength = useMemo(() => entries.reduce((max, { name }) => Math.max(max, name.length), 1), [entries])
  const columns = Math.max(1, Math.floor(width / (tileSize + 2 * TILE_PADDING)))
  const size = Math.max(1, Math.floor(width / columns) - 2 * TILE_PADDING)
  const nameLineCount = showsWholeNames ? Math.ceil(maxNameLength / Math.max(1, Math.floor(size / CHARACTER_WIDTH))) : 1
  const rowHeight = size + 2 * TILE_PADDING + CAPTION_HEIGHT + (nameLineCount - 1) * LINE_HEIGHT
  // oxlint-disable-next-line react/incompatible-library -- The page is not built with the React Compiler.
  const rows = useVirtualizer({
    count: width && Math.ceil(entries.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 2,
  })
  const activeEntry = entries[active]!

  useLayoutEffect(() => {
    const element = scroller.current!
    const measure = (): void => setWidth(Math.max(0, element.clientWidth - 2 * GRID_PADDING))
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    measure()
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => rows.measure(), [rows, rowHeight])

  const revealActive = useEffectEvent(() => {
    const element = scroller.current!
    const top = Math.floor(active / columns) * rowHeight
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight))
  })
  // The rows' new height reaches the page one render after it is measured.
  const height = rows.getTotalSize()
  useLayoutEffect(() => revealActive(), [active, activeEntry.key, height])

  function getTargetEntry({ target }: MouseEvent): TextureEntry | undefined {
    return entries[Number((target as Element).closest<HTMLElement>('[role=option]')?.dataset.index)]
  }

  function onClick(event: MouseEvent): void {
    const entry = getTargetEntry(event)
    // Applying can change the list, so the second click of a double click may land on another texture.
    if (!entry || event.detail > 1) return
    onActivate(entry)
    runAction(TEXTURE_ACTIONS[event.altKey || event.shiftKey ? 'current' : 'apply'], entry.name)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const shortcut = getEventShortcut(event.nativeEvent)
    const page = columns * Math.max(1, Math.floor(event.currentTarget.clientHeight / rowHeight))
    const steps: Readonly<Record<string, number>> = {
      Left: -1,
      Right: 1,
      Up: -columns,
      Down: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    }
    const step = steps[shortcut]
    const action = Object.values(TEXTURE_ACTIONS).find((candidate) => candidate.shortcut === shortcut)
    if (step) onActivate(entries[clamp(active + step, 0, entries.length - 1)]!)
    else if (action) runAction(action, activeEntry.name)
    else return
    event.preventDefault()
  }

  return (
    <ContextMenu.Root>
      <ContextMenu.Trigger
        ref={scroller}
        className="texture-grid"
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A `select` element cannot hold pictures.
        role="listbox"
        aria-label="Textures"
        aria-activedescendant={id + active}
        tabIndex={0}
        onClick={onClick}
        onKeyDown={onKeyDown}
        data-has-menu
        onContextMenu={(event) => onActivate(getTargetEntry(event) ?? activeEntry)}
      >
        <div style={{ height }}>
          {rows.getVirtualItems().map(({ index: row, start }) => (
            <div key={row} className="texture-row" style={{ top: start }}>
              {entries.slice(row * columns, (row + 1) * columns).map((entry, column) => {
                const index = row * columns + column
                const position = { id: id + index, index, count: entries.length, isActive: index === active }
                return <TextureTile key={entry.key} entry={entry} size={size} {...position} />
              })}
            </div>
          ))}
        </div>
      </ContextMenu.Trigger>
      <ActionMenu name={activeEntry.name} />
    </ContextMenu.Root>
  )
}

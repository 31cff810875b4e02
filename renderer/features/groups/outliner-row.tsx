import {
  ArrowLeftToLine,
  Ban,
  Box,
  Boxes,
  ChevronRight,
  Diamond,
  Eye,
  EyeOff,
  Group,
  Layers,
  Link,
  Lock,
  LockOpen,
  type LucideIcon,
} from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { getBrushIds, type MapDocument } from '#shared/document/document.ts'
import { getClassname } from '#shared/document/entity.ts'
import { countGroupObjects } from '#shared/document/group-members.ts'
import { getGroupTree } from '#shared/document/group-tree.ts'
import { getTargetname } from '#shared/queries/references.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { TextField } from '../../ui/text-field.tsx'
import { moveSelectionToGroup } from './actions.ts'
import { getRowKey, isRowInSet, type OutlinerNode } from './outliner-rows.ts'
import { getOutlinerStore, setRowsExpanded } from './outliner-state.ts'
import { getRowGroup, hasFlag, renameRow, toggleFlag } from './row-actions.ts'

export const ROW_HEIGHT = 22
const INDENT = 12
const MAX_INDENT_DEPTH = 8

interface RowCaption {
  readonly icon: LucideIcon
  readonly title: string
  readonly note: string
  /** What renaming starts from. */
  readonly name?: string
}

/** Brushes are numbered within their entity, as the compilers count them. */
function getRowCaption(session: MapSession, doc: MapDocument, row: OutlinerNode): RowCaption {
  const group = getRowGroup(session, row)
  if (group) {
    const icon = group.kind === 'layer' ? Layers : getGroupTree(doc).links.has(group.id) ? Link : Group
    return { icon, title: group.name || 'Unnamed', note: String(countGroupObjects(doc, group.id)), name: group.name }
  }
  const brush = doc.brushes.get(row.id)
  if (brush) {
    const note = brush.faceCount ? brush.slab.textures[brush.firstFace]! : ''
    return { icon: Box, title: `Brush ${getBrushIds(doc, brush.entity).indexOf(brush.id)}`, note }
  }
  const entity = doc.entities.get(row.id)!
  const name = getTargetname(entity) ?? ''
  return {
    icon: row.isOpen === undefined ? Diamond : Boxes,
    title: getClassname(entity) || 'No class',
    note: name,
    name,
  }
}

interface RowButtonProps {
  readonly icon: LucideIcon
  readonly title: string
  readonly className?: string
  readonly isOn?: boolean
  readonly run: (event: MouseEvent) => void
}

/** The tree has keys for all of these, and keeps the focus. */
function RowButton({ icon: Icon, title, className, isOn, run }: RowButtonProps): ReactNode {
  return (
    <button
      className={className}
      tabIndex={-1}
      title={title}
      aria-label={title}
      data-on={isOn}
      onClick={(event) => {
        event.stopPropagation()
        run(event)
      }}
    >
      <Icon aria-hidden />
    </button>
  )
}

interface OutlinerRowProps {
  readonly row: OutlinerNode
  readonly top: number
  readonly isActive: boolean
  readonly onClick: (event: MouseEvent) => void
  readonly onMenu: () => void
  readonly takeFocus: () => void
}

export function OutlinerRow({ row, top, isActive, onClick, onMenu, takeFocus }: OutlinerRowProps): ReactNode {
  const session = useSession()
  const { doc, selection, visibility } = useMap((state) => state)
  const key = getRowKey(row)
  const isRenaming = useSessionStore(getOutlinerStore, (state) => state.renaming === key)
  const isTarget = useMap((state) => row.kind === 'group' && row.id === (state.openGroup ?? state.currentLayer))
  const group = getRowGroup(session, row)
  const { icon: Icon, title, note, name = '' } = getRowCaption(session, doc, row)
  const [isHidden, isLocked] = [hasFlag(session, row, 'hidden'), hasFlag(session, row, 'locked')]

  function stopRenaming(): void {
    getOutlinerStore(session).setState({ renaming: null })
    // After Enter or Esc nothing has the focus; after a click elsewhere, that keeps it.
    setTimeout(() => document.activeElement === document.body && takeFocus())
  }

  return (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The tree takes the keys.
    <div
      id={`outliner-${key}`}
      role="treeitem"
      aria-label={`${title} ${note}`.trim()}
      aria-level={row.depth + 1}
      aria-expanded={row.isOpen}
      aria-selected={isRowInSet(doc, row, selection.objects)}
      aria-current={isTarget || undefined}
      data-active={isActive}
      data-hidden={isHidden || isRowInSet(doc, row, visibility.hidden)}
      style={{ top, height: ROW_HEIGHT, paddingLeft: Math.min(row.depth, MAX_INDENT_DEPTH) * INDENT }}
      onMouseDown={(event) => {
        if (isRenaming) return
        event.preventDefault()
        takeFocus()
      }}
      onClick={isRenaming ? undefined : onClick}
      onContextMenu={onMenu}
    >
      {row.isOpen === undefined ? (
        <span className="twisty" />
      ) : (
        <RowButton
          icon={ChevronRight}
          className="twisty"
          title={row.isOpen ? 'Collapse' : 'Expand'}
          isOn={row.isOpen}
          run={() => setRowsExpanded(session, [key], !row.isOpen)}
        />
      )}
      <Icon aria-hidden />
      {isRenaming ? (
        <span className="row-name" onBlur={stopRenaming}>
          <TextField
            label="New name"
            value={name}
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- The mapper has just asked to type here.
            autoFocus
            onFocus={(event) => event.target.select()}
            onCommit={(text) => renameRow(session, row, text)}
          />
        </span>
      ) : (
        <span className="row-name" title={isTarget ? `${title}: new objects go here` : `${title} ${note}`}>
          {title} <small>{note}</small>
        </span>
      )}
      {group?.omitted && <Ban aria-label="Omitted from export" />}
      {group && selection.objects.size > 0 && (
        <RowButton
          icon={ArrowLeftToLine}
          title="Move selection here"
          run={ignoreRepeatClicks(() => void moveSelectionToGroup(session, group))}
        />
      )}
      <RowButton
        icon={isLocked ? Lock : LockOpen}
        title={isLocked ? 'Unlock' : 'Lock'}
        isOn={isLocked}
        run={() => toggleFlag(session, row, 'locked')}
      />
      <RowButton
        icon={isHidden ? EyeOff : Eye}
        className="eye"
        title={isHidden ? 'Show' : 'Hide'}
        isOn={isHidden}
        run={() => toggleFlag(session, row, 'hidden')}
      />
    </div>
  )
}

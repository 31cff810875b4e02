import type { MenuModel } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { ContextMenu } from '../editor/context-menu.ts'
import { getToolStore, type ToolId } from '../editor/tool-state.ts'
import { hasFaces, hasObjects } from './command.ts'
import { buildMenuModel, expandCommandIds, type MenuLayout } from './menu-model.ts'

type MenuLayoutItems = MenuLayout['items']

const TOOL_ITEMS: Partial<Record<ToolId, MenuLayoutItems>> = {
  clip: ['clip.back', 'clip.front', 'clip.both'],
  vertex: ['pick.*', null, 'vertex.*'],
  push: ['push.splits'],
}

// prettier-ignore
const OBJECT_ITEMS: MenuLayoutItems = [
  'edit.cut', 'edit.copy', 'edit.duplicate', 'edit.delete', null,
  {
    title: 'Arrange',
    items: [
      'edit.transform', 'edit.series', 'edit.repeat', null,
      'turn.*', 'flip.*', null,
      'edit.snap', 'edit.drop',
    ],
  },
  { title: 'Brush', items: ['brush.*', null, 'texture.apply'] },
  { title: 'Entity', items: ['entity.properties', 'entity.make', 'entity.add', 'entity.toWorld', 'entity.connect', 'tool.look'] },
  {
    title: 'Organise',
    items: [
      'group.make', 'group.dissolve', 'group.enter', 'group.rename', null,
      'layer.fromSelection', 'layer.move', null,
      'hide.lock', 'prefab.save',
    ],
  },
]

// prettier-ignore
const FACE_ITEMS: MenuLayoutItems = [
  'texture.apply', 'library.browse', 'library.replace', null,
  { title: 'Justify', items: ['justify.*'] },
  { title: 'Fit', items: ['fit.*'] },
  { title: 'Align', items: ['align.*'] },
  { title: 'Turn and Flip', items: ['slide.turnQuarter', 'slide.turnBackQuarter', 'texture.flipAcross', 'texture.flipDown'] },
  'texture.wrap', 'texture.fixSeams', 'texture.reset', 'texture.asOne',
]

const getSelectionItems = (session: MapSession): MenuLayoutItems =>
  hasObjects(session) ? OBJECT_ITEMS : hasFaces(session) ? FACE_ITEMS : []

// prettier-ignore
const getViewItems = (session: MapSession, is3d: boolean): MenuLayoutItems => [
  'draft.confirm', ...(TOOL_ITEMS[getToolStore(session).getState().tool] ?? []), null,
  ...getSelectionItems(session), null,
  'edit.pasteAtCursor', 'entity.place', ...(is3d ? [] : ['go.cursor' as const]), 'walk.fromPointer', null,
  { title: 'Select', items: expandCommandIds('select.*').filter((id) => id !== 'select.back') },
  'group.leave', 'hide.selection', 'hide.isolate', 'hide.none', null,
  'view.frame',
  {
    title: 'View',
    items: [
      ...(is3d ? ['view.textured', 'view.flat', 'view.wireframe', 'view.mouseLook', null] as const : []),
      'grid.show', 'grid.snap', null,
      'view.maximise',
    ],
  },
]

/** Leaves out what cannot be done just now, and the submenus and separators that are then of no use. */
function filterEnabledItems(items: MenuModel['items']): MenuModel['items'] {
  return items
    .map((item) => (item && 'items' in item ? { ...item, items: filterEnabledItems(item.items) } : item))
    .filter((item) => !item || ('items' in item ? item.items.length > 0 : item.enabled))
    .filter((item, index, kept) => item ?? (kept[index - 1] && kept.slice(index).some(Boolean)))
}

const buildMenuItems = (items: MenuLayoutItems): MenuModel['items'] =>
  filterEnabledItems(buildMenuModel({ title: '', items }).items)

export const getContextMenuItems = (session: MapSession, source: ContextMenu['source']): MenuModel['items'] =>
  buildMenuItems(
    source === 'uv' ? [...FACE_ITEMS, null, 'select.coplanar', 'view.uv'] : getViewItems(session, source === '3d'),
  )

/** What follows a row's own actions in the outliner. The commands for objects are offered on a selected row only. */
export const getOutlinerMenuItems = (isSelected: boolean): MenuModel['items'] =>
  buildMenuItems([...(isSelected ? OBJECT_ITEMS : []), null, 'layer.new', 'hide.none', 'hide.unlock'])

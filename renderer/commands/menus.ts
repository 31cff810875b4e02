import { expandCommandIds, type MenuLayout } from './menu-model.ts'
import { listCommandIds, type CommandId } from './registry.ts'

// prettier-ignore
export const MENUS: readonly MenuLayout[] = [
  {
    title: 'File',
    items: [
      'file.new*', 'file.open', 'recent', 'file.sample', null,
      'file.save', 'file.saveAs', 'file.earlierSaves', 'file.recover', null,
      'exchange.*', { title: 'Compare', items: ['compare.*'] }, null,
      'app.preferences', null,
      { title: 'Tabs', items: ['file.nextTab', 'file.previousTab', null, 'file.moveTabLeft', 'file.moveTabRight'] },
      'file.close', 'app.quit',
    ],
  },
  {
    title: 'Edit',
    items: [
      'edit.undo', 'edit.redo', 'dock.history', 'edit.repeat', null,
      'edit.cut', 'edit.copy', 'edit.paste', 'edit.pasteAtCursor', 'edit.pasteSpecial', null,
      'edit.duplicate', { title: 'Duplicate Towards', items: ['duplicate.*'] }, 'edit.series', 'edit.delete', null,
      'edit.transform',
      { title: 'Move', items: ['move.*'] },
      { title: 'Turn and Flip', items: ['turn.*', null, 'flip.*'] },
      { title: 'Line Up', items: ['lineUp.*'] },
      'edit.snap', 'edit.drop',
    ],
  },
  { title: 'Select', items: ['select.*'] },
  {
    title: 'Organise',
    items: [
      'group.*', null,
      'layer.*', null,
      'hide.*', { title: 'Filters', items: ['filter.*'] }, null,
      'prefab.*', 'dock.prefabs',
    ],
  },
  { title: 'Brush', items: ['brush.*', null, 'vertex.*'] },
  {
    title: 'Entity',
    items: [
      'entity.browse', 'dock.models', 'entity.place', 'entity.make', 'entity.add', 'entity.toWorld', null,
      'entity.connect', 'entity.connectAll', 'tool.connect', 'tool.path', { title: 'Show Links', items: ['links.*'] }, null,
      'tool.look', 'tool.aim', null,
      'entity.properties', 'entity.world', 'entity.rawKeys', 'entity.report', null,
      'library.games',
    ],
  },
  {
    title: 'Tools',
    items: [
      'tool.*', null,
      { title: 'Handles', items: ['handles.*', null, 'pick.*'] },
      { title: 'Clip', items: ['clip.*'] },
      'push.splits', 'draft.confirm', null,
      'app.shortcuts', 'app.palette',
    ],
  },
  {
    title: 'Textures',
    items: [
      'texture.apply',
      { title: 'Justify', items: ['justify.*'] },
      { title: 'Fit', items: ['fit.*'] },
      { title: 'Align', items: ['align.*', null, 'texture.wrap', 'texture.reset'] },
      { title: 'Shift and Turn', items: ['slide.*', null, 'texture.flipAcross', 'texture.flipDown'] },
      'texture.matchDensity', 'texture.fixSeams', 'texture.makeVisible', 'texture.hideCovered', null,
      'texture.asOne', 'texture.visibleArea', 'texture.wholeRepeats', 'texture.lock', 'texture.stretchLock', null,
      'library.*',
    ],
  },
  {
    title: 'View',
    items: [
      'view.textured', 'view.flat', 'view.wireframe', 'view.density', 'view.lightmap', null,
      'lighting.toggle', { title: 'Lighting', items: ['lighting.only', 'lighting.fog', null, 'lighting.solo', 'lighting.switch', 'lighting.reset'] }, null,
      'filter.undrawn', 'view.labels', 'view.arrows', { title: 'Focus', items: ['focus.*', null, 'view.depthFade'] }, null,
      'view.seams', 'texture.tint', 'view.uv', null,
      'grid.*', { title: 'Grid Size', items: ['gridSize.*'] }, null,
      'view.frame', 'view.maximise', 'view.mouseLook', 'view.menu', null,
      'walk.fromHere', 'walk.fromStart', 'walk.fromPointer', 'walk.clearPath', null,
      'go.*', { title: 'Bookmarks', items: ['bookmark.go*', null, 'bookmark.set*'] }, null,
      { title: 'Panels', items: ['dock.*'] }, 'view.resetLayout',
    ],
  },
  {
    title: 'Map',
    items: [
      'dock.problems', null,
      'leak.*', null,
      'compile.*', { title: 'Cordon', items: ['cordon.*'] },
    ],
  },
  { title: 'Help', items: ['app.manual', null, 'help.*'] },
]

const listMenuCommands = ({ items }: MenuLayout): CommandId[] =>
  items.flatMap((item) =>
    item === null || item === 'recent'
      ? []
      : typeof item === 'object'
        ? listMenuCommands(item)
        : expandCommandIds(item),
  )

/** Each command once, under the title of the first menu that has it. */
export function groupCommandsByMenu(): [title: string, CommandId[]][] {
  const left = new Set(listCommandIds())
  return MENUS.map((menu) => [menu.title, listMenuCommands(menu).filter((id) => left.delete(id))])
}

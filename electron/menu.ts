import { type BrowserWindow, type ContextMenuParams, Menu, type MenuItemConstructorOptions } from 'electron'
import type { MenuModel } from '#shared/protocol/host-api.ts'

/** Elsewhere the page draws its own menus. */
export const hasNativeMenu = process.platform === 'darwin'

/** On macOS, copy, paste and undo work in text fields only through these roles. They get the keys the page leaves. */
const TEXT_EDITING: MenuItemConstructorOptions[] = [{ type: 'separator' }, { role: 'editMenu', label: 'Text Fields' }]

export function showMenus(menus: readonly MenuModel[], run: (command: string) => void): void {
  if (!hasNativeMenu) return Menu.setApplicationMenu(null)

  const toItems = ({ items }: MenuModel): MenuItemConstructorOptions[] =>
    items.map((item) => {
      if (item === null) return { type: 'separator' }
      if ('items' in item) return { label: item.title, submenu: toItems(item) }
      return {
        label: item.title,
        // As an accelerator, the shortcut would also fire while the mapper types in a field.
        sublabel: item.shortcut,
        type: item.checked === undefined ? 'normal' : 'checkbox',
        checked: item.checked,
        enabled: item.enabled,
        click(menuItem) {
          // Electron toggles a checkbox on every click, but the page sends new menus only if the state changes.
          menuItem.checked = item.checked ?? false
          run(item.command)
        },
      }
    })

  const edit = menus.find(({ title }) => title === 'Edit')
  const help = menus.find(({ title }) => title === 'Help')
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: 'appMenu' },
      ...menus
        .filter((menu) => menu !== help)
        .map((menu) => ({
          label: menu.title,
          submenu: [...toItems(menu), ...(menu === edit ? TEXT_EDITING : [])],
        })),
      ...(edit ? [] : [{ role: 'editMenu' } as const]),
      { role: 'windowMenu' },
      ...(help ? [{ role: 'help', submenu: toItems(help) } as const] : []),
    ]),
  )
}

/** Electron has no context menu of its own. Outside text fields the page draws one. */
export function showTextContextMenu(window: BrowserWindow, { isEditable, editFlags, x, y }: ContextMenuParams): void {
  if (!isEditable) return
  Menu.buildFromTemplate([
    { role: 'undo', enabled: editFlags.canUndo },
    { role: 'redo', enabled: editFlags.canRedo },
    { type: 'separator' },
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { type: 'separator' },
    { role: 'selectAll', enabled: editFlags.canSelectAll },
  ]).popup({ window, x, y })
}

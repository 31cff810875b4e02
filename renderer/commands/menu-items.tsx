import { Menu } from '@base-ui/react/menu'
import { Check, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { MenuItemModel, MenuModel } from '#shared/protocol/host-api.ts'
import { getActivePane } from '../editor/views.ts'
import { hasDialog } from '../platform/dialogs.ts'
import { isTextField } from '../ui/focus.ts'
import { runMenuItem } from './menu-model.ts'

interface MenuItemsProps {
  readonly items: () => MenuModel['items']
}

function CommandMenuItem({ item: { command, title, shortcut, enabled, checked } }: { item: MenuItemModel }): ReactNode {
  const shared = { className: 'menu-item', label: title, disabled: !enabled, onClick: () => runMenuItem(command) }
  const content = (
    <>
      <span className="menu-mark">{checked && <Check aria-hidden />}</span>
      {title}
      <kbd aria-hidden>{shortcut}</kbd>
    </>
  )
  if (checked === undefined) return <Menu.Item {...shared}>{content}</Menu.Item>
  return (
    <Menu.CheckboxItem {...shared} checked={checked} closeOnClick>
      {content}
    </Menu.CheckboxItem>
  )
}

/** Rendered when its menu opens, so it shows the commands as they are then. */
export function MenuItems({ items }: MenuItemsProps): ReactNode {
  return items().map((item, index) => {
    if (item === null) return <Menu.Separator key={index} className="menu-separator" />
    if (!('items' in item)) return <CommandMenuItem key={index} item={item} />
    return (
      <Menu.SubmenuRoot key={index}>
        <Menu.SubmenuTrigger className="menu-item">
          <span className="menu-mark" />
          {item.title}
          <ChevronRight className="menu-arrow" aria-hidden />
        </Menu.SubmenuTrigger>
        <MenuPopup items={() => item.items} />
      </Menu.SubmenuRoot>
    )
  })
}

/** Whether a menu's command has put the focus somewhere. */
export const isFocusClaimed = (): boolean => hasDialog() || isTextField(document.activeElement)

/** Closed by the mouse, a menu hands the keys to the view. */
function getFinalFocus(closedBy: string): HTMLElement | boolean {
  if (isFocusClaimed()) return false
  return (closedBy !== 'keyboard' && getActivePane()) || true
}

export function MenuPopup({ items }: MenuItemsProps): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Positioner className="floating" align="start" sideOffset={2}>
        <Menu.Popup className="menu" finalFocus={getFinalFocus}>
          <MenuItems items={items} />
        </Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  )
}

import { Menu } from '@base-ui/react/menu'
import { useMemo, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { getContextMenuItems } from '../commands/context-menus.ts'
import { isFocusClaimed, MenuItems } from '../commands/menu-items.tsx'
import { showContextMenu, useContextMenu, type ContextMenu } from '../editor/context-menu.ts'
import { useSession } from '../editor/sessions.ts'

/** A left press outside only closes the menu. Another button's goes on to the view, to look about or open a new one. */
function handleMenuClose(_: boolean, { reason, event }: Menu.Root.ChangeEventDetails): void {
  if (reason !== 'outside-press' || !(event instanceof MouseEvent) || event.button === 0) return showContextMenu(null)
  flushSync(() => showContextMenu(null))
  document.elementFromPoint(event.clientX, event.clientY)?.dispatchEvent(new MouseEvent('mousedown', event))
}

function OpenMenu({ source, owner, at }: ContextMenu): ReactNode {
  const session = useSession()
  const anchor = useMemo(() => {
    const { x, y } = owner.getBoundingClientRect()
    return { getBoundingClientRect: () => new DOMRect(x + at.x, y + at.y) }
  }, [owner, at])
  return (
    <Menu.Root open onOpenChange={handleMenuClose}>
      <Menu.Portal>
        <Menu.Positioner className="floating" anchor={anchor} side="right" align="start" sideOffset={2}>
          <Menu.Popup className="menu" aria-label="Context menu" finalFocus={() => !isFocusClaimed() && owner}>
            <MenuItems items={() => getContextMenuItems(session, source)} />
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  )
}

/** Not Base UI's `ContextMenu`, which opens as the button goes down, before a click can be told from a drag. */
export function ViewMenu(): ReactNode {
  const menu = useContextMenu((state) => state.menu)
  return menu && <OpenMenu {...menu} />
}

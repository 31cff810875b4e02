import { Menu } from '@base-ui/react/menu'
import { Menubar } from '@base-ui/react/menubar'
import type { ReactNode } from 'react'
import { MenuPopup } from '../commands/menu-items.tsx'
import { buildMenuModel } from '../commands/menu-model.ts'
import { MENUS } from '../commands/menus.ts'

export function MenuBar(): ReactNode {
  return (
    <Menubar className="menu-bar" aria-label="Menus">
      {MENUS.map((menu) => (
        <Menu.Root key={menu.title}>
          <Menu.Trigger className="menu-title">{menu.title}</Menu.Trigger>
          <MenuPopup items={() => buildMenuModel(menu).items} />
        </Menu.Root>
      ))}
    </Menubar>
  )
}

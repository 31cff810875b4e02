import { ContextMenu } from '@base-ui/react/context-menu'
import type { ReactNode } from 'react'
import { getOutlinerMenuItems } from '../../commands/context-menus.ts'
import { MenuItems } from '../../commands/menu-items.tsx'
import { useSession } from '../../editor/sessions.ts'
import { isRowInSet, type OutlinerNode } from './outliner-rows.ts'
import { getRowActions } from './row-actions.ts'

export function RowMenu({ row }: { row: OutlinerNode }): ReactNode {
  const session = useSession()
  const { doc, selection } = session.getState()
  return (
    <>
      {getRowActions(session, row).map(({ title, shortcut, run }) => (
        <ContextMenu.Item key={title} className="menu-item" onClick={run}>
          <span className="menu-mark" />
          {title}
          <kbd aria-hidden>{shortcut}</kbd>
        </ContextMenu.Item>
      ))}
      <MenuItems items={() => [null, ...getOutlinerMenuItems(isRowInSet(doc, row, selection.objects))]} />
    </>
  )
}

import type { ReactNode } from 'react'
import { useSession } from '../../editor/sessions.ts'
import { useCursor } from '../../editor/workspace.ts'
import { useTracked } from '../../platform/stores.ts'
import { describeFit, pickPlayerFit } from '../../tools/player-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'

export function PlayerOptions(): ReactNode {
  const session = useSession()
  const description = useTracked(() => {
    const { over } = useCursor.getState()
    const fit = over && pickPlayerFit(getToolContext(session, over.view), over.pointer)
    return fit ? describeFit(fit) : 'Point at a floor'
  })
  return (
    <span className="player-fit" data-testid="player-fit">
      {description}
    </span>
  )
}

import { Droplet } from 'lucide-react'
import { getClassname } from '#shared/document/entity.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { findBrushesAtGap } from '#shared/features/leaks/gap.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { createCondition, defineCommands } from '../../commands/command.ts'
import { setSelection } from '../../editor/dispatch.ts'
import { goToObjects, goToPoint } from '../../editor/go-to.ts'
import { getEntityObjectIds } from '../../editor/selection-queries.ts'
import { showNotice } from '../../platform/notices.ts'
import { formatShort } from '../../ui/format.ts'
import { getLeakStore, isLeakLineVisible } from './leak-state.ts'

function getLeakingEntity(session: MapSession): number | undefined {
  const { result } = getLeakStore(session).getState()
  return result?.kind === 'leak' ? session.getState().doc.entities.get(result.entity)?.id : undefined
}

const isLeaking = createCondition(
  'No leak has been found.',
  (session) => getLeakingEntity(session) !== undefined || getLeakStore(session).getState().includedEntity !== null,
)

function goToEntity(session: MapSession): void {
  getLeakStore(session).setState({ line: 'shown' })
  const { result, includedEntity } = getLeakStore(session).getState()
  if (includedEntity && result?.kind === 'leak') goToPoint(session, result.path[0]!)
  else goToObjects(session, getEntityObjectIds(session.getState().doc, getLeakingEntity(session)!))
}

function goToGap(session: MapSession): void {
  const { result, includedEntity } = getLeakStore(session).getState()
  const gap = result?.kind === 'leak' ? result.gap : null
  const { doc, space } = session.getState()
  const name = includedEntity ?? (getClassname(doc.entities.get(getLeakingEntity(session)!)!) || 'An entity')
  if (!gap) {
    goToEntity(session)
    return showNotice('info', `${name} is out in the open. Move it inside, or close the walls around it.`)
  }
  getLeakStore(session).setState({ line: 'shown' })
  goToPoint(session, gap.at, { from: gap.from, size: gap.width * 3 })
  setSelection(session, selectObjects(findBrushesAtGap(doc, space.index, gap)))
  const width = gap.width < 0.1 ? gap.width.toPrecision(2) : formatShort(gap.width)
  showNotice('info', `${name} reaches the void through a gap ${width} wide. The brushes beside it are selected.`)
}

export const LEAK_COMMANDS = defineCommands({
  'leak.gap': { title: 'Go to the Leak', icon: Droplet, enabled: isLeaking, run: goToGap },
  'leak.entity': { title: 'Go to the Leaking Entity', enabled: isLeaking, run: goToEntity },
  'leak.line': {
    title: 'Show the Leak’s Line',
    enabled: isLeaking,
    checked: (session) => isLeakLineVisible(getLeakStore(session).getState()),
    run: (session) =>
      getLeakStore(session).setState((state) => ({ line: isLeakLineVisible(state) ? 'hidden' : 'shown' })),
  },
})

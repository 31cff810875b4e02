import { Footprints, PersonStanding, Ruler } from 'lucide-react'
import { defineCommands } from '../../commands/command.ts'
import { getGuideStore, showGuides } from '../../editor/guides.ts'
import { hasMap } from '../../editor/sessions.ts'
import type { Feature } from '../feature.ts'
import { createToolCommand } from '../modelling/tool-commands.ts'
import { PlayerOptions } from './player-options.tsx'
import { walkFromCamera, walkFromPlayerStart, walkFromPointer } from './start-walk.ts'
import { isWalking, stopWalk } from './walk-state.ts'
import { WalkStatus } from './walk-status.tsx'

const commands = defineCommands({
  'walk.fromHere': {
    title: 'Walk from Here',
    icon: Footprints,
    enabled: hasMap,
    run: (session) => (isWalking(session) ? stopWalk : walkFromCamera)(session),
  },
  'walk.fromStart': { title: 'Walk from the Player Start', enabled: hasMap, run: walkFromPlayerStart },
  'walk.fromPointer': { title: 'Walk from the Pointer', enabled: hasMap, run: walkFromPointer },
  'walk.clearPath': {
    title: 'Clear the Path of the Walk',
    enabled: (session) => Boolean(getGuideStore(session).getState().walk?.length),
    run: (session) => showGuides(session, 'walk', []),
  },
  'tool.ruler': createToolCommand('Ruler Tool', Ruler, 'ruler'),
  'tool.player': createToolCommand('Player Figure Tool', PersonStanding, 'player'),
})

export const WALK_FEATURE = {
  commands,
  toolOptions: { player: PlayerOptions },
  StatusItem: WalkStatus,
} satisfies Feature

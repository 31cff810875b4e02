import { getClassname, getVector } from '#shared/document/entity.ts'
import type { CollisionWorld } from '#shared/features/movement/collision-world.ts'
import { fitAtEye, fitAtOrigin, traceToFloor } from '#shared/features/movement/fit.ts'
import { getHull, type Stance } from '#shared/features/movement/player.ts'
import { getOrientation } from '#shared/queries/orientation.ts'
import { findPlayerStarts } from '#shared/queries/player-starts.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import type { Camera3D } from '../../editor/view.ts'
import { getCursorOrCentre } from '../../editor/views.ts'
import { showNotice } from '../../platform/notices.ts'
import { pickPlayerFit } from '../../tools/player-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { formatVector } from '../../ui/format.ts'
import { createCollisionWorld, getCamera, runWalk } from './run-walk.ts'
import { stopWalk } from './walk-state.ts'

/** `location` names the start in the notice that says why no walk can begin there. */
function startWalk(
  session: MapSession,
  world: CollisionWorld,
  stance: Stance | null,
  angles: Pick<Camera3D, 'yaw' | 'pitch'>,
  location: string,
): void {
  if (!stance) return showNotice('info', `A player does not fit at ${location}.`)
  if (!traceToFloor(world, getHull(world, stance.isCrouching), stance.origin).normal)
    return showNotice('info', `There is no floor below ${location}.`)
  stopWalk(session)
  // A light that is being aimed by the camera would follow the player.
  const toolStore = getToolStore(session)
  if (toolStore.getState().draft?.kind === 'look') toolStore.setState({ draft: null })
  runWalk(session, world, stance, angles)
}

export function walkFromCamera(session: MapSession): void {
  const [world, camera] = [createCollisionWorld(session), getCamera(session)]
  startWalk(session, world, fitAtEye(world, camera.eye), camera, 'the 3D camera')
}

export function walkFromPointer(session: MapSession): void {
  const fit = pickPlayerFit(getToolContext(session), getCursorOrCentre(session))
  if (!fit) return showNotice('info', 'There is no brush under the pointer. Point at a floor first.')
  const angles = { yaw: getCamera(session).yaw, pitch: 0 }
  startWalk(session, createCollisionWorld(session), fit.verdict === 'blocked' ? null : fit, angles, 'the pointer')
}

/** A selected start takes precedence. */
export function walkFromPlayerStart(session: MapSession): void {
  const { doc, selection } = session.getState()
  const starts = findPlayerStarts(doc)
  const start = starts.find(({ id }) => selection.objects.has(id)) ?? starts[0]
  if (!start)
    return showNotice('info', 'This map has no player start. Place an info_player_start, or use Walk from Here.')
  const [world, origin] = [createCollisionWorld(session), getVector(start, 'origin')]
  const angles = { yaw: getOrientation(doc, start).yaw, pitch: 0 }
  startWalk(session, world, fitAtOrigin(world, origin), angles, `the ${getClassname(start)} at ${formatVector(origin)}`)
}

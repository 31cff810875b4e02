import { watchStores } from '#shared/base/store.ts'
import type { GameId } from '#shared/games/game.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { isActive } from '../../editor/sessions.ts'
import { reportRejection } from '../../platform/notices.ts'
import { dropLightHints } from '../problems/problem-state.ts'
import { getLightingStore, isLitMode } from './lighting-state.ts'
import type { LiveBake } from './live-bake.ts'

/** A map that is not shown lit keeps its bake this long, so that switching back and forth costs nothing. */
const RELEASE_TIMEOUT_MS = 120_000

/** Bakes while `session` is shown lit. The baker's code is loaded when that first happens. */
export function activateLighting(session: MapSession): Disposable {
  const stack = new DisposableStack()
  let bake: { readonly game: GameId; readonly instance: LiveBake } | undefined
  let activation = new DisposableStack()

  function releaseBake(): void {
    bake?.instance[Symbol.dispose]()
    bake = undefined
  }

  async function resumeBake(game: GameId, owner: DisposableStack): Promise<void> {
    const { LiveBake } = await import('./live-bake.ts')
    if (owner.disposed) return
    if (game !== bake?.game || getLightingStore(session).getState().error) releaseBake()
    bake ??= { game, instance: new LiveBake(session) }
    owner.use(bake.instance.resume())
  }

  stack.use(session.subscribe(({ doc, changed }, previous) => doc !== previous.doc && dropLightHints(session, changed)))
  stack.defer(releaseBake)
  stack.defer(() => activation.dispose())
  stack.use(
    watchStores(
      () => (isLitMode() && isActive(session) ? session.getState().doc.game : null),
      (game) => {
        activation.dispose()
        activation = new DisposableStack()
        if (game) reportRejection(resumeBake(game, activation))
        else if (bake) activation.adopt(setTimeout(releaseBake, RELEASE_TIMEOUT_MS), clearTimeout)
      },
    ),
  )
  return stack
}

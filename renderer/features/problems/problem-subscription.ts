import { watchStores } from '#shared/base/store.ts'
import type { Task } from '#shared/base/task.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { CheckContext, GameContext } from '#shared/features/problems/check.ts'
import { createGameContext } from '#shared/features/problems/game-context.ts'
import { ProblemIndex } from '#shared/features/problems/problem-index.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { hasCustomFgd } from '../../assets/definitions.ts'
import { getEntityFileStore } from '../../assets/entity-files.ts'
import { getModelErrors } from '../../assets/entity-meshes.ts'
import { isActive } from '../../editor/sessions.ts'
import { runJob } from '../../platform/jobs.ts'
import { reportRejection } from '../../platform/notices.ts'
import { getProblemStore, NO_PROBLEMS } from './problem-state.ts'

/** A check of the whole map waits this long, for its first frame, its textures and its definitions. */
const FULL_CHECK_DELAY_MS = 400
const LARGE_EDIT_ID_COUNT = 500

interface CheckState {
  current: { readonly gameContext: GameContext; readonly index: ProblemIndex } | null
  /** The changed ids of each edit that has not yet invalidated the index. */
  readonly edits: (readonly Id[])[]
}

const getCheckState = defineSessionValue((): CheckState => ({ current: null, edits: [] }))

/** Creates the problem index or applies the pending edits to it. Runs no check. */
export function updateProblemIndex(session: MapSession): { context: CheckContext; index: ProblemIndex } {
  const { doc, space } = session.getState()
  const checks = getCheckState(session)
  const { catalogue } = getCatalogueStore(session).getState()
  const gameContext =
    checks.current?.gameContext ??
    createGameContext(
      doc.game,
      hasCustomFgd(doc.game),
      catalogue,
      getEntityFileStore(session).getState(),
      getModelErrors(session),
    )
  const context = { ...gameContext, doc, index: space.index }
  const changed = checks.edits.splice(0).flat()
  checks.current?.index.invalidate(context, changed)
  checks.current ??= { gameContext, index: new ProblemIndex(context) }
  return { context, index: checks.current.index }
}

function* runPendingChecks(session: MapSession): Task<void> {
  const { index } = updateProblemIndex(session)
  yield* index.runChecks.asTask()
  getProblemStore(session).setState({ findings: index.getProblemGroups(), budget: index.getBudget(), isStale: false })
}

/** Keeps the problem store up to date while the tab of `session` is shown. */
export function watchProblems(session: MapSession): Disposable {
  const checks = getCheckState(session)
  const store = getProblemStore(session)
  const stack = new DisposableStack()
  let controller: AbortController | undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  function abortChecks(): void {
    controller?.abort()
    // The stack trace of an aborted signal's reason retains its callers' closures, and so other sessions.
    controller = undefined
  }

  function cancelChecks(): void {
    abortChecks()
    clearTimeout(timer)
    timer = undefined
  }

  function scheduleChecks(delayMs: number): void {
    abortChecks()
    if (!store.getState().isStale) store.setState({ isStale: true })
    if (!isActive(session)) return
    timer ??= setTimeout(() => {
      timer = undefined
      controller = new AbortController()
      reportRejection(runJob(runPendingChecks(session), { signal: controller.signal }))
    }, delayMs)
  }

  function restartChecks(): void {
    checks.current = null
    cancelChecks()
    scheduleChecks(FULL_CHECK_DELAY_MS)
  }

  stack.defer(cancelChecks)
  stack.use(
    watchStores(
      () => [
        getCatalogueStore(session).getState().catalogue,
        getEntityFileStore(session).getState(),
        getModelErrors(session),
      ],
      restartChecks,
    ),
  )
  stack.use(
    watchStores(
      () => isActive(session),
      (isShown) => (isShown ? store.getState().isStale && scheduleChecks(FULL_CHECK_DELAY_MS) : cancelChecks()),
    ),
  )
  session.subscribe(({ doc, changed }, previous) => {
    if (doc.game !== previous.doc.game) store.setState(NO_PROBLEMS)
    if (doc.game !== previous.doc.game || doc.definitions !== previous.doc.definitions) return restartChecks()
    if (doc === previous.doc) return
    checks.edits.push(changed)
    scheduleChecks(changed.length > LARGE_EDIT_ID_COUNT ? FULL_CHECK_DELAY_MS : 0)
  })
  return stack
}

import type { AsyncTask } from '#shared/base/run-task.ts'
import { scaleProgress, toTask, type Task } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { MatchedMaps, ObjectChange } from '#shared/features/diff/changes.ts'
import { compareMapsTask, getChangeKey, type MapComparison } from '#shared/features/diff/comparison.ts'
import { defineSessionStore, defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { showGuides } from '../../editor/guides.ts'
import { isActive } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { runJob } from '../../platform/jobs.ts'
import { ChangeOutlines } from './outlines.ts'

/** What the open map is compared with. */
export interface Baseline {
  /** To follow "Compared with". */
  readonly name: string
  /** Whether it is the map's own file, and so changes with each save. */
  readonly isSaved: boolean
}

export interface CompareState {
  /** `null` while nothing is compared. Its maps and its changes are always of one moment. */
  readonly shown: (Baseline & { readonly maps: MatchedMaps; readonly changes: readonly ObjectChange[] }) | null
  /** The row that was last visited. After an edit it is still good for `getChangeKey` and `getPartId`. */
  readonly active: ObjectChange | null
  /** The kinds that the list leaves out. */
  readonly hidden: readonly ObjectChange['kind'][]
}

const IDLE_STATE: CompareState = { shown: null, active: null, hidden: [] }

export const getCompareStore = defineSessionStore(() => IDLE_STATE)

interface LiveComparison {
  readonly baseline: Baseline
  readonly comparison: MapComparison
  readonly outlines: ChangeOutlines
  /** Aborts the update job when the comparison is stopped or replaced. */
  readonly controller: AbortController
  isUpdating: boolean
}

const getComparisonState = defineSessionValue((): { live: LiveComparison | null; starting?: AbortController } => ({
  live: null,
}))

export function stopComparison(session: MapSession): void {
  const state = getComparisonState(session)
  state.starting?.abort()
  state.live?.controller.abort()
  state.live = null
  showGuides(session, 'changes', [])
  getCompareStore(session).setState(IDLE_STATE)
}

export function drawChanges(session: MapSession): void {
  const { live } = getComparisonState(session)
  const { shown, active } = getCompareStore(session).getState()
  if (!live || !shown) return
  const activeChange = active ? live.comparison.changes.get(getChangeKey(active)) : undefined
  showGuides(session, 'changes', live.outlines.getGuides(shown.maps, activeChange))
}

function publishComparison(session: MapSession, { baseline, comparison }: LiveComparison): void {
  const { before, after, matches } = comparison
  getCompareStore(session).setState({
    shown: { ...baseline, maps: { before, after, matches }, changes: comparison.list() },
  })
  drawChanges(session)
}

/** Compares the map with the result of `readBaseline`. If that fails or is cancelled, the previous comparison stays. */
export async function startComparison(
  session: MapSession,
  baseline: Baseline,
  readBaseline: () => MapDocument | AsyncTask<MapDocument>,
): Promise<void> {
  if (session.disposables.disposed) return
  const state = getComparisonState(session)
  state.starting?.abort()
  const { signal } = (state.starting = new AbortController())
  function* createComparison(): AsyncTask<LiveComparison> {
    const other = yield* scaleProgress(toTask<MapDocument, number | Promise<unknown>>(readBaseline()), 0, 0.3)
    const { doc } = session.getState()
    const comparison = yield* scaleProgress(
      compareMapsTask({ ...other, game: doc.game, definitions: doc.definitions }, doc),
      0.3,
      0.8,
    )
    const outlines = new ChangeOutlines()
    yield* scaleProgress(outlines.update(comparison, [...comparison.changes.keys()]), 0.8, 1)
    return { baseline, comparison, outlines, controller: new AbortController(), isUpdating: false }
  }
  const live = await runJob(createComparison(), { title: `Comparing with ${baseline.name}`, signal })
  if (!live || signal.aborted) return
  state.live?.controller.abort()
  state.live = live
  getCompareStore(session).setState({ active: null })
  publishComparison(session, live)
  await refreshComparison(session)
}

export const showChangesPanel = (): void => useWorkspace.setState({ dockTab: 'changes' })

function* updateComparison({ comparison, outlines }: LiveComparison, doc: MapDocument): Task<true> {
  const keys = yield* scaleProgress(comparison.update(doc), 0, 0.5)
  yield* scaleProgress(outlines.update(comparison, keys), 0.5, 1)
  return true
}

/** Updates the changes to the current document while its tab is shown. Cancelling the job stops the comparison. */
export async function refreshComparison(session: MapSession): Promise<void> {
  const { live } = getComparisonState(session)
  if (!live || live.isUpdating) return
  const { signal } = live.controller
  live.isUpdating = true
  try {
    while (isActive(session) && live.comparison.after !== session.getState().doc) {
      const isDone = await runJob(updateComparison(live, session.getState().doc), {
        title: 'Updating the changes',
        signal,
      })
      if (signal.aborted) return
      if (!isDone) return stopComparison(session)
      publishComparison(session, live)
    }
  } finally {
    live.isUpdating = false
  }
}

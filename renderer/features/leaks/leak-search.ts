import { transfer } from 'comlink'
import { delay } from 'es-toolkit'
import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { watchStores } from '#shared/base/store.ts'
import { mayChangeLeakResult } from '#shared/features/leaks/find-leak.ts'
import type { LeakResult } from '#shared/features/leaks/flood.ts'
import { describeIncludedEntity, parseIncludes } from '#shared/features/leaks/included-maps.ts'
import { packHull } from '#shared/features/leaks/packed-hull.ts'
import { listIncludeNames } from '#shared/formats/map/includes.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { showGuides } from '../../editor/guides.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { isActive } from '../../editor/sessions.ts'
import { createWorkerClient } from '../../editor/workers.ts'
import { host } from '../../platform/host.ts'
import { runAsyncJob, runJob } from '../../platform/jobs.ts'
import { EMPTY_REPORT, getLeakStore, isLeakLineVisible, type LeakReport } from './leak-state.ts'

/** Lets a run of nudges end, and the edit's own frame and autosave go first. */
const DELAY_MS = 300

const leakWorker = createWorkerClient<typeof import('./worker.ts')>('leaks')

const getCurrentSearch = defineSessionValue(() => ({ controller: new AbortController() }))

/** The worker gets only the sealing planes, which take far less memory and time than a replica. */
function* findLeakInWorker(session: MapSession, signal: AbortSignal): AsyncTask<LeakReport> {
  const { doc } = session.getState()
  const includeNames = listIncludeNames(doc)
  const files = includeNames.length ? yield* waitFor(host.readIncludes(session.id, includeNames)) : []
  const { maps, unread } = yield* parseIncludes(doc, files)
  const hull = yield* packHull(doc, maps)
  transfer(hull, [hull.points.buffer, hull.bounds.buffer])
  const result: LeakResult = hull.occupants.length
    ? yield* waitFor(leakWorker.call('floodHull', [hull], { signal }))
    : { kind: 'unoccupied' }
  const includedEntity = result.kind === 'leak' ? describeIncludedEntity(maps, result.entity) : null
  return { result, unreadIncludes: unread, includedEntity }
}

async function runLeakSearch(session: MapSession, signal: AbortSignal): Promise<void> {
  const store = getLeakStore(session)
  try {
    await delay(DELAY_MS, { signal })
    // The inner job has no title, so that packing alone does not list the search after every edit.
    const report = await runAsyncJob({ title: 'Searching for leaks', signal }, (jobSignal) =>
      runJob(findLeakInWorker(session, jobSignal), { signal: jobSignal }),
    )
    if (!signal.aborted) store.setState({ ...(report ?? EMPTY_REPORT), status: report ? 'done' : 'cancelled' })
  } catch {
    if (!signal.aborted) store.setState({ ...EMPTY_REPORT, status: 'failed' })
  }
}

/** Supersedes the current search. For a hidden tab, the new one starts when the tab is shown. */
export function scheduleLeakSearch(session: MapSession): void {
  const search = getCurrentSearch(session)
  search.controller.abort()
  search.controller = new AbortController()
  getLeakStore(session).setState({ status: 'pending' })
  if (isActive(session)) void runLeakSearch(session, search.controller.signal)
}

export function activateLeakSearch(session: MapSession): Disposable {
  const stack = new DisposableStack()
  const store = getLeakStore(session)
  // Included files are edited in other tabs and windows, and are looked up relative to the map's file.
  function refreshIncludes(): void {
    if (listIncludeNames(session.getState().doc).length > 0) scheduleLeakSearch(session)
  }
  addEventListener('focus', refreshIncludes)
  stack.defer(() => removeEventListener('focus', refreshIncludes))
  stack.defer(() => getCurrentSearch(session).controller.abort())
  getFileStore(session).subscribe(({ file }, previous) => file?.handle !== previous.file?.handle && refreshIncludes())
  stack.use(
    watchStores(
      () => isActive(session),
      () => (store.getState().status === 'pending' ? scheduleLeakSearch(session) : refreshIncludes()),
    ),
  )
  session.subscribe(({ doc, changed, history }, previous) => {
    if (doc.game !== previous.doc.game) store.setState({ ...EMPTY_REPORT, line: 'auto' })
    else if (history === previous.history || !mayChangeLeakResult(previous.doc, doc, changed)) return
    scheduleLeakSearch(session)
  })
  store.subscribe((state, previous) => {
    const { result } = state
    if (result === previous.result && state.line === previous.line) return
    const isShown = result?.kind === 'leak' && isLeakLineVisible(state)
    showGuides(session, 'leak', isShown ? [{ tone: 'leak', isDirected: true, lines: [result.path] }] : [])
  })
  return stack
}

import pLimit from 'p-limit'
import { watchStores } from '#shared/base/store.ts'
import type { Id } from '#shared/document/id-table.ts'
import { createSnapshot } from '#shared/document/patch.ts'
import { encodeRecord, splitPatch } from '#shared/formats/journal/journal-record.ts'
import { defineSessionStore, defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { hasUnsavedWork } from '../../editor/map-file.ts'
import { getDraftSnapshot } from '../../editor/tool-state.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage } from '../../platform/notices.ts'

/** Gathers a run of small edits, and leaves most of the promised two seconds for storing a large one. */
const DELAY_MS = 200
const RETRY_MS = 2000
const TIMEOUT_MS = 10_000
/** The journal is rewritten once it is this much larger than its last complete record. */
const COMPACTION_BYTES = 64 * 2 ** 20

/** Why the last autosave failed. It stays until one succeeds. */
export const getAutosaveErrorStore = defineSessionStore((): string | null => null)

/** What the host's journal of the map lacks. */
const getBacklog = defineSessionValue(() => ({
  /** Every id that was ever changed, and those changed since the last record. */
  touchedIds: new Set<Id>(),
  pendingIds: new Set<Id>(),
  /** How many more bytes may be appended. At 0 or less, the next record must be complete. */
  remainingBytes: 0,
  isRecoverable: false,
  timer: undefined as ReturnType<typeof setTimeout> | undefined,
  runSerially: pLimit(1),
}))

async function writeJournal(session: MapSession): Promise<void> {
  const backlog = getBacklog(session)
  if (!hasUnsavedWork(session)) {
    if (backlog.isRecoverable) await host.clearJournal(session.id)
    backlog.isRecoverable = false
    return
  }
  const { doc } = session.getState()
  const { remainingBytes } = backlog
  const complete = remainingBytes <= 0
  const parts = splitPatch(createSnapshot(doc, complete ? backlog.touchedIds : backlog.pendingIds))
  const drafts = getDraftSnapshot(session)
  backlog.pendingIds.clear()
  backlog.isRecoverable = true
  // If anything below fails, the next record is complete.
  backlog.remainingBytes = 0
  let byteCount = 0
  // The page handles input while each part is being sent.
  for (const [part, patch] of parts.entries()) {
    const record = encodeRecord(patch, doc.base, drafts)
    byteCount += record.length
    await host.appendJournal(session.id, { record, part, parts: parts.length, complete, encoding: doc.base.encoding })
  }
  backlog.remainingBytes = complete ? byteCount * 3 + COMPACTION_BYTES : remainingBytes - byteCount
}

async function tryWriteJournal(session: MapSession): Promise<boolean> {
  const errorStore = getAutosaveErrorStore(session)
  const timer = setTimeout(() => errorStore.setState('The disk does not answer.'), TIMEOUT_MS)
  try {
    await writeJournal(session)
    errorStore.setState(null)
    return true
  } catch (error) {
    errorStore.setState(getErrorMessage(error))
    if (!session.disposables.disposed) scheduleAutosave(session, RETRY_MS)
    return false
  } finally {
    clearTimeout(timer)
  }
}

function scheduleAutosave(session: MapSession, delay = DELAY_MS): void {
  getBacklog(session).timer ??= setTimeout(() => void flushAutosave(session), delay)
}

/** Resolves to whether the journal holds every edit that was made before the call. */
export function flushAutosave(session: MapSession): Promise<boolean> {
  const backlog = getBacklog(session)
  clearTimeout(backlog.timer)
  backlog.timer = undefined
  return backlog.runSerially(tryWriteJournal, session)
}

/** Sends the objects that each edit changed, and the drafts, to the host's journal after a short delay. */
export function startAutosave(session: MapSession): Disposable {
  const stack = new DisposableStack()
  const backlog = getBacklog(session)
  stack.use(
    session.subscribe(({ history, changed }, previous) => {
      if (history === previous.history) return
      for (const id of changed) {
        backlog.touchedIds.add(id)
        backlog.pendingIds.add(id)
      }
      scheduleAutosave(session)
    }),
  )
  function readUnsavedState(): unknown[] | null {
    const snapshot = getDraftSnapshot(session)
    return hasUnsavedWork(session) ? [snapshot?.shape, snapshot?.texture, ...(snapshot?.drafts ?? [])] : null
  }
  // Work that is saved must not be offered back, however soon the window closes.
  stack.use(
    watchStores(readUnsavedState, (unsaved) => (unsaved ? scheduleAutosave(session) : void flushAutosave(session))),
  )
  return stack
}

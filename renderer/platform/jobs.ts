import { runTask, type AsyncTask } from '#shared/base/run-task.ts'
import type { TaskProgress } from '#shared/base/task-queue.ts'
import { yieldToEventLoop } from './edit-queue.ts'
import { createGlobalStore } from './stores.ts'

/** Short enough that a drag stays smooth. */
const SLICE_MS = 8
/** A job that ends sooner is never listed. */
const LISTING_DELAY_MS = 500

/** The background jobs that the status bar lists, by the controller that cancels each. */
export const useJobs = createGlobalStore<ReadonlyMap<AbortController, TaskProgress>>(new Map())

interface JobOptions {
  /** Shown in the status bar. A job without a title is not listed. */
  readonly title?: string
  readonly signal?: AbortSignal
}

/**
 * Runs `work` as a background job. Resolves to `null` as soon as the user or `options.signal` cancels it; the signal
 * that `work` gets is then aborted, and its `reportProgress` throws.
 */
export async function runAsyncJob<Result>(
  { title, signal: outerSignal }: JobOptions,
  work: (signal: AbortSignal, reportProgress: (progress: number) => void) => Promise<Result>,
): Promise<Result | null> {
  const controller = new AbortController()
  const signal = AbortSignal.any([controller.signal, outerSignal ?? controller.signal])
  if (signal.aborted) return null
  const aborted = new Promise<null>((resolve) => signal.addEventListener('abort', () => resolve(null)))
  let progress = 0
  const list = (): void => useJobs.setState((jobs) => new Map(jobs).set(controller, { title: title!, progress }), true)
  const timer = title === undefined ? undefined : setTimeout(list, LISTING_DELAY_MS)
  function reportProgress(reported: number): void {
    signal.throwIfAborted()
    progress = reported
    if (useJobs.getState().has(controller)) list()
  }
  try {
    return await Promise.race([aborted, work(signal, reportProgress)])
  } finally {
    clearTimeout(timer)
    controller.abort()
    const jobs = new Map(useJobs.getState())
    if (jobs.delete(controller)) useJobs.setState(jobs, true)
  }
}

/** Runs `task` as a background job, in slices that do not block input. */
export const runJob = <Result>(task: AsyncTask<Result>, options: JobOptions): Promise<Result | null> =>
  runAsyncJob(options, (signal, onProgress) =>
    runTask(task, { signal, onProgress, pause: yieldToEventLoop, sliceMs: SLICE_MS }),
  )

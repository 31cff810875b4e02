/** A `Task` that may also wait for promises, through `waitFor`. Only `runTask` can run it. */
export type AsyncTask<Result> = Generator<number | Promise<unknown>, Result, void>

/** The `await` of a task. */
export function* waitFor<Value>(promise: Promise<Value>): AsyncTask<Value> {
  let settled!: PromiseSettledResult<Value>
  yield Promise.allSettled([promise]).then(([result]) => (settled = result))
  if (settled.status === 'rejected') throw settled.reason
  return settled.value
}

export interface TaskOptions {
  readonly signal: AbortSignal
  /** Resolves when the next slice may run. */
  readonly pause: () => Promise<unknown>
  readonly sliceMs: number
  readonly firstSliceMs?: number
  /** Called with a fraction from 0 to 1 after each slice but the last, and when a promise has stalled. */
  readonly onProgress?: (progress: number) => void
}

/** A promise that settles within this time, as the clipboard's does, causes no progress report. */
const STALL_TIMEOUT_MS = 500

/**
 * Runs `task` in time slices, the first of them before it returns. Once `signal` aborts, the task's `finally` blocks
 * run and the result is `null`.
 */
export async function runTask<Result>(task: AsyncTask<Result>, options: TaskOptions): Promise<Result | null> {
  const { signal, pause, sliceMs, firstSliceMs = sliceMs, onProgress } = options
  const aborted = Promise.withResolvers<void>()
  const handleAbort = (): void => aborted.resolve()
  signal.addEventListener('abort', handleAbort)
  let progress = 0
  try {
    for (let deadline = performance.now() + firstSliceMs; !signal.aborted;) {
      const step = task.next()
      if (step.done) return step.value
      if (typeof step.value === 'number') {
        progress = step.value
        if (performance.now() < deadline) continue
        onProgress?.(progress)
        await Promise.race([pause(), aborted.promise])
      } else {
        const timer = setTimeout(() => onProgress?.(progress), STALL_TIMEOUT_MS)
        await Promise.race([step.value, aborted.promise])
        clearTimeout(timer)
      }
      deadline = performance.now() + sliceMs
    }
    task.return(null as never)
    return null
  } finally {
    signal.removeEventListener('abort', handleAbort)
  }
}

import { runTask, type AsyncTask } from './run-task.ts'
import { createStore } from './store.ts'

export interface TaskProgress {
  readonly title: string
  /** From 0 to 1. */
  readonly progress: number
}

interface QueueEntry {
  readonly run: () => void
  readonly onCancel: (() => void) | undefined
}

/** A task that ends within its first slice is complete before `enqueue` returns, and shows no progress. */
const FIRST_SLICE_MS = 75
const SLICE_MS = 40

/** Runs tasks and callbacks one at a time, in the order of their arrival. */
export class TaskQueue {
  /** The running task's progress, once it has outlasted its first slice. */
  readonly progress = createStore<TaskProgress | null>(null)
  readonly #pause: () => Promise<unknown>
  readonly #entries: QueueEntry[] = []
  #running: AbortController | null = null

  /** `pause` resolves in a later turn of the event loop. */
  constructor(pause: () => Promise<unknown>) {
    this.#pause = pause
  }

  get isBusy(): boolean {
    return this.#running !== null || this.#entries.length > 0
  }

  /**
   * Calls `run` now if the queue is idle, else after the entries before it. What `run` enqueues precedes the entries
   * after it. `cancel` removes the entry only if it has an `onCancel`.
   */
  runWhenIdle(run: () => void, onCancel?: () => void): void {
    if (this.isBusy) this.#entries.push({ run, onCancel })
    else run()
  }

  /**
   * Calls `createTask` in its turn, and runs the task. Resolves to `null` if it is cancelled. `onDone` gets the result
   * of a task that completed, and what it enqueues precedes later entries, unlike what code that awaits the result does.
   */
  enqueue<Result>(
    title: string,
    createTask: () => AsyncTask<Result>,
    onDone?: (result: Result) => void,
  ): Promise<Result | null> {
    const { promise, resolve } = Promise.withResolvers<Result | null>()
    let notify: (() => void) | undefined
    const run = (): void => {
      const { signal } = (this.#running = new AbortController())
      const onProgress = (progress: number): void => this.progress.setState({ title, progress })
      const options = { signal, onProgress, pause: this.#pause, sliceMs: SLICE_MS, firstSliceMs: FIRST_SLICE_MS }
      resolve(
        runTask(
          this.#runAndRelease(createTask, (result) => (notify = () => onDone?.(result))),
          options,
        ),
      )
    }
    this.runWhenIdle(run, () => resolve(null))
    if (onDone) this.runWhenIdle(() => notify?.())
    return promise
  }

  /** Cancels the running task and the waiting ones, which were requested in expectation of its result. */
  cancel(): void {
    this.#running?.abort()
    for (const entry of this.#entries.splice(0)) {
      if (entry.onCancel) entry.onCancel()
      else this.#entries.push(entry)
    }
  }

  /** Releases the queue inside the task, so that a quick one leaves it idle without waiting for a promise. */
  *#runAndRelease<Result>(createTask: () => AsyncTask<Result>, onResult: (result: Result) => void): AsyncTask<Result> {
    try {
      const result = yield* createTask()
      onResult(result)
      return result
    } finally {
      this.#running = null
      this.progress.setState(null)
      this.#scheduleNext()
    }
  }

  /** The pause lets the code that awaited the previous entry finish first. */
  #scheduleNext(): void {
    if (this.#entries.length > 0) void this.#pause().then(() => this.#running ?? this.#runNext())
  }

  #runNext(): void {
    const [entry, ...later] = this.#entries.splice(0)
    try {
      entry?.run()
    } finally {
      this.#entries.push(...later)
      this.#scheduleNext()
    }
  }
}

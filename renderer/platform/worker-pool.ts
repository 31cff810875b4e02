import { proxy, transfer, wrap, type Endpoint, type Remote } from 'comlink'
import { noop } from 'es-toolkit'
import pLimit, { type LimitFunction } from 'p-limit'
import type { MapDocument } from '#shared/document/document.ts'
import { createReplicaUpdates } from '#shared/session/replica.ts'
import { yieldToEventLoop } from './edit-queue.ts'
import type { WorkerCall, WorkerService } from './worker-service.ts'

export interface CallOptions {
  /** Once it aborts, the call rejects with its reason, even if the worker has a result. */
  readonly signal: AbortSignal
  readonly onProgress?: (progress: number) => void
}

export interface PoolCall extends Omit<WorkerCall, 'mapId'>, CallOptions {
  /** A function among them is called back on the page. Buffers are copied unless marked with comlink's `transfer`. */
  readonly args: readonly unknown[]
  /** The version of the map that the function gets a replica of. */
  readonly map?: { readonly id: string; readonly doc: MapDocument }
}

type WorkerHandle = Endpoint & Pick<Worker, 'terminate'>

interface PooledWorker {
  readonly handle: WorkerHandle
  readonly service: Remote<WorkerService>
  /** Rejects when the worker is terminated, after which its calls would never settle. */
  readonly terminated: PromiseWithResolvers<never>
  /** By map id, the document that each replica equals. */
  readonly replicas: Map<string, MapDocument>
  /** Terminates the worker. It runs while the worker is idle or is being cancelled. */
  timer?: ReturnType<typeof setTimeout>
}

/** How long an idle worker keeps its replicas. */
export const IDLE_TIMEOUT_MS = 10_000
/** How long a cancelled call may take to stop before its worker is terminated. */
const CANCEL_TIMEOUT_MS = 200
/** Shared, because a new error's stack would retain the caller's closures, and with them the map that is being closed. */
const TERMINATED_ERROR = new Error('The worker was terminated.')

/** The proxy's port can outlive the call, so it releases `callback`, and the map that this refers to, with `stack`. */
function proxyCallback<Args extends unknown[]>(stack: DisposableStack, callback: (...args: Args) => unknown) {
  stack.defer(() => (callback = noop))
  return proxy((...args: Args) => callback(...args))
}

/** Runs calls in at most `size` workers. Only termination frees a worker's heap, so one without a replica is not kept. */
export class WorkerPool {
  readonly #createWorker: () => WorkerHandle
  readonly #limit: LimitFunction
  readonly #keepsWorkers: boolean
  readonly #workers = new Set<PooledWorker>()
  readonly #idleWorkers = new Set<PooledWorker>()

  /** With `keepsWorkers`, an idle worker lives until its replicas are dropped, so its modules can hold state. */
  constructor(createWorker: () => WorkerHandle, size: number, keepsWorkers = false) {
    this.#keepsWorkers = keepsWorkers
    this.#createWorker = createWorker
    this.#limit = pLimit(size)
  }

  call(call: PoolCall): Promise<unknown> {
    const { signal } = call
    const { promise, resolve, reject } = Promise.withResolvers()
    const handleAbort = (): void => reject(signal.reason)
    signal.addEventListener('abort', handleAbort)
    this.#limit(() => this.#run(call)).then(resolve, reject)
    return promise.finally(() => signal.removeEventListener('abort', handleAbort))
  }

  dropReplicas(mapId: string): void {
    for (const worker of this.#workers) {
      if (!worker.replicas.delete(mapId)) continue
      if (worker.replicas.size === 0 && this.#idleWorkers.has(worker)) this.#terminate(worker)
      else void worker.service.dropReplica(mapId)
    }
  }

  async #run(call: PoolCall): Promise<unknown> {
    call.signal.throwIfAborted()
    const worker = this.#acquire(call.map?.id)
    const handleAbort = (): void => {
      void worker.service.cancel()
      this.#terminateAfter(worker, CANCEL_TIMEOUT_MS)
    }
    call.signal.addEventListener('abort', handleAbort)
    using stack = new DisposableStack()
    try {
      return await Promise.race([this.#send(worker, call, stack), worker.terminated.promise])
    } finally {
      call.signal.removeEventListener('abort', handleAbort)
      if (this.#workers.has(worker)) this.#idleWorkers.add(worker)
      if (!this.#keepsWorkers || worker.replicas.size === 0) this.#terminateAfter(worker, IDLE_TIMEOUT_MS)
    }
  }

  async #send(worker: PooledWorker, call: PoolCall, stack: DisposableStack): Promise<unknown> {
    const { feature, name, args, map, signal, onProgress } = call
    // The module loads while a new replica is sent. `run` reports its failure.
    if (map && !worker.replicas.has(map.id)) worker.service.preloadModule(feature).catch(noop)
    if (map) await this.#updateReplica(worker, map.id, map.doc)
    signal.throwIfAborted()
    const reportProgress = proxyCallback(stack, (progress: number) => {
      if (!signal.aborted) onProgress?.(progress)
    })
    const values = args.map((value) =>
      typeof value === 'function' ? proxyCallback(stack, value as () => unknown) : value,
    )
    return worker.service.run({ feature, name, mapId: map?.id }, reportProgress, ...values)
  }

  /** The page handles input while each part is being applied. */
  async #updateReplica(worker: PooledWorker, mapId: string, doc: MapDocument): Promise<void> {
    const previous = worker.replicas.get(mapId)
    const updates = createReplicaUpdates(previous, doc)
    worker.replicas.set(mapId, doc)
    try {
      let applied: Promise<void> | undefined
      // Each part is encoded in a task of its own, while the worker starts or applies the previous part.
      if (!previous) await yieldToEventLoop()
      for (const update of updates) {
        if (applied) await applied
        if (!worker.replicas.has(mapId)) return
        applied = worker.service.updateReplica(mapId, transfer(update, [update.record.buffer]))
        // Messages keep their order, so the call need not wait for a reply, which a frame would delay.
        applied.catch((error: unknown) => this.#terminate(worker, error))
        if (!update.isLast) await yieldToEventLoop()
      }
    } catch (error) {
      // The replica is incomplete.
      this.#terminate(worker, error)
    }
  }

  #acquire(mapId = ''): PooledWorker {
    const idleWorkers = [...this.#idleWorkers]
    const worker = idleWorkers.find(({ replicas }) => replicas.has(mapId)) ?? idleWorkers[0] ?? this.#start()
    this.#idleWorkers.delete(worker)
    clearTimeout(worker.timer)
    return worker
  }

  #start(): PooledWorker {
    const handle = this.#createWorker()
    const terminated = Promise.withResolvers<never>()
    const worker: PooledWorker = { handle, service: wrap(handle), terminated, replicas: new Map() }
    terminated.promise.catch(noop)
    handle.addEventListener('error', (event) => {
      event.preventDefault()
      this.#terminate(worker, new Error((event as ErrorEvent).message || 'The worker could not be started.'))
    })
    this.#workers.add(worker)
    return worker
  }

  #terminateAfter(worker: PooledWorker, timeoutMs: number): void {
    clearTimeout(worker.timer)
    if (worker.replicas.size === 0) this.#terminate(worker)
    else worker.timer = setTimeout(() => this.#terminate(worker), timeoutMs)
  }

  #terminate(worker: PooledWorker, reason: unknown = TERMINATED_ERROR): void {
    if (!this.#workers.delete(worker)) return
    this.#idleWorkers.delete(worker)
    clearTimeout(worker.timer)
    worker.replicas.clear()
    worker.handle.terminate()
    worker.terminated.reject(reason)
  }
}

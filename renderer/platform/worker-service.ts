import { delay } from 'es-toolkit'
import { runTask } from '#shared/base/run-task.ts'
import { toTask } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { applyReplicaUpdate, type ReplicaUpdate } from '#shared/session/replica.ts'

/** The exports of a feature's `worker.ts`. One that returns a task reports progress, and stops between two steps. */
export type WorkerModule = Readonly<Record<string, (...args: unknown[]) => unknown>>

export interface WorkerCall {
  readonly feature: string
  readonly name: string
  /** The map whose replica precedes the other arguments. */
  readonly mapId?: string
}

/** Bounds the time that a task takes to notice `cancel`. */
const SLICE_MS = 50

/** The worker's side of the pool. It runs one call at a time. */
export class WorkerService {
  readonly #loadModule: (feature: string) => Promise<WorkerModule>
  readonly #replicas = new Map<string, MapDocument>()
  #controller = new AbortController()

  constructor(loadModule: (feature: string) => Promise<WorkerModule>) {
    this.#loadModule = loadModule
  }

  async preloadModule(feature: string): Promise<void> {
    await this.#loadModule(feature)
  }

  updateReplica(mapId: string, update: ReplicaUpdate): void {
    this.#replicas.set(mapId, applyReplicaUpdate(this.#replicas.get(mapId), update))
  }

  dropReplica(mapId: string): void {
    this.#replicas.delete(mapId)
  }

  async run(call: WorkerCall, onProgress: (progress: number) => void, ...args: unknown[]): Promise<unknown> {
    const { signal } = (this.#controller = new AbortController())
    if (call.mapId !== undefined) args.unshift(this.#replicas.get(call.mapId))
    const module = await this.#loadModule(call.feature)
    const task = toTask(module[call.name]!(...args))
    return runTask(task, { signal, onProgress, pause: () => delay(0), sliceMs: SLICE_MS })
  }

  cancel(): void {
    this.#controller.abort()
  }
}

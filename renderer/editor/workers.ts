import type { AsyncTask } from '#shared/base/run-task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { WorkerPool, type CallOptions } from '../platform/worker-pool.ts'

/** At least two, so that a long export does not delay the leak search. */
const POOL_SIZE = Math.max(2, navigator.hardwareConcurrency - 1)

const createWorker = (): Worker => new Worker(new URL('../app/worker.ts', import.meta.url), { type: 'module' })

const sharedPool = new WorkerPool(createWorker, POOL_SIZE)

/** Aborts when `session` is disposed, which also drops its replicas. */
export const getCloseSignal = defineSessionValue(({ id, disposables }): AbortSignal => {
  if (disposables.disposed) return AbortSignal.abort()
  disposables.defer(() => sharedPool.dropReplicas(id))
  return disposables.adopt(new AbortController(), (controller) => controller.abort()).signal
})

type WorkerFunction = (...args: never[]) => unknown

type CallResult<Target extends WorkerFunction> = Promise<
  ReturnType<Target> extends AsyncTask<infer Result> ? Result : Awaited<ReturnType<Target>>
>

type ReplicaArguments<Target extends WorkerFunction> =
  Parameters<Target> extends [MapDocument, ...infer Rest] ? Rest : never

interface WorkerClient<Module extends Record<keyof Module, WorkerFunction>> {
  call<Name extends keyof Module & string>(
    name: Name,
    args: Parameters<Module[Name]>,
    options: CallOptions,
  ): CallResult<Module[Name]>
  /** Passes a replica of `doc`, a version of the map of `session`, before `args`. Later edits do not affect the call. */
  callWithReplica<Name extends keyof Module & string>(
    name: Name,
    args: ReplicaArguments<Module[Name]>,
    options: CallOptions & { readonly session: MapSession; readonly doc: MapDocument },
  ): CallResult<Module[Name]>
}

/** Calls the exports of `features/${feature}/worker.ts`, whose type is `Module`, in the pool. */
export const createWorkerClient = <Module extends Record<keyof Module, WorkerFunction>>(
  feature: string,
): WorkerClient<Module> => ({
  call: (name, args, options) => sharedPool.call({ ...options, feature, name, args }) as never,
  callWithReplica(name, args, { session, doc, signal, onProgress }) {
    const options = { signal: AbortSignal.any([signal, getCloseSignal(session)]), onProgress }
    return sharedPool.call({ ...options, feature, name, args, map: { id: session.id, doc } }) as never
  },
})

/** Calls a function of the feature's `worker.ts` on a replica of `doc`. */
export type DedicatedWorker<Module extends Record<keyof Module, WorkerFunction>> = <Name extends keyof Module & string>(
  name: Name,
  doc: MapDocument,
  ...args: ReplicaArguments<Module[Name]>
) => CallResult<Module[Name]>

/** A worker outside the pool's limit, for a module that keeps state between calls. It runs until `signal` aborts. */
export function createDedicatedWorker<Module extends Record<keyof Module, WorkerFunction>>(
  feature: string,
  session: MapSession,
  signal: AbortSignal,
): DedicatedWorker<Module> {
  const pool = new WorkerPool(createWorker, 1, true)
  signal.addEventListener('abort', () => pool.dropReplicas(session.id))
  return (name, doc, ...args) => pool.call({ signal, feature, name, args, map: { id: session.id, doc } }) as never
}

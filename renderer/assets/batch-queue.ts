import type { MapSession } from '#shared/session/map-session.ts'
import { getTextureVersion } from './texture-versions.ts'

interface BatchReader<Result> {
  readonly batchSize: number
  readonly waitUntilReady: () => Promise<void>
  /** One result for each key, in order. */
  readonly read: (keys: readonly string[]) => Promise<Result[]>
  /** Frees a stale result. */
  readonly discard?: (result: Result) => void
  /** Receives the results that are used, before the requesters do. */
  readonly record: (results: readonly (readonly [key: string, result: Result])[]) => void
}

export interface RequestOptions {
  /** Once it aborts or the session is disposed, the result is `undefined`. */
  readonly signal?: AbortSignal
  /** Goes before those that are not. */
  readonly isUrgent?: boolean
}

interface BatchRequest<Result> extends RequestOptions {
  readonly key: string
  readonly promise: PromiseWithResolvers<Result | undefined>
}

/** One batch is transferred while another is decoded. More would only delay later urgent requests. */
const MAX_CONCURRENT_BATCHES = 2

/** Gathers requests by `getTextureKey` into batches. A texture that changes while it is being read is read again. */
export function createBatchQueue<Result>(
  session: MapSession,
  reader: BatchReader<Result>,
): (key: string, options?: RequestOptions) => Promise<Result | undefined> {
  let waiting: BatchRequest<Result>[] = []
  let workerCount = 0

  const isAborted = ({ signal }: RequestOptions): boolean => session.disposables.disposed || signal?.aborted === true

  function takeBatch(): BatchRequest<Result>[] {
    const groups = Object.groupBy(waiting, (request) =>
      isAborted(request) ? 'aborted' : request.isUrgent ? 'urgent' : 'rest',
    )
    const { aborted = [], urgent = [], rest = [] } = groups
    for (const { promise } of aborted) promise.resolve(undefined)
    waiting = [...urgent, ...rest]
    return waiting.splice(0, reader.batchSize)
  }

  async function readBatch(batch: readonly BatchRequest<Result>[]): Promise<void> {
    const versions = batch.map(({ key }) => getTextureVersion(session, key))
    const results = await reader.read(batch.map(({ key }) => key))
    const used: [string, Result][] = []
    for (const [index, request] of batch.entries()) {
      const result = results[index]!
      if (isAborted(request) || getTextureVersion(session, request.key) !== versions[index]) {
        reader.discard?.(result)
        waiting.push(request)
      } else {
        used.push([request.key, result])
        request.promise.resolve(result)
      }
    }
    reader.record(used)
  }

  async function runWorker(): Promise<void> {
    workerCount++
    while (waiting.length) {
      await reader.waitUntilReady()
      const batch = takeBatch()
      if (batch.length === 0) continue
      await readBatch(batch).catch((error: unknown) => {
        for (const request of batch) {
          if (isAborted(request)) request.promise.resolve(undefined)
          else request.promise.reject(error)
        }
      })
    }
    workerCount--
  }

  return (key, options) => {
    const promise = Promise.withResolvers<Result | undefined>()
    waiting.push({ ...options, key, promise })
    if (workerCount < MAX_CONCURRENT_BATCHES) void runWorker()
    return promise.promise
  }
}

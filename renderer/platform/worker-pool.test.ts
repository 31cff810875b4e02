import { setImmediate } from 'node:timers/promises'
import { expose } from 'comlink'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { selectObjects } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { parseMapText, SMALL_MAP } from '#shared/testing/map-text.ts'
import { IDLE_TIMEOUT_MS, WorkerPool } from './worker-pool.ts'
import { WorkerService } from './worker-service.ts'

const doc = parseMapText(SMALL_MAP)
const moved = moveObjects(doc, selectObjects([1]), [16, 0, 0], true).doc
const getMinimum = (version) => computeBounds(version, [1]).min

/** The workers are message channels whose other end is served in this thread. */
function createPool(module, size = 1, keepsWorkers = false) {
  const workers = []
  function createWorker() {
    const { port1, port2 } = new MessageChannel()
    const service = new WorkerService(() => Promise.resolve({ getMinimum, ...module }))
    expose(service, port2)
    workers.push({ port: port1, service, terminate: vi.fn(() => port1.close()) })
    return Object.assign(port1, { terminate: workers.at(-1).terminate })
  }
  const pool = new WorkerPool(createWorker, size, keepsWorkers)
  const call = (name, options) => pool.call({ name, args: [], signal: new AbortController().signal, ...options })
  return { pool, workers, call }
}

beforeEach(() => void vi.stubGlobal('scheduler', { postTask: () => setImmediate() }))
afterEach(() => vi.useRealTimers())

test('a call gets its arguments and callbacks, passes on errors, and frees a worker that has no replica', async () => {
  const { call, workers } = createPool({
    add: async (value, getOther) => value + (await getOther()),
    fail: () => Promise.reject(new Error('No face')),
  })
  expect(await call('add', { args: [2, () => 3] })).toBe(5)
  await expect(call('fail')).rejects.toThrow('No face')
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 1])
})

test('queued calls each see the version of the map that they were made with', async () => {
  const { call, workers } = createPool({})
  const versions = [doc, moved, doc]
  const results = await Promise.all(versions.map((version) => call('getMinimum', { map: { id: 'a', doc: version } })))
  expect(results).toEqual(versions.map(getMinimum))
  expect(workers).toHaveLength(1)
})

test('the result of a superseded call is never delivered, and a queued one never starts', async () => {
  const controller = new AbortController()
  const queued = vi.fn()
  function finishLate() {
    controller.abort(new Error('Superseded'))
    return 'stale'
  }
  const { call } = createPool({ finishLate, queued })
  const options = { signal: controller.signal, map: { id: 'a', doc } }
  const results = await Promise.allSettled([call('finishLate', options), call('queued', options)])
  expect(results.map(({ reason }) => reason.message)).toEqual(['Superseded', 'Superseded'])
  expect(await call('getMinimum', { map: { id: 'a', doc: moved } })).toEqual(getMinimum(moved))
  expect(queued).not.toHaveBeenCalled()
})

test('a cancelled task stops between two steps, and its worker keeps the replica', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const controller = new AbortController()
  const started = Promise.withResolvers()
  const stopped = vi.fn()
  function* waitForever() {
    try {
      started.resolve()
      yield new Promise(() => {})
    } finally {
      stopped()
    }
  }
  const { call, workers } = createPool({ waitForever })
  const result = call('waitForever', { signal: controller.signal, map: { id: 'a', doc } })
  await started.promise
  const updateReplica = vi.spyOn(workers[0].service, 'updateReplica')
  controller.abort()
  await expect(result).rejects.toThrow('aborted')
  expect(await call('getMinimum', { map: { id: 'a', doc } })).toEqual(getMinimum(doc))
  expect([stopped.mock.calls.length, updateReplica.mock.calls.length, workers.length]).toEqual([1, 0, 1])
})

test('a cancelled call that does not stop is terminated, and the next call gets a new replica', async () => {
  const controller = new AbortController()
  const { call, workers } = createPool({})
  const options = { map: { id: 'a', doc } }
  await call('getMinimum', options)
  workers[0].service.run = () => new Promise(() => controller.abort())
  await expect(call('getMinimum', { ...options, signal: controller.signal })).rejects.toThrow('aborted')
  expect(await call('getMinimum', options)).toEqual(getMinimum(doc))
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0])
})

test('a worker that fails to load rejects its call', async () => {
  const { call, workers } = createPool({
    crash: () => new Promise(() => workers[0].port.dispatchEvent(new Event('error'))),
  })
  await expect(call('crash')).rejects.toThrow('could not be started')
})

test('a worker is terminated when its last replica is dropped, or after the idle timeout', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { pool, call, workers } = createPool({})
  for (const id of ['a', 'b']) await call('getMinimum', { map: { id, doc } })
  pool.dropReplicas('a')
  expect(workers[0].terminate).not.toHaveBeenCalled()
  pool.dropReplicas('b')
  expect(workers[0].terminate).toHaveBeenCalledOnce()

  await call('getMinimum', { map: { id: 'c', doc } })
  vi.advanceTimersByTime(IDLE_TIMEOUT_MS - 1)
  expect(workers[1].terminate).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1)
  expect(workers[1].terminate).toHaveBeenCalledOnce()
})

test('with keepsWorkers, a worker outlives the idle timeout, and ends with its replica', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { pool, call, workers } = createPool({}, 1, true)
  await call('getMinimum', { map: { id: 'a', doc } })
  vi.advanceTimersByTime(IDLE_TIMEOUT_MS * 2)
  expect(workers[0].terminate).not.toHaveBeenCalled()
  pool.dropReplicas('a')
  expect(workers[0].terminate).toHaveBeenCalled()
})

import { setImmediate } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { waitFor } from './run-task.ts'
import { TaskQueue } from './task-queue.ts'
import { scaleProgress, toTask } from './task.ts'

let queue
let log

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] })
  queue = new TaskQueue(setImmediate)
  log = []
})
afterEach(() => vi.useRealTimers())

/** Takes a simulated second for each of three steps. */
function* runSlowly(name) {
  try {
    for (const progress of [0.1, 0.4, 0.7]) {
      vi.advanceTimersByTime(1000)
      yield progress
    }
    log.push(name)
    return name
  } finally {
    log.push(`${name} ended`)
  }
}

const enqueueQuick = (name) => queue.enqueue(name, () => toTask(log.push(name) && name))
const waitUntilIdle = () => new Promise((resolve) => queue.runWhenIdle(resolve))

test('a quick task is complete when enqueue returns, and leaves the queue idle', async () => {
  const result = enqueueQuick('quick')
  expect([log, queue.isBusy, queue.progress.getState()]).toEqual([['quick'], false, null])
  expect(await result).toBe('quick')
})

test('a long task reports progress, and later tasks wait for it and for the code that awaits it', async () => {
  const first = queue.enqueue('Long', () => runSlowly('long')).then(() => log.push('continuation'))
  const second = enqueueQuick('quick')
  expect(queue.progress.getState()).toEqual({ title: 'Long', progress: 0.1 })
  await Promise.all([first, second])
  expect(log).toEqual(['long', 'long ended', 'continuation', 'quick'])
  expect(queue.progress.getState()).toBeNull()
})

test('what a waiting callback enqueues precedes the entries behind that callback', async () => {
  void queue.enqueue('Long', () => runSlowly('first'))
  queue.runWhenIdle(() => {
    void queue.enqueue('Long', () => runSlowly('nested'))
    void enqueueQuick('second nested')
  })
  await enqueueQuick('last')
  expect(log.filter((entry) => !entry.endsWith('ended'))).toEqual(['first', 'nested', 'second nested', 'last'])
})

test('what onDone enqueues precedes later entries, and a cancelled task has no onDone', async () => {
  void queue.enqueue(
    'Long',
    () => runSlowly('long'),
    (result) => void enqueueQuick(`after ${result}`),
  )
  await enqueueQuick('last')
  void queue.enqueue(
    'Long',
    () => runSlowly('cancelled'),
    () => log.push('unexpected'),
  )
  queue.cancel()
  await waitUntilIdle()
  expect(log).toEqual(['long', 'long ended', 'after long', 'last', 'cancelled ended'])
})

test('cancel ends the running task and drops the waiting ones, but keeps callbacks without onCancel', async () => {
  const results = [queue.enqueue('Long', () => scaleProgress(runSlowly('long'), 0, 1)), enqueueQuick('dropped')]
  queue.runWhenIdle(() => log.push('kept'))
  queue.cancel()
  expect(await Promise.all(results)).toEqual([null, null])
  await waitUntilIdle()
  expect(log).toEqual(['long ended', 'kept'])
})

test('a task that throws rejects, and the next one still runs', async () => {
  const failing = queue.enqueue('Failing', function* () {
    yield* waitFor(Promise.reject(new Error('failed')))
  })
  const next = enqueueQuick('next')
  await expect(failing).rejects.toThrow('failed')
  expect(await next).toBe('next')
})

test('a promise that stalls shows progress after a timeout, and can be cancelled', async () => {
  const result = queue.enqueue('Stalled', () => waitFor(new Promise(() => {})))
  expect([queue.isBusy, queue.progress.getState()]).toEqual([true, null])
  vi.advanceTimersByTime(500)
  expect(queue.progress.getState()).toEqual({ title: 'Stalled', progress: 0 })
  queue.cancel()
  expect([await result, queue.isBusy]).toEqual([null, false])
})

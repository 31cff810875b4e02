import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { runAsyncJob, useJobs } from './jobs.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

const listJobs = () => [...useJobs.getState().values()]

test('a job is listed with its progress once it has lasted, and until it ends', async () => {
  const work = Promise.withResolvers()
  let report
  const result = runAsyncJob({ title: 'Export' }, (_, reportProgress) => ((report = reportProgress), work.promise))
  report(0.25)
  expect(listJobs()).toEqual([])
  vi.advanceTimersByTime(500)
  report(0.5)
  expect(listJobs()).toEqual([{ title: 'Export', progress: 0.5 }])
  work.resolve('done')
  expect([await result, listJobs()]).toEqual(['done', []])
})

test('a cancelled job resolves to null at once, even if its work never settles', async () => {
  let workSignal
  const result = runAsyncJob({ title: 'Export' }, (signal) => ((workSignal = signal), new Promise(() => {})))
  vi.advanceTimersByTime(500)
  for (const controller of useJobs.getState().keys()) controller.abort()
  expect([await result, workSignal.aborted, listJobs()]).toEqual([null, true, []])
})

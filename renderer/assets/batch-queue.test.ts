import { expect, test, vi } from 'vitest'
import { createTestSession } from '#shared/testing/sessions.ts'
import { createBatchQueue } from './batch-queue.ts'
import { invalidateTextures } from './texture-versions.ts'

function createTestQueue(read) {
  const reader = { batchSize: 3, waitUntilReady: async () => {}, read: vi.fn(read), discard: vi.fn(), record: vi.fn() }
  const session = createTestSession()
  return { session, reader, request: createBatchQueue(session, reader) }
}

test('reads in batches, the urgent first and the aborted never', async () => {
  const { reader, request } = createTestQueue(async (keys) => keys.map((key) => key.toUpperCase()))
  const results = await Promise.all([
    request('a'),
    request('b', { signal: AbortSignal.abort() }),
    request('c'),
    request('d'),
    request('e', { isUrgent: true }),
  ])
  expect(results).toEqual(['A', undefined, 'C', 'D', 'E'])
  expect(reader.read.mock.calls).toEqual([[['e', 'a', 'c']], [['d']]])
})

test.for([['a'], 'all'] as const)('a result that is stale after a change of %s is read again', async (changed) => {
  const { session, reader, request } = createTestQueue(async () => ['new'])
  reader.read.mockImplementationOnce(() => {
    invalidateTextures(session, changed)
    return ['old']
  })
  expect(await request('a')).toBe('new')
  expect(reader.discard.mock.calls).toEqual([['old']])
  expect(reader.record.mock.calls.flat(2)).toEqual([['a', 'new']])
})

test('a failed batch rejects its requests, and the queue goes on', async () => {
  const { reader, request } = createTestQueue(async () => ['fine'])
  reader.read.mockRejectedValueOnce(new Error('The host is gone.'))
  await expect(request('a')).rejects.toThrow('The host is gone.')
  expect(await request('a')).toBe('fine')
})

test('a request resolves to undefined if its map closes, whether the read succeeds or fails', async () => {
  for (const finishRead of [async () => ['image'], () => Promise.reject(new Error('That map is no longer open.'))]) {
    const { session, reader, request } = createTestQueue(() => {
      session[Symbol.dispose]()
      return finishRead()
    })
    expect(await request('a')).toBeUndefined()
    expect(reader.record.mock.calls.flat(2)).toEqual([])
  }
})

import { setImmediate } from 'node:timers/promises'
import { decode, encode } from '@msgpack/msgpack'
import { beforeEach, expect, test, vi } from 'vitest'
import { createServeBridge } from './serve-bridge.ts'

beforeEach(() => {
  vi.stubGlobal('location', { search: '?token=secret' })
  vi.stubGlobal('EventSource', EventTarget)
})

test('a call is sent only when the one before it has been answered', async () => {
  const first = Promise.withResolvers()
  const fetch = vi.fn(() => new Response(encode({ ok: true, value: 7 }))).mockReturnValueOnce(first.promise)
  vi.stubGlobal('fetch', fetch)
  const bridge = createServeBridge()
  const replies = Promise.all([bridge.call('start', []), bridge.call('clearJournal', ['map'])])
  await setImmediate()
  expect(fetch).toHaveBeenCalledOnce()

  first.reject(new TypeError('Failed to fetch'))
  expect(await replies).toEqual([
    { ok: false, message: expect.stringContaining('cannot reach') },
    { ok: true, value: 7 },
  ])
  const [url, { body }] = fetch.mock.lastCall
  expect(url).toContain('token=secret')
  expect(decode(await new Response(body).bytes())).toEqual({ method: 'clearJournal', args: ['map'] })
})

test('the browser asks before leaving only while work is unsaved', async () => {
  const window = new EventTarget()
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window))
  vi.stubGlobal('removeEventListener', window.removeEventListener.bind(window))
  const leavesFreely = () => window.dispatchEvent(new Event('beforeunload', { cancelable: true }))
  const bridge = createServeBridge()
  await bridge.call('setUnsaved', [true])
  expect(leavesFreely()).toBe(false)
  await bridge.call('setUnsaved', [false])
  expect(leavesFreely()).toBe(true)
})

test('textures and saves do not wait for each other', async () => {
  const fetch = vi.fn(() => new Promise(() => {}))
  vi.stubGlobal('fetch', fetch)
  const bridge = createServeBridge()
  for (const method of ['readTextures', 'textureSizes', 'readTextures', 'saveMap', 'openTextures']) {
    void bridge.call(method, [])
  }
  await setImmediate()
  const sent = await Promise.all(
    fetch.mock.calls.map(async ([, { body }]) => decode(await new Response(body).bytes()).method),
  )
  expect(sent.toSorted()).toEqual(['openTextures', 'readTextures', 'saveMap', 'textureSizes'])
})

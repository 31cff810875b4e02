import type { HostApi, HostBridge } from '#shared/protocol/host-api.ts'

/** The contract as a page sees it, over any way of calling. */
export function createHostClient(call: HostBridge['call']) {
  const method =
    (name) =>
    async (...args) => {
      const reply = await call(name, args)
      if (!reply.ok) throw new Error(reply.message)
      return reply.value
    }
  return new Proxy({}, { get: (_, name) => method(name) }) as HostApi
}

export const toBytes = (content) => new TextEncoder().encode(content)
export const toText = (content) => new TextDecoder().decode(content)
export const createJournalEntry = (record, complete = false) => ({
  record: toBytes(record),
  complete,
  part: 0,
  parts: 1,
  encoding: 'utf-8' as const,
})

/** A save of the base's first `length` bytes, followed by `added`. */
export const createSplice = (length, added) => ({ ranges: [0, 0, length, 1, 0, added.length], fresh: toBytes(added) })

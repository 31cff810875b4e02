import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { get } from 'node:http'
import { encode } from '@msgpack/msgpack'
import { decodeReply } from '#shared/protocol/http-reply.ts'
import { createHostClient } from '../../electron/services/testing/host-client.ts'

/** Talks to the server at `address` as one page would. */
export function createPageClient(address) {
  const { origin, search } = new URL(address)
  const query = `${search}&page=${randomUUID()}`
  return {
    api: createHostClient(async (method, args) => {
      const response = await fetch(`${origin}/api/call${query}`, { method: 'POST', body: encode({ method, args }) })
      return decodeReply(response.headers, await response.arrayBuffer())
    }),
    /** Opens the event stream; resolves to a function that drops it. */
    async connect() {
      const request = get(`${origin}/api/events${query}`)
      await once(request, 'response')
      request.on('error', () => {})
      return () => void request.destroy()
    },
  }
}

import { encode } from '@msgpack/msgpack'
import pLimit, { type LimitFunction } from 'p-limit'
import type { HostApi, HostBridge, HostEvent, HostReply } from '#shared/protocol/host-api.ts'
import { decodeReply } from '#shared/protocol/http-reply.ts'

const UNREACHABLE: HostReply = {
  ok: false,
  message: 'The editor cannot reach the Brushfire program that opened it. Check that it is still running.',
}

/** The event stream reconnects after a quarter of this timeout. */
const DISCONNECT_TIMEOUT_MS = 1000

const LARGE_BYTES = 2 ** 16

const preventUnload = (event: BeforeUnloadEvent): void => event.preventDefault()

/** The HTTP client of `brushfire serve`. Bytes in a reply are views into the reply's buffer. */
export function createServeBridge(): HostBridge {
  const token = new URLSearchParams(location.search).get('token') ?? ''
  const query = new URLSearchParams({ token, page: crypto.randomUUID() }).toString()
  // While this stream is open, the host knows that the page is open.
  const events = new EventSource(`/api/events?${query}`)
  // Requests that overlap could overtake each other, and a journal's entries must arrive in order.
  const orderedQueue = pLimit(1)
  // Game files can be slow, so they have separate queues. A browser opens six connections to one server, and
  // these queues leave one for the stream, one for `orderedQueue` and one for the page's own files.
  const catalogueQueue = pLimit(1)
  const imageQueue = pLimit(2)
  const queueByMethod: Partial<Record<keyof HostApi, LimitFunction>> = {
    findInstallations: catalogueQueue,
    inspectGame: catalogueQueue,
    openFgds: catalogueQueue,
    openTextures: catalogueQueue,
    textureSizes: imageQueue,
    readTextures: imageQueue,
  }

  async function postCall(body: Uint8Array<ArrayBuffer>): Promise<HostReply> {
    try {
      // A blob takes milliseconds to make, but is streamed, where plain bytes are copied from process to process.
      const response = await fetch(`/api/call?${query}`, {
        method: 'POST',
        body: body.length > LARGE_BYTES ? new Blob([body]) : body,
      })
      return response.ok ? decodeReply(response.headers, await response.arrayBuffer()) : UNREACHABLE
    } catch {
      return UNREACHABLE
    }
  }

  return {
    async call(method, args) {
      // Only the page can guard or close a browser's window.
      if (method === 'setUnsaved' || method === 'closeWindow') {
        if (args[0] === true) addEventListener('beforeunload', preventUnload)
        else removeEventListener('beforeunload', preventUnload)
        if (method === 'closeWindow') close()
        return { ok: true, value: undefined }
      }
      // MessagePack would turn an argument that was left out into `null`.
      const trimmedArgs = args.slice(0, args.findLastIndex((value) => value !== undefined) + 1)
      return (queueByMethod[method] ?? orderedQueue)(
        postCall,
        encode({ method, args: trimmedArgs }, { ignoreUndefined: true }),
      )
    },
    listen(listener) {
      events.addEventListener('message', ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as HostEvent))
      let disconnectTimer: ReturnType<typeof setTimeout> | undefined
      events.addEventListener('error', () => {
        disconnectTimer ??= setTimeout(listener, DISCONNECT_TIMEOUT_MS, { kind: 'connection', connected: false })
      })
      events.addEventListener('open', () => {
        clearTimeout(disconnectTimer)
        disconnectTimer = undefined
        listener({ kind: 'connection', connected: true })
      })
    },
    droppedFile: () => Promise.resolve(null),
  }
}

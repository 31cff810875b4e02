import type { ServerResponse } from 'node:http'
import type { HostEvent } from '#shared/protocol/host-api.ts'
import type { Host } from '../../electron/services/host/host.ts'
import { createTabList } from '../../electron/services/host/tab-list.ts'
import { createPageServices, type PageServices } from '../../electron/services/page-services.ts'

const RECONNECT_MS = 250

/** A page that lives reconnects at once. One that stays away this long has gone, and its maps are freed. */
export const PAGE_EXPIRY_MS = 10 * 60_000

interface PageConnection {
  readonly services: PageServices
  /** The page's event stream, which is its sign of life. */
  stream: ServerResponse | null
  expiryTimer?: NodeJS.Timeout
}

/** The pages of one server, each known by an id of its own choosing. */
export interface PageRegistry {
  readonly find: (id: string) => PageServices
  readonly connect: (id: string, stream: ServerResponse) => void
  readonly anyConnected: () => boolean
}

export function createPageRegistry(host: Host, files: readonly string[]): PageRegistry {
  const tabs = createTabList(host, files)
  const pages = new Map<string, PageConnection>()

  function disconnect(id: string, page: PageConnection): void {
    page.stream = null
    void page.services.setConnected(false)
    page.expiryTimer = setTimeout(() => pages.delete(id), PAGE_EXPIRY_MS).unref()
  }

  /** A page's first call may overtake its event stream. */
  function findPage(id: string): PageConnection {
    return pages.getOrInsertComputed(id, () => {
      const send = (event: HostEvent): void => void pages.get(id)?.stream?.write(`data: ${JSON.stringify(event)}\n\n`)
      const page = { services: createPageServices(host, { tabs, window: null, send }), stream: null }
      disconnect(id, page)
      return page
    })
  }

  return {
    find: (id) => findPage(id).services,
    connect(id, stream) {
      const page = findPage(id)
      clearTimeout(page.expiryTimer)
      page.stream?.end()
      page.stream = stream
      void page.services.setConnected(true)
      stream.on('close', () => {
        if (page.stream === stream) disconnect(id, page)
      })
      stream.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' })
      stream.write(`retry: ${RECONNECT_MS}\n\n`)
    },
    anyConnected: () => pages.values().some((page) => page.stream !== null),
  }
}

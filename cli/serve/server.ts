import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import { getErrorCode } from '../../electron/services/files/file-errors.ts'
import { createHost } from '../../electron/services/host/host.ts'
import { handleCall } from './calls.ts'
import { createPageRegistry } from './pages.ts'

const LOOPBACK = '127.0.0.1'

export interface ServedEditor {
  /** Opens the editor. It holds this run's token. */
  readonly address: string
  hasPages(): boolean
  close(): void
}

export interface ServeOptions {
  readonly dataDirectory: string
  readonly files: readonly string[]
  /** Serves the page's own files. */
  readonly page: (request: IncomingMessage, response: ServerResponse) => void
}

/** Port 0 is any free one. */
export async function listenOnLoopback(port: number): Promise<Server> {
  const server = createServer().listen(port, LOOPBACK)
  try {
    await once(server, 'listening')
  } catch (error) {
    const cause = getErrorCode(error) === 'EADDRINUSE' ? 'is in use' : 'cannot be used'
    throw new Error(`Port ${port} ${cause}. Choose another with --port.`, { cause: error })
  }
  return server
}

/** Offers the host's services, and the page, on a server that is listening. */
export function serveEditor(server: Server, { dataDirectory, files, page }: ServeOptions): ServedEditor {
  const bound = server.address()
  if (bound === null || typeof bound === 'string') throw new Error('The server is not listening.')
  const own = new URL(`http://${LOOPBACK}:${bound.port}`)
  const token = randomBytes(24).toString('base64url')
  const pages = createPageRegistry(createHost(dataDirectory), files)

  function hasToken(url: URL): boolean {
    const given = Buffer.from(url.searchParams.get('token') ?? '')
    return given.length === token.length && timingSafeEqual(given, Buffer.from(token))
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('X-Content-Type-Options', 'nosniff')
    response.setHeader('Referrer-Policy', 'strict-origin')
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin')

    // Any web site can send requests to loopback, and by DNS rebinding read the answers under its own name.
    const { host, origin = own.origin } = request.headers
    if (host !== own.host || origin !== own.origin)
      return sendError(response, 403, 'Use the address that Brushfire printed.')

    const url = new URL(request.url ?? '/', own)
    const isApi = url.pathname.startsWith('/api/')
    if ((isApi || url.pathname === '/') && !hasToken(url)) {
      return sendError(response, 403, 'Use the whole address that Brushfire printed. It changes with every start.')
    }
    if (!isApi) return page(request, response)

    const id = url.searchParams.get('page') ?? ''
    const endpoint = `${request.method} ${url.pathname}`
    if (endpoint === 'GET /api/events') return pages.connect(id, response)
    if (endpoint === 'POST /api/call') return handleCall(pages.find(id), request, response)
    sendError(response, 404, 'There is nothing at this address.')
  }

  server.on('request', (request, response) => {
    route(request, response).catch(() => {
      if (response.headersSent) response.destroy()
      else sendError(response, 400, 'The request could not be read.')
    })
  })

  return {
    address: `${own.origin}/?token=${token}`,
    hasPages: pages.anyConnected,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

function sendError(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message)
}

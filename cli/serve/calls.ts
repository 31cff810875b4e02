import type { IncomingMessage, ServerResponse } from 'node:http'
import { decode } from '@msgpack/msgpack'
import { z } from 'zod'
import { encodeReply } from '#shared/protocol/http-reply.ts'
import type { PageServices } from '../../electron/services/page-services.ts'
import { getByteLength } from '../../electron/services/files/read-file.ts'

const callSchema = z.object({ method: z.unknown(), args: z.unknown() })

/** The request is `{method, args}` in MessagePack. */
export async function handleCall(
  page: PageServices,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method, args } = callSchema.parse(decode(Buffer.concat(await request.toArray())))
  const { headers, chunks } = encodeReply(await page.call(method, args))
  response.writeHead(200, {
    ...headers,
    'Content-Type': 'application/octet-stream',
    'Content-Length': getByteLength(chunks),
    'Cache-Control': 'no-store',
  })
  for (const chunk of chunks) response.write(chunk)
  response.end()
}

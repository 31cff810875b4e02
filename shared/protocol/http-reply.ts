// A `HostReply` as the response of `brushfire serve`. The body is the reply in MessagePack. A value's `bytes` field, which
// may be a whole map, is not copied by the encoder: it precedes the MessagePack, and a header gives its length.
import { decode, encode } from '@msgpack/msgpack'
import type { HostReply } from './host-api.ts'

const BYTES_LENGTH_HEADER = 'Brushfire-Bytes-Length'

const hasBytes = (value: unknown): value is { bytes: Uint8Array } =>
  typeof value === 'object' && value !== null && 'bytes' in value && value.bytes instanceof Uint8Array

export function encodeReply(reply: HostReply): { headers: Record<string, string>; chunks: Uint8Array[] } {
  if (!reply.ok || !hasBytes(reply.value)) return { headers: {}, chunks: [encode(reply)] }
  const { bytes, ...value } = reply.value
  return { headers: { [BYTES_LENGTH_HEADER]: String(bytes.length) }, chunks: [bytes, encode({ ok: true, value })] }
}

/** Byte arrays in the result are views into `body`. */
export function decodeReply(headers: { get(name: string): string | null }, body: ArrayBuffer): HostReply {
  const length = headers.get(BYTES_LENGTH_HEADER)
  if (length === null) return decode(body) as HostReply
  const bytes = new Uint8Array(body, 0, Number(length))
  const { value } = decode(new Uint8Array(body, bytes.length)) as { value: object }
  return { ok: true, value: { ...value, bytes } }
}

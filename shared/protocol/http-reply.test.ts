import { expect, test } from 'vitest'
import { decodeReply, encodeReply } from './http-reply.ts'

test.each([
  { ok: false, message: 'Could not open the map.' },
  { ok: true, value: null },
  { ok: true, value: Uint8Array.of(1, 2) },
  { ok: true, value: { bytes: 12 } },
  { ok: true, value: { bytes: new Uint8Array() } },
  { ok: true, value: { map: 'id', bytes: Uint8Array.of(0xc0, 7), records: [Uint8Array.of(3)] } },
])('%j survives a round trip', async (reply) => {
  const { headers, chunks } = encodeReply(reply)
  expect(decodeReply(new Headers(headers), await new Blob(chunks).arrayBuffer())).toEqual(reply)
})

test("a map's bytes are not copied by the encoder", () => {
  const bytes = new Uint8Array(1000)
  const { chunks } = encodeReply({ ok: true, value: { map: 'id', bytes } })
  expect(chunks[0]).toBe(bytes)
  expect(chunks[1].length).toBeLessThan(bytes.length)
})

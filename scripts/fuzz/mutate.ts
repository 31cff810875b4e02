import type { Random } from '../random/seeded-random.ts'

/** What means most to a reader: the map format's punctuation and odd numbers, and the edges of binary fields. */
const FRAGMENTS = [
  ...'{ } ( ) [ ] " \\" // ; # - . e , $include BRUSHFLAGS 1e308 1e-320 -0 1.#INF 9007199254740993'.split(' '),
  ...'\n|\r| |\0|\xef\xbb\xbf|\xff\xff\xff\xff|\xff\xff\xff\x7f|\0\0\0\0|\0\0\x01\0'.split('|'),
].map((text) => Buffer.from(text, 'latin1'))

function mutateOnce(bytes: Buffer, random: Random): Buffer {
  const at = random(bytes.length + 1)
  const put = (piece: Uint8Array, replaced: number): Buffer =>
    Buffer.concat([bytes.subarray(0, at), piece, bytes.subarray(at + replaced)])
  const fragment = FRAGMENTS[random(FRAGMENTS.length)]!
  const from = random(bytes.length + 1)
  const mutations = [
    () => put(Buffer.of(random(256)), 1),
    () => put(Buffer.of((bytes[at] ?? 0) ^ (1 << random(8))), 1),
    () => put(fragment, fragment.length),
    () => put(fragment, 0),
    () => put(Buffer.alloc(0), 1 + random(1 << random(8))),
    () => put(bytes.subarray(from, from + random(200)), 0),
    () => put(Buffer.alloc(fragment.length * random(2000), fragment), 0),
    () => bytes.subarray(0, at),
  ]
  return mutations[random(mutations.length)]!()
}

/** `sample` with one to four pieces of damage. */
export function mutateBytes(sample: Uint8Array, random: Random): Uint8Array {
  let bytes: Buffer = Buffer.from(sample)
  for (let count = random(1 + random(4)); count >= 0; count--) bytes = mutateOnce(bytes, random)
  return new Uint8Array(bytes)
}

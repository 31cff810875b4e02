import { inflateSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { buildArchive, createRangeReader } from '../testing/asset-files.ts'
import { readArchiveDirectory } from './archive-007.ts'

const SEEDED = { seed: 7, numRuns: 200 }
const parseHex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex')

const arbitraryName = fc.oneof(fc.constantFrom('a', 'b', 'caf\xe9'), fc.stringMatching(/^[\w{#!+ ~.-]{1,200}$/))
const arbitraryPath = fc.array(arbitraryName, { minLength: 1, maxLength: 4 }).map((parts) => `${parts.join('/')}.png`)
const arbitraryArchive = fc.dictionary(arbitraryPath, fc.uint8Array({ maxLength: 6000, size: 'large' }), {
  size: 'medium',
})

test.each([
  [
    'demo',
    '01000000 01000000 01000000 52 01000000 00000000 01000000 64 00000000 01000000 66 00 02000000 00000000 6869 00000000',
  ],
  [
    'retail',
    '01000000 03000000 01000000 52 01000000 00000000 00000000 01000000 64 00000000 63000000 01000000 66 00 02000000 00000000 00000000 6869',
  ],
])('reads a %s archive that is spelt out byte by byte', async (_, text) => {
  const bytes = parseHex(text)
  expect(await readArchiveDirectory(createRangeReader(bytes))).toEqual([
    { path: 'd/f', compressed: false, offset: bytes.indexOf('hi'), storedSize: 2, size: 2 },
  ])
})

describe.each(['retail', 'demo'])('%s layout', (layout) => {
  const sample = buildArchive(
    { 'a.txt': parseHex('01'), 'x/b.png': parseHex('0203'), 'x/y/c.png': parseHex('04') },
    { layout },
  )

  test('finds every file', () =>
    fc.assert(
      fc.asyncProperty(arbitraryArchive, async (files) => {
        const bytes = buildArchive(files, { layout, compress: (path) => path.length % 2 === 0 })
        const entries = await readArchiveDirectory(createRangeReader(bytes))
        expect(entries.map(({ path }) => path).toSorted()).toEqual(Object.keys(files).toSorted())
        for (const { path, compressed, offset, storedSize, size } of entries) {
          const stored = bytes.subarray(offset, offset + storedSize)
          expect((compressed ? inflateSync(stored) : stored).equals(files[path])).toBe(true)
          expect(size).toBe(files[path].length)
        }
      }),
      { ...SEEDED, numRuns: 40 },
    ))

  test('reads a directory of many windows, and little of the data', async () => {
    const files = Array.from({ length: 3000 }, (_, at) => [
      `set${at % 7}/${at}.png`,
      new Uint8Array(at % 100 ? 1 : 1e6),
    ])
    const file = createRangeReader(buildArchive(Object.fromEntries(files), { layout, compress: () => false }))
    expect(await readArchiveDirectory(file)).toHaveLength(3000)
    expect(file.bytesRead).toBeLessThan(file.size / 50)
  })

  test('a file cut anywhere is refused, or keeps its whole directory', async () => {
    const whole = await readArchiveDirectory(createRangeReader(sample))
    for (let cut = 0; cut < sample.length; cut++) {
      const result = await readArchiveDirectory(createRangeReader(sample.subarray(0, cut))).catch(
        ({ message }) => message,
      )
      expect([whole, 'the file is cut short or damaged']).toContainEqual(result)
    }
  })

  test('damage gives a list or a message of our own', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(sample.length - 1), fc.nat(255), async (at, byte) => {
        const error = await readArchiveDirectory(createRangeReader(Uint8Array.from(sample).with(at, byte))).catch(
          (e) => e,
        )
        if (error instanceof Error) expect(error.message).toMatch(/damaged|not a Nightfire archive/)
      }),
      SEEDED,
    ))

  test('endless nesting is refused', async () => {
    const deep = buildArchive({ [`${'a/'.repeat(600)}b`]: parseHex('00') }, { layout })
    await expect(readArchiveDirectory(createRangeReader(deep))).rejects.toThrow('directory is damaged')
  })
})

test('four thousand million folders of zeros are refused at the first', async () => {
  const file = createRangeReader(Buffer.concat([parseHex('01000000 03000000 00000000 ffffffff'), Buffer.alloc(1e7)]))
  await expect(readArchiveDirectory(file)).rejects.toThrow('directory is damaged')
  expect(file.bytesRead).toBeLessThan(1e5)
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeMiptex } from '../images/miptex.ts'
import { buildPalette, buildWad2, buildWad3, createRangeReader } from '../testing/asset-files.ts'
import { readWadDirectory } from './wad.ts'

const SEEDED = { seed: 7, numRuns: 200 }
const palette = buildPalette()

async function decodeAll(bytes) {
  const { kind, textures } = await readWadDirectory(createRangeReader(bytes))
  return textures.map(({ name, offset, storedSize }) => ({
    name,
    ...decodeMiptex(name, bytes.subarray(offset, offset + storedSize), kind === 'wad2' ? palette : null),
  }))
}

const arbitrarySize = fc.integer({ min: 1, max: 40 })
const arbitraryTextures = fc.array(
  fc.record({ name: fc.stringMatching(/^[\w*+!]{1,16}$/), width: arbitrarySize, height: arbitrarySize }),
)
const getPaletteIndex = (x, y) => (x * 7 + y * 13) % 256

test.each([buildWad2, buildWad3])('%o: every texel has its colour', (build) =>
  fc.assert(
    fc.asyncProperty(arbitraryTextures, async (all) => {
      const decoded = await decodeAll(build(all.map((texture) => ({ ...texture, index: getPaletteIndex }))))
      expect(decoded).toMatchObject(all.map((texture) => ({ ...texture })))
      for (const { width, height, bytes } of decoded) {
        const expected = Array.from({ length: width * height }, (_, at) =>
          getPaletteIndex(at % width, Math.floor(at / width)),
        )
        expect(bytes.join()).toBe(expected.flatMap((at) => [...palette.subarray(at * 3, at * 3 + 3), 255]).join())
      }
    }),
    { ...SEEDED, numRuns: 40 },
  ),
)

test.each([buildWad2, buildWad3])('%o: only a name with a brace has holes, and they are not blue', async (build) => {
  const half = { index: (x) => (x < 8 ? 10 : 255) }
  const [fence, wall] = await decodeAll(
    build([
      { name: '{fence', ...half },
      { name: 'wall', ...half },
    ]),
  )
  expect([...fence.bytes.subarray(7 * 4, 9 * 4)]).toEqual([10, 245, 7, 255, 10, 245, 7, 0])
  expect([...wall.bytes.subarray(8 * 4, 9 * 4)]).toEqual([0, 0, 255, 255])
})

test('a palette lump is no texture, rubbish after a name is dropped, and no image is read', async () => {
  const file = createRangeReader(buildWad2([{ name: 'wall\0junk' }], palette))
  expect(await readWadDirectory(file)).toMatchObject({ textures: [{ name: 'wall' }], palette: { offset: 12 } })
  expect(file.bytesRead).toBe(12 + 2 * 32)
})

test.each([
  ['', 'cut short'],
  ['IWAD\0\0\0\0\0\0\0\0', 'not a Quake or Half-Life WAD'],
  ['WAD3\xff\xff\xff\xff\x0c\0\0\0', 'directory is damaged'],
  ['WAD3\x01\0\0\0\xff\xff\xff\xff', 'cut short'],
])('%j is refused', (text, message) =>
  expect(readWadDirectory(createRangeReader(Buffer.from(text, 'latin1')))).rejects.toThrow(message),
)

test('damage gives images or a message of our own', () => {
  const sample = Uint8Array.from(buildWad3([{ name: '{a', width: 8, height: 8 }]))
  const fields = fc.oneof(fc.nat(140), fc.integer({ min: sample.length - 32, max: sample.length - 1 }))
  return fc.assert(
    fc.asyncProperty(fields, fc.nat(255), async (at, byte) => {
      const error = await decodeAll(sample.with(at, byte)).catch((e) => e)
      if (error instanceof Error) expect(error.message).toMatch(/damaged|not a Quake|each side|has no/)
    }),
    { ...SEEDED, numRuns: 1000 },
  )
})

test('only the last 32 colours of the shared palette are fullbright', async () => {
  const lamp = { name: 'lamp', width: 2, height: 1, index: (x) => 223 + x }
  const decoded = await decodeAll(buildWad2([lamp, { ...lamp, name: 'wall', index: () => 223 }]))
  expect(decoded.map(({ fullbrightMask }) => fullbrightMask)).toEqual([Uint8Array.of(0, 1), undefined])
  expect((await decodeAll(buildWad3([lamp])))[0].fullbrightMask).toBeUndefined()
})

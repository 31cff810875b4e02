import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeMiptex } from '../images/miptex.ts'
import { QUAKE_PALETTE } from '../images/palette.ts'
import { createRangeReader } from '../testing/asset-files.ts'
import { readWadDirectory } from './wad.ts'
import { addToWad, writeWad } from './write-wad.ts'

const createImage = (name, width, height, getTexel) => ({
  name,
  width,
  height,
  bytes: Uint8Array.from(Array.from({ length: width * height }, (_, index) => getTexel(index)).flat()),
})

async function roundTripImages(format, images) {
  const file = writeWad(format, images, QUAKE_PALETTE)
  const { kind, textures } = await readWadDirectory(createRangeReader(file))
  return textures.map(({ name, offset, storedSize }) => ({
    name,
    ...decodeMiptex(name, file.subarray(offset, offset + storedSize), kind === 'wad2' ? QUAKE_PALETTE : null),
  }))
}

const channel = fc.integer({ min: 0, max: 255 })
const getQuakeColour = (index) => [...QUAKE_PALETTE.subarray(index * 3, index * 3 + 3)]

test.each([
  ['wad3', fc.tuple(channel, channel, channel)],
  ['wad2', fc.integer({ min: 0, max: 223 }).map(getQuakeColour)],
])('%s keeps every colour that its palette can hold', async (format, colour) => {
  for (const colours of await fc.sample(fc.array(colour, { minLength: 1, maxLength: 255, size: 'max' }), {
    seed: 510,
    numRuns: 10,
  })) {
    const getTexel = (index) => [...colours[index % colours.length], 255]
    const images = [createImage('starter/plaster', 32, 16, getTexel), createImage('b', 16, 16, getTexel)]
    expect(await roundTripImages(format, images)).toEqual(images)
  }
})

test('a gradient of 4,096 colours stays within 8 levels in WAD3', async () => {
  const image = createImage('a', 64, 64, (index) => [(index % 64) * 2, (index >> 6) * 2, 9, 255])
  const [{ bytes }] = await roundTripImages('wad3', [image])
  expect(Math.max(...bytes.map((value, offset) => Math.abs(value - image.bytes[offset])))).toBeLessThanOrEqual(8)
})

test('WAD2 keeps transparency, and uses no fullbright colour', async () => {
  const image = createImage('{a', 16, 16, (index) => [255, 255, 255, index === 0 ? 0 : 255])
  const [{ bytes }] = await roundTripImages('wad2', [image])
  expect([...bytes.subarray(3, 8)]).toEqual([0, 235, 235, 235, 255])
})

test('a texture without { has no transparent index, which is fullbright in Quake, on any mipmap level', () => {
  const image = createImage('a', 16, 16, (index) => [255, index, 0, index % 3 ? 0 : 255])
  expect(Math.max(...writeWad('wad2', [image], QUAKE_PALETTE).subarray(52, 52 + 340))).toBeLessThan(224)
})

test('the hidden colour of transparent texels reaches neither the mipmaps nor the palette', () => {
  const image = createImage('{a', 16, 16, (index) => (index % 4 ? [200, 0, 0, 255] : [0, 255, 0, 0]))
  const file = writeWad('wad3', [image], QUAKE_PALETTE)
  expect(new Set(file.subarray(52 + 256, 52 + 340))).toEqual(new Set([0]))
  expect([...file.subarray(394, 394 + 768)]).toEqual([200, ...Array.from({ length: 766 }, () => 0), 255])
})

test('adding to a WAD keeps every byte of its lumps and records, whatever its layout', async () => {
  const createSolidImage = (name, red) => createImage(name, 16, 16, () => [red, 0, 0, 255])
  const plain = writeWad('wad3', [createSolidImage('A', 1), createSolidImage('FONT', 2)], QUAKE_PALETTE)
  plain[plain.length - 20] = 0x46
  const lumpsEnd = plain.length - 64
  for (const [old, keptEnd] of [
    [plain, lumpsEnd],
    [Uint8Array.from([...plain, 7, 7, 7]), plain.length + 3],
  ]) {
    const added = addToWad('wad3', old, createSolidImage('b', 3), QUAKE_PALETTE)
    expect(added.subarray(-96, -32)).toEqual(plain.subarray(lumpsEnd))
    const replaced = addToWad('wad3', added, createSolidImage('a', 4), QUAKE_PALETTE)
    expect(replaced.subarray(12, keptEnd)).toEqual(old.subarray(12, keptEnd))
    const { textures } = await readWadDirectory(createRangeReader(replaced))
    const readRed = ({ name, offset }) => [name, decodeMiptex(name, replaced.subarray(offset), null).bytes[0]]
    expect(textures.map(readRed)).toEqual([
      ['a', 4],
      ['b', 3],
    ])
  }
  const addImage = (format, file, name) => () => addToWad(format, file, createSolidImage(name, 0), QUAKE_PALETTE)
  expect(addImage('wad3', plain, 'font')).toThrow('not a texture')
  expect(addImage('wad2', plain, 'b')).toThrow('not a WAD2')
  expect(addImage('wad3', plain.subarray(0, -1), 'b')).toThrow('cut short')
})

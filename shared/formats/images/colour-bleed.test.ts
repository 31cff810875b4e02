import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { bleedColours } from './colour-bleed.ts'

const arbitrarySize = fc.integer({ min: 1, max: 12 })
const getWrappedDistance = (a, b, length) => Math.min(Math.abs(a - b), length - Math.abs(a - b))

test('each texel keeps its alpha and has the colour of a nearest visible one', async () => {
  await fc.assert(
    fc.property(arbitrarySize, arbitrarySize, fc.array(fc.nat(), { minLength: 1 }), (width, height, picks) => {
      const visible = picks.map((pick) => pick % (width * height))
      const distance = (a, b) =>
        getWrappedDistance(a % width, b % width, width) +
        getWrappedDistance(Math.floor(a / width), Math.floor(b / width), height)
      const rgba = new Uint8Array(width * height * 4)
      for (const at of visible) rgba.set([at, 1, 2, 255], at * 4)

      bleedColours(rgba, width)
      for (let at = 0; at < width * height; at++) {
        const [from, ...rest] = rgba.subarray(at * 4, at * 4 + 4)
        expect(rest).toEqual([1, 2, visible.includes(at) ? 255 : 0])
        expect(distance(at, from)).toBe(Math.min(...visible.map((other) => distance(at, other))))
      }
    }),
    { seed: 7 },
  )
})

test('an image that is all hole stays as it is', () => {
  const rgba = new Uint8Array(16)
  bleedColours(rgba, 2)
  expect(rgba).toEqual(new Uint8Array(16))
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { forAll } from '#shared/testing/for-all.ts'
import { ensureContrast } from './contrast.ts'

function computeLuminance(colour) {
  const [red, green, blue] = [16, 8, 0]
    .map((shift) => ((colour >> shift) & 255) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}

function computeContrast(...colours) {
  const luminances = colours.map(computeLuminance)
  return (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05)
}

const arbitraryColour = fc.integer({ min: 0, max: 0xffffff })

test('any colour becomes legible on any background, and a legible one is unchanged', async () => {
  await forAll(
    [arbitraryColour, fc.oneof(fc.constantFrom(0x131417, 0xfbfbfc), arbitraryColour)],
    (colour, background) => {
      const result = ensureContrast(colour, background)
      expect(computeContrast(result, background)).toBeGreaterThan(4.4)
      expect(result === colour || computeContrast(colour, background) < 4.51).toBe(true)
    },
  )
})

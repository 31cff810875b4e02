import { maxBy } from 'es-toolkit'
import { PALETTE_BYTES } from './palette.ts'

const CHANNELS = [0, 1, 2] as const

/** How much a squared error counts in each channel. The eye is most sensitive to green. */
const CHANNEL_WEIGHTS = [3, 4, 2] as const

/** Colours are packed as `0xBBGGRR`. */
const getChannel = (colour: number, channel: number): number => (colour >> (channel * 8)) & 255

const readColour = (rgba: Uint8Array, offset: number): number =>
  rgba[offset]! | (rgba[offset + 1]! << 8) | (rgba[offset + 2]! << 16)

interface ColourBox {
  /** One for each texel, so that common colours weigh more. */
  readonly colours: Uint32Array
  readonly mean: readonly number[]
  /** The channel with the greatest weighted sum of squared errors, and that sum. */
  readonly channel: number
  readonly error: number
}

function createColourBox(colours: Uint32Array): ColourBox {
  const moments = CHANNELS.map((channel) => {
    let [sum, squareSum] = [0, 0]
    for (let index = 0; index < colours.length; index++) {
      const value = getChannel(colours[index]!, channel)
      sum += value
      squareSum += value * value
    }
    const mean = sum / colours.length
    return { channel, mean, error: (squareSum - sum * mean) * CHANNEL_WEIGHTS[channel] }
  })
  const { channel, error } = maxBy(moments, (moment) => moment.error)!
  return { colours, mean: moments.map(({ mean }) => mean), channel, error }
}

/** Partitions the box's colours in place, at their mean. */
function splitColourBox({ colours, mean, channel }: ColourBox): ColourBox[] {
  let lowerCount = 0
  for (let index = 0; index < colours.length; index++) {
    const colour = colours[index]!
    if (getChannel(colour, channel) > mean[channel]!) continue
    colours[index] = colours[lowerCount]!
    colours[lowerCount++] = colour
  }
  return [colours.subarray(0, lowerCount), colours.subarray(lowerCount)].map(createColourBox)
}

/**
 * A palette of at most `colourCount` colours for the image `rgba`, made by splitting the box with the greatest error.
 * The other entries are black.
 */
export function createPalette(rgba: Uint8Array, colourCount: number): Uint8Array {
  const boxes = [createColourBox(new Uint32Array(rgba.length / 4).map((_, texel) => readColour(rgba, texel * 4)))]
  while (boxes.length < colourCount && boxes.at(-1)!.error > 0) {
    boxes.push(...splitColourBox(boxes.pop()!))
    boxes.sort((a, b) => a.error - b.error)
  }
  const palette = new Uint8Array(PALETTE_BYTES)
  palette.set(boxes.flatMap(({ mean }) => mean.map(Math.round)))
  return palette
}

/** For each texel of `rgba`, the index of the nearest of the first `colourCount` colours of `palette`. */
export function mapToPalette(rgba: Uint8Array, palette: Uint8Array, colourCount: number): Uint8Array {
  const [redWeight, greenWeight, blueWeight] = CHANNEL_WEIGHTS
  function findNearestIndex(colour: number): number {
    let [nearestIndex, nearestDistance] = [0, Infinity]
    for (let index = 0; index < colourCount; index++) {
      const red = palette[index * 3]! - getChannel(colour, 0)
      const green = palette[index * 3 + 1]! - getChannel(colour, 1)
      const blue = palette[index * 3 + 2]! - getChannel(colour, 2)
      const distance = redWeight * red * red + greenWeight * green * green + blueWeight * blue * blue
      if (distance < nearestDistance) [nearestIndex, nearestDistance] = [index, distance]
    }
    return nearestIndex
  }
  const indexByColour = new Map<number, number>()
  return new Uint8Array(rgba.length / 4).map((_, texel) =>
    indexByColour.getOrInsertComputed(readColour(rgba, texel * 4), findNearestIndex),
  )
}

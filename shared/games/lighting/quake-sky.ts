// Quake's suns and sky domes.
import { atan2Degrees, scale, type Vec3 } from '../../geometry/vec3.ts'
import type { SkyEmitter } from './light-model.ts'
import { getMangleDirection, readClampedNumber, readColor, readNumber, readNumbers } from './quake-keys.ts'
import { readDirtResponse, type QuakeSettings } from './quake-settings.ts'

type SkyDirections = Pick<SkyEmitter, 'directions' | 'weights'>

const MAX_DOME_DIRECTION_COUNT = 128
const DOWN: Vec3 = [0, 0, -1]

/**
 * `light` offsets the yaw and the pitch of `travelDirection` by up to `penumbra` degrees each, at random. A Fibonacci
 * lattice covers the same square evenly, with fewer rays.
 */
export function computeSunDirections(travelDirection: Vec3, penumbra: number): SkyDirections {
  if (penumbra <= 0) return { directions: [scale(travelDirection, -1)], weights: [1] }
  const [x, y, z] = travelDirection
  const yaw = atan2Degrees(y, x)
  const pitch = atan2Degrees(z, Math.hypot(x, y))
  const [count, stride] = penumbra <= 5 ? [13, 8] : [34, 21]
  const getOffset = (index: number): number => ((((index % count) + 0.5) * 2) / count - 1) * penumbra
  const directions = Array.from({ length: count }, (_, index) =>
    scale(getMangleDirection([yaw + getOffset(index * stride), pitch + getOffset(index)]), -1),
  )
  return { directions, weights: directions.map(() => 1 / count) }
}

/** Rings of equally bright suns, and one at the pole. `poleZ` is 1 for the upper dome and -1 for the lower. */
export function computeDomeDirections({ keys }: QuakeSettings, poleZ: 1 | -1): SkyDirections {
  const sampleCount = readClampedNumber(keys, 'sunsamples', 64, 8, 2048)
  const ringCount = Math.round(Math.sqrt(Math.floor((sampleCount - 1) / 4)))
  const sunsPerRing = ringCount * 4
  const sunWeight = 1 / (ringCount * sunsPerRing + 1)
  const raysPerRing = Math.min(sunsPerRing, Math.floor(MAX_DOME_DIRECTION_COUNT / ringCount))
  const directions: Vec3[] = [[0, 0, poleZ]]
  for (let ring = 0; ring < ringCount; ring++) {
    const pitch = (poleZ * (ring + 0.5) * 90) / (ringCount + 1)
    for (let ray = 0; ray < raysPerRing; ray++)
      directions.push(getMangleDirection([((ray + ring / ringCount) * 360) / raysPerRing, pitch]))
  }
  return { directions, weights: directions.map((_, index) => sunWeight * (index ? sunsPerRing / raysPerRing : 1)) }
}

/** The two suns and the two domes that worldspawn can define. */
export function readWorldEmitters(settings: QuakeSettings): SkyEmitter[] {
  const { keys, angleScale } = settings
  const emitters: SkyEmitter[] = []
  function addEmitter(name: string, dirtName: string, directions: SkyDirections): void {
    const color = scale(readColor(keys, `${name}_color`), readNumber(keys, name))
    const occlusion = readDirtResponse(settings, keys, dirtName)
    emitters.push({ kind: 'sky', color, style: 0, occlusion, angleScale, ...directions })
  }

  const penumbra = readClampedNumber(keys, 'sunlight_penumbra', 0, 0, 180)
  for (const name of ['sunlight', 'sun2']) {
    if (readNumber(keys, name) === 0) continue
    const mangleName = `${name}_mangle`
    const travelDirection = keys.has(mangleName) ? getMangleDirection(readNumbers(keys, mangleName)) : DOWN
    addEmitter(name, 'sunlight_dirt', computeSunDirections(travelDirection, penumbra))
  }
  if (readNumber(keys, 'sunlight2') > 0) addEmitter('sunlight2', 'sunlight2_dirt', computeDomeDirections(settings, 1))
  if (readNumber(keys, 'sunlight3') > 0) addEmitter('sunlight3', 'sunlight2_dirt', computeDomeDirections(settings, -1))
  return emitters
}

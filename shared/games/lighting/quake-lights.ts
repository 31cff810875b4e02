// The emitters of Quake's light entities.
import {
  addScaled,
  distance,
  getCosineAndSine,
  mapAxes,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { LightEmitter, LightEntity, PointEmitter } from './light-model.ts'
import { computeReach, createIntensityFunction, DELAY_LINEAR, DELAY_MINIMUM, DELAY_NAMES } from './quake-falloff.ts'
import {
  getMangleDirection,
  readClampedNumber,
  readColor,
  readEntityKeys,
  readFlag,
  readNumber,
  readNumbers,
  readVector,
  type KeyTable,
} from './quake-keys.ts'
import { readDirtResponse, type QuakeSettings } from './quake-settings.ts'
import { computeDomeDirections, computeSunDirections } from './quake-sky.ts'

const DEFAULT_LEVEL = 300
const DEFAULT_CONE_ANGLE = 40
const START_OFF_FLAG = 1
/** An unbounded light is cut off at this level, which is an eighth of a byte at the default `_range`. */
export const CUTOFF_LEVEL = 0.25
/** More `_samples` than this are represented by this many brighter points. */
const MAX_JITTER_COUNT = 32
/** The steps of the R3 low-discrepancy sequence. */
const JITTER_STEPS: Vec3 = [0.8191725134, 0.6710436067, 0.5497004779]

/** A light entity's keys, with the map's defaults applied. */
export interface QuakeLight {
  readonly keys: KeyTable
  /** Negative for a light that subtracts. Never 0. */
  readonly level: number
  readonly delay: number
  readonly angleScale: number
  readonly common: Pick<PointEmitter, 'color' | 'style' | 'startsOff' | 'occlusion'>
}

function readDelay(keys: KeyTable): number {
  const index = DELAY_NAMES.findIndex((name) => name === keys.get('delay')?.toLowerCase())
  return index >= 0 ? index : Math.trunc(readNumber(keys, 'delay'))
}

/** `null` for a light that gives nothing, as one with an unknown `delay` does. */
export function readQuakeLight(entity: LightEntity, settings: QuakeSettings): QuakeLight | null {
  const keys = readEntityKeys(entity)
  // `light` may also be `red green blue` or `red green blue level`.
  const numbers = readNumbers(keys, 'light')
  const level = numbers[numbers.length < 3 ? 0 : 3] ?? DEFAULT_LEVEL
  const delay = readDelay(keys)
  const isIgnored = readFlag(settings.keys, 'nolights') || readFlag(keys, 'nostaticlight')
  if (level === 0 || delay < 0 || delay >= DELAY_NAMES.length || isIgnored || keys.has('switchableshadow_target'))
    return null

  const name = keys.get('targetname')
  const angleScale = readNumber(keys, 'anglescale', -1)
  return {
    keys,
    level,
    delay,
    angleScale: angleScale >= 0 && angleScale <= 1 ? angleScale : settings.angleScale,
    common: {
      color: scale(readColor(keys, 'color', readColor(keys, 'light')), level),
      style: name ?? Math.trunc(readClampedNumber(keys, 'style', 0, 0, 254)),
      startsOff: name !== undefined && (readNumber(keys, 'spawnflags') & START_OFF_FLAG) !== 0,
      occlusion: readDirtResponse(settings, keys, 'dirt'),
    },
  }
}

function readSampleCount(keys: KeyTable): number {
  return readNumber(keys, 'deviance') > 0 ? Math.max(0, Math.trunc(readNumber(keys, 'samples'))) || 16 : 1
}

/** Where a light's points lie, and what they aim at. */
export interface LightPlacement {
  readonly origin: Vec3
  readonly targetOrigin?: Vec3
  /** Takes the place of `mangle`. */
  readonly axis?: Vec3
  /** Divides the cut-off level, for lights whose faint ends add up. */
  readonly overlapCount?: number
}

/** One emitter, or several for a light with `_deviance`. */
export function createPointEmitters(
  { keys, level, delay, angleScale, common }: QuakeLight,
  settings: QuakeSettings,
  { origin, targetOrigin, axis: faceAxis, overlapCount = 1 }: LightPlacement,
): PointEmitter[] {
  const isMinimum = delay === DELAY_MINIMUM && !settings.addsMinLight
  const mangle = readVector(keys, 'mangle')
  const fixedAxis = faceAxis ?? (mangle ? getMangleDirection(mangle) : undefined)
  const hasCone = delay !== DELAY_MINIMUM && (targetOrigin ?? fixedAxis) !== undefined
  const outerAngle = (keys.has('cone') ? readNumber(keys, 'cone') * 2 : readNumber(keys, 'angle')) || DEFAULT_CONE_ANGLE
  const softAngle = readNumber(keys, 'softangle')
  const innerAngle = softAngle > 0 && softAngle < outerAngle ? softAngle : outerAngle

  let linearRange = delay === DELAY_LINEAR ? readNumber(keys, 'falloff') : 0
  if (delay === DELAY_LINEAR && linearRange <= 0 && targetOrigin && readFlag(settings.keys, 'spotlightautofalloff'))
    linearRange = distance(origin, targetOrigin) * (1 + Math.tan((outerAngle * Math.PI) / 360))
  const wait = Math.max(0, readNumber(keys, 'wait')) || 1
  const falloff = {
    delay,
    level: Math.abs(level),
    attenuation:
      linearRange > 0 ? Math.abs(level) / linearRange : wait * readClampedNumber(settings.keys, 'dist', 1, 0, 100),
    angleScale: delay === DELAY_MINIMUM ? 0 : angleScale,
    innerCosine: hasCone ? getCosineAndSine(innerAngle / 2)[0] : -Infinity,
    outerCosine: hasCone ? getCosineAndSine(outerAngle / 2)[0] : -Infinity,
  }

  const deviance = readNumber(keys, 'deviance')
  const sampleCount = readSampleCount(keys)
  const pointCount = Math.min(sampleCount, MAX_JITTER_COUNT)
  // `light` shares the level among the samples, except that each sample of a linear light has all of it.
  const weight = isMinimum ? 1 : (delay === DELAY_LINEAR ? sampleCount : 1) / pointCount
  const emitter = {
    ...common,
    kind: 'point',
    color: scale(common.color, weight),
    occlusion: common.occlusion && {
      scale: readNumber(keys, 'dirtscale') || common.occlusion.scale,
      gain: readNumber(keys, 'dirtgain') || common.occlusion.gain,
    },
    reach: computeReach(falloff, CUTOFF_LEVEL / overlapCount),
    cone: hasCone ? { inner: falloff.innerCosine, outer: falloff.outerCosine } : undefined,
    isOneSided: falloff.outerCosine >= 0,
    isMinimum,
    skipsBounce: delay === DELAY_MINIMUM,
    getIntensity: createIntensityFunction(falloff),
  } as const
  return Array.from({ length: pointCount }, (_, index) => {
    const jitter = mapAxes((axis) => ((0.5 + index * JITTER_STEPS[axis]) % 1) * 2 - 1)
    const point = addScaled(origin, jitter, deviance)
    const axis = targetOrigin ? normalize(subtract(targetOrigin, point)) : fixedAxis
    return { ...emitter, origin: point, axis: hasCone ? axis : undefined }
  })
}

/** None for the template of a surface light, which shines from the faces that it names. */
export function readLightEmitters(
  entity: LightEntity,
  settings: QuakeSettings,
  findTarget: (name: string) => LightEntity | undefined,
): LightEmitter[] {
  const light = readQuakeLight(entity, settings)
  if (!light || light.keys.has('surface')) return []
  const { keys, level, delay, angleScale, common } = light
  const targetName = keys.get('target')
  const targetOrigin = targetName === undefined ? undefined : findTarget(targetName)?.origin

  if (level > 0 && readFlag(keys, 'sun')) {
    const mangle = readVector(keys, 'mangle')
    // A sun without a target or a mangle shines towards the world's origin.
    const travelDirection =
      !targetOrigin && mangle?.some(Boolean)
        ? getMangleDirection(mangle)
        : normalize(subtract(targetOrigin ?? [0, 0, 0], entity.origin))
    if (!travelDirection.some(Boolean)) return []
    // `light` divides the level by `_samples` as for a point light, though a sun has its own sample count.
    const color = scale(common.color, delay === DELAY_LINEAR ? 1 : 1 / readSampleCount(keys))
    const directions = computeSunDirections(travelDirection, readNumber(keys, 'deviance'))
    return [{ ...common, kind: 'sky', color, angleScale, ...directions }]
  }
  if (level > 0 && (readFlag(keys, 'sunlight2') || readFlag(keys, 'sunlight3'))) {
    const poleZ = readFlag(keys, 'sunlight2') ? 1 : -1
    return [{ ...common, kind: 'sky', angleScale, ...computeDomeDirections(settings, poleZ) }]
  }
  return createPointEmitters(light, settings, { origin: entity.origin, targetOrigin })
}

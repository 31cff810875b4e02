// How ericw-tools' `light` reads entity keys and command-line options.
import { getCosineAndSine, readVec3, scale, type Vec3 } from '../../geometry/vec3.ts'
import type { LightEntity } from './light-model.ts'

/** Values by key name, in lower case and without leading underscores: `light` treats `_wait` and `wait` alike. */
export type KeyTable = ReadonlyMap<string, string>

const WHITE: Vec3 = [1, 1, 1]

/** The primary name of each key that has several. */
const PRIMARY_NAMES = new Map([
  ['anglesense', 'anglescale'],
  ['dirty', 'dirt'],
  ['mincolor', 'minlight_color'],
  ['selfshadow', 'shadowself'],
  ['sun_angle', 'sunlight_mangle'],
  ['sun_color', 'sunlight_color'],
  ['sun_light', 'sunlight'],
  ['sun_mangle', 'sunlight_mangle'],
  ['sunlight_color2', 'sunlight2_color'],
  ['sunlight_color3', 'sunlight3_color'],
])

function normalizeKeyName(key: string): string {
  const name = key.replace(/^[_-]+/, '').toLowerCase()
  return PRIMARY_NAMES.get(name) ?? name
}

/** qbsp drops keys with an empty value. */
export const readEntityKeys = ({ keys }: LightEntity): KeyTable =>
  new Map(keys.filter(({ value }) => value !== '').map(({ key, value }) => [normalizeKeyName(key), value]))

/** Reads `-name value value …` groups. An option without arguments has an empty value. */
export function readOptionKeys(options: readonly string[]): KeyTable {
  const groups: string[][] = []
  for (const token of options) {
    if (/^--?[a-z]/i.test(token)) groups.push([token])
    else groups.at(-1)?.push(token)
  }
  return new Map(groups.map(([name, ...values]) => [normalizeKeyName(name!), values.join(' ')]))
}

/** The value's leading numbers, up to the first token that is not one. */
export function readNumbers(keys: KeyTable, name: string): number[] {
  const numbers = (keys.get(name)?.match(/\S+/g) ?? []).map((token) => Number.parseFloat(token))
  const invalidIndex = numbers.findIndex((value) => !Number.isFinite(value))
  return invalidIndex < 0 ? numbers : numbers.slice(0, invalidIndex)
}

export const readNumber = (keys: KeyTable, name: string, fallback = 0): number => readNumbers(keys, name)[0] ?? fallback

export const readClampedNumber = (keys: KeyTable, name: string, fallback: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, readNumber(keys, name, fallback)))

/** Any value but 0 and -1 is true. */
export const readFlag = (keys: KeyTable, name: string, fallback = false): boolean =>
  keys.has(name) ? !/^\s*(?:0|-1)(?:\s|$)/.test(keys.get(name)!) : fallback

/** 1 is true and -1 is false. Any other value gives `fallback`. */
export function readTristate(keys: KeyTable, name: string, fallback: boolean): boolean {
  const value = readNumber(keys, name)
  return Math.abs(value) === 1 ? value > 0 : fallback
}

/** `null` for fewer than three numbers. */
export function readVector(keys: KeyTable, name: string): Vec3 | null {
  const numbers = readNumbers(keys, name)
  return numbers.length < 3 ? null : readVec3(numbers, 0)
}

/** A colour with 1 as full intensity. The key's scale is 0 to 255, unless all its channels lie within 0 to 1. */
export function readColor(keys: KeyTable, name: string, fallback = WHITE): Vec3 {
  const color = readVector(keys, name)
  if (!color) return fallback
  return color.every((channel) => channel >= 0 && channel <= 1) ? color : scale(color, 1 / 255)
}

/** The unit vector of `yaw pitch`, in degrees. A positive pitch points up. */
export function getMangleDirection([yaw = 0, pitch = 0]: readonly number[]): Vec3 {
  const [yawCosine, yawSine] = getCosineAndSine(yaw)
  const [pitchCosine, pitchSine] = getCosineAndSine(pitch)
  return [yawCosine * pitchCosine, yawSine * pitchCosine, pitchSine]
}

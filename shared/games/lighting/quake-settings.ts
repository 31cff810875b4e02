import type { Vec3 } from '../../geometry/vec3.ts'
import type { LightModelInput, OcclusionResponse, OcclusionSettings } from './light-model.ts'
import {
  readClampedNumber,
  readColor,
  readEntityKeys,
  readFlag,
  readNumber,
  readOptionKeys,
  readTristate,
  type KeyTable,
} from './quake-keys.ts'

/** qbsp subdivides a face that spans more luxels than this. The pieces span one less. */
export const MAX_FACE_LUXELS = 15

/** The settings of `light` for a whole map. */
export interface QuakeSettings {
  /** Worldspawn's keys, overridden by the options of the same names. */
  readonly keys: KeyTable
  /** Worldspawn's keys alone, which is what qbsp sees. */
  readonly worldKeys: KeyTable
  readonly angleScale: number
  readonly minLightLevel: number
  readonly minLightColor: Vec3
  /** Whether minimum light is added, and not a floor. */
  readonly addsMinLight: boolean
  /** `null` unless some light uses dirt. */
  readonly dirt: (OcclusionSettings & OcclusionResponse) | null
}

export const isQuakeLight = ({ classname }: { readonly classname: string }): boolean => classname.startsWith('light')

export function readQuakeSettings(input: LightModelInput): QuakeSettings {
  const worldKeys = readEntityKeys(input.world)
  const options = readOptionKeys(input.compilerArguments)
  // In worldspawn and on the command line, `light` is another name of `minlight`.
  const keys = new Map(
    [...worldKeys, ...options].map(([name, value]) => [name === 'light' ? 'minlight' : name, value] as const),
  )
  const usesDirt =
    readFlag(options, 'dirt', true) &&
    (readFlag(keys, 'dirt') ||
      readFlag(keys, 'minlight_dirt') ||
      readNumber(keys, 'sunlight_dirt') > 0 ||
      readNumber(keys, 'sunlight2_dirt') > 0 ||
      input.findEntities((entity) => isQuakeLight(entity) && readNumber(readEntityKeys(entity), 'dirt') > 0).length > 0)
  return {
    keys,
    worldKeys,
    angleScale: readClampedNumber(keys, 'anglescale', 0.5, 0, 1),
    minLightLevel: readNumber(keys, 'minlight'),
    minLightColor: readColor(keys, 'minlight_color'),
    addsMinLight: readFlag(keys, 'addmin'),
    dirt: usesDirt
      ? {
          depth: readClampedNumber(keys, 'dirtdepth', 128, 1, Infinity),
          coneAngle: readClampedNumber(keys, 'dirtangle', 88, 1, 90),
          scale: readClampedNumber(keys, 'dirtscale', 1, 0, 100),
          gain: readClampedNumber(keys, 'dirtgain', 1, 0, 100),
        }
      : null,
  }
}

/** The map's dirt, if the key `name` of `keys` turns it on, or leaves it to worldspawn's `_dirt`. */
export function readDirtResponse(settings: QuakeSettings, keys: KeyTable, name: string): OcclusionResponse | undefined {
  const { dirt } = settings
  return dirt && readTristate(keys, name, readFlag(settings.keys, 'dirt'))
    ? { scale: dirt.scale, gain: dirt.gain }
    : undefined
}

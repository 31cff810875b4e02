import { mapAxes, type Vec3 } from '../geometry/vec3.ts'

/** Linear fog, or fog that lets `exp(−(density × distance)²)` through. Each channel of `colour` is from 0 to 1. */
export type Fog = { readonly colour: Vec3 } & (
  | { readonly start: number; readonly end: number }
  | { readonly density: number }
)

/** The entity class that defines a map's fog, and how to read it. */
export interface FogSource {
  readonly classname: string
  /** `getNumbers` returns `fallback`'s numbers for a missing key. */
  readonly readFog: (getNumbers: (key: string, fallback?: string) => number[]) => Fog | null
}

const toColour = (bytes: readonly number[]): Vec3 => mapAxes((channel) => (bytes[channel] ?? 0) / 255)

export const NIGHTFIRE_FOG: FogSource = {
  classname: 'env_fog',
  readFog(getNumbers) {
    const [[start = 0], [end = 0]] = [getNumbers('fogstart', '1500'), getNumbers('fogend', '2000')]
    return end > 0 ? { colour: toColour(getNumbers('rendercolor', '75 75 75')), start, end } : null
  },
}

/** The game itself has no fog. Mods give `env_fog` either two distances or a density. */
export const HALF_LIFE_FOG: FogSource = {
  classname: 'env_fog',
  readFog(getNumbers) {
    const colour = toColour(getNumbers('rendercolor'))
    const [[start = 0], [end = 0], [density = 0]] = [
      getNumbers('startdist'),
      getNumbers('enddist'),
      getNumbers('density'),
    ]
    return end > 0 ? { colour, start, end } : density > 0 ? { colour, density } : null
  },
}

/** The key of modern engines: a density per 64 units, and optionally a colour. */
export const QUAKE_FOG: FogSource = {
  classname: 'worldspawn',
  readFog(getNumbers) {
    const [density = 0, ...colour] = [getNumbers('fog'), getNumbers('_fog')].find(({ length }) => length > 0) ?? []
    if (!(density > 0 && density <= 1)) return null
    return { colour: mapAxes((channel) => Math.min(1, colour[channel] ?? 0.3)), density: density / 64 }
  },
}

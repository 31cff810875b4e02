import { mapAxes, type Vec3 } from '../geometry/vec3.ts'

type GetNumbers = (key: string) => number[]

/** A light that the game adds to models at run time: `color × min(1, strength / distance²)`, without shadows. */
export interface ModelLamp {
  readonly color: Vec3
  readonly strength: number
}

/** What lights a model besides the lightmap below it. Colours are in lightmap bytes. */
export interface ModelLightingRules {
  readonly readLamp: (classname: string, getNumbers: GetNumbers) => ModelLamp | null
  /** Only this many of the strongest lamps count. */
  readonly maxLampCount: number
  /** The least light that an entity's own model takes. */
  readonly readMinimum: (getNumbers: GetNumbers) => Vec3 | null
}

const STARTS_DARK = 1
const LIGHTS_ENTITIES = 2
const FIXED_LIGHT = 256

export const NIGHTFIRE_MODEL_LIGHTING: ModelLightingRules = {
  readLamp(classname, getNumbers) {
    if (!/^(?:entity_light|light|light_spot)$/i.test(classname)) return null
    if (((getNumbers('spawnflags')[0] ?? 0) & (STARTS_DARK | LIGHTS_ENTITIES)) !== LIGHTS_ENTITIES) return null
    const numbers = getNumbers('_light')
    const radius = Math.min(250, numbers[3] ?? 0)
    return radius > 0 ? { color: mapAxes((channel) => numbers[channel]!), strength: 100 * radius } : null
  },
  maxLampCount: 3,
  readMinimum(getNumbers) {
    if (!((getNumbers('effects')[0] ?? 0) & FIXED_LIGHT)) return null
    const numbers = getNumbers('fixedlight')
    return mapAxes((channel) => numbers[channel] ?? 0)
  },
}

import type { MapDocument } from '../../document/document.ts'
import { getClassname, getNumbers, getVector } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import type { ModelLamp } from '../../games/model-lighting.ts'
import { getProfile } from '../../games/profiles.ts'
import { addScaled, distance, mapAxes, ZERO, type Vec3 } from '../../geometry/vec3.ts'

/** A model has one colour, so a lamp counts with the mean cosine of the side that faces it. */
const MEAN_COSINE = 0.5

/** What lights a map's models besides the lightmaps. It can be posted between threads. */
export interface ModelLighting {
  readonly lamps: readonly (ModelLamp & { readonly origin: Vec3 })[]
  readonly maxLampCount: number
  readonly minimums: ReadonlyMap<Id, Vec3>
}

/** `null` if the game lights models by the lightmaps alone. */
export function readModelLighting(doc: MapDocument): ModelLighting | null {
  const rules = getProfile(doc).modelLighting
  if (!rules) return null
  const lamps: ModelLighting['lamps'][number][] = []
  const minimums = new Map<Id, Vec3>()
  for (const entity of doc.entities.values()) {
    const getKeyNumbers = (key: string): number[] => getNumbers(entity, key)
    const lamp = rules.readLamp(getClassname(entity), getKeyNumbers)
    if (lamp) lamps.push({ ...lamp, origin: getVector(entity, 'origin') })
    const minimum = rules.readMinimum(getKeyNumbers)
    if (minimum) minimums.set(entity.id, minimum)
  }
  return { lamps, maxLampCount: rules.maxLampCount, minimums }
}

/** The bytes for the model of entity `id` at `origin`, above a lightmap with the bytes `floorLight`. */
export function computeModelLight(lighting: ModelLighting | null, id: Id, origin: Vec3, floorLight: Vec3): Vec3 {
  if (!lighting) return floorLight
  const light = lighting.lamps
    .map((lamp) => ({ color: lamp.color, factor: Math.min(1, lamp.strength / distance(lamp.origin, origin) ** 2) }))
    .sort((a, b) => b.factor - a.factor)
    .slice(0, lighting.maxLampCount)
    .reduce((sum, { color, factor }) => addScaled(sum, color, factor * MEAN_COSINE), floorLight)
  const minimum = lighting.minimums.get(id) ?? ZERO
  return mapAxes((channel) => Math.min(255, Math.max(0, minimum[channel], light[channel])))
}

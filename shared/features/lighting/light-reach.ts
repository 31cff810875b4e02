// The region that one light visibly brightens, measured with the game's light model.
import memoizeOne from 'memoize-one'
import { getWorldspawn, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getVector, type Entity } from '../../document/entity.ts'
import type { LightModel, LightRules, PointEmitter } from '../../games/lighting/light-model.ts'
import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { encodeLuxel } from './encode-luxel.ts'
import { MISSING_WORLD, toLightEntity } from './map-lights.ts'

export interface LightReach {
  readonly origin: Vec3
  /** `null` for a light that does not fade with distance. */
  readonly radius: number | null
  /** For a spotlight: its unit axis, and the cosines from it between which its light fades out. */
  readonly cone?: { readonly axis: Vec3; readonly inner: number; readonly outer: number }
}

/** An eighth of a lightmap's range. */
const DIM_BYTE = 32
const MAX_RADIUS = 2 ** 16
const BISECTION_STEP_COUNT = 24

/** Other entities decide only the sky, the emissive faces and the occlusion, so none is searched. */
const getRules = memoizeOne((model: LightModel, compilerArguments: readonly string[], world: Entity): LightRules =>
  model.createRules({ compilerArguments, radFiles: [], world: toLightEntity(world), findEntities: () => [] }),
)

/** The largest lightmap byte of a surface on the emitter's axis that faces it from `distance`. */
function computeByte(rules: LightRules, emitters: readonly PointEmitter[], distance: number): number {
  const level = emitters.reduce(
    (sum, { color, getIntensity }) => sum + Math.max(...color.map(Math.abs)) * getIntensity(distance, 1, 1),
    0,
  )
  return Math.max(
    ...encodeLuxel(
      rules,
      mapAxes(() => level * rules.directScale),
    ),
  )
}

/** Where the light ends or, if a long faint tail precedes that, where it becomes dim. */
function computeRadius(rules: LightRules, emitters: readonly PointEmitter[]): number | null {
  const threshold = Math.min(DIM_BYTE, computeByte(rules, emitters, 1) / 4)
  const { reach } = emitters[0]!
  let [near, far] = [0, Math.min(reach, MAX_RADIUS)]
  for (let step = 0; step < BISECTION_STEP_COUNT; step++) {
    const middle = (near + far) / 2
    if (computeByte(rules, emitters, middle) > threshold) near = middle
    else far = middle
  }
  const radius = reach <= 2 * far ? reach : far
  return radius < MAX_RADIUS ? radius : null
}

/** `null` unless `entity` is a point light or a spotlight. `compilerArguments` are those of the light compiler. */
export function computeLightReach(
  model: LightModel,
  compilerArguments: readonly string[],
  doc: MapDocument,
  entity: Entity,
): LightReach | null {
  if (!isPointEntity(doc, entity)) return null
  const rules = getRules(model, compilerArguments, getWorldspawn(doc) ?? MISSING_WORLD)
  const emitters = rules
    .readEmitters(toLightEntity(entity), (name) => {
      const ids = getLinkIndex(doc).idsByName.get(name)
      return ids && toLightEntity(doc.entities.get(Math.min(...ids))!)
    })
    .filter((emitter) => emitter.kind === 'point')
  if (emitters.length === 0) return null
  const { axis, cone } = emitters[0]!
  return {
    origin: getVector(entity, 'origin'),
    radius: computeRadius(rules, emitters),
    ...(axis && cone && { cone: { axis, ...cone } }),
  }
}

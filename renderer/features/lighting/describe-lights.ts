import type { MapDocument } from '#shared/document/document.ts'
import { getClassname, getNumbers, isSameKey } from '#shared/document/entity.ts'
import { encodeLuxel } from '#shared/features/lighting/encode-luxel.ts'
import type { EntityEmitter } from '#shared/features/lighting/map-lights.ts'
import { readModelLighting } from '#shared/features/lighting/model-lighting.ts'
import type { Fog } from '#shared/games/fog.ts'
import type { LightRules } from '#shared/games/lighting/light-model.ts'
import { getProfile } from '#shared/games/profiles.ts'
import { addScaled, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import type { LightEnvironment } from '../../scene/scene-lighting.ts'
import type { SwitchableStyle } from './lighting-state.ts'

export interface LightDescription {
  readonly switchableStyles: readonly SwitchableStyle[]
  readonly environment: LightEnvironment
  readonly usesTextureColors: boolean
}

const STYLE_ORDER = new Intl.Collator('en', { numeric: true })

function findFog(doc: MapDocument): Fog | null {
  const { classname, readFog } = getProfile(doc).fogSource
  const entity = doc.entities.values().find((candidate) => isSameKey(getClassname(candidate), classname))
  return entity ? readFog((key, fallback) => getNumbers(entity, key, fallback)) : null
}

/** The bytes of a luxel that faces the suns and the sky, with nothing in between. */
function computeSkyLight(rules: LightRules, emitters: readonly EntityEmitter[]): Vec3 {
  let light = ZERO
  for (const { emitter } of emitters) {
    if (emitter.kind !== 'sky') continue
    const weight = emitter.weights.reduce(
      (sum, value, index) => sum + (emitter.directions[index]![2] > 0 ? value : 0),
      0,
    )
    light = addScaled(light, emitter.color, weight * rules.directScale)
  }
  return encodeLuxel(rules, light)
}

function listSwitchableStyles(emitters: readonly EntityEmitter[]): SwitchableStyle[] {
  const byStyle = Map.groupBy(emitters, ({ emitter }) => emitter.style)
  byStyle.delete(0)
  return Array.from(byStyle, ([style, members]) => ({
    style,
    startsOff: members.some(({ emitter }) => emitter.startsOff),
    entityIds: [...new Set(members.map(({ entityId }) => entityId))],
  })).toSorted((a, b) => STYLE_ORDER.compare(String(a.style), String(b.style)))
}

export const describeLights = (
  doc: MapDocument,
  rules: LightRules,
  emitters: readonly EntityEmitter[],
): LightDescription => ({
  switchableStyles: listSwitchableStyles(emitters),
  environment: {
    display: rules.display,
    fog: findFog(doc),
    skyLight: computeSkyLight(rules, emitters),
    modelLighting: readModelLighting(doc),
  },
  usesTextureColors: rules.usesTextureColors,
})

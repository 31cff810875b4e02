import { getDefinition } from '../document/definitions.ts'
import { isPointEntity, type MapDocument } from '../document/document.ts'
import {
  getClassname,
  getNumbers,
  getVector,
  hasKey,
  isSameKey,
  isWorldspawn,
  type Entity,
} from '../document/entity.ts'
import { findKey } from '../games/definitions.ts'
import { getProfile } from '../games/profiles.ts'
import { equal, mapAxes, normalize, subtract, ZERO, type Vec3 } from '../geometry/vec3.ts'
import { findTargets } from './links.ts'
import { getAngleConvention, getEntityBehaviour, getOrientation, getOrientationVectors } from './orientation.ts'

export interface ColourValue {
  /** Each from 0 to 255, whatever scale the key has. */
  readonly rgb: Vec3
  /** `null` for a colour that has none. */
  readonly brightness: number | null
}

const WHITE: Vec3 = [255, 255, 255]
const QUAKE_BRIGHTNESS = 300

/**
 * The key of a light's colour; `null` for other entities. `_light` holds the brightness too, in Nightfire and
 * Half-Life. Beside Quake's `_color`, that is in `light`.
 */
export function getLightKey(doc: MapDocument, entity: Entity): '_light' | '_color' | null {
  if (!isPointEntity(doc, entity) || !getAngleConvention(doc, entity).isLight) return null
  return getNumbers(entity, '_light').length > 1 ? '_light' : getProfile(doc).lightColourKey
}

/** Quake's compilers take `_light` for `light`. */
export const getBrightnessKey = (entity: Entity): string =>
  hasKey(entity, '_light') && !hasKey(entity, 'light') ? '_light' : 'light'

/** Whether a colour key runs from 0 to 1. `_color` may also run to 255, and then says so by a part above 1. */
export function isNormalizedColour(doc: MapDocument, entity: Entity, key: string): boolean {
  if (isSameKey(key, '_color')) return getNumbers(entity, key).every((part) => part <= 1)
  return findKey(getDefinition(doc, entity), key)?.type === 'color1'
}

/** The colour in `key`, or its default. For a light's own key, the brightness comes from wherever the game has it. */
export function getColour(doc: MapDocument, entity: Entity, key: string): ColourValue {
  const numbers = getNumbers(entity, key, findKey(getDefinition(doc, entity), key)?.default)
  const factor = isNormalizedColour(doc, entity, key) && numbers.every((part) => part <= 1) ? 255 : 1
  const rgb =
    numbers.length < 3 ? WHITE : mapAxes((part) => Math.min(255, Math.max(0, Math.round(numbers[part]! * factor))))
  const lightKey = getLightKey(doc, entity)
  if (!lightKey || !isSameKey(key, lightKey)) return { rgb, brightness: numbers[3] ?? null }
  if (lightKey === '_color')
    return { rgb, brightness: getVector(entity, getBrightnessKey(entity))[0] || QUAKE_BRIGHTNESS }
  // One number is a white light's brightness, and three are a colour at full brightness.
  return { rgb, brightness: numbers[3] ?? (numbers.length === 3 ? 255 : (numbers[0] ?? 0)) }
}

/** From 0 to 255. `null` if the entity is no light. */
export function getLightColour(doc: MapDocument, entity: Entity): Vec3 | null {
  const key = getLightKey(doc, entity)
  return key && getColour(doc, entity, key).rgb
}

/** The point entity that the light's `target` names, which overrides its angles. */
export const findLightTarget = (doc: MapDocument, light: Entity): Entity | undefined =>
  findTargets(doc, light, 'target').find((target) => isPointEntity(doc, target))

/** The key of `world` that holds, or is to hold, the direction of its sun. `undefined` if it defines no sun. */
export function findWorldSunKey(doc: MapDocument, world: Entity): string | undefined {
  const rule = getEntityBehaviour(doc, world)
    .keys.filter((candidate) => candidate.type === 'lightDirection')
    .find(({ brightnessKeys }) => brightnessKeys.some((key) => getVector(world, key)[0] !== 0))
  return rule && (world.keys.findLast(({ key }) => rule.keys.includes(key.toLowerCase()))?.key ?? rule.keys[0])
}

/** Whether `entity` is a light that is a sun, or a worldspawn that defines one. */
export function isSun(doc: MapDocument, entity: Entity): boolean {
  if (isWorldspawn(entity)) return findWorldSunKey(doc, entity) !== undefined
  if (!getLightKey(doc, entity)) return false
  return (
    isSameKey(getClassname(entity), 'light_environment') || ['_sky', '_sun'].some((key) => getVector(entity, key)[0])
  )
}

/** The first in the file. */
export const findSun = (doc: MapDocument): Entity | undefined =>
  doc.entities.values().find((entity) => isSun(doc, entity))

/** The unit vector along which a light, or the sun of a worldspawn, shines. `null` if it shines in all directions. */
export function getLightDirection(doc: MapDocument, light: Entity): Vec3 | null {
  if (isWorldspawn(light)) {
    const key = findWorldSunKey(doc, light)
    const [yaw = 0, pitch = 0] = key ? getNumbers(light, key, '0 -90') : []
    return key ? getOrientationVectors({ pitch, yaw, roll: 0 })[0] : null
  }
  const target = findLightTarget(doc, light)
  const toTarget = target ? subtract(getVector(target, 'origin'), getVector(light, 'origin')) : ZERO
  if (!equal(toTarget, ZERO)) return normalize(toTarget)
  const isAimed = hasKey(light, 'mangle') || getAngleConvention(doc, light).defaultsToEast || isSun(doc, light)
  return isAimed ? getOrientationVectors(getOrientation(doc, light))[0] : null
}

/** Whether `light` has a direction, or becomes a spotlight by getting one. */
export const isAimable = (doc: MapDocument, light: Entity): boolean =>
  getLightDirection(doc, light) !== null || getAngleConvention(doc, light).newKey === 'mangle'

// Quake has `light` and `_color`, and aims any light by `mangle`. Half-Life and Nightfire have both in `_light`, and
// classes for spotlights and the sun.
import { formatNumbers } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getClassname,
  getProperty,
  getVector,
  hasKey,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import { getColour, getLightKey } from '../../queries/lights.ts'
import { getOrientation } from '../../queries/orientation.ts'
import type { LossCounter } from './losses.ts'

const QUAKE_CONE = 40
const SPOT_CONE = 10
/** To Quake's compilers, `_falloff` is a distance. */
const QUAKE_KEYS = ['light', '_color', 'wait', 'delay', '_falloff', 'mangle', 'angle', '_softangle', '_sun']
const SUN_KEYS = { light: '_sunlight', _color: '_sunlight_color' }
const SUN_MANGLES = ['_sunlight_mangle', '_sun_mangle']

/** A number is written in full, and an entry without a value is passed over. */
type KeyValues = Readonly<Record<string, string | readonly number[] | undefined>>

const withValues = (entity: Entity, values: KeyValues): Entity =>
  Object.entries(values).reduce(
    (changed, [key, value]) =>
      value ? withProperty(changed, key, typeof value === 'string' ? value : formatNumbers(value)) : changed,
    entity,
  )

const getNumberProperty = (entity: Entity, key: string): number => getVector(entity, key)[0]

/** Both call the inverse of the distance 1, and its square 2. */
const getPortableFalloff = (value: string | undefined): string | undefined =>
  /^[12]$/.test(value ?? '') ? value : undefined

export function convertLightFromQuake(doc: MapDocument, entity: Entity, losses: LossCounter): Entity {
  const { rgb, brightness } = getColour(doc, entity, getLightKey(doc, entity)!)
  const oldClass = getClassname(entity).toLowerCase()
  const isSun = getNumberProperty(entity, '_sun') !== 0 || oldClass === 'light_environment'
  const isAimed =
    isSun || hasKey(entity, 'mangle') || Boolean(getProperty(entity, 'target')) || oldClass === 'light_spot'
  const classname = isSun ? 'light_environment' : isAimed ? 'light_spot' : 'light'
  if (oldClass !== 'light' && oldClass !== classname) losses.add('nearClass', oldClass)
  const _falloff = getPortableFalloff(getProperty(entity, 'delay'))
  if (!isSun && !_falloff) losses.add('falloff')

  const { pitch, yaw } = getOrientation(doc, entity)
  const cone = (getNumberProperty(entity, 'angle') || QUAKE_CONE) / 2
  const isQuakeCone = classname === 'light_spot' && !hasKey(entity, '_cone')
  const rest = withoutKeys(entity, ...QUAKE_KEYS)
  return withValues(rest, {
    classname,
    _light: [...rgb, brightness!],
    _fade: getProperty(entity, 'wait'),
    _falloff,
    angles: isAimed ? [pitch, yaw, 0] : undefined,
    _cone: isQuakeCone ? [getNumberProperty(entity, '_softangle') / 2 || cone] : undefined,
    _cone2: isQuakeCone ? [cone] : undefined,
  })
}

export function convertLightToQuake(doc: MapDocument, entity: Entity, losses: LossCounter): Entity {
  const { rgb, brightness } = getColour(doc, entity, getLightKey(doc, entity)!)
  const oldClass = getClassname(entity).toLowerCase()
  const isSun = oldClass === 'light_environment' || getNumberProperty(entity, '_sky') !== 0
  const isSpot = !isSun && (oldClass === 'light_spot' || Boolean(getProperty(entity, 'target')))
  if (!/^light(?:_spot|_environment)?$/.test(oldClass)) losses.add('nearClass', oldClass)
  const delay = getPortableFalloff(getProperty(entity, '_falloff'))
  if (!isSun && !delay) losses.add('falloff')

  const { pitch, yaw } = getOrientation(doc, entity)
  const inner = getNumberProperty(entity, '_cone') || SPOT_CONE
  const outer = Math.max(inner, getNumberProperty(entity, '_cone2'))
  const rest = withoutKeys(entity, '_light', '_fade', '_falloff', '_cone', '_cone2', '_sky', 'angle', 'angles', 'pitch')
  return withValues(rest, {
    classname: 'light',
    light: [brightness!],
    _color: rgb.map((part) => Math.round((part / 255) * 1000) / 1000),
    wait: getProperty(entity, '_fade'),
    delay,
    _sun: isSun ? '1' : undefined,
    mangle: isSun || isSpot ? [yaw, pitch, 0] : undefined,
    angle: isSpot ? [outer * 2] : undefined,
    _softangle: isSpot && inner < outer ? [inner * 2] : undefined,
  })
}

/**
 * Takes the sun out of a Quake world's keys, as a Quake light. That must stand inside the level, so it goes to the
 * first player start; `null` if there is none, or no sun.
 */
export function extractSun(doc: MapDocument, world: Entity): { world: Entity; sun: Entity } | null {
  const start = doc.entities.values().find((entity) => /^info_player_/i.test(getClassname(entity)))
  if (!start || !(getNumberProperty(world, SUN_KEYS.light) > 0)) return null
  const keys = createKeyLines([['classname', 'light']])
  const sun = withValues(
    { id: doc.nextId, position: doc.nextId, keys, source: null },
    {
      origin: getVector(start, 'origin'),
      _sun: '1',
      light: getProperty(world, SUN_KEYS.light),
      _color: getProperty(world, SUN_KEYS._color),
      mangle: SUN_MANGLES.map((key) => getProperty(world, key)).find(Boolean) ?? '0 -90 0',
    },
  )
  return { world: withoutKeys(world, ...Object.values(SUN_KEYS), ...SUN_MANGLES), sun }
}

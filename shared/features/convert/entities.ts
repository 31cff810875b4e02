import { formatNumbers } from '../../base/numbers.ts'
import { isPointEntity, type MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  findKeyIndex,
  getClassname,
  getProperty,
  getVector,
  hasKey,
  isWorldspawn,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { withoutKeys } from '../../document/trenchbroom-keys.ts'
import { isOtherGame, type MapFormat } from '../../formats/map/map-format.ts'
import { getClassBehaviour } from '../../games/class-behaviour.ts'
import { getProfile } from '../../games/profiles.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import { equal, ZERO } from '../../geometry/vec3.ts'
import { getAngles, type Angles } from '../../queries/orientation.ts'
import { convertLightFromQuake, convertLightToQuake } from './lights.ts'
import type { LossCounter } from './losses.ts'

export interface EntityConversion {
  /** In the dialect of `from`. */
  readonly doc: MapDocument
  readonly from: MapFormat
  readonly to: MapFormat
  readonly losses: LossCounter
}

/** The three exceptions are settings for Half-Life's light compiler, and give no light of their own. */
const LIGHT_CLASS = /^(?:entity_)?light(?:_(?!surface|shadow|bounce)|$)/i

const findNearestClass = (className: string, { to }: EntityConversion): string =>
  getProfile(to).conversion.nearestClasses.find(([classes]) => classes.test(className))?.[1] ?? className

/** Writes out the values that only the source game assumes, and scales the speed of a push. */
function convertValues(entity: Entity, { from, to }: EntityConversion): Entity {
  const className = getClassname(entity).toLowerCase()
  const [source, target] = [getProfile(from).conversion, getProfile(to).conversion]
  if (!Object.hasOwn(source.implicitValues, className)) return entity
  return Object.entries(source.implicitValues[className]!).reduce((changed, [key, implicit]) => {
    const explicit = Number(getProperty(entity, key) ?? 0)
    const isPushSpeed = className === 'trigger_push' && key === 'speed'
    const old = explicit || implicit
    const value = isPushSpeed ? (old * source.pushSpeedFactor) / target.pushSpeedFactor : old
    const isKept = !Number.isFinite(explicit) || value === (explicit || target.implicitValues[className]?.[key])
    return isKept ? changed : withProperty(changed, key, formatNumbers([roundFloatError(value)]))
  }, entity)
}

/** Quake mostly has `angle`, a yaw alone, and `mangle` for its cameras. The others have `angles`. */
function convertAngles(entity: Entity, { doc, from, to }: EntityConversion): Entity {
  const kind = isPointEntity(doc, entity) ? 'point' : 'solid'
  const convention = getClassBehaviour(from, getClassname(entity), kind).angles
  const { prefersAngleKey } = getProfile(to).conversion
  const hasMangle = getProfile(from).conversion.prefersAngleKey && hasKey(entity, 'mangle')
  let angles: Angles = hasMangle ? getVector(entity, 'mangle') : getAngles(entity, convention)
  if (
    equal(angles, ZERO) &&
    !convention.zeroIsNone &&
    getClassBehaviour(to, getClassname(entity), kind).angles.zeroIsNone
  )
    angles = [0, 360, 0]
  else if (!hasMangle && !hasKey(entity, 'angle') && !(prefersAngleKey && hasKey(entity, 'angles'))) return entity

  const isYawAlone = angles[0] === 0 && angles[2] === 0
  const isCamera = /^info_intermission$/i.test(getClassname(entity))
  const key = !prefersAngleKey ? 'angles' : isCamera ? 'mangle' : isYawAlone ? 'angle' : 'angles'
  const replaced = ['angle', 'angles', ...(hasMangle ? ['mangle'] : [])].filter((other) => other !== key)
  return withProperty(withoutKeys(entity, ...replaced), key, formatNumbers(key === 'angle' ? [angles[1]] : angles))
}

function recordDifferences(entity: Entity, { doc, from, to, losses }: EntityConversion): void {
  const className = getClassname(entity)
  const [source, target] = [getProfile(from).conversion, getProfile(to).conversion]
  if (!target.stockClasses.test(className)) return losses.add('classes', className)
  for (const { key } of entity.keys)
    if (source.ownKeys.test(key) && !target.ownKeys.test(key)) losses.add('idleKeys', key)
  if (source.family === target.family) return
  // The first flag of a light means "starts dark" everywhere.
  if (getVector(entity, 'spawnflags')[0] > Number(className.startsWith('light'))) losses.add('spawnflags', className)
  const hasOrigin = !equal(getVector(entity, 'origin'), ZERO)
  if (hasOrigin && !isPointEntity(doc, entity) && !isWorldspawn(entity)) losses.add('origins', className)
}

/** TrenchBroom writes `\"`, at which Nightfire's compiler would end the value. */
function removeQuotes(entity: Entity, losses: LossCounter): Entity {
  const keys = entity.keys.map((line) => {
    if (!line.value.includes('"')) return line
    losses.add('quotes', line.key)
    return { ...line, value: line.value.replaceAll(/\\?"/g, "'") }
  })
  return { ...entity, keys }
}

/** The entity with the class and keys that do the same in the target's game, as far as there are any. */
export function convertEntity(entity: Entity, conversion: EntityConversion): Entity {
  const { doc, from, to, losses } = conversion
  if (!isOtherGame(from, to)) return entity
  const className = getClassname(entity)
  let changed = entity
  const isLight = LIGHT_CLASS.test(className) && isPointEntity(doc, entity)
  const [oldColourKey, colourKey] = [getProfile(from).lightColourKey, getProfile(to).lightColourKey]
  if (isLight && [oldColourKey, colourKey].includes('_color')) {
    const convertLight = colourKey === '_color' ? convertLightToQuake : convertLightFromQuake
    if (oldColourKey !== colourKey) changed = convertLight(doc, entity, losses)
  } else if (!isWorldspawn(entity)) changed = convertValues(convertAngles(entity, conversion), conversion)
  const nearest = findNearestClass(className, conversion)
  if (nearest !== className) {
    losses.add('nearClass', className)
    changed = withProperty(changed, 'classname', nearest)
  }
  recordDifferences(changed, conversion)
  return getProfile(to).conversion.allowsEscapedQuotes ? changed : removeQuotes(changed, losses)
}

/** The world with the target's `mapversion`, which Quake's standard dialect lacks, before its first brush. */
export function withMapVersion(
  world: Entity,
  firstBrushOffset: number,
  { from, to, losses }: EntityConversion,
): Entity {
  // TrenchBroom's choice of FGD would tell the old game.
  const namesOldGame = isOtherGame(from, to) && hasKey(world, '_tb_def')
  if (namesOldGame) losses.add('keys', '_tb_def')
  const kept = namesOldGame ? withoutKeys(world, '_tb_def') : world
  const { mapVersion } = to.dialect
  if (!mapVersion) return withoutKeys(kept, 'mapversion')
  const line = kept.keys[findKeyIndex(kept, 'mapversion')]
  const isInPlace = line?.key === 'mapversion' && (line.source?.[0] ?? 0) <= firstBrushOffset
  if (isInPlace) return withProperty(kept, 'mapversion', mapVersion)
  return {
    ...kept,
    keys: [...withoutKeys(kept, 'mapversion').keys, ...createKeyLines([['mapversion', mapVersion]])],
  }
}

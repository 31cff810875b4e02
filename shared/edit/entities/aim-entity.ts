import { formatNumbers } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import {
  createKeyLines,
  getClassname,
  getProperty,
  getVector,
  hasKey,
  isWorldspawn,
  withProperty,
  type Entity,
} from '../../document/entity.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import type { Selection } from '../../document/selection.ts'
import { appendPatch, createTransaction, type EditResult } from '../../document/transaction.ts'
import { addScaled, equal, normalize, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { isPlayerStart } from '../../queries/entity-category.ts'
import { getModelReference } from '../../queries/model-reference.ts'
import { getLinkIndex } from '../../queries/link-index.ts'
import { findLightTarget, findWorldSunKey, getLightKey } from '../../queries/lights.ts'
import { computeOrientation, getAngleConvention, getOrientation, type Orientation } from '../../queries/orientation.ts'
import { wrapDegrees } from '../../texturing/rotation.ts'
import { withOrientation } from '../angles.ts'
import { roundKeyNumber } from '../entity-transform/context.ts'
import { addWarning } from '../face-warnings.ts'
import { generateUniqueName } from './names.ts'

/** The entity is to point in the direction of `to` as seen from `from`. */
export interface Aim {
  readonly from: Vec3
  readonly to: Vec3
  /** Whether the entity also moves to `from`. */
  readonly movesEntity?: boolean
}

const LIGHT_LABEL = 'Aim Light'
/** The classes that only mark a position. */
const MARKER_CLASS = /^info_(?:null|notnull|target)$/i
/** A sun's target is put this near to it, where it is in the same open space. */
const SUN_TARGET_DISTANCE = 16

/** In whole degrees, with the yaw from 0 to 359. */
export function getAimOrientation({ from, to }: Aim): Orientation {
  const { pitch, yaw } = computeOrientation(subtract(to, from))
  return { pitch: Math.round(pitch) + 0, yaw: wrapDegrees(Math.round(yaw)), roll: 0 }
}

/** Players, monsters and pickups stand upright, wherever they look. */
export const isUpright = (doc: MapDocument, entity: Entity): boolean =>
  isPlayerStart(entity) ||
  (!getAngleConvention(doc, entity).isMoveDirection && getModelReference(doc, entity)?.pathKey === null)

function withPosition(entity: Entity, position: Vec3): Entity {
  if (equal(getVector(entity, 'origin'), position)) return entity
  return withProperty(entity, 'origin', formatNumbers(position.map(roundKeyNumber)))
}

/** To Quake's compiler, a sun whose `mangle` is all zeros has none. */
function withMangle(entity: Entity, key: string, { yaw, pitch }: Orientation): Entity {
  return withProperty(entity, key, formatNumbers([yaw || (pitch === 0 ? 360 : 0), pitch, 0]))
}

function withDirection(doc: MapDocument, light: Entity, orientation: Orientation): Entity {
  if (isWorldspawn(light)) return withMangle(light, findWorldSunKey(doc, light)!, orientation)
  const convention = getAngleConvention(doc, light)
  if (convention.newKey === 'mangle') return withMangle(light, 'mangle', orientation)
  // An `angle` of -1 or -2 would keep the light vertical.
  const isVertical = convention.angleIsYaw && hasKey(light, 'angle') && getVector(light, 'angle')[0] < 0
  return withOrientation(isVertical ? withProperty(light, 'angle', '0') : light, convention, orientation)
}

/**
 * Aims `light`, which is a light entity or the worldspawn that `findSun` returns, by whichever keys its game reads. A
 * light with a target is aimed by moving that. If the target has other uses it stays, and the light gets one of its own.
 */
function aimLight(doc: MapDocument, selection: Selection, light: Entity, aim: Aim): EditResult {
  const { from, to, movesEntity } = aim
  const moved = movesEntity ? withPosition(light, from) : light
  const target = isWorldspawn(light) ? undefined : findLightTarget(doc, light)
  const replaceEntities = (...entities: Entity[]): EditResult => {
    const changed = entities.filter((entity) => entity !== doc.entities.get(entity.id))
    return createTransaction(doc, LIGHT_LABEL, { entities: changed }, selection)
  }
  if (!target) return replaceEntities(withDirection(doc, moved, getAimOrientation(aim)))

  const origin = getVector(moved, 'origin')
  const position = equal(origin, from) ? to : addScaled(origin, normalize(subtract(to, from)), SUN_TARGET_DISTANCE)
  const targetName = getProperty(light, 'target')!
  const isOwnTarget = MARKER_CLASS.test(getClassname(target)) && getLinkIndex(doc).referrers.get(targetName)?.size === 1
  if (isOwnTarget) return replaceEntities(moved, withPosition(target, position))

  const name = generateUniqueName(doc, targetName)
  const builder = new ObjectBuilder(doc)
  builder.addPointEntity(
    createKeyLines([
      ['classname', 'info_null'],
      ['targetname', name],
      ['origin', formatNumbers(position.map(roundKeyNumber))],
    ]),
  )
  const added = { ...builder.toTransaction(LIGHT_LABEL), selection }
  const warning = `${targetName} has other uses, so the light now has its own target, ${name}.`
  return addWarning(appendPatch(added, { entities: [withProperty(moved, 'target', name)] }), warning)
}

/** Aims a light as `aimLight` does, and any other entity by its angles. Its roll stays, and an upright one's pitch. */
export function aimEntity(doc: MapDocument, selection: Selection, entity: Entity, aim: Aim): EditResult {
  if (equal(aim.from, aim.to)) return { error: 'An entity cannot be aimed at its own position.' }
  if (isWorldspawn(entity) || getLightKey(doc, entity)) return aimLight(doc, selection, entity, aim)
  const old = getOrientation(doc, entity)
  const { yaw, pitch } = getAimOrientation(aim)
  const orientation = { yaw, pitch: isUpright(doc, entity) ? old.pitch : pitch, roll: old.roll }
  const moved = aim.movesEntity ? withPosition(entity, aim.from) : entity
  const aimed = withOrientation(moved, getAngleConvention(doc, entity), orientation)
  return createTransaction(doc, `Aim ${getClassname(entity)}`, { entities: aimed === entity ? [] : [aimed] }, selection)
}

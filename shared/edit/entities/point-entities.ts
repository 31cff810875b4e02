import { formatNumbers } from '../../base/numbers.ts'
import type { MapDocument } from '../../document/document.ts'
import { createKeyLines, isSameKey } from '../../document/entity.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import type { EditResult } from '../../document/transaction.ts'
import { validateStorableText } from '../../formats/map/storable.ts'
import { getProfile } from '../../games/profiles.ts'
import { getBoxCorners, type Box } from '../../geometry/box.ts'
import { snapPoint } from '../../geometry/grid.ts'
import { PARALLEL_EPSILON, roundFloatError } from '../../geometry/tolerances.ts'
import { add, dot, getDominantAxis, subtract, withAxis, type Vec3 } from '../../geometry/vec3.ts'
import { createDefaultKeys, validateNewEntity } from './new-entity.ts'

/**
 * The origin at which an entity's box rests against a surface: on a floor, against a wall or under a ceiling.
 * `normal` is the surface's unit normal at `point`. The origin is on the `grid` along the surface.
 */
export function computePlacementOrigin(box: Box, point: Vec3, normal: Vec3, grid: number): Vec3 {
  const axis = getDominantAxis(...normal)
  const start = withAxis(snapPoint(point, grid), axis, point[axis])
  const corners = getBoxCorners(box)
  const depth = Math.max(...corners.map((corner) => dot(subtract(point, add(start, corner)), normal)))
  const exact = roundFloatError(start[axis] + depth / normal[axis])
  const isSlope = Math.abs(normal[axis]) < 1 - PARALLEL_EPSILON
  return withAxis(start, axis, (isSlope ? (normal[axis] > 0 ? Math.ceil : Math.floor)(exact) : exact) + 0)
}

export type KeyPairs = readonly (readonly [key: string, value: string])[]

/** Adds a point entity with its defaults, which `keys` override, and selects it. */
export function createPointEntity(doc: MapDocument, className: string, origin: Vec3, keys: KeyPairs = []): EditResult {
  const validationError = validateNewEntity(doc, className, 'point') ?? validateStorableText(doc, keys.flat().join(''))
  if (validationError) return validationError
  const extent = getProfile(doc).limits.worldExtent
  if (!origin.every((coordinate) => Math.abs(coordinate) <= extent)) {
    return { error: `That is outside the world. Place it between -${extent} and ${extent} on every axis.` }
  }
  const objects = new ObjectBuilder(doc)
  objects.getWorldId()
  const defaults = createDefaultKeys(doc, className, 'point').filter(
    ({ key }) => !keys.some(([name]) => isSameKey(name, key)),
  )
  objects.addPointEntity([...defaults, ...createKeyLines([...keys, ['origin', formatNumbers(origin)]])])
  return objects.toTransaction(`Place ${className}`)
}

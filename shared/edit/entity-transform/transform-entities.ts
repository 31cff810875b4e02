// Changes the keys of the entities in a transformed selection, by the profile's table, so that they behave as before.
import { noop } from 'es-toolkit'
import { formatNumbers } from '../../base/numbers.ts'
import type { Brush } from '../../document/brush.ts'
import { getWorldspawn, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getProperty, getVector, hasKey, ownsWorldBrushes, withProperty, type Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { getSelectedPointEntities, groupByOwner, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { ObjectWarning } from '../../document/transaction.ts'
import { getProfile } from '../../games/profiles.ts'
import type { ClassBehaviour, KeyRule } from '../../games/transform-rules.ts'
import { createTranslation, type Affine } from '../../geometry/affine.ts'
import { roundFloatError } from '../../geometry/tolerances.ts'
import {
  createExactPointTransform,
  extractRotation,
  isTranslation,
  transformDirection,
} from '../../geometry/transforms.ts'
import { add, equal, mapAxes, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { getEntityBehaviour } from '../../queries/orientation.ts'
import { isUnaimed } from '../angles.ts'
import { transformLinkedGroups } from '../groups/linked-groups.ts'
import { createAnchorFinder } from './anchors.ts'
import { isKeySet, isSameDirection, validateNumbers, type EntityTransformContext } from './context.ts'
import { transformAngles } from './orientation.ts'
import { transformSpin } from './spin.ts'
import { transformLift, transformSecretDoor, transformSlide } from './travel.ts'
import { transformValue } from './values.ts'

const UNROTATED_BRUSHES_NOTE =
  'The brushes of a gun or a track train keep their direction, because the game turns them by its angles or its path.'

interface EntityTransformOptions {
  /** The result of `computeModelTransforms`. */
  readonly modelTransforms?: ReadonlyMap<Id, Affine>
  /** Whether the mapper drags the selection's box, which for a single brush entity is a change of its shape alone. */
  readonly isResize?: boolean
}

/** The brush entities all of whose brushes are in `brushes`. Only their keys follow a transform. */
export const findCompleteOwners = (doc: MapDocument, brushes: readonly Brush[]): Entity[] =>
  groupByOwner(doc, brushes)
    .filter(({ owner, whole }) => whole && !ownsWorldBrushes(owner))
    .map(({ owner }) => owner)

/** Brushes without a volume cannot be selected in the editor, and do not count. */
const isWholeMap = (doc: MapDocument, { objects }: Selection): boolean =>
  objects.size * 2 > doc.brushes.size &&
  doc.brushes.values().every((brush) => objects.has(brush.id) || getBrushSolid(doc, brush).volume === 0) &&
  doc.entities.values().every((entity) => objects.has(entity.id) || !isPointEntity(doc, entity))

function applyKeyRule(context: EntityTransformContext, original: Entity, entity: Entity, rule: KeyRule): Entity {
  if (rule.requiredKeys?.every((key) => !isKeySet(entity, key))) return entity
  switch (rule.type) {
    case 'spin':
      return transformSpin(context, original, entity, rule)
    case 'slide':
      return transformSlide(context, original, entity, rule)
    case 'secretDoor':
      return transformSecretDoor(context, original, entity, rule)
    case 'lift':
      return transformLift(context, entity, rule)
    default:
      return transformValue(context, entity, rule)
  }
}

function transformKeys(context: EntityTransformContext, original: Entity, behaviour: ClassBehaviour): Entity {
  const { keys, angles, activationKey } = behaviour
  if (isTranslation(context.affine)) {
    const positionRules = keys.filter(({ type }) => type === 'position')
    return positionRules.reduce((entity, rule) => applyKeyRule(context, original, entity, rule), original)
  }
  const oriented = transformAngles(context, original, behaviour)
  const isStationary = activationKey !== undefined && !isKeySet(original, activationKey) && !angles.defaultsToEast
  if (isStationary && (isUnaimed(original, angles) || !isKeySet(original, 'lip'))) return oriented
  return keys.reduce((entity, rule) => applyKeyRule(context, original, entity, rule), oriented)
}

function transformOrigin(context: EntityTransformContext, entity: Entity, mapPoint: (point: Vec3) => Vec3): Entity {
  if (!validateNumbers(context, entity, 'origin', 3)) return entity
  const before = getVector(entity, 'origin')
  const after = mapPoint(before)
  if (equal(before, after)) return entity
  // Back at its position in the opened file, it has that file's text again, such as `32.000000`.
  const opened = context.doc.base.entities.get(entity.id)
  const isRestored =
    opened && equal(getVector(opened, 'origin'), after) && validateNumbers({ report: noop }, opened, 'origin', 3)
  return withProperty(entity, 'origin', (isRestored && getProperty(opened, 'origin')) || formatNumbers(after))
}

/** The name of a liquid's texture sets its current, and a texture for the new direction may not exist. */
function findMisdirectedCurrents(doc: MapDocument, brushes: readonly Brush[], affine: Affine): ObjectWarning[] {
  const { currents } = getProfile(doc).transformRules
  if (!currents || isTranslation(affine)) return []
  return brushes.flatMap(({ id, slab, firstFace }) => {
    const texture = slab.textures[firstFace]!
    const direction = texture && currents.get(texture.toLowerCase())
    if (!direction || isSameDirection(transformDirection(affine, direction), direction)) return []
    return { id, reason: `its current keeps the direction that the texture ${texture} gives it` }
  })
}

/**
 * The entities that change when `selection`, whose brushes are `brushes`, undergoes `affine`, and the objects whose
 * behaviour no key can transform. Worldspawn follows only with the whole map. Linked groups record the transform.
 */
export function transformEntities(
  doc: MapDocument,
  selection: Selection,
  brushes: readonly Brush[],
  affine: Affine,
  { modelTransforms, isResize = false }: EntityTransformOptions = {},
): { entities: Entity[]; objectWarnings: ObjectWarning[]; warning?: string } {
  const objectWarnings = findMisdirectedCurrents(doc, brushes, affine)
  const owners = findCompleteOwners(doc, brushes)
  const points = getSelectedPointEntities(doc, selection)
  const isMove = isTranslation(affine)
  const rotation = { ...(extractRotation(affine) ?? createTranslation(ZERO)), offset: ZERO }
  const scalesLengths = !isResize || points.length > 0 || brushes.some((brush) => brush.entity !== brushes[0]!.entity)
  const mapPoint = createExactPointTransform(affine)
  const mapOffset = createExactPointTransform({ ...affine, offset: ZERO })
  const findAnchor = createAnchorFinder(doc, owners, affine)

  const createContext = ({ id }: Entity): EntityTransformContext => ({
    doc,
    affine,
    rotation,
    modelAffine: modelTransforms?.get(id) ?? affine,
    scalesLengths,
    report: (reason) => objectWarnings.push({ id, reason }),
  })

  function transformPointEntity(entity: Entity): Entity {
    const context = createContext(entity)
    const anchor = isMove ? null : findAnchor(entity)
    if (anchor?.isAmbiguous) context.report('trains of different sizes share it, and it suits only the first of them')
    const moved = transformOrigin(context, entity, (origin) => {
      if (!anchor) return mapPoint(origin)
      const point = mapPoint(add(origin, anchor.before))
      return mapAxes((axis) => roundFloatError(point[axis] - anchor.after[axis]))
    })
    return transformKeys(context, moved, getEntityBehaviour(doc, entity))
  }

  function transformBrushEntity(entity: Entity): Entity {
    const context = createContext(entity)
    const behaviour = getEntityBehaviour(doc, entity)
    // A gun without a pivot is still being built, so its brushes rotate and its heading stays.
    const keepsHeading = behaviour.angleRole === 'heading' && !modelTransforms?.has(entity.id)
    const changed = transformKeys(context, entity, keepsHeading ? { ...behaviour, angleRole: 'fixed' } : behaviour)
    if (!hasKey(entity, 'origin')) return changed
    const mapOrigin = behaviour.brushOrigin === 'pivot' ? createExactPointTransform(context.modelAffine) : mapOffset
    return transformOrigin(context, changed, mapOrigin)
  }

  const world = !isMove && isWholeMap(doc, selection) && getWorldspawn(doc)
  const entities = [
    ...points.map(transformPointEntity),
    ...owners.map(transformBrushEntity),
    ...(world ? [transformKeys(createContext(world), world, getEntityBehaviour(doc, world))] : []),
    ...transformLinkedGroups(doc, selection, affine),
  ]
  const hasUnrotatedBrushes = !world && Boolean(modelTransforms?.size) && !isSameDirection(rotation.rows[0], [1, 0, 0])
  return {
    entities: entities.filter((entity) => entity !== doc.entities.get(entity.id)),
    objectWarnings,
    ...(hasUnrotatedBrushes && { warning: UNROTATED_BRUSHES_NOTE }),
  }
}

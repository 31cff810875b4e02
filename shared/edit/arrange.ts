// These edits move each selected object by itself, whole, and the selected brushes of a brush entity as one.
import { defineTask, mapTask, scaleProgress, type Task } from '../base/task.ts'
import { findEntity, type MapDocument } from '../document/document.ts'
import { getVector, ownsWorldBrushes } from '../document/entity.ts'
import type { Id } from '../document/id-table.ts'
import { selectObjects, sortSelection, type Selection } from '../document/selection.ts'
import { computeBounds, getObjectSolid } from '../document/solids.ts'
import { createTransaction, joinTransactions, type EditResult, type Transaction } from '../document/transaction.ts'
import { getBoxCentre, getBoxSize, type Box } from '../geometry/box.ts'
import { snapPoint } from '../geometry/grid.ts'
import { getBoxPlanes } from '../geometry/plane.ts'
import { computeDropDistance } from '../geometry/proximity.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { DERIVED_EPSILON, roundFloatError, UNBOUNDED_EXTENT } from '../geometry/tolerances.ts'
import { createAxisVector, mapAxes, subtract, withAxis, type Axis, type Vec3 } from '../geometry/vec3.ts'
import { isBlocking } from '../queries/contents.ts'
import { addWarning } from './face-warnings.ts'
import { moveObjects } from './move.ts'

export type AlignAnchor = 'min' | 'centre' | 'max'

interface ArrangeItem {
  readonly ids: readonly Id[]
  readonly box: Box
}

interface ItemMove {
  readonly ids: readonly Id[]
  readonly offset: Vec3
}

/** Lines up the objects' low sides, centres or high sides on an axis with that of the whole selection. */
export const alignObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  axis: Axis,
  to: AlignAnchor,
  textureLock: boolean,
): Task<EditResult> {
  const items = yield* collectItems(doc, selection)
  if (items.length < 2) return { error: 'Select two or more objects to align.' }
  const getAnchor = (box: Box): number => (to === 'centre' ? getBoxCentre(box) : box[to])[axis]
  const target = getAnchor(computeBounds(doc, selection.objects)!)
  const moves = items.map(({ ids, box }) => ({ ids, offset: createAxisVector(axis, target - getAnchor(box)) }))
  return yield* moveItems(doc, selection, 'Align', moves, textureLock)
})

/** Puts on the grid each point entity's origin, and the lowest corner of every other object's bounds. */
export const snapObjects = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  grid: number,
  textureLock: boolean,
): Task<Transaction> {
  const moves = (yield* collectItems(doc, selection)).map(({ ids, box }) => {
    const entity = doc.entities.get(ids[0]!)
    const anchor = entity ? getVector(entity, 'origin') : box.min
    return { ids, offset: subtract(snapPoint(anchor, grid), anchor) }
  })
  return yield* moveItems(doc, selection, 'Snap to Grid', moves, textureLock)
})

/**
 * Lets each object fall, lowest first, until it rests on a brush that `accepts` lets through; clips, triggers and water
 * hold nothing up. One that is sunk into the floor by up to half its height comes up. `index` must be that of `doc`.
 */
export const dropToFloor = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  index: SpatialIndex,
  textureLock: boolean,
  accepts: (id: Id) => boolean = () => true,
): Task<EditResult> {
  const items = (yield* collectItems(doc, selection)).sort((a, b) => a.box.min[2] - b.box.min[2])
  const fallen = new Map<Id, number>()
  const isFloor = (id: Id): boolean => {
    const brush = doc.brushes.get(id)
    return (
      brush !== undefined &&
      (fallen.has(id) || !selection.objects.has(id)) &&
      isBlocking(doc, brush, 'sight') &&
      accepts(id)
    )
  }
  const moves: ItemMove[] = []
  for (const [item, { ids, box }] of items.entries()) {
    let fall = Infinity
    for (const id of ids) {
      yield (0.9 * item) / items.length
      const solid = getObjectSolid(doc, id)!
      const own = solid.box
      const below = own
        ? index.findNear(getBoxPlanes({ min: withAxis(own.min, 2, -UNBOUNDED_EXTENT), max: own.max }, 0))
        : []
      for (const floor of below.filter(isFloor)) {
        const gap = computeDropDistance(solid, index.getSolid(floor)!) + (fallen.get(floor) ?? 0)
        if (gap > -getBoxSize(box)[2] / 2 - DERIVED_EPSILON) fall = Math.min(fall, gap)
      }
    }
    for (const id of ids) fallen.set(id, fall < Infinity ? fall : 0)
    if (fall < Infinity) moves.push({ ids, offset: [0, 0, -fall] })
  }
  if (moves.length === 0) return { error: 'There is no floor under the selection. Move it over a solid brush.' }
  const dropped = yield* scaleProgress(moveItems(doc, selection, 'Drop to Floor', moves, textureLock), 0.9, 1)
  const left = items.length - moves.length
  return left ? addWarning(dropped, `There is no floor under ${left} of the objects, which did not move.`) : dropped
})

function* collectItems(doc: MapDocument, selection: Selection): Task<ArrangeItem[]> {
  const groups = Map.groupBy(sortSelection(selection).objects, (id) => {
    const entity = findEntity(doc, id)
    return entity && !ownsWorldBrushes(entity) ? entity.id : id
  })
  const items = yield* mapTask([...groups.values()], (ids) => ({ ids, box: computeBounds(doc, ids) }), 0, 0)
  return items.filter((item): item is ArrangeItem & typeof item => item.box !== null)
}

function* moveItems(
  doc: MapDocument,
  selection: Selection,
  label: string,
  moves: readonly ItemMove[],
  textureLock: boolean,
): Task<Transaction> {
  const steps = [createTransaction(doc, label, {}, selection)]
  for (const { ids, offset } of moves) {
    yield (steps.length - 1) / moves.length
    const normalized = mapAxes((axis) => (Math.abs(offset[axis]) < DERIVED_EPSILON ? 0 : roundFloatError(offset[axis])))
    steps.push(moveObjects(steps.at(-1)!.doc, selectObjects(ids), normalized, textureLock))
  }
  return { ...joinTransactions(label, steps), selection }
}

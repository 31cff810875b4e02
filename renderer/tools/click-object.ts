import { expandToUnits, getSelectionUnits } from '#shared/document/group-scope.ts'
import { EMPTY_SELECTION, selectObjects, toggleObjects } from '#shared/document/selection.ts'
import { getPickRay, type Point, type Pointer } from '../editor/view.ts'
import { pickObject } from './picking.ts'
import type { ToolContext, ToolResult } from './tool.ts'

/** Ctrl adds or takes away. Alt takes one brush of an entity, or one object of a group. */
export function clickObject(context: ToolContext, pointer: Pointer): ToolResult {
  const id = pickObject(context, pointer)
  if (id === null) return pointer.ctrl ? null : { select: EMPTY_SELECTION }
  const ids = pointer.alt ? [id] : expandToUnits(context.doc, [id], context)
  return {
    select: pointer.ctrl ? toggleObjects(context.selection, ids.filter(context.isSelectable)) : selectObjects(ids),
  }
}

/** A plain double click on a group enters it, and selects what is under the pointer there. */
export function enterGroup(context: ToolContext, pointer: Pointer): ToolResult {
  const { double, ctrl, shift, alt } = pointer
  const id = double && !ctrl && !shift && !alt ? pickObject(context, pointer) : null
  const [group] = id === null ? [] : getSelectionUnits(context.doc, [id], context).groups
  if (!group) return null
  const openGroup = group.id
  return { ...clickObject({ ...context, openGroup }, pointer), openGroup, set: { handleMode: 'move' } }
}

/** Selects the next object under the pointer: with 1 the one behind the selected one, with -1 the one before it. */
export function cycleSelection(context: ToolContext, at: Point, way: number): ToolResult {
  const { doc, selection, index, view, isSelectable } = context
  const firsts = index
    .findAllHits(getPickRay(view, at))
    .map(({ id }) => expandToUnits(doc, [id], context).find(isSelectable)!)
  const ids = [...new Set(firsts)]
  if (ids.length === 0) return null
  const current = ids.findIndex((id) => selection.objects.has(id))
  const next = ids.at(current < 0 ? 0 : (current + way) % ids.length)!
  return { select: selectObjects(expandToUnits(doc, [next], context)) }
}

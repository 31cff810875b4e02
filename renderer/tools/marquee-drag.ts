import { expandToUnits } from '#shared/document/group-scope.ts'
import type { Id } from '#shared/document/id-table.ts'
import { selectObjects, type Selection } from '#shared/document/selection.ts'
import type { Plane } from '#shared/geometry/plane.ts'
import { getRegionPlanes, type Pointer } from '../editor/view.ts'
import { pickObject } from './picking.ts'
import { createStrokeDrag } from './stroke-drags.ts'
import type { Drag, ToolContext, ToolResult } from './tool.ts'

/** `onFinish` is given the region behind the rectangle, and whether Ctrl asks to add to what is selected. */
export function startMarquee(
  from: Pointer,
  onFinish: (context: ToolContext, region: Plane[], isAdditive: boolean) => ToolResult,
  to = from,
): Drag {
  return {
    preview: { marquee: [from, to] },
    moveTo: (_, pointer) => startMarquee(from, onFinish, pointer),
    finish: (context) => onFinish(context, getRegionPlanes(context.view, from, to), from.ctrl || to.ctrl),
  }
}

const selectWithUnits = (context: ToolContext, kept: Iterable<Id>, parts: readonly Id[]): Selection =>
  selectObjects([...kept, ...expandToUnits(context.doc, parts, context)])

/** Selects what lies wholly inside the region, at any depth. */
export const selectInRegion = (context: ToolContext, region: Plane[], isAdditive: boolean): ToolResult => ({
  select: selectWithUnits(context, isAdditive ? context.selection.objects : [], context.index.findInside(region)),
})

/** Adds whatever the pointer passes over. */
export function startObjectPaintDrag(start: ToolContext, pointer: Pointer): Drag {
  const getSelection = (ids: readonly Id[]): Selection => selectWithUnits(start, start.selection.objects, ids)
  return createStrokeDrag<Id>(
    {
      pickItem: pickObject,

      getPreview: (ids) => ({ selection: getSelection(ids) }),
      finish: (ids) => ({ select: getSelection(ids) }),
    },
    pointer,
  )
}

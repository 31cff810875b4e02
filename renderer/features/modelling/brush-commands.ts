import {
  Gem,
  Magnet,
  Merge,
  SquaresIntersect,
  SquareSquare,
  SquaresSubtract,
  SquaresUnite,
  type LucideIcon,
} from 'lucide-react'
import { scaleProgress, type MaybeTask, type Task } from '#shared/base/task.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { hollowBrushes, intersectBrushes, mergeBrushes, subtractBrushes } from '#shared/edit/brushes/csg.ts'
import { setDetail } from '#shared/edit/brushes/detail.ts'
import { collectHandles } from '#shared/edit/brushes/handles.ts'
import { snapVertices, weldVertices } from '#shared/edit/brushes/vertices.ts'
import { withTextureSet } from '#shared/edit/faces/apply-texture-set.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { createCondition, defineCommands, hasObjects, type Command } from '../../commands/command.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { showNotice } from '../../platform/notices.ts'
import { applyToolResult } from '../../tools/active-tool.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { hasSelectedBrush, type ToolContext } from '../../tools/tool.ts'
import { createVertexDraft, getHandleCorners, getPickedHandles } from '../../tools/vertex-tool.ts'

const createBrushCommand = (
  title: string,
  icon: LucideIcon | undefined,
  operation: (context: ToolContext) => MaybeTask<EditResult>,
): Command => ({
  title,
  icon,
  needs: 'objects',
  enabled: hasObjects,
  run: (session) =>
    dispatchEdit(session, (state) =>
      hasSelectedBrush(state)
        ? // The focus box limits only the 2D views, and never an edit.
          operation(getToolContext(session, '3d'))
        : { error: `${title} works on brushes. Select some first.` },
    ),
})

/** Whether the selection has brushes, and all of them are detail. */
function isSelectionDetail({ doc, selection }: Pick<MapState, 'doc' | 'selection'>): boolean {
  const brushes = (): IteratorObject<boolean | undefined> =>
    selection.objects.values().map((id) => doc.brushes.get(id)?.detail)
  return brushes().every((detail) => detail !== false) && brushes().some(Boolean)
}

/** The picked vertices or, with none, all of the selected brushes'. */
function snapSelectedVertices(session: MapSession, grid: number): void {
  const context = getToolContext(session)
  const { doc, selection } = context
  const picked = getPickedHandles(context)

  function* snapHandles(): Task<EditResult> {
    const handles = picked.length
      ? picked
      : yield* scaleProgress(collectHandles.asTask(doc, selection, 'vertex'), 0, 0.3)
    return yield* scaleProgress(snapVertices.asTask(doc, selection, getHandleCorners(handles), grid), 0.3, 1)
  }
  applyToolResult(session, {
    edit: snapHandles(),
    draft: picked.length
      ? createVertexDraft(getHandleCorners(picked).map((corner) => snapPoint(corner, grid)))
      : undefined,
  })
}

/** Into the vertex that was picked last. */
function weldPickedVertices(session: MapSession): void {
  const context = getToolContext(session)
  const { doc, selection, draft, handleKind } = context
  const corners = getHandleCorners(getPickedHandles(context))
  const target = handleKind === 'vertex' && draft?.kind === 'vertices' ? draft.picked.at(-1) : corners.at(-1)
  if (corners.length < 2 || !target) return showNotice('warning', 'Pick two or more vertices to merge.')
  applyToolResult(session, {
    edit: weldVertices(doc, selection, corners, target),
    draft: createVertexDraft([target]),
  })
}

export const BRUSH_COMMANDS = defineCommands({
  'brush.subtract': createBrushCommand('Subtract', SquaresSubtract, ({ doc, selection, index }) =>
    subtractBrushes.asTask(doc, selection, index),
  ),
  'brush.intersect': createBrushCommand('Intersect', SquaresIntersect, ({ doc, selection }) =>
    intersectBrushes.asTask(doc, selection),
  ),
  'brush.merge': createBrushCommand('Convex Merge', SquaresUnite, ({ doc, selection }) =>
    mergeBrushes.asTask(doc, selection),
  ),
  'brush.hollow': createBrushCommand('Hollow', SquareSquare, ({ doc, selection, grid, faceDefaults }) =>
    withTextureSet(hollowBrushes.asTask(doc, selection, grid), faceDefaults.textureSet),
  ),
  'brush.enclose': createBrushCommand('Hollow Outwards', undefined, ({ doc, selection, grid, faceDefaults }) =>
    withTextureSet(hollowBrushes.asTask(doc, selection, -grid), faceDefaults.textureSet),
  ),
  'brush.detail': {
    ...createBrushCommand('Detail', Gem, ({ doc, selection }) =>
      setDetail(doc, selection, !isSelectionDetail({ doc, selection })),
    ),
    enabled: createCondition(
      'Select brushes of a Nightfire map. The other games use func_detail.',
      (session) => hasObjects(session) && session.getState().doc.dialect.hasBrushFlags,
    ),
    checked: (session) => isSelectionDetail(session.getState()),
  },
  'vertex.weld': {
    title: 'Merge Vertices',
    icon: Merge,
    enabled: createCondition(
      'Pick vertices with the vertex tool first.',
      (session) => getToolStore(session).getState().draft?.kind === 'vertices',
    ),
    run: weldPickedVertices,
  },
  'vertex.snap': {
    title: 'Snap Vertices to Grid',
    icon: Magnet,
    enabled: hasObjects,
    run: (session) => snapSelectedVertices(session, useWorkspace.getState().grid),
  },
  'vertex.snapWhole': {
    title: 'Snap Vertices to Whole Units',
    enabled: hasObjects,
    run: (session) => snapSelectedVertices(session, 1),
  },
})

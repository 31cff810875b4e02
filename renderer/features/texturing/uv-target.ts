import { toTask, type MaybeTask, type Task } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Selection } from '#shared/document/selection.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import type { ToolContext } from '../../tools/tool.ts'

interface UvTargetState {
  /** The faces that the UV editor highlights, and the selection that they are part of. */
  readonly target: { readonly faces: Selection; readonly selection: Selection } | null
  /** Whether the UV editor had the focus more recently than any view. Menus and the palette do not change it. */
  readonly hasFocus: boolean
  /** The result of the last move made in the UV editor, for which its layout and camera stay. */
  readonly movedDoc: MapDocument | null
}

export const getUvTargetStore = defineSessionStore((): UvTargetState => ({
  target: null,
  hasFocus: false,
  movedDoc: null,
}))

export interface FaceCommandContext extends ToolContext {
  /** Whether the UV editor has the focus. `selection` then holds only the faces that it highlights. */
  readonly isInUvEditor: boolean
}

/** Runs `edit` on the faces that face commands act on, and keeps the selection unless `edit` returns another. */
export function* editTargetFaces<Result extends EditResult>(
  session: MapSession,
  edit: (context: FaceCommandContext) => MaybeTask<Result>,
): Task<Result> {
  const context = getToolContext(session, '3d')
  const { target, hasFocus } = getUvTargetStore(session).getState()
  const isInUvEditor = hasFocus && target?.selection === context.selection
  const selection = isInUvEditor ? target.faces : context.selection
  const result = yield* toTask<Result>(edit({ ...context, selection, isInUvEditor }))
  return 'error' in result || result.selection !== selection ? result : { ...result, selection: context.selection }
}

/** Makes the UV editor keep its layout and camera when `result` is committed. */
export function retainUvLayout(session: MapSession, result: EditResult): EditResult {
  if (!('error' in result)) getUvTargetStore(session).setState({ movedDoc: result.doc })
  return result
}

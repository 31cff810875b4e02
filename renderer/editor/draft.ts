import type { DrawnDraft } from '#shared/document/drafts.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { Camera3D } from './view.ts'

/** What a tool holds between gestures. It is not part of the map. */
export type Draft =
  | DrawnDraft
  /** The key that the eyedropper fills. */
  | { readonly kind: 'link'; readonly key: string }
  /** The positions of the picked handles. */
  | { readonly kind: 'vertices'; readonly picked: readonly Vec3[] }
  /** The arrow by which a light is aimed. It has `to` while its handle is dragged. */
  | { readonly kind: 'aim'; readonly entityId: Id; readonly from: Vec3; readonly to?: Vec3 }
  /** The entity that follows the 3D view's `camera`. The view returns to `oldCamera` afterwards. */
  | { readonly kind: 'look'; readonly entityId: Id; readonly camera: Camera3D; readonly oldCamera: Camera3D }
  /** The ruler's ends. It has no `to` between two clicks. */
  | { readonly kind: 'ruler'; readonly from: Vec3; readonly to?: Vec3 }
  /** The player figure, on the floor below `point`. */
  | { readonly kind: 'player'; readonly point: Vec3 }

export const isDrawnDraft = (draft: Draft | null): draft is DrawnDraft =>
  draft !== null && !['link', 'vertices', 'aim', 'look', 'ruler', 'player'].includes(draft.kind)

/** Returns a hull as it was before its last step. Other drafts are undone whole. */
export function undoDraft(draft: DrawnDraft): DrawnDraft | null {
  if (draft.kind !== 'hull') return null
  const points = draft.undoStack.at(-1)
  return points?.length ? { kind: 'hull', points, undoStack: draft.undoStack.slice(0, -1) } : null
}

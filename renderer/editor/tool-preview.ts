import type { Projection } from '#shared/document/projection.ts'
import type { FaceRef, Selection } from '#shared/document/selection.ts'
import type { Transaction } from '#shared/document/transaction.ts'
import type { Affine } from '#shared/geometry/affine.ts'
import type { Box } from '#shared/geometry/box.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import type { ToolState } from './tool-state.ts'
import type { Point, ViewId } from './view.ts'

export interface ProjectedFace extends FaceRef {
  readonly projection: Projection
}

/** What the views show while a gesture lasts. */
export interface ToolPreview {
  /** The selected objects are drawn through this, on the GPU. */
  readonly transform?: Affine
  /** They are drawn where they are, too. */
  readonly clones?: boolean
  /** The objects that this changes are drawn as it leaves them. */
  readonly result?: Transaction
  /** These faces are drawn with these projections. It costs far less than a `result`. */
  readonly projections?: readonly ProjectedFace[]
  /** Drawn in place of the selection. */
  readonly selection?: Selection
  /** Drawn with its measurements, in place of the selection's box. */
  readonly box?: Box
  readonly marquee?: readonly [Point, Point]
  /** The tool's marks are shown during the drag too, as they would be with this set. */
  readonly marksFor?: Partial<ToolState>
  /** The measurements, or why the edit would be refused. */
  readonly readout?: string
  readonly isError?: boolean
}

interface ToolPreviewState {
  /** What the gesture, draft or dialog in progress would do. */
  readonly preview: ToolPreview | null
  /** The view of the gesture; `null` for other previews. */
  readonly view: ViewId | null
}

export const getPreviewStore = defineSessionStore((): ToolPreviewState => ({ preview: null, view: null }))

export const showToolPreview = (session: MapSession, preview: ToolPreview | null, view: ViewId | null = null): void =>
  getPreviewStore(session).setState({ preview, view })

import { isEqual } from 'es-toolkit'
import type { MaybeTask } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import type { Entity } from '#shared/document/entity.ts'
import type { GroupScope } from '#shared/document/group-scope.ts'
import type { GroupId } from '#shared/document/group.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { FaceRef, Selection } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import type { FaceDefaults } from '#shared/edit/create.ts'
import type { SpatialIndex } from '#shared/geometry/spatial-index.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { MissingSizeError, SizeLookup } from '#shared/texturing/texture-size.ts'
import type { PlacedMesh } from '../assets/entity-meshes.ts'
import type { FlightKeys } from '../commands/flight-keys.ts'
import type { MouseMap } from '../commands/mouse-map.ts'
import type { Draft } from '../editor/draft.ts'
import type { RepeatableAction } from '../editor/repeatable-actions.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import type { ToolState } from '../editor/tool-state.ts'
import type { Point, Pointer, View } from '../editor/view.ts'
import type { Workspace } from '../editor/workspace.ts'
import type { ViewToken } from '../ui/theme.ts'

/** All that a tool may know. Tools change nothing: they return what should happen. */
export interface ToolContext extends Workspace, ToolState, GroupScope {
  readonly doc: MapDocument
  readonly selection: Selection
  /** Whether an object is neither hidden nor locked, nor in a 2D view outside the focus box. `index` finds only those. */
  readonly isSelectable: (id: Id) => boolean
  readonly index: SpatialIndex
  /** This finds locked objects too, which can still be built on and still block the sight. */
  readonly visibleIndex: SpatialIndex
  /** This finds hidden objects too, which still cover faces and stop a player in the game. */
  readonly fullIndex: SpatialIndex
  readonly view: View
  /** The distance that moves are rounded to. */
  readonly step: number
  readonly faceDefaults: FaceDefaults
  readonly getTextureSize: SizeLookup
  /** The model, sprite or figure that the 3D view draws for a point entity. */
  readonly getMesh?: (entity: Entity) => PlacedMesh | null
  /** The file name of an entity's model, if that is not drawn. */
  readonly getUnloadedModelName?: (entity: Entity) => string | null
  readonly mouse: MouseMap
  readonly flight: FlightKeys
  readonly isDragging?: boolean
}

/** What a tool draws over a view. */
export type OverlayMark = { readonly colour: ViewToken } & (
  | { readonly kind: 'square' | 'dot' | 'cross'; readonly at: Point }
  | { readonly kind: 'label'; readonly at: Point; readonly text: string }
  | { readonly kind: 'line'; readonly points: readonly Point[]; readonly isFaint?: boolean }
)

/** What is to happen, in this order. */
export type ToolResult = {
  readonly select?: Selection
  /** The group to enter, which must contain `select`. */
  readonly openGroup?: GroupId
  /** As a function, it is run once the sizes of the textures that it asks for are known. */
  readonly edit?: MaybeTask<EditResult> | ((getSize: SizeLookup) => MaybeTask<EditResult | MissingSizeError>)
  /** An edit that Repeat can make again. */
  readonly action?: RepeatableAction
  readonly sampleFace?: FaceRef
  readonly set?: Partial<ToolState>
  readonly draft?: Draft | null
} | null

/** One moment of a drag. Nothing happens to the document before `finish`, so dropping a drag cancels it. */
export interface Drag {
  readonly preview: ToolPreview
  /** Also called when only a modifier key or the camera changed. The result replaces this drag. */
  moveTo(context: ToolContext, pointer: Pointer): Drag
  finish(context: ToolContext): ToolResult
}

/** What a drag shows and does for one value. */
export type DragState = Omit<Drag, 'moveTo'>

/** A drag whose state depends only on the result of `readValue`. `getState` runs only when that value changes. */
export function createDrag<Value>(
  value: Value,
  readValue: (context: ToolContext, pointer: Pointer) => Value,
  getState: (value: Value) => DragState,
): Drag {
  return {
    ...getState(value),
    moveTo(context, pointer) {
      const next = readValue(context, pointer)
      return isEqual(next, value) ? this : createDrag(next, readValue, getState)
    },
  }
}

/** The state of a drag that only replaces the draft. */
export const createDraftState = (draft: Draft, preview: ToolPreview): DragState => ({
  preview: { ...preview, marksFor: { draft } },
  finish: () => ({ draft }),
})

export interface Tool {
  hint(context: ToolContext): string
  /** A CSS cursor. */
  cursor(context: ToolContext, pointer: Pointer): string
  /** Shown between gestures. */
  marks?(context: ToolContext): readonly OverlayMark[]
  /** Shown in the view under the pointer. */
  hoverMarks?(context: ToolContext, pointer: Pointer): readonly OverlayMark[]
  /** What the draft would do, shown between gestures. */
  draftPreview?(context: ToolContext): ToolPreview | null
  /** Enter. */
  confirm?(context: ToolContext): ToolResult
  /** The arrow keys; `null` leaves them to move the selection. */
  nudge?(context: ToolContext, offset: Vec3): ToolResult
  click(context: ToolContext, pointer: Pointer): ToolResult
  /** The right button went down and up without moving the camera. */
  rightClick?(context: ToolContext, pointer: Pointer): ToolResult
  /** `pointer` is where the button went down. */
  startDrag(context: ToolContext, pointer: Pointer): Drag | null
}

/** In a 2D view, Alt suspends the grid. */
export const getPointerStep = ({ step, view }: ToolContext, { alt }: Pointer): number =>
  alt && view.camera.kind === '2d' ? Math.min(step, 1) : step

/** Shows an edit as it would be, if asked with the size of what it selects, or says why it would be refused. */
export function createEditPreview(result: EditResult | undefined, isMeasured = false): ToolPreview {
  if (!result) return {}
  if ('error' in result) return { readout: result.error, isError: true }
  const box = isMeasured ? computeBounds(result.doc, result.selection.objects) : null
  return { result, ...(box && { box }), ...(result.warning && { readout: result.warning }) }
}

export const hasSelectedBrush = ({ doc, selection }: Pick<ToolContext, 'doc' | 'selection'>): boolean =>
  selection.objects.values().some((id) => doc.brushes.get(id))

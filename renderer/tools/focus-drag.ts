import { growBox, moveBox, type Box } from '#shared/geometry/box.ts'
import { snapPoint } from '#shared/geometry/grid.ts'
import { subtract } from '#shared/geometry/vec3.ts'
import { getPickRay, type Pointer } from '../editor/view.ts'
import {
  createBoxResizer,
  getBoxHandleCursor,
  getBoxHandles,
  getScreenBox,
  isInScreenBox,
  pickHandle,
  type BoxHandle,
} from './handles.ts'
import { createDrag, getPointerStep, type Drag, type OverlayMark, type ToolContext } from './tool.ts'

/** In addition to the margin of `isInScreenBox`. */
const OUTLINE_HIT_PIXELS = 4

/** The focus box's outline in a 2D view, and in the select tool its handles. */
export function getFocusMarks({ focusBox, view, tool }: ToolContext): OverlayMark[] {
  if (!focusBox || view.camera.kind === '3d') return []
  const { left, top, right, bottom } = getScreenBox(view, focusBox)
  const points = [left, right, right, left, left].map((x, index) => ({ x, y: index & 2 ? bottom : top }))
  const handles = tool === 'select' ? getBoxHandles(view, focusBox) : []
  return [
    { kind: 'line', colour: 'focus', points },
    ...handles.map((at): OverlayMark => ({ kind: 'square', colour: 'focus', at })),
  ]
}

function pickFocusPart({ focusBox, view }: ToolContext, pointer: Pointer): BoxHandle | 'outline' | null {
  if (!focusBox || view.camera.kind === '3d') return null
  const interior = growBox(focusBox, -OUTLINE_HIT_PIXELS / view.camera.zoom)
  const isOnOutline = isInScreenBox(view, focusBox, pointer) && !isInScreenBox(view, interior, pointer)
  return pickHandle(getBoxHandles(view, focusBox), pointer) ?? (isOnOutline ? 'outline' : null)
}

export function getFocusCursor(context: ToolContext, pointer: Pointer): string | null {
  const part = pickFocusPart(context, pointer)
  return part && (part === 'outline' ? 'grab' : getBoxHandleCursor(context.view, part))
}

/** A handle resizes the focus box, and its outline moves it. `null` if `pressed` is on neither. */
export function startFocusDrag(start: ToolContext, pressed: Pointer): Drag | null {
  const part = pickFocusPart(start, pressed)
  if (!part) return null
  const startBox = start.focusBox!
  function readMovedBox(context: ToolContext, pointer: Pointer): Box {
    const offset = subtract(getPickRay(context.view, pointer).origin, getPickRay(start.view, pressed).origin)
    return moveBox(startBox, snapPoint(offset, getPointerStep(context, pointer)))
  }
  const readBox = part === 'outline' ? readMovedBox : createBoxResizer(start.view, pressed, startBox, part)
  return createDrag(startBox, readBox, (focusBox) => ({
    preview: { marksFor: { focusBox } },
    finish: () => ({ set: { focusBox } }),
  }))
}

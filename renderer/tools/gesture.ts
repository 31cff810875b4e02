import type { Pointer } from '../editor/view.ts'
import type { Drag, Tool, ToolContext, ToolResult } from './tool.ts'

/** What the left button is doing. A press becomes a click or, once the pointer has moved far enough, a drag. */
export type Gesture =
  | { readonly kind: 'idle' }
  | { readonly kind: 'pressed'; readonly tool: Tool; readonly at: Pointer }
  | { readonly kind: 'dragging'; readonly drag: Drag }

const IDLE_GESTURE: Gesture = { kind: 'idle' }

export const DRAG_THRESHOLD = 3

export const createGesture = (tool: Tool, at: Pointer): Gesture => ({ kind: 'pressed', tool, at })

export function advanceGesture(gesture: Gesture, context: ToolContext, pointer: Pointer): Gesture {
  switch (gesture.kind) {
    case 'idle':
      return gesture
    case 'pressed': {
      if (Math.hypot(pointer.x - gesture.at.x, pointer.y - gesture.at.y) < DRAG_THRESHOLD) return gesture
      const drag = gesture.tool.startDrag(context, gesture.at)
      return drag ? { kind: 'dragging', drag: drag.moveTo(context, pointer) } : IDLE_GESTURE
    }
    case 'dragging':
      return { kind: 'dragging', drag: gesture.drag.moveTo(context, pointer) }
  }
}

export function finishGesture(gesture: Gesture, context: ToolContext): ToolResult {
  if (gesture.kind === 'pressed') return gesture.tool.click(context, gesture.at)
  return gesture.kind === 'dragging' ? gesture.drag.finish(context) : null
}

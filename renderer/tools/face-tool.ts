import type { Pointer } from '../editor/view.ts'
import { applyToFace, clickFace } from './click-face.ts'
import { startFacePaintDrag, startWrapDrag } from './stroke-drags.ts'
import { startTextureDrag } from './texture-drag.ts'
import { getTextureGizmo, getTextureMarks, pickTextureHandle, type TextureHandle } from './texture-handles.ts'
import type { Tool, ToolContext } from './tool.ts'

const CURSORS: Readonly<Record<TextureHandle, string>> = {
  move: 'move',
  turn: 'grab',
  scale: 'nwse-resize',
  scaleS: 'ew-resize',
  scaleT: 'ns-resize',
}

/** With Ctrl or Alt, a drag that begins on a handle passes through it. */
const pickFaceHandle = (context: ToolContext, pointer: Pointer): TextureHandle | undefined =>
  pointer.ctrl || pointer.alt ? undefined : pickTextureHandle(getTextureGizmo(context), pointer)

export const FACE_TOOL: Tool = {
  hint: () =>
    'Click or paint to select and lift; double-click: plane, with Shift: loop. Right-click applies. Alt+drag wraps.',
  cursor(context, pointer) {
    const handle = pickFaceHandle(context, pointer)
    return handle ? CURSORS[handle] : 'default'
  },
  marks: (context) => getTextureMarks(getTextureGizmo(context)),
  click: clickFace,
  rightClick: applyToFace,
  startDrag(context, pointer) {
    const handle = pickFaceHandle(context, pointer)
    if (handle) return startTextureDrag(context, pointer, getTextureGizmo(context)!, handle)
    return pointer.alt ? startWrapDrag(context, pointer) : startFacePaintDrag(context, pointer)
  },
}

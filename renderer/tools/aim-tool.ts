import type { Entity } from '#shared/document/entity.ts'
import { aimEntity, type Aim } from '#shared/edit/entities/aim-entity.ts'
import { findCurrentAim, getAimMarks, pickAimPoint, startAimDrag } from './aim-drag.ts'
import type { Tool, ToolContext } from './tool.ts'

/** The draft's sun with the aim that the views show. `null` if the sun is gone. */
function findDraftAim(context: ToolContext): { light: Entity; aim: Aim } | null {
  const { doc, draft } = context
  if (draft?.kind !== 'aim') return null
  const light = doc.entities.get(draft.entityId)
  const aim = light && (draft.to ? { from: draft.from, to: draft.to } : findCurrentAim(context, light, draft.from))
  return aim ? { light, aim } : null
}

/** Aims the sun by an arrow that starts at the draft's point. */
export const AIM_TOOL: Tool = {
  hint: () => 'Drag the end of the arrow to a surface, or click one: the sun shines that way. Enter or Esc ends.',
  cursor: () => 'crosshair',
  marks(context) {
    const found = findDraftAim(context)
    return found ? getAimMarks(context, found.aim) : []
  },
  confirm: () => ({ set: { tool: 'select' }, draft: null }),
  click(context, pointer) {
    const found = findDraftAim(context)
    if (!found) return null
    const aim = { ...found.aim, to: pickAimPoint(context, pointer, found.aim.to) }
    return { edit: aimEntity(context.doc, context.selection, found.light, aim) }
  },
  startDrag(context) {
    const found = findDraftAim(context)
    return found && startAimDrag(context, found.light, found.aim)
  },
}

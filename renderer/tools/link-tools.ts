import { getClassname, ownsWorldBrushes, type Entity } from '#shared/document/entity.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { appendPathCorner, connectEntities } from '#shared/edit/entities/connect.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { isPathCorner } from '#shared/queries/references.ts'
import { getEntityCentre, getEntityObjectIds, getSelectedEntities } from '../editor/selection-queries.ts'
import type { Pointer } from '../editor/view.ts'
import { createArrowMarks } from './marks.ts'
import { pickObject } from './picking.ts'
import { getEntityBoxMarks, getPlacementOrigin } from './place-tool.ts'
import type { OverlayMark, Tool, ToolContext } from './tool.ts'

const PATH_CORNER_CLASS = 'path_corner'

function pickEntity(context: ToolContext, pointer: Pointer): Entity | null {
  const { doc } = context
  const id = pickObject(context, pointer)
  const entity = id === null ? undefined : doc.entities.get(doc.brushes.get(id)?.entity ?? id)
  return entity && !ownsWorldBrushes(entity) ? entity : null
}

function getLinkArrowMarks({ doc, view }: ToolContext, from: Entity | undefined, to: Vec3 | null): OverlayMark[] {
  const start = from && getEntityCentre(doc, from.id)
  return start && to ? createArrowMarks(view, [start, to], 'link-target') : []
}

/** The eyedropper. A draft names the key that it is to fill. */
export const CONNECT_TOOL: Tool = {
  hint(context) {
    const key = context.draft?.kind === 'link' ? context.draft.key : 'target'
    return getSelectedEntities(context).length
      ? `Click the entity that is to be the ${key}. It gets a name if it has none.`
      : 'Click the entity that fires, and then its target.'
  },
  cursor: (context, pointer) => (pickEntity(context, pointer) ? 'pointer' : 'crosshair'),
  hoverMarks(context, pointer) {
    const target = pickEntity(context, pointer)
    return getLinkArrowMarks(
      context,
      getSelectedEntities(context)[0],
      target && getEntityCentre(context.doc, target.id),
    )
  },
  click(context, pointer) {
    const { doc, selection, draft } = context
    const target = pickEntity(context, pointer)
    if (!target) return { edit: { error: 'Click an entity. World brushes cannot be linked.' } }
    const sources = getSelectedEntities(context).map(({ id }) => id)
    if (sources.length === 0) return { select: selectObjects(getEntityObjectIds(doc, target.id)) }
    const edit = connectEntities(doc, selection, sources, target.id, draft?.kind === 'link' ? draft.key : undefined)
    return { edit, set: { tool: 'select' }, draft: null }
  },
  startDrag: () => null,
}

/** The selected corner, or whatever else can follow a path. */
function getPathEnd(context: ToolContext): Entity | undefined {
  const [entity, other] = getSelectedEntities(context)
  return entity && !other && (isPathCorner(entity) || /train|camera|^monster_/i.test(getClassname(entity)))
    ? entity
    : undefined
}

function pickPathCorner(context: ToolContext, pointer: Pointer): Entity | null {
  const entity = pickEntity(context, pointer)
  return entity && isPathCorner(entity) ? entity : null
}

export const PATH_TOOL: Tool = {
  hint: (context) =>
    getPathEnd(context)
      ? 'Click to add the next corner. Click an earlier corner to close the loop.'
      : 'Click to start a path, or click a corner to go on from it. Select a train first to put it on the path.',
  cursor: (context, pointer) => (pickPathCorner(context, pointer) ? 'pointer' : 'crosshair'),
  hoverMarks(context, pointer) {
    const corner = pickPathCorner(context, pointer)
    if (corner) return getLinkArrowMarks(context, getPathEnd(context), getEntityCentre(context.doc, corner.id))
    const origin = getPlacementOrigin(context, pointer, PATH_CORNER_CLASS)
    return [
      ...getEntityBoxMarks(context, PATH_CORNER_CLASS, origin),
      ...getLinkArrowMarks(context, getPathEnd(context), origin),
    ]
  },
  click(context, pointer) {
    const { doc, selection } = context
    const [end, corner] = [getPathEnd(context), pickPathCorner(context, pointer)]
    if (!corner)
      return { edit: appendPathCorner(doc, end?.id ?? null, getPlacementOrigin(context, pointer, PATH_CORNER_CLASS)) }
    if (!end || end === corner) return { select: selectObjects([corner.id]) }
    return { edit: connectEntities(doc, selection, [end.id], corner.id, 'target'), set: { tool: 'select' } }
  },
  startDrag: () => null,
}

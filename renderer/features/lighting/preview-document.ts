import type { MapDocument } from '#shared/document/document.ts'
import { duplicateObjects } from '#shared/edit/copy/duplicate.ts'
import { transformObjects } from '#shared/edit/transform.ts'
import { isTranslation } from '#shared/geometry/transforms.ts'
import { equal, ZERO } from '#shared/geometry/vec3.ts'
import type { MapState } from '#shared/session/map-state.ts'
import type { ToolPreview } from '../../editor/tool-preview.ts'

/** A larger gesture is lit when it ends, and carries its old light along until then. */
const MAX_PREVIEWED_OBJECTS = 64

/** The version of the map that the views show, for the baker. */
export function getPreviewedDocument({ doc, selection }: MapState, preview: ToolPreview | null): MapDocument {
  const { result, transform, clones } = preview ?? {}
  if (result) return result.changed.length > MAX_PREVIEWED_OBJECTS ? doc : result.doc
  if (!transform || selection.objects.size > MAX_PREVIEWED_OBJECTS) return doc
  if (isTranslation(transform) && equal(transform.offset, ZERO)) return doc
  const edit = clones
    ? duplicateObjects(doc, selection, transform.offset, true)
    : transformObjects(doc, selection, transform, true, '')
  return 'error' in edit ? doc : edit.doc
}

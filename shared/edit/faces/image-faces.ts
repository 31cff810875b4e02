import { defineTask, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditError } from '../../document/transaction.ts'
import { getPlaceholderKind } from '../../games/tool-textures.ts'
import { resolveTargetFaces, type ResolvedFace } from '../../texturing/resolved-face.ts'

/** The target faces except tool faces, which have no image and so no size. An error if there are only tool faces. */
export const resolveImageFaces = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
): Task<ResolvedFace[] | EditError> {
  const targets = yield* resolveTargetFaces.asTask(doc, selection)
  const faces = targets.filter(({ texture }) => !getPlaceholderKind(doc, texture))
  return faces.length === 0 && targets.length > 0
    ? { error: 'Tool textures need no alignment. Select other faces.' }
    : faces
})

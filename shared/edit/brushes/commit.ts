import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import { packBrushes, type Brush, type BrushDraft } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Face } from '../../document/face-slab.ts'
import type { Id } from '../../document/id-table.ts'
import { ObjectBuilder } from '../../document/object-builder.ts'
import { selectObjects, type Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { createTransaction, joinTransactions, type EditError, type EditResult } from '../../document/transaction.ts'
import { buildSolidFromSides, MAX_FACES } from '../../geometry/build-solid.ts'
import { hasDuplicatePlanes } from '../../geometry/duplicate-planes.ts'
import type { Solid } from '../../geometry/solid.ts'
import { deleteObjects } from '../delete.ts'
import { validateWorldLimit } from '../world-limit.ts'

/** The brushes that one becomes, each as its faces. */
export interface BrushReplacement {
  readonly brush: Brush
  /** The first takes the brush's place in the file. With none, the brush is deleted. */
  readonly pieces: readonly (readonly Face[])[]
}

export const NO_VOLUME_ERROR: EditError = { error: 'A brush would be left with no volume. Leave it some thickness.' }

const TOO_MANY_FACES_ERROR: EditError = { error: `A brush can have ${MAX_FACES} faces at most. Use fewer.` }

const DUPLICATE_PLANES_ERROR: EditError = {
  error:
    'Two faces of a brush would lie so nearly in one plane that the compiler rejects it. Try a slightly different position.',
}

/**
 * Makes the replacements in one transaction; every change to a brush's shape ends here. Pieces stay in their brush's
 * entity and group, keep its detail mark, and are selected if it was. Faces that bound nothing are left out, and what the
 * compiler would reject is refused, unless the brush had that fault before.
 */
export const replaceBrushes = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  label: string,
  replacements: readonly BrushReplacement[],
): Task<EditResult> {
  const drafts: BrushDraft[] = []
  const origins: Brush[] = []
  let nextId = doc.nextId
  for (const { brush, pieces } of replacements) {
    const { id, entity, detail, group, source } = brush
    for (const [index, faces] of pieces.entries()) {
      if (faces.length > MAX_FACES) return TOO_MANY_FACES_ERROR
      drafts.push({ id: index ? nextId++ : id, entity, detail, group, source: index ? null : source, faces })
      origins.push(brush)
    }
  }
  const packed = yield* scaleProgress(packBrushes.asTask(drafts), 0, 0.2)
  const brushes = yield* mapTask(packed, (brush, index) => removeRedundantFaces(doc, brush, drafts[index]!), 0.2, 0.8)
  for (const [index, brush] of brushes.entries()) {
    yield 0.8 + (0.2 * index) / brushes.length
    const solid = getBrushSolid(doc, brush)
    if (solid.volume === 0) return NO_VOLUME_ERROR
    if (hasDuplicatePlanes(solid) && !hasDuplicatePlanes(getBrushSolid(doc, origins[index]!)))
      return DUPLICATE_PLANES_ERROR
  }

  const removed = replacements.filter(({ pieces }) => pieces.length === 0).map(({ brush }) => brush.id)
  const replaced = createTransaction(doc, label, { brushes }, selection)
  yield 1
  const transaction = {
    ...joinTransactions(label, [replaced, deleteObjects(replaced.doc, selectObjects(removed))]),
    selection: remapSelection(selection, brushes, origins, removed),
  }
  return validateWorldLimit(doc, transaction) ?? transaction
})

/** A new brush. It joins the entity of the one that it is built `parent` and takes its detail mark, or joins the world. */
export interface BrushAddition {
  readonly faces: readonly Face[]
  readonly parent?: Brush
}

/** Adds and selects the brushes, under the rules of `replaceBrushes`. */
export function addBrushes(doc: MapDocument, label: string, additions: readonly BrushAddition[]): EditResult {
  const objects = new ObjectBuilder(doc)
  const addedIds: Id[] = []
  for (const { faces, parent } of additions) {
    if (faces.length > MAX_FACES) return TOO_MANY_FACES_ERROR
    const solid = buildSolidFromSides(faces)
    if (solid.volume === 0) return NO_VOLUME_ERROR
    if (hasDuplicatePlanes(solid)) return DUPLICATE_PLANES_ERROR
    const entity = parent?.entity ?? objects.getWorldId()
    const id = objects.addBrush(entity, filterFacesWithArea(faces, solid), parent?.detail ?? false, parent?.group)
    if (!parent) addedIds.push(id)
  }
  const transaction = { ...objects.toTransaction(label), addedIds }
  return validateWorldLimit(doc, transaction) ?? transaction
}

/** Those of a solid's faces that have an area. */
export const filterFacesWithArea = (faces: readonly Face[], solid: Solid): Face[] =>
  faces.filter((_, face) => solid.getVertexCount(face) > 0)

function removeRedundantFaces(doc: MapDocument, brush: Brush, draft: BrushDraft): Brush {
  const faces = filterFacesWithArea(draft.faces, getBrushSolid(doc, brush))
  return faces.length === brush.faceCount ? brush : packBrushes([{ ...draft, faces }])[0]!
}

/** Faces are selected by index, so those of a brush that gained or lost some are let go. */
function remapSelection(
  selection: Selection,
  brushes: readonly Brush[],
  origins: readonly Brush[],
  removed: readonly Id[],
): Selection {
  const objects = new Set(selection.objects)
  const faces = new Map(selection.faces)
  brushes.forEach(({ id, faceCount }, index) => {
    if (objects.has(origins[index]!.id)) objects.add(id)
    if (faceCount !== origins[index]!.faceCount) faces.delete(id)
  })
  for (const id of removed) {
    objects.delete(id)
    faces.delete(id)
  }
  return { objects, faces }
}

import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import { formatCount } from '../../base/text-format.ts'
import { getFace, type Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import { getTargetFaces, type FaceRef, type Selection } from '../../document/selection.ts'
import type { EditError, EditResult } from '../../document/transaction.ts'
import { hasMaterials } from '../../games/dialects.ts'
import { DEFAULT_EXTRAS } from '../../games/materials.ts'
import { getToolKind } from '../../games/tool-textures.ts'
import {
  isHiddenByKeep,
  OCCLUDED_FLAGS,
  SURFACE_FLAGS,
  withBits,
  type SurfaceFlag,
} from '../../queries/surface-flags.ts'
import { addWarning } from '../face-warnings.ts'
import { commitFaces, type FaceChange } from './commit.ts'

export const validateNightfireDialect = ({ dialect }: MapDocument, things: string): EditError | null =>
  hasMaterials(dialect) ? null : { error: `Only Nightfire maps have ${things}, and this is a ${dialect.title} map.` }

function* changeFlags(
  doc: MapDocument,
  selection: Selection,
  label: string,
  change: (flags: number, brush: Brush, face: number) => number,
): Task<EditResult> {
  const validationError = validateNightfireDialect(doc, 'these surface flags')
  if (validationError) return validationError
  const flagged = (ref: FaceRef): FaceChange => {
    const brush = doc.brushes.get(ref.brush)!
    const [flags, scale, rotation] = getFace(brush, ref.face).extras ?? DEFAULT_EXTRAS
    return { ...ref, extras: [change(flags, brush, ref.face), scale, rotation] }
  }
  const changes = yield* mapTask(getTargetFaces(doc, selection), flagged, 0, 0.5)
  return yield* scaleProgress(commitFaces.asTask(doc, selection, label, changes), 0.5, 1)
}

/** Nightfire only. All other bits stay. */
export const setSurfaceFlag = defineTask(
  (doc: MapDocument, selection: Selection, flag: SurfaceFlag, on: boolean): Task<EditResult> =>
    changeFlags(doc, selection, 'Set Surface Flag', (flags) => withBits(flags, SURFACE_FLAGS[flag], on)),
)

/** Nightfire only. Clears NODRAW and the decompiler's 512, and gives KEEP to a face that another's KEEP hides. */
export const makeVisible = defineTask(function* (doc: MapDocument, selection: Selection): Task<EditResult> {
  let toolFaces = 0
  const result = yield* changeFlags(doc, selection, 'Make Visible', (flags, brush, face) => {
    if (getToolKind(doc, getFace(brush, face).texture)) toolFaces++
    const drawn = withBits(flags, OCCLUDED_FLAGS, false)
    return isHiddenByKeep(brush, face) ? withBits(drawn, SURFACE_FLAGS.keep, true) : drawn
  })
  if (toolFaces === 0) return result
  return addWarning(
    result,
    `The game will not draw the tool texture on ${formatCount(toolFaces, 'face')}. Apply another texture.`,
  )
})

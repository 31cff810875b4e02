// Each of these edits adds copies and places them in one transaction, and selects all of the copies.
import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { selectObjects, type Selection } from '../../document/selection.ts'
import { computeBounds } from '../../document/solids.ts'
import { joinTransactions, type EditResult, type Transaction } from '../../document/transaction.ts'
import { createTranslation, type Affine } from '../../geometry/affine.ts'
import type { Box } from '../../geometry/box.ts'
import { composeTransforms, createRotation } from '../../geometry/transforms.ts'
import { createAxisVector, scale, ZERO, type Axis, type Vec3 } from '../../geometry/vec3.ts'
import { transformObjects } from '../transform.ts'
import { pasteText } from './clipboard.ts'
import { duplicateObjects } from './duplicate.ts'

/** Copy n, counted from 1, is turned by n × `rotation` about `pivot` and then moved by n × `offset`. */
export interface CopySeries {
  /** From 1 to `MAX_COPIES`. */
  readonly count: number
  readonly offset: Vec3
  /** Degrees about X, then Y, then Z. */
  readonly rotation: Vec3
  readonly pivot: Vec3
}

export const MAX_COPIES = 1024

/** As many brushes as Nightfire's compiler takes in a whole map. */
const MAX_NEW_OBJECTS = 32767

export const duplicateInSeries = defineTask(
  (doc: MapDocument, selection: Selection, series: CopySeries, textureLock: boolean) =>
    addSeries(doc, 'Duplicate', (into) => duplicateObjects.asTask(into, selection, ZERO, true), series, textureLock),
)

/** Where `.map` text would land if it were pasted; `null` if it has no shape or would be refused. */
export const computePasteBounds = defineTask(function* (doc: MapDocument, text: string): Task<Box | null> {
  const pasted = yield* pasteText.asTask(doc, text)
  return 'error' in pasted ? null : computeBounds(pasted.doc, pasted.selection.objects)
})

export const pasteWithOffset = defineTask((doc: MapDocument, text: string, offset: Vec3, textureLock: boolean) =>
  addCopies(doc, 'Paste', (into) => pasteText.asTask(into, text), [createTranslation(offset)], textureLock),
)

export const pasteInSeries = defineTask((doc: MapDocument, text: string, series: CopySeries, textureLock: boolean) =>
  addSeries(doc, 'Paste Special', (into) => pasteText.asTask(into, text), series, textureLock),
)

type AddCopy = (doc: MapDocument) => Task<EditResult>

function* addSeries(
  doc: MapDocument,
  label: string,
  add: AddCopy,
  series: CopySeries,
  textureLock: boolean,
): Task<EditResult> {
  const { count, offset, rotation, pivot } = series
  if (!(Number.isInteger(count) && count >= 1 && count <= MAX_COPIES)) {
    return { error: `The number of copies must be a whole number from 1 to ${MAX_COPIES}.` }
  }
  const transforms = Array.from({ length: count }, (_, index) => {
    const turned = (axis: Axis): Affine => createRotation(pivot, createAxisVector(axis), rotation[axis] * (index + 1))
    return composeTransforms(turned(0), turned(1), turned(2), createTranslation(scale(offset, index + 1)))
  })
  return yield* addCopies(doc, label, add, transforms, textureLock)
}

function* addCopies(
  doc: MapDocument,
  label: string,
  add: AddCopy,
  transforms: readonly Affine[],
  textureLock: boolean,
): Task<EditResult> {
  const steps: Transaction[] = []
  const share = 0.5 / transforms.length
  for (const affine of transforms) {
    const done = share * steps.length
    const added = yield* scaleProgress(add(steps.at(-1)?.doc ?? doc), done, done + share)
    if ('error' in added) return added
    if (transforms.length > 1 && added.selection.objects.size * transforms.length > MAX_NEW_OBJECTS) {
      return { error: `That would add more than ${MAX_NEW_OBJECTS} objects. Make fewer copies.` }
    }
    const placing = transformObjects.asTask(added.doc, added.selection, affine, textureLock, label)
    const placed = yield* scaleProgress(placing, done + share, done + 2 * share)
    if ('error' in placed) return placed
    steps.push(added, placed)
  }
  return {
    ...joinTransactions(label, steps),
    selection: selectObjects(steps.flatMap((step) => [...step.selection.objects])),
  }
}

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { EMPTY_SELECTION, selectFaces, selectObjects } from '../../document/selection.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { clipBrushes } from '../../edit/brushes/clip.ts'
import { moveFaces } from '../../edit/brushes/push-faces.ts'
import { duplicateObjects } from '../../edit/copy/duplicate.ts'
import { deleteObjects } from '../../edit/delete.ts'
import { setKey } from '../../edit/entities/keys.ts'
import { setTexture } from '../../edit/faces/face-fields.ts'
import { moveObjects } from '../../edit/move.ts'
import { arbitraryEdits, replayEdits } from '../../testing/arbitrary-edits.ts'
import { arbitraryMap } from '../../testing/arbitrary-maps.ts'
import { forAll } from '../../testing/for-all.ts'
import { formatCube, formatEntityBlock, parseMapText, serializeToText } from '../../testing/map-text.ts'
import { findConflicts } from './conflicts.ts'
import { applyEditSequence, canonicalizeMap, mergeTexts, resolveAllConflicts, simulateResave } from './testing/sides.ts'

const getEditedText = (text, edits) => {
  const doc = parseMapText(text)
  return serializeToText(replayEdits(doc, edits).at(-1)?.transaction.doc ?? doc)
}

test("merging with an unchanged side gives the other side's bytes, object by object", () =>
  forAll([arbitraryMap({ sharesLines: fc.constant(false) }), arbitraryEdits], ({ text }, edits) => {
    const changed = getEditedText(text, edits)
    expect(mergeTexts(text, changed, text).text).toBe(changed)
    expect(mergeTexts(text, text, changed).text).toBe(changed)
  }))

test('any two sets of edits give a map that opens, and that has no marks once they are settled', () =>
  forAll([arbitraryMap(), arbitraryEdits, arbitraryEdits], ({ text }, ours, theirs) => {
    const { doc } = mergeTexts(text, getEditedText(text, ours), getEditedText(text, theirs))
    for (const side of ['ours', 'theirs']) {
      const result = resolveAllConflicts(doc, side)
      expect([findConflicts(parseMapText(result)), result.includes('merge conflict')]).toEqual([[], false])
    }
  }))

/** Like cubes and nameless lights in rows, which are the hardest to tell apart. */
const ROWS =
  formatEntityBlock('worldspawn', ...[0, 128, 256, 384].map((x) => formatCube(x))) +
  formatEntityBlock('func_door', formatCube(512), formatCube(640)) +
  [0, 128, 256].map((x) => formatEntityBlock('light', `"origin" "${x} 0 128"\n`)).join('')
const OBJECTS = [1, 2, 3, 4, 6, 7, 8, 9, 10]

const EDITS = {
  move: (doc, id) => moveObjects(doc, selectObjects([id]), [0, 100 * id, 8], true),
  delete: (doc, id) => deleteObjects(doc, selectObjects([id])),
  // What a copy of a door's brush becomes depends on the door's other brush.
  copy: (doc, id) =>
    doc.brushes.get(id)?.entity
      ? EDITS.move(doc, id)
      : duplicateObjects(doc, selectObjects([id]), [0, 0, 100 * id], true),
  change: (doc, id) =>
    doc.brushes.get(id)
      ? setTexture(doc, selectFaces([{ brush: id, face: id % 6 }]), `new${id}`)
      : setKey(doc, selectObjects([id]), { key: 'style', overriddenBy: 0 }, `${id}`),
  push: (doc, id) =>
    doc.brushes.get(id) ? moveFaces(doc, EMPTY_SELECTION, [{ brush: id, face: 5 }], id, false) : EDITS.move(doc, id),
}
const arbitraryAssignment = fc.tuple(
  ...OBJECTS.map(() => fc.tuple(fc.constantFrom('ours', 'theirs', 'neither'), fc.constantFrom(...Object.keys(EDITS)))),
)

test('edits to different objects never conflict, also after another editor saved one side', () =>
  forAll([arbitraryAssignment, fc.boolean()], (dealt, isResaved) => {
    const editsOf = (side) =>
      OBJECTS.flatMap((id, at) => (dealt[at][0] === side ? [(doc) => EDITS[dealt[at][1]](doc, id)] : []))
    const base = parseMapText(ROWS)
    const ours = applyEditSequence(base, ...editsOf('ours'))
    const theirs = serializeToText(applyEditSequence(base, ...editsOf('theirs')))
    const { doc, conflicts } = mergeTexts(ROWS, isResaved ? simulateResave(ours) : serializeToText(ours), theirs)
    expect([conflicts, canonicalizeMap(doc)]).toEqual([
      [],
      canonicalizeMap(applyEditSequence(ours, ...editsOf('theirs'))),
    ])
  }))

const arbitraryCorner = fc.tuple(...Array(3).fill(fc.integer({ min: 0, max: 8 }).map((step) => step * 8)))
const arbitraryReshape = fc.oneof(
  fc.tuple(fc.nat(5), fc.integer({ min: -56, max: 56 })).map(
    ([face, distance]) =>
      (doc) =>
        moveFaces(doc, EMPTY_SELECTION, [{ brush: 1, face }], distance, false),
  ),
  fc
    .tuple(arbitraryCorner, arbitraryCorner, arbitraryCorner)
    .map((points) => (doc) => clipBrushes(doc, selectObjects([1]), points, 'back')),
)

test('two valid versions of a brush never make an invalid one', () => {
  const text = formatEntityBlock('worldspawn', formatCube(0))
  return forAll(
    [arbitraryReshape, arbitraryReshape],
    (first, second) => {
      const [ours, theirs] = [first, second].map((edit) =>
        serializeToText(edit(parseMapText(text)).doc ?? parseMapText(text)),
      )
      for (const brush of mergeTexts(text, ours, theirs).doc.brushes.values()) {
        const solid = buildBrushSolid(brush)
        expect(solid.volume).toBeGreaterThan(0)
        expect(solid.getPlanes()).toHaveLength(brush.faceCount)
      }
    },
    200,
  )
})

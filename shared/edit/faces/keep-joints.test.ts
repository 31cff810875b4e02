import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { selectFaces } from '../../document/selection.ts'
import { findJoints } from '../../queries/joints.ts'
import { ARCH, formatArchAndPipe, PIPE } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { parseMapText } from '../../testing/map-text.ts'
import {
  AS_ONE,
  AXIS_DIALECTS,
  expectNightfireAxes,
  getFaceByRef,
  getFixedSize,
  getTexelRange,
  roundNumbers,
  roundTripResult,
  selectAllObjects,
} from '../../testing/texels.ts'
import { findChainSeams, measureSeam } from '../../testing/seam-measure.ts'
import { arbitraryWrap, createRing } from '../../testing/wraps.ts'
import { resolveTargetFaces } from '../../texturing/resolved-face.ts'
import { createTexelRotation, createTexelScaling, transformTexel } from '../../texturing/texel-transform.ts'
import { createLoopCorrection } from '../../texturing/whole-repeats.ts'
import { alignToEdge } from './align-edge.ts'
import { alignToFace, alignToView, alignToWorld, resetProjection } from './align.ts'
import { changeFaceField, getCommonFaceValues } from './face-fields.ts'
import { fitToHotspots } from './fit-hotspots.ts'
import { fitTexture, flipTexture, justifyTexture } from './justify.ts'
import { rotateTexture, shiftInView } from './nudge.ts'
import { wrapChain, wrapSelection } from './wrap.ts'

const HOTSPOT = { x: 16, y: 8, width: 96, height: 32, mayTurn: false, tiles: false }
const VIEW = { right: [1, 0, 0], up: [0, 0, 1] }

const createFieldEdit = (field, value) => (doc, selection, asOne) =>
  changeFaceField(doc, selection, field, () => value, asOne)

const EDITS = {
  shiftRight: (doc, selection, asOne) => shiftInView(doc, selection, VIEW, 16, 0, asOne),
  shiftUp: (doc, selection, asOne) => shiftInView(doc, selection, VIEW, 0, 3, asOne),
  rotate: (doc, selection, asOne) => rotateTexture(doc, selection, 15, asOne),
  rotateQuarter: (doc, selection, asOne) => rotateTexture(doc, selection, 90, asOne),
  fit: (doc, selection, asOne) => fitTexture(doc, selection, { across: 2.5, down: 1 }, getFixedSize, asOne),
  justifyLeft: (doc, selection, asOne) => justifyTexture(doc, selection, 'left', getFixedSize, asOne),
  justifyCentre: (doc, selection, asOne) => justifyTexture(doc, selection, 'centre', getFixedSize, asOne),
  flipAcross: (doc, selection, asOne) => flipTexture(doc, selection, 'horizontally', asOne),
  flipDown: (doc, selection, asOne) => flipTexture(doc, selection, 'vertically', asOne),
  hotspots: (doc, selection, asOne) =>
    fitToHotspots(doc, selection, () => [HOTSPOT], getFixedSize, 1, undefined, asOne),
  alignToWorld,
  alignToFace,
  alignToView: (doc, selection, asOne) => alignToView(doc, selection, { right: [0, 1, 0], up: [0.6, 0, 0.8] }, asOne),
  alignToEdge: (doc, selection, asOne) => alignToEdge(doc, selection, undefined, asOne),
  reset: (doc, selection, asOne) => resetProjection(doc, selection, 0.5, asOne),
  shiftS: createFieldEdit('shiftS', 11),
  shiftT: createFieldEdit('shiftT', 0),
  scaleS: createFieldEdit('scaleS', 0.7),
  scaleT: createFieldEdit('scaleT', -1.3),
  rotation: createFieldEdit('rotation', 40),
}

test('as one, any sequence of edits keeps a random wrap seamless, whatever else is selected', () =>
  forAll(
    [
      arbitraryWrap(AXIS_DIALECTS),
      fc.array(fc.constantFrom(...Object.keys(EDITS)), { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      fc.nat(),
    ],
    ({ doc: wrapped, refs }, names, selectsBrushes, choice) => {
      // Whole repeats between neighbours are seamless too.
      const shifted = selectFaces([refs[choice % refs.length]])
      let doc = roundTripResult(changeFaceField(wrapped, shifted, 'shiftS', (shift) => shift + 256))
      expect(findChainSeams(doc, refs)).toEqual([])
      const selection = selectsBrushes ? selectAllObjects(doc) : selectFaces(refs)
      for (const name of names) {
        doc = roundTripResult(EDITS[name](doc, selection, { ...AS_ONE, primaryFace: refs.at(-choice % refs.length) }))
        expect(findChainSeams(doc, refs), name).toEqual([])
      }
      expectNightfireAxes(doc)
    },
    80,
  ))

describe.each(['arch-on-deep-pillars', 'walls-of-unequal-height'])('%s', (name) => {
  const doc = parseMapText(readFileSync(new URL(`testing/${name}.map`, import.meta.url), 'latin1'))
  const getSize = (texture) => (texture.endsWith('x64') ? { width: 256, height: 64 } : { width: 128, height: 128 })
  const selection = selectAllObjects(doc)
  const faces = resolveTargetFaces(doc, selection)
  const findSeamlessPairs = (version, pairs) =>
    pairs.filter(([a, b]) => (measureSeam(version, a, b, getSize(a.texture)) ?? Infinity) < 0.01)
  const joined = findJoints(doc, faces, (a, b) => a.texture === b.texture)
  const pairs = findSeamlessPairs(
    doc,
    joined.map(({ from, to }) => [faces[from], faces[to]]),
  )

  test.each(['shiftRight', 'shiftUp', 'rotate', 'flipAcross', 'justifyLeft', 'scaleS', 'rotation'])(
    '%s opens no seam with all brushes selected',
    (edit) => {
      const result = EDITS[edit](doc, selection, { getSize })
      expect(result.changed.length).toBeGreaterThan(2)
      expect(pairs.length).toBeGreaterThan(5)
      expect(findSeamlessPairs(result.doc, pairs)).toHaveLength(pairs.length)
    },
  )
})

test("Quake's standard dialect keeps joints through the edits that need no skew", () => {
  const ring = createRing('quake', {
    sideCount: 8,
    segmentCount: 6,
    radius: 96,
    depths: [
      [0, 32],
      [-8, 72],
    ],
  })
  const selection = selectFaces(ring.refs)
  const doc = roundTripResult(wrapChain(ring.doc, selection, ring.refs))
  for (const name of ['shiftRight', 'fit', 'flipAcross', 'flipDown', 'justifyCentre', 'scaleS', 'rotateQuarter'])
    expect(findChainSeams(roundTripResult(EDITS[name](doc, selection, AS_ONE)), ring.refs), name).toEqual([])
})

test('a wrapped arch is fitted along its whole curve, and its primary face gets a typed value', () => {
  const selection = selectFaces(ARCH.underside)
  const doc = wrapChain(parseMapText(formatArchAndPipe()), selection, ARCH.underside).doc
  const fitted = fitTexture(doc, selection, { across: 1, down: 3 }, getFixedSize, AS_ONE).doc
  expect(getTexelRange(fitted, ...ARCH.underside)).toEqual([0, 0, 128, 192])
  expect(getTexelRange(EDITS.hotspots(doc, selection, AS_ONE).doc, ...ARCH.underside)).toEqual([16, 8, 112, 40])
  const primaryFace = ARCH.underside[3]
  const rotated = EDITS.rotation(doc, selection, { ...AS_ONE, primaryFace })
  expect(getCommonFaceValues(rotated.doc, selectFaces([primaryFace])).rotation).toBe(40)
  expect(rotated.warning).toBeUndefined()
  expect(findChainSeams(EDITS.scaleT(doc, selection, null).doc, ARCH.underside)).not.toEqual([])
})

test('a closed pipe takes the nearest scale that keeps whole repeats, with a warning', () => {
  const selection = selectFaces(PIPE.outside)
  const doc = wrapSelection(parseMapText(formatArchAndPipe()), selection, PIPE.outside[0], getFixedSize).doc
  const { scale } = getFaceByRef(doc, PIPE.outside[0]).projection.t
  const result = changeFaceField(doc, selection, 'scaleT', () => scale * 0.6, AS_ONE)
  expect(getFaceByRef(result.doc, PIPE.outside[0]).projection.t.scale).toBeCloseTo((scale * 5) / 8, 9)
  expect(result.warning).toContain('whole repeats')
  expect(changeFaceField(doc, selection, 'scaleS', () => 0.7, AS_ONE).warning).toBeUndefined()
})

test('with loops in two directions, a scaling adds no skew, and a rotation that cannot close is undone', () => {
  const loops = [
    [256, 64],
    [-512, 192],
  ]
  const correct = (transform) => createLoopCorrection(transform, loops, getFixedSize(), [0, 0])
  expect(correct(createTexelScaling([0, 0], [1.25, 2]))).toEqual(createTexelScaling([0, 0], [1.2, 1]))
  const rotation = createTexelRotation([0, 0], 15)
  expect(roundNumbers(transformTexel(correct(rotation), transformTexel(rotation, [5, 7])))).toEqual([5, 7])
})

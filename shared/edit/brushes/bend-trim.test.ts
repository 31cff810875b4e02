import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getTargetFaces, selectFaces } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { findJoints } from '../../queries/joints.ts'
import { ARCH, formatArchAndPipe, PIPE } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { parseMapText } from '../../testing/map-text.ts'
import {
  AXIS_DIALECTS,
  expectNightfireAxes,
  getFaceTexel,
  getFixedSize,
  getUnknownSize,
  isMirrored,
  roundTripResult,
} from '../../testing/texels.ts'
import { measureSeam } from '../../testing/seam-measure.ts'
import { createRing } from '../../testing/wraps.ts'
import { resolveTargetFaces } from '../../texturing/resolved-face.ts'
import { SPLIT_TRIM_HINT, VALVE_220_HINT } from '../face-warnings.ts'
import { alignToOuterEdges } from '../faces/align-edge.ts'
import { splitAndBendTrim } from './bend-trim.ts'

const sumVolumes = (doc) => doc.brushes.values().reduce((sum, brush) => sum + getBrushSolid(doc, brush).volume, 0)

test('the fronts and backs of a random arch or ring bend with no seam, and the shape stays', () =>
  forAll(
    [
      fc.constantFrom(...AXIS_DIALECTS),
      fc.integer({ min: 5, max: 16 }),
      fc.integer({ min: 0, max: 3 }),
      fc.integer({ min: 40, max: 160 }),
    ],
    (dialect, sideCount, missingCount, radius) => {
      const segmentCount = sideCount - missingCount
      const { doc, refs } = createRing(dialect, { sideCount, segmentCount, radius, depths: [[0, 32]] })
      const selection = selectFaces(refs.flatMap(({ brush }) => [0, 1].map((face) => ({ brush, face }))))
      const result = splitAndBendTrim(doc, selection, getFixedSize)
      const faces = resolveTargetFaces(result.doc, result.selection)
      expect(faces.map(({ polygon }) => polygon.length)).toEqual(Array(segmentCount * 4).fill(3))
      const joints = findJoints(result.doc, faces)
      expect(joints).toHaveLength(segmentCount * 4 - (missingCount ? 2 : 0))
      for (const { from, to } of joints) expect(measureSeam(result.doc, faces[from], faces[to])).toBeLessThan(1e-6)
      for (const face of faces) {
        expect(isMirrored(result.doc, face)).toBe(false)
        for (const vertex of face.polygon) {
          const isOuter = Math.hypot(vertex[0] - 30, vertex[2] - 50) > radius + 12
          expect(Math.abs(getFaceTexel(result.doc, face, vertex)[1]) < 1e-6).toBe(isOuter)
        }
      }
      const saved = roundTripResult(result)
      expect(sumVolumes(saved)).toBeCloseTo(sumVolumes(doc), 3)
      expectNightfireAxes(saved)
    },
    20,
  ))

test('aligning to outer edges offers the split only where it would help', () => {
  const doc = parseMapText(formatArchAndPipe())
  expect(alignToOuterEdges(doc, selectFaces(ARCH.ringFronts)).warning).toContain(SPLIT_TRIM_HINT)
  expect(alignToOuterEdges(doc, selectFaces([ARCH.ringFronts[0]])).warning).toBeUndefined()
})

test('rectangles are not split, and what cannot be bent is refused with the cause', () => {
  const doc = parseMapText(formatArchAndPipe())
  expect(splitAndBendTrim(doc, selectFaces(ARCH.underside), getFixedSize).doc.brushes.size).toBe(doc.brushes.size)
  const bent = splitAndBendTrim(doc, selectFaces(ARCH.ringFronts), getUnknownSize)
  expect(getTargetFaces(bent.doc, bent.selection)).toHaveLength(16)
  expect(splitAndBendTrim(bent.doc, bent.selection, getFixedSize).error).toContain('four corners')
  expect(splitAndBendTrim(doc, selectFaces(PIPE.fronts), getUnknownSize).needsSize).toBe('starter/metal')
  const quake = parseMapText(formatArchAndPipe('quake'))
  expect(splitAndBendTrim(quake, selectFaces(ARCH.ringFronts), getFixedSize).error).toContain(VALVE_220_HINT)
})

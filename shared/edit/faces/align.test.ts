import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { dot, normalize } from '../../geometry/vec3.ts'
import { createRectangle, formatArchAndPipe, PIPE } from '../../testing/arch-and-pipe.ts'
import { forAll } from '../../testing/for-all.ts'
import { DIALECT_IDS, parseMapText } from '../../testing/map-text.ts'
import {
  arbitraryRamp,
  AS_ONE,
  BACK,
  BOTTOM,
  computeTexelDrifts,
  createBlockMap,
  createPrismMap,
  createRampMap,
  expectSeamless,
  FRONT,
  getAllFaceRefs,
  getFaceByRef,
  getFaceTexel,
  getTexelGradients,
  getTexelRange,
  isMirrored,
  LEFT,
  RIGHT,
  roundNumbers,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
  TOP,
} from '../../testing/texels.ts'
import { resolveFace } from '../../texturing/resolved-face.ts'
import { alignToEdge, alignToOuterEdges } from './align-edge.ts'
import { alignToFace, alignToView, alignToWorld, resetProjection } from './align.ts'
import { changeFaceField, getCommonFaceValues } from './face-fields.ts'
import { flipTexture } from './justify.ts'
import { rotateTexture, shiftInView } from './nudge.ts'

const NORTH = { right: [1, 0, 0], up: [0, 0, 1] }
const SOUTH = { right: [-1, 0, 0], up: [0, 0, 1] }
const computeMaxDrift = (before, after) => Math.max(...computeTexelDrifts(before, after, (point) => point))

describe.each(DIALECT_IDS)('%s', (dialect) => {
  const doc = createRampMap(dialect)

  test('aligned to the face, a texture is unstretched and unmirrored, and a second time changes nothing', () => {
    const after = roundTripResult(alignToFace(doc, selectAllObjects(doc)))
    for (const ref of getAllFaceRefs(doc)) {
      expect(roundNumbers(getTexelGradients(after, ref).map((rate) => Math.hypot(...rate)))).toEqual([1, 1])
      expect(isMirrored(after, ref)).toBe(false)
    }
    expect(computeMaxDrift(after, roundTripResult(alignToFace(after, selectAllObjects(doc))))).toBeLessThan(1e-9)
    const flat = roundTripResult(alignToWorld(after, selectFaceRefs(FRONT, BACK, LEFT, BOTTOM)))
    expect(getFaceByRef(flat, BACK).projection).toEqual(getFaceByRef(doc, BACK).projection)
  })

  test('aligning to an edge goes round all the edges', () => {
    let after = doc
    const corners = [0, 1, 2, 3, 4].map(() => {
      after = roundTripResult(alignToEdge(after, selectFaceRefs(FRONT)))
      expect(getTexelRange(after, FRONT)[1]).toBe(0)
      expect(isMirrored(after, FRONT)).toBe(false)
      return resolveFace(after, FRONT).polygon.find(
        (vertex) => Math.hypot(...getFaceTexel(after, FRONT, vertex)) < 1e-6,
      )
    })
    expect(corners.map(([x, , z]) => [x, z])).toEqual([
      [10, 60],
      [106, 100],
      [130, 20],
      [10, 20],
      [10, 60],
    ])
  })

  test('aligned to the view, texels follow the screen; faces seen edge-on stay', () => {
    const after = roundTripResult(alignToView(doc, selectAllObjects(doc), SOUTH))
    expect(roundNumbers(getFaceTexel(after, BACK, [10, 32, 20]))).toEqual([-10, -20])
    expect(getFaceByRef(after, LEFT).projection).toEqual(getFaceByRef(doc, LEFT).projection)
  })
})

test("reset gives a new face's projection", () =>
  forAll(
    [arbitraryRamp()],
    (doc) => {
      const after = roundTripResult(resetProjection(doc, selectAllObjects(doc), 0.5))
      expect(getCommonFaceValues(after, selectAllObjects(doc))).toMatchObject({
        shiftS: 0,
        shiftT: 0,
        scaleS: 0.5,
        scaleT: 0.5,
        rotation: 0,
      })
    },
    40,
  ))

test('a given edge lines up several faces', () => {
  const doc = createPrismMap(
    '220',
    [
      [0, 0],
      [40, 0],
      [40, 50],
      [0, 20],
    ],
    createRectangle(40, 0, 90, 50),
  )
  const fronts = [FRONT, { brush: 2, face: 0 }]
  const edge = resolveFace(doc, FRONT).polygon.findIndex(([x, , z]) => x === 40 && z === 50)
  const after = roundTripResult(alignToEdge(doc, selectFaceRefs(...fronts), { ...FRONT, edge }))
  expectSeamless(after, fronts)
  expect(roundNumbers(getFaceTexel(after, FRONT, [40, 0, 50]))).toEqual([50, 0])
})

test('a closed ring has its outer edges, too', () => {
  const after = roundTripResult(alignToOuterEdges(parseMapText(formatArchAndPipe()), selectFaceRefs(...PIPE.fronts)))
  for (const ref of PIPE.fronts) {
    const outer = resolveFace(after, ref).polygon.filter(([x, , z]) => Math.hypot(x - 320, z - 96) > 44)
    expect(roundNumbers(outer.map((vertex) => getFaceTexel(after, ref, vertex)[1]))).toEqual([0, 0])
  }
})

test.each([
  ['a wall ahead', FRONT, NORTH, [1, 0, 0], [0, 0, 1]],
  ['a mirrored wall', BACK, SOUTH, [-1, 0, 0], [0, 0, 1]],
  ['a floor', TOP, SOUTH, [-1, 0, 0], [0, -1, 0]],
  ['a ceiling', BOTTOM, NORTH, [1, 0, 0], [0, -1, 0]],
  ["a corridor's left wall", RIGHT, NORTH, [0, 1, 0], [0, 0, 1]],
])('on %s the texture slides as seen, however it is turned or flipped', (_, ref, view, right, up) => {
  for (const dialect of ['510', 'quake']) {
    for (const degrees of [0, 90, 180, 270]) {
      const turned = roundTripResult(
        changeFaceField(createBlockMap(dialect), selectFaceRefs(ref), 'rotation', () => degrees),
      )
      for (const doc of [turned, roundTripResult(flipTexture(turned, selectFaceRefs(ref), 'vertically'))]) {
        const after = roundTripResult(shiftInView(doc, selectFaceRefs(ref), view, 8, 3))
        const moved = right.map((part, axis) => part * 8 + up[axis] * 3)
        expect(roundNumbers(getFaceTexel(after, ref, moved))).toEqual(roundNumbers(getFaceTexel(doc, ref, [0, 0, 0])))
      }
    }
  }
})

test('a turn is clockwise from the front, about the centre, exact in every dialect, and undone by its opposite', () =>
  forAll([arbitraryRamp(), fc.constantFrom(FRONT, BACK, TOP, RIGHT, BOTTOM)], (doc, ref) => {
    const result = rotateTexture(doc, selectFaceRefs(ref), 15)
    const after = roundTripResult(result)
    const { centre, plane } = resolveFace(doc, ref)
    getFaceTexel(after, ref, centre).forEach((value, axis) =>
      expect(value).toBeCloseTo(getFaceTexel(doc, ref, centre)[axis], 6),
    )
    const [[x, y, z], turned] = [doc, after].map((state) => normalize(getTexelGradients(state, ref)[0]))
    const [nx, ny, nz] = plane.normal
    expect(dot(turned, [ny * z - nz * y, nz * x - nx * z, nx * y - ny * x])).toBeLessThan(-0.2)
    expect(result.warning).toBeUndefined()
    expect(computeMaxDrift(doc, roundTripResult(rotateTexture(after, selectFaceRefs(ref), -15)))).toBeLessThan(1e-6)
  }))

test('faces turned as one stay matched', () => {
  const doc = createPrismMap('510', createRectangle(0, 0, 40, 40), createRectangle(40, 0, 100, 40))
  const fronts = [FRONT, { brush: 2, face: 0 }]
  const after = roundTripResult(rotateTexture(doc, selectFaceRefs(...fronts), 30, AS_ONE))
  expectSeamless(after, fronts)
  expect(roundNumbers(getFaceTexel(after, FRONT, [50, 0, 20]))).toEqual([50, -20])
})

import * as fc from 'fast-check'
import { expect } from 'vitest'
import { runToCompletion } from '../base/task.ts'
import { getFace } from '../document/brush.ts'
import { buildDocumentIndexTask } from '../document/document-index.ts'
import { getTexel } from '../document/projection.ts'
import { getAllObjectIds, getFaceRefs, selectFaces, selectObjects } from '../document/selection.ts'
import { commitFaces } from '../edit/faces/commit.ts'
import { cross, distance, dot, rotateAbout } from '../geometry/vec3.ts'
import { projectOntoPlane } from '../texturing/face-frame.ts'
import { resolveFace } from '../texturing/resolved-face.ts'
import { createRectangle, formatPrism, formatWorld } from './arch-and-pipe.ts'
import { DIALECT_IDS, parseMapText, roundTripMap } from './map-text.ts'

export const AXIS_DIALECTS = ['510', '220', 'quake2-valve']
export const getFixedSize = () => ({ width: 128, height: 64 })
export const AS_ONE = { getSize: getFixedSize }
export const getUnknownSize = () => undefined

export const selectAllObjects = (doc) => selectObjects(getAllObjectIds(doc))
export const selectFaceRefs = (...refs) => selectFaces(refs)
export const getAllFaceRefs = (doc) => doc.brushes.values().flatMap(getFaceRefs)
export const getFaceByRef = (doc, ref) => getFace(doc.brushes.get(ref.brush), ref.face)
export const buildSpatialIndex = (doc) => runToCompletion(buildDocumentIndexTask(doc)).index

/** A map of prisms from y = 0 to 32, with ids from 1. */
export const createPrismMap = (dialect, ...outlines) =>
  parseMapText(formatWorld(dialect, ...outlines.map((outline) => formatPrism(dialect, outline, 0, 32))))

/** One brush, 96 wide and 40 high, off the origin. */
export const createBlockMap = (dialect = '510') => createPrismMap(dialect, createRectangle(10, 20, 106, 60))

/** One brush, whose `TOP` is a gentle slope and whose `RIGHT` is a steep one. */
export const createRampMap = (dialect = '510') =>
  createPrismMap(dialect, [
    [10, 20],
    [130, 20],
    [106, 100],
    [10, 60],
  ])

export const [FRONT, BACK, BOTTOM, RIGHT, TOP, LEFT] = [0, 1, 2, 3, 4, 5].map((face) => ({ brush: 1, face }))

/** The document that an edit gives, after saving and reopening. */
export function roundTripResult(result) {
  expect(result.error).toBeUndefined()
  return roundTripMap(result.doc)
}

export const getFaceTexel = (doc, ref, point) => getTexel(getFaceByRef(doc, ref).projection, point)

export function getVertexTexels(doc, ref) {
  const { polygon, projection } = resolveFace(doc, ref)
  return polygon.map((vertex) => getTexel(projection, vertex))
}

export const roundNumbers = (numbers) => numbers.map((number) => Math.round(number * 1e6) / 1e6 + 0)

/** The least u, least v, greatest u and greatest v on the faces. */
export function getTexelRange(doc, ...refs) {
  const texels = refs.flatMap((ref) => getVertexTexels(doc, ref))
  return roundNumbers(
    [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...texels.map((texel) => texel[axis])))),
  )
}

/** Texels per unit along u and v, as vectors in the face. */
export function getTexelGradients(doc, ref) {
  const { projection, plane } = resolveFace(doc, ref)
  return [projection.s, projection.t].map(({ axis, scale }) =>
    projectOntoPlane(axis, plane.normal).map((value) => value / (scale || 1)),
  )
}

export const isMirrored = (doc, ref) =>
  dot(cross(...getTexelGradients(doc, ref)), resolveFace(doc, ref).plane.normal) > 0

/** The differences in texels at the vertices that two faces share. */
export function getSeamOffsets(doc, a, b) {
  const others = resolveFace(doc, b).polygon
  const shared = resolveFace(doc, a).polygon.filter((vertex) => others.some((other) => distance(vertex, other) < 1e-4))
  return shared.map((vertex) =>
    roundNumbers(getFaceTexel(doc, a, vertex).map((value, axis) => value - getFaceTexel(doc, b, vertex)[axis])),
  )
}

export function expectSeamless(doc, chain) {
  chain.slice(1).forEach((ref, index) =>
    expect(getSeamOffsets(doc, chain[index], ref)).toEqual([
      [0, 0],
      [0, 0],
    ]),
  )
}

/** For each face, how far a vertex's texel is from where it was before `place` moved the vertex. */
export const computeTexelDrifts = (before, after, place) =>
  getAllFaceRefs(before).map((ref) =>
    Math.max(
      0,
      ...resolveFace(before, ref).polygon.flatMap((vertex) =>
        getFaceTexel(before, ref, vertex).map((value, axis) =>
          Math.abs(value - getFaceTexel(after, ref, place(vertex))[axis]),
        ),
      ),
    ),
  )

export function expectNightfireAxes(doc) {
  if (doc.dialect.id !== '510') return
  for (const ref of getAllFaceRefs(doc)) {
    const { s, t, rotation } = getFaceByRef(doc, ref).projection
    expect(Math.abs(dot(s.axis, t.axis)) <= 1e-5 && rotation === 0).toBe(true)
  }
}

export const arbitraryDecimal = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100)
export const arbitraryTriple = (part) => fc.tuple(part, part, part)
const arbitraryScale = fc.tuple(fc.constantFrom(1, 1, -1), arbitraryDecimal(0.25, 3)).map(([sign, size]) => sign * size)

/** A ramp whose faces have shifts, turns, and uneven and negative scales. */
export const arbitraryRamp = (dialects = DIALECT_IDS) =>
  fc
    .tuple(
      fc.constantFrom(...dialects),
      arbitraryDecimal(-99, 99),
      fc.constantFrom(0, 90, 17.5, 200),
      arbitraryScale,
      arbitraryScale,
    )
    .map(([dialect, shift, degrees, sScale, tScale]) => {
      const doc = createRampMap(dialect)
      const changes = getAllFaceRefs(doc).map((ref) => {
        const { s, t } = getFaceByRef(doc, ref).projection
        const turned = (axis) => rotateAbout(axis, cross(t.axis, s.axis), degrees)
        const projection = {
          s: { axis: turned(s.axis), shift, scale: sScale },
          t: { axis: turned(t.axis), shift: 7, scale: tScale },
          rotation: degrees,
        }
        return { ...ref, projection }
      })
      return roundTripResult(commitFaces(doc, selectAllObjects(doc), 'Paint', changes))
    })

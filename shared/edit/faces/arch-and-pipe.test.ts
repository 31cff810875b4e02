import { describe, expect, test } from 'vitest'
import { transformPoint } from '../../geometry/affine.ts'
import { composeTransforms, createReflection, createRotation } from '../../geometry/transforms.ts'
import { findCoplanarFaces } from '../../queries/coplanar.ts'
import { findFaceLoop, findNearestEdge } from '../../queries/face-loop.ts'
import { findSeams } from '../../queries/seams.ts'
import { ARCH, formatArchAndPipe, PIPE } from '../../testing/arch-and-pipe.ts'
import { DIALECT_IDS, parseMapText } from '../../testing/map-text.ts'
import {
  AS_ONE,
  buildSpatialIndex,
  computeTexelDrifts,
  expectNightfireAxes,
  expectSeamless,
  getFaceTexel,
  getFixedSize,
  getSeamOffsets,
  getTexelGradients,
  getTexelRange,
  getVertexTexels,
  isMirrored,
  roundTripResult,
  selectAllObjects,
  selectFaceRefs,
} from '../../testing/texels.ts'
import { resolveFace } from '../../texturing/resolved-face.ts'
import { transformObjects } from '../transform.ts'
import { alignToEdge, alignToOuterEdges } from './align-edge.ts'
import { fitTexture } from './justify.ts'
import { wrapChain, wrapSelection } from './wrap.ts'

describe.each(DIALECT_IDS)('an arch and a pipe in %s', (dialect) => {
  const start = parseMapText(formatArchAndPipe(dialect))
  const steps = {
    underside(doc) {
      const [first] = ARCH.underside
      const aligned = roundTripResult(
        alignToEdge(doc, selectFaceRefs(first), findNearestEdge(doc, first, [62, 0, 108])),
      )
      return roundTripResult(wrapChain(aligned, selectFaceRefs(first), ARCH.underside))
    },
    wall(doc) {
      const fronts = findCoplanarFaces(doc, buildSpatialIndex(doc), ARCH.wallFronts[0], (id) => id > 8)
      return roundTripResult(fitTexture(doc, selectFaceRefs(...fronts), { across: 3, down: 2 }, getFixedSize, AS_ONE))
    },
    ring: (doc) => roundTripResult(alignToOuterEdges(doc, selectFaceRefs(...ARCH.ringFronts))),
    pipe(doc) {
      const loop = findFaceLoop(doc, buildSpatialIndex(doc), findNearestEdge(doc, PIPE.outside[0], [368, 64, 96]))
      return roundTripResult(wrapSelection(doc, selectFaceRefs(...loop), loop[0], getFixedSize))
    },
  }

  test('the trim follows the front edge of the underside, unstretched and without a seam', () => {
    const doc = steps.underside(start)
    expectSeamless(doc, ARCH.underside)
    for (const ref of ARCH.underside) {
      const { polygon } = resolveFace(doc, ref)
      for (const vertex of polygon) expect(getFaceTexel(doc, ref, vertex)[1]).toBeCloseTo(vertex[1], 6)
      expect(Math.hypot(...getTexelGradients(doc, ref)[0])).toBeCloseTo(1, 9)
      expect(isMirrored(doc, ref)).toBe(false)
    }
  })

  test('the wall fronts fit as one', () => {
    const doc = steps.wall(start)
    expect(getTexelRange(doc, ...ARCH.wallFronts)).toEqual([0, 0, 384, 128])
    expectSeamless(doc, ARCH.wallFronts.slice(0, 8))
  })

  test("the ring's fronts follow their outer edges, and run on along them", () => {
    const doc = steps.ring(start)
    ARCH.ringFronts.forEach((ref, index) => {
      const depths = getVertexTexels(doc, ref).map(([, v]) => v)
      resolveFace(doc, ref).polygon.forEach(([x, , z], vertex) => {
        if (Math.hypot(x, z - 96) > 80) expect(depths[vertex]).toBeCloseTo(0, 6)
        else expect(depths[vertex]).toBeGreaterThan(29)
      })
      expect(isMirrored(doc, ref)).toBe(false)
      if (index > 0) expect(getSeamOffsets(doc, ref, ARCH.ringFronts[index - 1])).toContainEqual([0, 0])
    })
  })

  test("the pipe's last seam closes", () => {
    const seams = (doc) => {
      const index = buildSpatialIndex(doc)
      return PIPE.outside
        .flatMap(({ brush }) => findSeams(doc, index, brush, getFixedSize))
        .filter(({ faces }) => faces[0].face === 3)
    }
    expect(seams(start)).not.toEqual([])
    const doc = steps.pipe(start)
    expect(seams(doc)).toEqual([])
    const laps = PIPE.outside.map((ref, index) => getSeamOffsets(doc, ref, PIPE.outside.at(index - 1))[0].map(Math.abs))
    expect(laps.filter(([u, v]) => u || v)).toEqual([[0, 320]])
  })

  test('turning by 30°, mirroring, saving and reopening moves no texel, or says so', () => {
    const doc = Object.values(steps).reduce((before, step) => step(before), start)
    const turn = createRotation([16, 16, 0], [0, 0, 1], 30)
    const mirror = createReflection([100, 0, 0], [1, 0, 0])
    const turned = transformObjects(doc, selectAllObjects(doc), turn, true, 'Rotate')
    const after = roundTripResult(transformObjects(turned.doc, turned.selection, mirror, true, 'Mirror'))
    const moved = computeTexelDrifts(doc, after, (point) =>
      transformPoint(composeTransforms(turn, mirror), point),
    ).filter((drift) => drift > 1e-3)
    expect(moved.length === 0).toBe(doc.dialect.storesAxes)
    expect(turned.warning ?? 'on 0 faces').toContain(`on ${moved.length} faces`)
    expectNightfireAxes(after)
  })
})

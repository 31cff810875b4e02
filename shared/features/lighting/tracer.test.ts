import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildSolidFromSides } from '../../geometry/build-solid.ts'
import { getBoxSides } from '../../geometry/plane.ts'
import { add, distance, normalize, rotateAbout, subtract } from '../../geometry/vec3.ts'
import { forAll } from '../../testing/for-all.ts'
import { computeRegions, MASK_BITS, tracePointVisibility } from './point-visibility.ts'
import { getSceneFaceKey } from './scene-types.ts'
import { BrushTracer, NO_SLOT, SHADOWS_ALL } from './tracer.ts'

const arbitraryVector = (min, max) => fc.tuple(...Array(3).fill(fc.noBias(fc.integer({ min, max }))))
const arbitrarySolid = fc
  .tuple(arbitraryVector(-200, 200), arbitraryVector(4, 90), fc.constantFrom(0, 0, 17, 45))
  .map(([origin, size, degrees]) => {
    const movePoint = (point) => add(rotateAbout(point, normalize([1, 2, 3]), degrees), origin)
    return buildSolidFromSides(
      getBoxSides({ min: [0, 0, 0], max: size }).map((points) => ({ points: points.map(movePoint) })),
    )
  })
const arbitrarySolids = fc.array(arbitrarySolid, { minLength: 1, maxLength: 150, size: 'max' })

/** Adds the solids in several commits and deletes every fifth, so that both subtrees and the gaps are in use. */
function createTracer(solids) {
  const tracer = new BrushTracer()
  const brushes = solids.map((solid, id) => ({ id, solid, box: solid.box, shadowTarget: SHADOWS_ALL, skyFaces: null }))
  for (const brush of brushes) {
    tracer.add(brush)
    if (brush.id % 5 === 4) tracer.delete(brushes[brush.id - 2])
    if (brush.id % 10 === 9) tracer.commit()
  }
  tracer.commit()
  return { tracer, brushes: tracer.tree.items.filter(Boolean) }
}

test('the nearest hit is that of a test of every brush', () =>
  forAll(
    [arbitrarySolids, fc.array(arbitraryVector(-200, 200), { minLength: 20, maxLength: 20 })],
    (solids, targets) => {
      const { tracer, brushes } = createTracer(solids)
      const origin = [400.31, -350.77, 330.13]
      // Off the integer grid, no target lies on a face.
      for (const target of targets.map((point) => add(point, [0.37, 0.41, 0.43]))) {
        const direction = normalize(subtract(target, origin))
        const [nearest] = brushes
          .flatMap(({ id, solid }) => ({ id, distance: 2000, ...solid.intersect({ origin, direction }) }))
          .sort((a, b) => a.distance - b.distance)
        expect(tracer.traceNearest(...origin, ...direction, 2000)).toBeCloseTo(nearest.distance, 0)
        expect(tracer.hitKey).toBe(nearest.face === undefined ? -1 : getSceneFaceKey(nearest.id, nearest.face))
        expect(tracer.isBlocked(...origin, ...target)).toBe(nearest.distance < distance(origin, target))
      }
    },
    20,
  ))

test('culling by shafts and shadows gives each luxel the result of its own ray', () =>
  forAll(
    [arbitrarySolids, arbitraryVector(-200, 200)],
    (solids, origin) => {
      const { tracer } = createTracer(solids)
      const side = 20
      const points = Array.from({ length: side * side }, (_, index) => {
        const [x, y] = [(index % side) * 16 - 150.25, Math.floor(index / side) * 16 - 150.5]
        return [x, y, -100 - x / 2]
      })
      const samples = {
        face: { normal: normalize([0.5, 0, 1]) },
        grid: { width: side, height: side },
        positions: Float32Array.from(points.flat()),
        validity: new Uint8Array(points.length).fill(1),
        nearestValid: Uint16Array.from(points.keys()),
      }
      const target = { origin, tracedReach: Infinity, lastOccluder: NO_SLOT }
      const mask = tracePointVisibility(tracer, samples, computeRegions(samples), target) ?? []
      const visibility = points.map((_, index) =>
        Boolean(mask[Math.floor(index / MASK_BITS)] & (1 << (index % MASK_BITS))),
      )
      expect(visibility).toEqual(points.map((point) => !tracer.isBlocked(...point, ...origin)))
    },
    30,
  ))

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildBoxSolid } from '#shared/geometry/build-solid.ts'
import { add } from '#shared/geometry/vec3.ts'
import { forAll } from '#shared/testing/for-all.ts'
import { getPickRay } from '../editor/view.ts'
import { cullOccluded, toOccluders } from './occlusion.ts'

const createGroup = (min, max) => ({ solid: buildBoxSolid({ min, max }), bounds: Float64Array.of(...min, ...max) })
const createView = (yaw = 0, pitch = 0) => ({
  width: 70,
  height: 40,
  camera: { kind: '3d', eye: [0, 0, 0], yaw, pitch },
})
const getVisibleGroups = (groups, view) => cullOccluded(groups, view, 1, ({ solid }) => toOccluders([solid]))

test('two walls that touch hide what is behind them, and a crack does not', () => {
  const behind = createGroup([500, -50, -50], [600, 50, 50])
  const left = createGroup([100, 0, -400], [116, 400, 400])
  expect(getVisibleGroups([behind, left, createGroup([100, -400, -400], [116, 0, 400])], createView())).not.toContain(
    behind,
  )
  expect(getVisibleGroups([behind, left, createGroup([100, -400, -400], [116, -5, 400])], createView())).toContain(
    behind,
  )
})

test('nothing that a pixel shows is left out', async () => {
  const place = fc.integer({ min: -600, max: 600 })
  const side = fc.integer({ min: 8, max: 700 })
  const box = fc.tuple(fc.tuple(place, place, place), fc.tuple(side, side, side))
  let leftOut = 0
  await forAll(
    [fc.array(box, { minLength: 20, maxLength: 30 }), fc.nat(359), fc.integer({ min: -80, max: 80 })],
    (boxes, yaw, pitch) => {
      const groups = boxes.map(([min, size]) => createGroup(min, add(min, size)))
      const view = createView(yaw, pitch)
      const seen = new Set(getVisibleGroups(groups, view))
      leftOut += groups.length - seen.size
      for (let pixel = 0; pixel < view.width * view.height; pixel += 7) {
        const ray = getPickRay(view, { x: (pixel % view.width) + 0.5, y: Math.floor(pixel / view.width) + 0.5 })
        const nearest = (among) => Math.min(...among.map(({ solid }) => solid.intersect(ray)?.distance ?? Infinity))
        expect(nearest([...seen])).toBe(nearest(groups))
      }
    },
  )
  expect(leftOut).toBeGreaterThan(0)
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWorldProjection, getQuakeAxes, getTexel } from '../document/projection.ts'
import { DIALECTS } from '../games/dialects.ts'
import { createPlane } from '../geometry/plane.ts'
import { add, addScaled, cross, dot, length, normalize } from '../geometry/vec3.ts'
import { forAll } from '../testing/for-all.ts'
import { arbitraryDecimal, arbitraryTriple } from '../testing/texels.ts'
import { getFaceFrame } from './face-frame.ts'
import { getUnlockedProjection } from './lock.ts'
import { getTextureRotation, withRotation } from './rotation.ts'
import { storeProjection } from './store-projection.ts'
import { createTexelRotation, createTexelScaling, createTexelShift, transformTexels } from './texel-transform.ts'

const arbitraryVector = arbitraryTriple(arbitraryDecimal(-2, 2)).filter((v) => length(v) > 0.1)
const arbitrarySurface = fc
  .tuple(arbitraryVector, arbitraryTriple(arbitraryDecimal(-999, 999)))
  .map(([normal, centre]) => ({ plane: createPlane(centre, normalize(normal)), centre }))
const arbitraryTextureAxis = fc.record({
  axis: arbitraryVector,
  shift: arbitraryDecimal(-99, 99),
  scale: fc.constantFrom(1, 0, -0.5, 3),
})
const arbitraryProjection = fc.record({
  s: arbitraryTextureAxis,
  t: arbitraryTextureAxis,
  rotation: arbitraryDecimal(0, 359),
})

function samplePoints({ plane, centre }) {
  const { right, down } = getFaceFrame(plane.normal)
  return [centre, addScaled(centre, right, 100), addScaled(centre, down, 100)]
}

const expectTexel = (texel, expected) => texel.forEach((value, axis) => expect(value).toBeCloseTo(expected[axis], 5))

test('Nightfire holds any projection with perpendicular unit axes', () =>
  forAll([arbitraryProjection, arbitrarySurface], (requested, surface) => {
    const { projection, exact } = storeProjection(DIALECTS['510'], requested, surface)
    fc.pre(exact)
    const { s, t, rotation } = projection
    expect(Math.abs(dot(s.axis, t.axis))).toBeLessThanOrEqual(1e-5)
    expectTexel([length(s.axis), length(t.axis), rotation], [1, 1, 0])
    for (const point of samplePoints(surface)) expectTexel(getTexel(projection, point), getTexel(requested, point))
  }))

test('Quake standard keeps the centre in place, and every texel if it says exact', () =>
  forAll([arbitraryProjection, arbitrarySurface], (requested, surface) => {
    const { projection, exact } = storeProjection(DIALECTS.quake, requested, surface)
    expectTexel(
      [projection.s.axis, projection.t.axis].flat(),
      getQuakeAxes(surface.plane.normal, projection.rotation).flat(),
    )
    for (const point of exact ? samplePoints(surface) : [surface.centre])
      expectTexel(getTexel(projection, point), getTexel(requested, point))
  }))

test('the rotation that is set is the one shown, in every dialect alike', () =>
  forAll([arbitrarySurface, arbitraryDecimal(0, 359)], (surface, degrees) => {
    const start = createWorldProjection(surface.plane.normal, 1)
    for (const dialect of Object.values(DIALECTS)) {
      const turned = withRotation(dialect, start, surface, degrees)
      expect(getTextureRotation(dialect, turned, surface.plane)).toBe(degrees)
      expectTexel([turned.s.axis, turned.t.axis].flat(), getQuakeAxes(surface.plane.normal, degrees).flat())
    }
  }))

test('a leaning axis does not slide when its face is pushed without lock', () =>
  forAll([arbitraryProjection, arbitrarySurface], (projection, surface) => {
    fc.pre(normalize(cross(projection.s.axis, projection.t.axis)).every((part) => Math.abs(part) < 0.999))
    const push = surface.plane.normal.map((part) => part * 16)
    const centre = add(surface.centre, push)
    const after = getUnlockedProjection(DIALECTS['510'], projection, surface.plane, {
      plane: createPlane(centre, surface.plane.normal),
      centre,
    })
    getTexel(after, centre).forEach((value, axis) =>
      expect(value).toBeCloseTo(getTexel(projection, surface.centre)[axis], 2),
    )
  }))

test('a map of texel space acts on the texel of every point', () => {
  const row = arbitraryTriple(arbitraryDecimal(-3, 3))
  return forAll([arbitraryProjection, row, row, arbitraryVector], (projection, u, v, point) => {
    fc.pre(Math.abs(u[0] * v[1] - u[1] * v[0]) > 0.1 && length(cross(projection.s.axis, projection.t.axis)) > 0.01)
    const texel = [...getTexel(projection, point), 1]
    expectTexel(getTexel(transformTexels(projection, { u, v }), point), [dot(u, texel), dot(v, texel)])
  })
})

test('shifts, scalings and turns of texel space keep their pivot', () => {
  const at = (map, point) => getTexel(transformTexels(createWorldProjection([0, 0, 1], 1), map), point)
  expect(at(createTexelShift([3, 4]), [1, 0, 0])).toEqual([4, 4])
  expect(at(createTexelScaling([8, 0], [2, 1]), [9, 0, 0])).toEqual([10, 0])
  expect(at(createTexelRotation([8, 0], 90), [9, 0, 0])).toEqual([8, 1])
})

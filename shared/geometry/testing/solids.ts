import * as fc from 'fast-check'
import { buildSolid } from '../build-solid.ts'
import { add, addScaled, cross, dot, length, normalize, scale, subtract } from '../vec3.ts'

/** The solid of planes that are given by three points each. */
export const buildTestSolid = (sides) => buildSolid(Float64Array.from(sides.flat(2)), 0, 9, sides.length)

export const arbitraryVector = (reach) => fc.tuple(...Array(3).fill(fc.integer({ min: -reach, max: reach })))
export const arbitraryDirection = (reach) => arbitraryVector(reach).filter((vector) => length(vector) > 0)

/** Three points of the plane through `point` that faces along `normal`. Whole numbers in, whole numbers out. */
export function createSide(point, normal) {
  const u = cross(normal, normal[0] === 0 && normal[1] === 0 ? [1, 0, 0] : [0, 0, 1])
  return [add(point, u), point, add(point, cross(normal, u))]
}

/** The corners of the shape behind all `{ normal, distance }` planes, by trying every three of them. */
export function computeReferenceCorners(planes) {
  const corners = []
  planes.forEach((a, first) => {
    planes.slice(0, first).forEach((b, second) => {
      for (const c of planes.slice(0, second)) {
        const determinant = dot(a.normal, cross(b.normal, c.normal))
        if (Math.abs(determinant) < 1e-9) continue
        const corner = [
          [a, b, c],
          [b, c, a],
          [c, a, b],
        ]
          .map(([p, q, r]) => scale(cross(q.normal, r.normal), p.distance / determinant))
          .reduce(add)
        if (planes.every(({ normal, distance }) => dot(normal, corner) < distance + 1e-7)) corners.push(corner)
      }
    })
  })
  return corners
}

/** The volume behind the planes by Lasserre's recursion, which cuts no polygon and finds no vertex. */
export function computeReferenceVolume(planes, dimensions = 3) {
  if (dimensions === 0) return 1
  const distinct = planes.filter(
    (a, index) =>
      !planes
        .slice(0, index)
        .some((b) => length(subtract(a.normal, b.normal)) < 1e-9 && Math.abs(a.distance - b.distance) < 1e-7),
  )
  const facetSize = (facet) => {
    const within = []
    for (const { normal, distance } of distinct) {
      const cosine = dot(normal, facet.normal)
      const across = addScaled(normal, facet.normal, -cosine)
      const room = distance - cosine * facet.distance
      if (length(across) > 1e-9) within.push({ normal: normalize(across), distance: room / length(across) })
      else if (room < -1e-7) return 0
    }
    return computeReferenceVolume(within, dimensions - 1)
  }
  return distinct.reduce((sum, facet) => sum + (facet.distance * facetSize(facet)) / dimensions, 0)
}

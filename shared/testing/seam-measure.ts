import { getTexel } from '../document/projection.ts'
import { addScaled, distance, subtract } from '../geometry/vec3.ts'
import { getEdges, resolveFace } from '../texturing/resolved-face.ts'

const isOnSegment = (point, [start, end]) => distance(start, point) + distance(point, end) - distance(start, end) < 1e-6

/** The largest step in texels, apart from whole repeats, along the edge that two faces share; `null` if they share none. */
export function measureSeam(doc, first, second, { width, height } = { width: 128, height: 64 }) {
  const [a, b] = [resolveFace(doc, first), resolveFace(doc, second)]
  const ends = [
    ...a.polygon.filter((vertex) => getEdges(b.polygon).some((edge) => isOnSegment(vertex, edge))),
    ...b.polygon.filter((vertex) => getEdges(a.polygon).some((edge) => isOnSegment(vertex, edge))),
  ]
  const far = ends.find((end) => distance(end, ends[0]) > 0.5)
  if (!far) return null
  const steps = [0, 0.37, 1].flatMap((fraction) => {
    const point = addScaled(ends[0], subtract(far, ends[0]), fraction)
    return [width, height].map((size, axis) => {
      const step = getTexel(a.projection, point)[axis] - getTexel(b.projection, point)[axis]
      return Math.abs(step - Math.round(step / size) * size)
    })
  })
  return Math.max(...steps)
}

/** The indices of the faces of a chain that have a seam with the face before them, the last face being before the first. */
export const findChainSeams = (doc, refs, size?) =>
  [...refs.keys()].filter((index) => measureSeam(doc, refs.at(index - 1), refs[index], size) > 0.01)

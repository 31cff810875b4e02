// Phong shading. The compilers smooth the faces of the BSP tree; here they are whole brush faces, so each face counts at
// a vertex only with the part of its corner that no other brush covers.
import { isSameTexture } from '../../games/texture-names.ts'
import { computePolygonArea } from '../../geometry/convex-cell.ts'
import {
  add,
  addScaled,
  AXES,
  computeCentroid,
  cross,
  distance,
  dot,
  getCosineAndSine,
  getDominantAxis,
  normalize,
  rotateAbout,
  scale,
  subtract,
  atan2Degrees,
  ZERO,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { PassScene, SceneFace } from './scene-types.ts'

/** Points closer than this, in units, coincide. */
const CONTACT_DISTANCE = 0.1
const COPLANAR_COSINE = 0.99999
/** A corner's exposure is tested this far from its vertex, and `PROBE_HEIGHT` in front of the face. */
const PROBE_RADIUS = 1
const PROBE_HEIGHT = 0.125
const DEGREES_PER_PROBE = 46

/** The part of a face around a point: `angle` degrees, anticlockwise from the unit vector `start`. */
interface Corner {
  readonly start: Vec3
  readonly angle: number
}

const isSameModel = (a: SceneFace, b: SceneFace): boolean =>
  a.ownerId === b.ownerId || (a.surface.isWorld && b.surface.isWorld)

function isSmoothedWith(face: SceneFace, other: SceneFace): boolean {
  const [own, their] = [face.surface, other.surface]
  const cosine = dot(face.normal, other.normal)
  if (cosine <= 0 && own.smoothAngle < 90 && (own.concaveSmoothAngle ?? 0) < 90) return false
  if (their.smoothAngle <= 0 || own.smoothGroup !== their.smoothGroup || !isSameModel(face, other)) return false
  if (own.smoothsPerTexture && !isSameTexture(face.texture, other.texture)) return false
  const isConcave = dot(face.normal, computeCentroid(other.polygon)) - face.distance > CONTACT_DISTANCE
  const maxAngle = isConcave
    ? Math.min(own.concaveSmoothAngle ?? own.smoothAngle, their.concaveSmoothAngle ?? their.smoothAngle)
    : Math.min(own.smoothAngle, their.smoothAngle)
  return cosine >= getCosineAndSine(maxAngle)[0]
}

/** `null` unless `point` lies on the face, within `CONTACT_DISTANCE`. */
function findCorner({ polygon, normal, distance: planeDistance, box }: SceneFace, point: Vec3): Corner | null {
  for (const axis of AXES)
    if (point[axis] < box.min[axis] - CONTACT_DISTANCE || point[axis] > box.max[axis] + CONTACT_DISTANCE) return null
  if (Math.abs(dot(normal, point) - planeDistance) > CONTACT_DISTANCE) return null
  let corner: Corner | undefined
  for (const [index, vertex] of polygon.entries()) {
    const start = normalize(subtract(polygon[(index + 1) % polygon.length]!, vertex))
    const offset = subtract(point, vertex)
    if (dot(offset, offset) <= CONTACT_DISTANCE ** 2) {
      const end = normalize(subtract(polygon.at(index - 1)!, vertex))
      return { start, angle: Math.abs(atan2Degrees(dot(cross(start, end), normal), dot(start, end))) }
    }
    const depth = dot(cross(start, offset), normal)
    if (depth < -CONTACT_DISTANCE) return null
    if (depth <= CONTACT_DISTANCE) corner = { start, angle: 180 }
  }
  return corner ?? { start: normalize(subtract(polygon[1]!, polygon[0]!)), angle: 360 }
}

/** The degrees of the face's corner at `point` that pass `isExposed`. */
function measureExposedAngle(
  face: SceneFace,
  point: Vec3,
  isExposed: (face: SceneFace, probe: Vec3) => boolean,
): number {
  const corner = findCorner(face, point)
  if (!corner) return 0
  const probeCount = Math.ceil(corner.angle / DEGREES_PER_PROBE)
  const step = corner.angle / probeCount
  let angle = 0
  for (let probe = 0; probe < probeCount; probe++) {
    const direction = rotateAbout(corner.start, face.normal, (probe + 0.5) * step)
    if (isExposed(face, addScaled(point, direction, PROBE_RADIUS))) angle += step
  }
  return angle
}

/** The face's vertices, with those of `neighbours` that lie on its edges. */
function insertJunctions({ polygon }: SceneFace, neighbours: readonly SceneFace[]): Vec3[] {
  return polygon.flatMap((start, index) => {
    const end = polygon[(index + 1) % polygon.length]!
    const edgeLength = distance(start, end)
    const direction = normalize(subtract(end, start))
    const offsets: number[] = []
    for (const neighbour of neighbours) {
      for (const vertex of neighbour.polygon) {
        const relative = subtract(vertex, start)
        const offset = dot(relative, direction)
        const isOnEdge = dot(relative, relative) - offset * offset <= CONTACT_DISTANCE ** 2
        if (isOnEdge && offset > PROBE_RADIUS && offset < edgeLength - PROBE_RADIUS) offsets.push(offset)
      }
    }
    const distinctOffsets = offsets
      .sort((a, b) => a - b)
      .filter((offset, order) => order === 0 || offset - offsets[order - 1]! > CONTACT_DISTANCE)
    return [start, ...distinctOffsets.map((offset) => addScaled(start, direction, offset))]
  })
}

/** Interpolates over the triangles between `centre` and each edge of `outline`. `positions` lie in front of the face. */
function interpolateNormals(
  face: SceneFace,
  outline: readonly { readonly point: Vec3; readonly normal: Vec3 }[],
  centre: { readonly point: Vec3; readonly normal: Vec3 },
  positions: Float32Array,
): Float32Array {
  const [nx, ny, nz] = face.normal
  const u = (getDominantAxis(nx, ny, nz) + 1) % 3
  const v = (u + 1) % 3
  const spokeUs = outline.map(({ point }) => point[u]! - centre.point[u]!)
  const spokeVs = outline.map(({ point }) => point[v]! - centre.point[v]!)
  const normals = new Float32Array(positions.length)
  let first = 0
  for (let offset = 0; offset < positions.length; offset += 3) {
    const height = positions[offset]! * nx + positions[offset + 1]! * ny + positions[offset + 2]! * nz - face.distance
    const pointU = positions[offset + u]! - face.normal[u]! * height - centre.point[u]!
    const pointV = positions[offset + v]! - face.normal[v]! * height - centre.point[v]!
    let normal = centre.normal
    // The search starts at the previous luxel's triangle.
    for (let attempt = 0; attempt < outline.length; attempt++) {
      const second = (first + 1) % outline.length
      const determinant = spokeUs[first]! * spokeVs[second]! - spokeVs[first]! * spokeUs[second]!
      const firstWeight = (pointU * spokeVs[second]! - pointV * spokeUs[second]!) / determinant
      const secondWeight = (spokeUs[first]! * pointV - spokeVs[first]! * pointU) / determinant
      if (firstWeight >= -1e-9 && secondWeight >= -1e-9 && firstWeight + secondWeight < Infinity) {
        normal = scale(centre.normal, Math.max(0, 1 - firstWeight - secondWeight))
        normal = addScaled(
          addScaled(normal, outline[first]!.normal, firstWeight),
          outline[second]!.normal,
          secondWeight,
        )
        break
      }
      first = second
    }
    normals.set(normalize(normal), offset)
  }
  return normals
}

/** A unit normal for each of `positions`; `null` if all equal the face's normal. */
export function computeSmoothNormals(face: SceneFace, positions: Float32Array, scene: PassScene): Float32Array | null {
  const margin: Vec3 = [PROBE_RADIUS, PROBE_RADIUS, PROBE_RADIUS]
  const nearFaces = scene.findFaces({ min: subtract(face.box.min, margin), max: add(face.box.max, margin) })
  const neighbours = nearFaces.filter((other) => other.key !== face.key && isSmoothedWith(face, other))
  const isCoplanar = (normal: Vec3): boolean => dot(normal, face.normal) > COPLANAR_COSINE
  if (neighbours.every(({ normal }) => isCoplanar(normal))) return null

  const isUnjoined = (probed: SceneFace, probe: Vec3): boolean =>
    !nearFaces.some(
      (other) =>
        dot(other.normal, probed.normal) < -COPLANAR_COSINE && isSameModel(probed, other) && findCorner(other, probe),
    )
  const isExposed = (probed: SceneFace, probe: Vec3): boolean =>
    !(probed.surface.isWorld && scene.tracer.isSolid(...addScaled(probe, probed.normal, PROBE_HEIGHT))) &&
    isUnjoined(probed, probe)
  const { smoothsByArea } = face.surface

  function computePointNormal(point: Vec3): Vec3 {
    const touching = neighbours.filter((other) => findCorner(other, point))
    if (touching.every(({ normal }) => isCoplanar(normal))) return face.normal
    // A vertex inside another brush stands for the point where its edge enters that brush.
    const predicate = measureExposedAngle(face, point, isExposed) > 0 ? isExposed : isUnjoined
    let sum = ZERO
    for (const other of [face, ...touching]) {
      const weight = smoothsByArea ? computePolygonArea(other.polygon.flat()) : 1
      sum = addScaled(sum, other.normal, weight * measureExposedAngle(other, point, predicate))
    }
    return dot(sum, face.normal) > 0 ? normalize(sum) : face.normal
  }

  const vertices = insertJunctions(face, neighbours)
  const points = smoothsByArea
    ? vertices
    : vertices.flatMap((vertex, index) => [vertex, scale(add(vertex, vertices[(index + 1) % vertices.length]!), 0.5)])
  const outline = points.map((point) => ({ point, normal: computePointNormal(point) }))
  if (outline.every(({ normal }) => isCoplanar(normal))) return null
  const centre = smoothsByArea
    ? { point: computeCentroid(points), normal: computeCentroid(outline.map(({ normal }) => normal)) }
    : { point: computeCentroid(face.polygon), normal: face.normal }
  return interpolateNormals(face, outline, centre, positions)
}

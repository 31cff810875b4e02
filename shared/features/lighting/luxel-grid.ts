import type { Face } from '../../document/face-slab.ts'
import { getEffectiveScale, type TextureAxis } from '../../document/projection.ts'
import type { LightModel } from '../../games/lighting/light-model.ts'
import { cross, dot, length, scale, type Vec3 } from '../../geometry/vec3.ts'
import { getLightmapProjection } from '../../texturing/lightmap.ts'
import { MAX_GRID_SIDE, type LuxelGrid } from './baker-types.ts'

const TEXELS_PER_LUXEL = 16
/** Nightfire's compiler raises the lightmap scale by this much until a face has fewer luxels than that each way. */
const LIGHTMAP_SCALE_STEP = 16
const MAX_LIGHTMAP_SIDE = 128
/** A vertex this close to a grid line, in luxels, adds no column or row. */
const EDGE_TOLERANCE = 1e-3

/** Luxel coordinate = point · axis + offset. */
type LuxelAxis = readonly [axis: Vec3, offset: number]

const toLuxelAxis = ({ axis, shift, scale: size }: TextureAxis, texelCount: number): LuxelAxis => [
  scale(axis, 1 / (getEffectiveScale(size) * texelCount)),
  shift / texelCount,
]

/** The first luxel coordinate that `polygon` needs, and the number of luxels. */
function measureSpan(polygon: readonly Vec3[], axis: Vec3, offset: number): [first: number, count: number] {
  let low = Infinity
  let high = -Infinity
  for (const vertex of polygon) {
    const coordinate = dot(vertex, axis) + offset
    low = Math.min(low, coordinate)
    high = Math.max(high, coordinate)
  }
  const first = Math.floor(low + EDGE_TOLERANCE)
  return [first, Math.max(1, Math.ceil(high - EDGE_TOLERANCE) - first + 1)]
}

function getLuxelAxes(model: LightModel, face: Face, normal: Vec3, polygon: readonly Vec3[]): [LuxelAxis, LuxelAxis] {
  if (model.luxelGrid === 'texels') {
    const s = toLuxelAxis(face.projection.s, TEXELS_PER_LUXEL)
    const t = toLuxelAxis(face.projection.t, TEXELS_PER_LUXEL)
    const area = Math.abs(dot(cross(s[0], t[0]), normal))
    // Otherwise the texture axes do not span the face.
    if (area > 1e-4 * length(s[0]) * length(t[0]) && Number.isFinite(area + s[1] + t[1])) return [s, t]
  }
  const extras = model.luxelGrid === 'lightmapScale' ? face.extras : null
  const { s, t } = getLightmapProjection(normal, extras?.[1] || 0, extras?.[2] || 0)
  const extent = Math.max(measureSpan(polygon, s.axis, 0)[1], measureSpan(polygon, t.axis, 0)[1]) - 1
  const stepCount = Math.max(0, Math.floor((extent / MAX_LIGHTMAP_SIDE - s.scale) / LIGHTMAP_SCALE_STEP) + 1)
  const factor = 1 / (s.scale + stepCount * LIGHTMAP_SCALE_STEP)
  return [
    [scale(s.axis, factor), 0],
    [scale(t.axis, factor), 0],
  ]
}

/** Halves the resolution `level` times, and further until the side has at most `MAX_GRID_SIDE` luxels. */
function fitAxis(polygon: readonly Vec3[], [axis, offset]: LuxelAxis, level: number): [Vec3, number, number] {
  for (let factor = 2 ** -level; ; factor /= 2) {
    const scaledAxis = scale(axis, factor)
    const [first, count] = measureSpan(polygon, scaledAxis, offset * factor)
    if (count <= MAX_GRID_SIDE) return [scaledAxis, offset * factor - first, count]
  }
}

/** At `level` 0 the luxels are the compiler's. Each further level keeps every second one. */
export function computeLuxelGrid(
  model: LightModel,
  face: Face,
  normal: Vec3,
  polygon: readonly Vec3[],
  level: number,
): LuxelGrid {
  const [s, t] = getLuxelAxes(model, face, normal, polygon)
  const [sAxis, sOffset, width] = fitAxis(polygon, s, level)
  const [tAxis, tOffset, height] = fitAxis(polygon, t, level)
  return { sAxis, sOffset, tAxis, tOffset, width, height }
}

/** The side of a square with the area of one luxel. */
export const getLuxelSize = ({ sAxis, tAxis }: LuxelGrid, normal: Vec3): number =>
  Math.abs(dot(cross(sAxis, tAxis), normal)) ** -0.5

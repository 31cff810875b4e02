// Cuts a face along the lines of its luxel grid, until colours interpolated between vertices match its lightmap.
import { clamp } from 'es-toolkit'
import { addScaled, dot, subtract, type Vec3 } from '../../geometry/vec3.ts'
import type { LightRules } from '../../games/lighting/light-model.ts'
import type { Lightmap } from '../lighting/lightmap-store.ts'
import { getLightFactor } from './baked-light.ts'

export interface FaceVertex {
  readonly position: Vec3
  readonly uv: readonly [u: number, v: number]
}

interface GridVertex extends FaceVertex {
  readonly luxel: readonly [column: number, row: number]
}

/** For each byte of a luxel: its light in linear colour, where viewers interpolate, and the error allowed there. */
export interface LightTolerances {
  readonly values: Float32Array
  readonly errors: Float32Array
}

/** The first and the last column and row of a range of luxels. */
type LuxelRange = readonly [left: number, top: number, right: number, bottom: number]

/** The error allowed in the factor that the game multiplies a texel by: a constant, and a fraction of the factor. */
const ABSOLUTE_ERROR = 0.01
const RELATIVE_ERROR = 0.03
const DISPLAY_GAMMA = 2.2
/** A corner this close to a grid line, in luxels, counts as on it. */
const SNAP_DISTANCE = 1e-3

export function createLightTolerances(display: LightRules['display']): LightTolerances {
  const factors = Float32Array.from({ length: 256 }, (_, byte) => getLightFactor(display, byte))
  const values = factors.map((factor) => factor ** DISPLAY_GAMMA)
  const errors = factors.map(
    (factor, byte) => (factor * (1 + RELATIVE_ERROR) + ABSOLUTE_ERROR) ** DISPLAY_GAMMA - values[byte]!,
  )
  return { values, errors }
}

/** Whether two triangles over `range`, with either diagonal, reproduce all of its luxels. */
function isPlanar({ grid, bytes }: Lightmap, { values, errors }: LightTolerances, range: LuxelRange): boolean {
  const [left, top, right, bottom] = range
  for (let channel = 0; channel < 3; channel++) {
    const readByte = (column: number, row: number): number => bytes[(row * grid.width + column) * 3 + channel]!
    const origin = values[readByte(left, top)]!
    const across = values[readByte(right, top)]! - origin
    const down = values[readByte(left, bottom)]! - origin
    const twist = values[readByte(right, bottom)]! - origin - across - down
    const centreError = Math.max(errors[readByte(left, top)]!, errors[readByte(right, bottom)]!)
    if (Math.abs(twist) / 4 > centreError) return false
    for (let row = top; row <= bottom; row++) {
      const y = (row - top) / (bottom - top || 1)
      for (let column = left; column <= right; column++) {
        const x = (column - left) / (right - left || 1)
        const byte = readByte(column, row)
        if (Math.abs(origin + across * x + down * y + twist * x * y - values[byte]!) > errors[byte]!) return false
      }
    }
  }
  return true
}

function interpolateVertex(from: GridVertex, to: GridVertex, fraction: number, luxel: GridVertex['luxel']): GridVertex {
  const mix = (index: 0 | 1): number => from.uv[index] + (to.uv[index] - from.uv[index]) * fraction
  const position = addScaled(from.position, subtract(to.position, from.position), fraction)
  return { position, uv: [mix(0), mix(1)], luxel }
}

function computeCentre(polygon: readonly GridVertex[]): GridVertex {
  return polygon.reduce((centre, vertex, index) => interpolateVertex(centre, vertex, 1 / (index + 1), centre.luxel))
}

class FaceSubdivision {
  readonly #lightmap: Lightmap
  readonly #tolerances: LightTolerances
  /** The vertices that lie on a luxel, by its index. Neighbouring polygons share them. */
  readonly #luxelVertices = new Map<number, GridVertex>()
  readonly #polygons: { readonly vertices: readonly GridVertex[]; readonly isPlanar: boolean }[] = []

  constructor(lightmap: Lightmap, tolerances: LightTolerances) {
    this.#lightmap = lightmap
    this.#tolerances = tolerances
  }

  add(vertices: readonly GridVertex[]): void {
    const [columns, rows] = [vertices.map(({ luxel }) => luxel[0]), vertices.map(({ luxel }) => luxel[1])]
    const range: LuxelRange = [
      Math.floor(Math.min(...columns)),
      Math.floor(Math.min(...rows)),
      Math.ceil(Math.max(...columns)),
      Math.ceil(Math.max(...rows)),
    ]
    const isRangePlanar = isPlanar(this.#lightmap, this.#tolerances, range)
    const axis = isRangePlanar ? null : this.#chooseAxis(range)
    if (axis === null) this.#polygons.push({ vertices, isPlanar: isRangePlanar })
    else for (const half of this.#split(vertices, axis, (range[axis] + range[axis + 2]!) >> 1)) this.add(half)
  }

  /** Each polygon as a triangle fan. It includes the vertices of its neighbours, so the face has no T-junctions. */
  listFans(): FaceVertex[][] {
    return this.#polygons.map(({ vertices, isPlanar: isPolygonPlanar }) => {
      const outline = vertices.flatMap((vertex, index) => this.#listEdge(vertex, vertices[index + 1] ?? vertices[0]!))
      return isPolygonPlanar && outline.length === vertices.length
        ? outline
        : [computeCentre(vertices), ...outline, outline[0]!]
    })
  }

  /** The luxel coordinate to halve `range` by; `null` for a single cell. */
  #chooseAxis([left, top, right, bottom]: LuxelRange): 0 | 1 | null {
    if (right - left < 2) return bottom - top < 2 ? null : 1
    if (bottom - top < 2) return 0
    const isLinear = (line: LuxelRange): boolean => isPlanar(this.#lightmap, this.#tolerances, line)
    let [curvedRowCount, curvedColumnCount] = [0, 0]
    for (let row = top; row <= bottom; row++) if (!isLinear([left, row, right, row])) curvedRowCount++
    for (let column = left; column <= right; column++) if (!isLinear([column, top, column, bottom])) curvedColumnCount++
    if ((curvedRowCount === 0) !== (curvedColumnCount === 0)) return curvedRowCount > 0 ? 0 : 1
    return right - left >= bottom - top ? 0 : 1
  }

  #split(vertices: readonly GridVertex[], axis: 0 | 1, line: number): GridVertex[][] {
    const [low, high]: [GridVertex[], GridVertex[]] = [[], []]
    for (const [index, vertex] of vertices.entries()) {
      const next = vertices[index + 1] ?? vertices[0]!
      const [offset, nextOffset] = [vertex.luxel[axis] - line, next.luxel[axis] - line]
      if (offset <= 0) low.push(vertex)
      if (offset >= 0) high.push(vertex)
      if (offset * nextOffset >= 0) continue
      const fraction = offset / (offset - nextOffset)
      const other = snapToGrid(vertex.luxel[1 - axis]! + (next.luxel[1 - axis]! - vertex.luxel[1 - axis]!) * fraction)
      const crossing = this.#share(interpolateVertex(vertex, next, fraction, axis ? [other, line] : [line, other]))
      low.push(crossing)
      high.push(crossing)
    }
    // Both edges of a sliver can snap to one luxel.
    return [low, high].map((half) => [...new Set(half)]).filter((half) => half.length > 2)
  }

  #share(vertex: GridVertex): GridVertex {
    const [column, row] = vertex.luxel
    if (!Number.isInteger(column) || !Number.isInteger(row)) return vertex
    return this.#luxelVertices.getOrInsert(row * this.#lightmap.grid.width + column, vertex)
  }

  /** `from`, and the shared vertices that lie between it and `to`. */
  #listEdge(from: GridVertex, to: GridVertex): GridVertex[] {
    const axis = from.luxel[0] === to.luxel[0] ? 1 : 0
    const line = from.luxel[1 - axis]!
    if (line !== to.luxel[1 - axis] || !Number.isInteger(line)) return [from]
    const { width } = this.#lightmap.grid
    const between: GridVertex[] = []
    const end = Math.max(from.luxel[axis], to.luxel[axis])
    for (let step = Math.floor(Math.min(from.luxel[axis], to.luxel[axis])) + 1; step < end; step++) {
      const vertex = this.#luxelVertices.get(axis ? step * width + line : line * width + step)
      if (vertex) between.push(vertex)
    }
    return [from, ...(from.luxel[axis] < to.luxel[axis] ? between : between.toReversed())]
  }
}

function snapToGrid(coordinate: number): number {
  return Math.abs(coordinate - Math.round(coordinate)) < SNAP_DISTANCE ? Math.round(coordinate) : coordinate
}

/** Triangle fans that cover the convex polygon `corners`, with its winding. A shared vertex is one object. */
export function subdivideFace(
  corners: readonly FaceVertex[],
  lightmap: Lightmap,
  tolerances: LightTolerances,
): FaceVertex[][] {
  const { sAxis, sOffset, tAxis, tOffset, width, height } = lightmap.grid
  const toLuxel = (coordinate: number, count: number): number => snapToGrid(clamp(coordinate, 0, count - 1))
  const subdivision = new FaceSubdivision(lightmap, tolerances)
  subdivision.add(
    corners.map(({ position, uv }) => ({
      position,
      uv,
      luxel: [toLuxel(dot(position, sAxis) + sOffset, width), toLuxel(dot(position, tAxis) + tOffset, height)],
    })),
  )
  return subdivision.listFans()
}

// The patches on which indirect light is gathered, and its interpolation between them.
import { concatenateArrays } from '../../base/concatenate-arrays.ts'
import type { Task } from '../../base/task.ts'
import type { BounceSettings } from '../../games/lighting/light-model.ts'
import { cross, dot, getDominantAxis, length, readVec3 } from '../../geometry/vec3.ts'
import type { RayTracer, SampledFace, SceneFace } from './scene-types.ts'

/** Walls divide a cell of a face into at most this many patches. */
const MAX_PATCHES_PER_CELL = 4
/** The radius of the interpolation filter, and the distance up to which patches are linked, in patch sizes. */
const FILTER_RADIUS = 1.5
const LINK_DISTANCE = 1.9
const DEFAULT_LUXEL_SIZE = 16
/** The limit of the factor by which the luxel size changes the patch size, either way. */
const MAX_SIZE_RATIO = 4

export interface FacePatches {
  readonly samples: SampledFace
  readonly count: number
  readonly patchSize: number
  /** The patch of each luxel. An invalid luxel has that of the nearest valid one. */
  readonly luxelPatches: Uint16Array
  /** How much of each luxel lies on the uncovered face, in 255ths. */
  readonly luxelWeights: Uint8Array
  /** Three numbers for each patch. */
  readonly origins: Float32Array
  readonly areas: Float32Array
}

/** Faces with equal keys are filtered together, so they must be in one shard. */
export const getPlaneKey = ({ normal, distance }: Pick<SceneFace, 'normal' | 'distance'>): number =>
  normal.reduce((key, component) => key * 256 + Math.round(component * 100) + 128, Math.round(distance * 2))

const getLuxelArea = ({ grid, face }: SampledFace): number =>
  1 / Math.abs(dot(cross(grid.sAxis, grid.tAxis), face.normal))

export function getPatchSize(samples: SampledFace, { patchSize, scalesWithLuxels }: BounceSettings): number {
  const ratio = scalesWithLuxels ? Math.sqrt(getLuxelArea(samples)) / DEFAULT_LUXEL_SIZE : 1
  return patchSize * Math.max(1 / MAX_SIZE_RATIO, Math.min(MAX_SIZE_RATIO, ratio))
}

/** The part of a luxel's width that is on the face, if its sample was moved by `shift` luxels to get there. */
const getCoverage = (shift: number): number => (Math.abs(shift) < 0.002 ? 1 : Math.max(0.1, 0.5 - Math.abs(shift)))

/** The valid luxels of each cell of a lattice whose cells are about `patchSize` wide. Fills `luxelWeights`. */
function groupLuxelsByCell(samples: SampledFace, patchSize: number, luxelWeights: Uint8Array): number[][] {
  const { grid, face, positions, validity } = samples
  const { sAxis, tAxis, width, height } = grid
  const luxelArea = getLuxelArea(samples)
  const countCells = (luxelCount: number, luxelSize: number): number =>
    Math.max(1, Math.min(luxelCount, Math.ceil(((luxelCount - 1) * luxelSize) / patchSize - 0.3)))
  const columnCount = countCells(width, length(cross(tAxis, face.normal)) * luxelArea)
  const rowCount = countCells(height, length(cross(sAxis, face.normal)) * luxelArea)
  const cells: number[][] = Array.from({ length: columnCount * rowCount }, () => [])
  const toCell = (coordinate: number, luxelCount: number, cellCount: number): number =>
    Math.max(0, Math.min(cellCount - 1, Math.floor(((coordinate + 0.5) * cellCount) / luxelCount)))
  // The samples lie in front of the face, and the axes need not be parallel to it.
  const elevation = dot(readVec3(positions, validity.indexOf(1) * 3), face.normal) - face.distance
  const sOffset = grid.sOffset - elevation * dot(sAxis, face.normal)
  const tOffset = grid.tOffset - elevation * dot(tAxis, face.normal)
  for (let index = 0; index < validity.length; index++) {
    if (!validity[index]) continue
    const x = positions[index * 3]!
    const y = positions[index * 3 + 1]!
    const z = positions[index * 3 + 2]!
    const s = x * sAxis[0] + y * sAxis[1] + z * sAxis[2] + sOffset
    const t = x * tAxis[0] + y * tAxis[1] + z * tAxis[2] + tOffset
    luxelWeights[index] = 255 * getCoverage(s - (index % width)) * getCoverage(t - Math.floor(index / width))
    cells[toCell(t, height, rowCount) * columnCount + toCell(s, width, columnCount)]!.push(index)
  }
  return cells.filter((luxels) => luxels.length > 0)
}

function getSquaredDistance(a: Float32Array, aIndex: number, b: Float32Array, bIndex: number): number {
  const x = a[aIndex * 3]! - b[bIndex * 3]!
  const y = a[aIndex * 3 + 1]! - b[bIndex * 3 + 1]!
  const z = a[aIndex * 3 + 2]! - b[bIndex * 3 + 2]!
  return x * x + y * y + z * z
}

const isSeparated = (tracer: RayTracer, a: Float32Array, aIndex: number, b: Float32Array, bIndex: number): boolean =>
  tracer.isSeparated(
    a[aIndex * 3]!,
    a[aIndex * 3 + 1]!,
    a[aIndex * 3 + 2]!,
    b[bIndex * 3]!,
    b[bIndex * 3 + 1]!,
    b[bIndex * 3 + 2]!,
  )

const centre = new Float32Array(3)

/** Sets `centre` to the mean position of `luxels`, and returns the luxel that is nearest to it. */
function findCentralLuxel(positions: Float32Array, luxels: readonly number[]): number {
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0
    for (const index of luxels) sum += positions[index * 3 + axis]!
    centre[axis] = sum / luxels.length
  }
  let nearest = luxels[0]!
  for (const index of luxels)
    if (getSquaredDistance(positions, index, centre, 0) < getSquaredDistance(positions, nearest, centre, 0))
      nearest = index
  return nearest
}

/** A face can run under a wall. The luxels of a patch are in sight of each other, so no light crosses that wall. */
export function* createFacePatches(samples: SampledFace, tracer: RayTracer, patchSize: number): Task<FacePatches> {
  const { positions, nearestValid } = samples
  const luxelArea = getLuxelArea(samples)
  const luxelWeights = new Uint8Array(nearestValid.length)
  const luxelPatches = new Uint16Array(nearestValid.length)
  const origins: number[] = []
  const areas: number[] = []
  for (let remaining of groupLuxelsByCell(samples, patchSize, luxelWeights)) {
    if (areas.length % 256 === 255) yield 0
    for (let attempt = 1; remaining.length > 0; attempt++) {
      const seed = findCentralLuxel(positions, remaining)
      const members: number[] = []
      const hidden: number[] = []
      for (const index of remaining) {
        const isHidden =
          attempt < MAX_PATCHES_PER_CELL && index !== seed && isSeparated(tracer, positions, seed, positions, index)
        ;(isHidden ? hidden : members).push(index)
      }
      for (const index of members) luxelPatches[index] = areas.length
      if (hidden.length > 0) findCentralLuxel(positions, members)
      if (isSeparated(tracer, positions, seed, centre, 0)) centre.set(positions.subarray(seed * 3, seed * 3 + 3))
      origins.push(centre[0]!, centre[1]!, centre[2]!)
      areas.push((members.reduce((sum, index) => sum + luxelWeights[index]!, 0) * luxelArea) / 255)
      remaining = hidden
    }
  }
  for (let index = 0; index < luxelPatches.length; index++) luxelPatches[index] = luxelPatches[nearestValid[index]!]!
  return {
    samples,
    count: areas.length,
    patchSize,
    luxelPatches,
    luxelWeights,
    origins: Float32Array.from(origins),
    areas: Float32Array.from(areas),
  }
}

/** The patches of the faces in one plane, numbered face by face. */
export interface PatchPlane {
  readonly faces: readonly FacePatches[]
  readonly origins: Float32Array
  readonly areas: Float32Array
  /** Patch `p` and the near ones in sight of it are `links[linkOffsets[p]]` to `links[linkOffsets[p + 1] - 1]`. */
  readonly linkOffsets: Uint32Array
  readonly links: Uint32Array
  /** No link is longer. */
  readonly maxDistance: number
}

export function* linkPatches(faces: readonly FacePatches[], tracer: RayTracer): Task<PatchPlane> {
  const origins = concatenateArrays(
    Float32Array,
    faces.map((patches) => patches.origins),
  )
  const areas = concatenateArrays(
    Float32Array,
    faces.map((patches) => patches.areas),
  )
  const linkDistances = faces.flatMap(({ count, patchSize }) => Array<number>(count).fill(patchSize * LINK_DISTANCE))
  const maxDistance = faces.reduce((max, { patchSize }) => Math.max(max, patchSize * LINK_DISTANCE), 0)
  const axis = getDominantAxis(...faces[0]!.samples.face.normal)
  const rowStride = 2 ** 14
  const neighbours: number[][] = []
  const buckets = new Map<number, number[]>()
  for (let patch = 0; patch < areas.length; patch++) {
    if (patch % 256 === 255) yield 0
    const column = Math.floor(origins[patch * 3 + ((axis + 1) % 3)]! / maxDistance)
    const bucket = column + Math.floor(origins[patch * 3 + ((axis + 2) % 3)]! / maxDistance) * rowStride
    neighbours.push([patch])
    for (let offset = 0; offset < 9; offset++) {
      for (const other of buckets.get(bucket + (offset % 3) - 1 + (Math.floor(offset / 3) - 1) * rowStride) ?? []) {
        const linkDistance = Math.max(linkDistances[patch]!, linkDistances[other]!)
        if (getSquaredDistance(origins, patch, origins, other) > linkDistance * linkDistance) continue
        if (isSeparated(tracer, origins, patch, origins, other)) continue
        neighbours[patch]!.push(other)
        neighbours[other]!.push(patch)
      }
    }
    buckets.getOrInsertComputed(bucket, () => []).push(patch)
  }
  const linkOffsets = new Uint32Array(areas.length + 1)
  for (const [patch, others] of neighbours.entries()) linkOffsets[patch + 1] = linkOffsets[patch]! + others.length
  const links = new Uint32Array(linkOffsets[areas.length]!)
  for (const [patch, others] of neighbours.entries()) links.set(others, linkOffsets[patch])
  return { faces, origins, areas, linkOffsets, links, maxDistance }
}

/**
 * Three numbers for each luxel of the face whose first patch in `plane` is `firstPatch`, from three in `patchLight` for
 * each patch of the plane. `null` if all are 0.
 */
export function interpolatePatchLight(
  { origins, areas, linkOffsets, links }: PatchPlane,
  { samples: { positions, nearestValid }, luxelPatches, patchSize }: FacePatches,
  firstPatch: number,
  patchLight: Float32Array,
): Float32Array | null {
  const inverseSquaredRadius = 1 / (patchSize * FILTER_RADIUS) ** 2
  let light: Float32Array | null = null
  for (let index = 0; index < luxelPatches.length; index++) {
    const own = firstPatch + luxelPatches[index]!
    const source = nearestValid[index]!
    let red = 0
    let green = 0
    let blue = 0
    let totalWeight = 0
    for (let link = linkOffsets[own]!; link < linkOffsets[own + 1]!; link++) {
      const patch = links[link]!
      const falloff = Math.max(
        patch === own ? 1e-3 : 0,
        1 - getSquaredDistance(positions, source, origins, patch) * inverseSquaredRadius,
      )
      const weight = falloff * falloff * areas[patch]!
      red += patchLight[patch * 3]! * weight
      green += patchLight[patch * 3 + 1]! * weight
      blue += patchLight[patch * 3 + 2]! * weight
      totalWeight += weight
    }
    if (red === 0 && green === 0 && blue === 0) continue
    light ??= new Float32Array(luxelPatches.length * 3)
    light[index * 3] = red / totalWeight
    light[index * 3 + 1] = green / totalWeight
    light[index * 3 + 2] = blue / totalWeight
  }
  return light
}

import type { PlanePoints } from '../geometry/plane.ts'
import { readVec3 } from '../geometry/vec3.ts'
import type { Projection } from './projection.ts'

/** Where each number of a face stands in a slab. The nine point coordinates come first. */
export const S_AXIS = 9
export const S_SHIFT = 12
export const T_AXIS = 13
export const T_SHIFT = 16
export const ROTATION = 17
export const S_SCALE = 18
export const T_SCALE = 19
/** Three numbers that depend on the dialect: see `Face.extras`. */
export const EXTRAS = 20
export const FACE_SIZE = 23

/** The faces of many brushes, in a few flat arrays. A slab never changes once a document holds it. */
export interface FaceSlab {
  /** `FACE_SIZE` numbers per face. */
  readonly numbers: Float64Array
  readonly textures: string[]
  readonly materials: string[]
  /** Per face, the start and end of its text in the file that was opened; both 0 for a new face. */
  readonly sources: Uint32Array
}

/** One face, unpacked. */
export interface Face {
  readonly points: PlanePoints
  readonly texture: string
  readonly projection: Projection
  /**
   * Nightfire: surface flags, lightmap scale, lightmap rotation. Quake 2: contents, flags, value.
   * `null` where the face line has none.
   */
  readonly extras: readonly [number, number, number] | null
  /** Nightfire only; empty elsewhere. */
  readonly material: string
  /** The text that the face was read from, whose spelling the writer keeps for every value that did not change. */
  readonly source: readonly [start: number, end: number] | null
}

export function createSlab(faceCount: number): FaceSlab {
  return {
    numbers: new Float64Array(faceCount * FACE_SIZE),
    textures: [],
    materials: [],
    sources: new Uint32Array(faceCount * 2),
  }
}

export function unpackFace({ numbers, textures, materials, sources }: FaceSlab, index: number): Face {
  const at = index * FACE_SIZE
  return {
    points: [readVec3(numbers, at), readVec3(numbers, at + 3), readVec3(numbers, at + 6)],
    texture: textures[index]!,
    projection: {
      s: { axis: readVec3(numbers, at + S_AXIS), shift: numbers[at + S_SHIFT]!, scale: numbers[at + S_SCALE]! },
      t: { axis: readVec3(numbers, at + T_AXIS), shift: numbers[at + T_SHIFT]!, scale: numbers[at + T_SCALE]! },
      rotation: numbers[at + ROTATION]!,
    },
    extras: Number.isNaN(numbers[at + EXTRAS]) ? null : readVec3(numbers, at + EXTRAS),
    material: materials[index]!,
    source: sources[index * 2 + 1] ? [sources[index * 2]!, sources[index * 2 + 1]!] : null,
  }
}

/** Slabs fill in order: `index` is the next free face, or one already written. */
export function packFace(slab: FaceSlab, index: number, face: Face): void {
  const { numbers } = slab
  const at = index * FACE_SIZE
  const { s, t, rotation } = face.projection
  for (let axis = 0; axis < 3; axis++) {
    for (let point = 0; point < 3; point++) numbers[at + point * 3 + axis] = face.points[point]![axis]!
    numbers[at + S_AXIS + axis] = s.axis[axis]!
    numbers[at + T_AXIS + axis] = t.axis[axis]!
    numbers[at + EXTRAS + axis] = face.extras?.[axis] ?? NaN
  }
  numbers[at + S_SHIFT] = s.shift
  numbers[at + T_SHIFT] = t.shift
  numbers[at + ROTATION] = rotation
  numbers[at + S_SCALE] = s.scale
  numbers[at + T_SCALE] = t.scale
  slab.textures[index] = face.texture
  slab.materials[index] = face.material
  slab.sources[index * 2] = face.source?.[0] ?? 0
  slab.sources[index * 2 + 1] = face.source?.[1] ?? 0
}

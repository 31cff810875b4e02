import { getFace, type Brush } from '../../document/brush.ts'
import { isSameKey } from '../../document/entity.ts'
import { EXTRAS, FACE_SIZE, ROTATION, S_AXIS, S_SCALE, T_AXIS, T_SCALE } from '../../document/face-slab.ts'
import { getEffectiveScale } from '../../document/projection.ts'
import { hasMaterials, type Dialect } from '../../games/dialects.ts'
import { dot, equal, mapAxes, readVec3, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { getExplicitAttributes } from '../../queries/explicit-attributes.ts'
import { isRigid, pairFaces } from './pair-faces.ts'
import { areCoplanar, areParallel, computeBrushPlanes, type BrushPlanes } from './planes.ts'

/** Whether faces of the two dialects can stand in one file. */
export const areDialectsCompatible = (a: Dialect, b: Dialect): boolean =>
  a.storesAxes === b.storesAxes && hasMaterials(a) === hasMaterials(b)

/** The parts of a face that change one by one, as bits. */
export const PLANE_BIT = 1
export const TEXTURE_BIT = 2
export const ALIGNMENT_BIT = 4
export const FLAGS_BIT = 8
export const MATERIAL_BIT = 16
export const LIGHTMAP_BIT = 32
/** Not a part: the plane also faces another way. */
export const TILTED_BIT = 64

export interface BrushDifference {
  /** For each face of the earlier brush, its index in the later one, or -1. */
  readonly pairs: readonly number[]
  /** The brush was turned or mirrored, and kept its size. */
  readonly isRotated: boolean
  /** For each face of the earlier brush, the parts that differ. */
  readonly parts: readonly number[]
  /** The faces that only the later brush has. */
  readonly added: readonly number[]
  /** Set if the brush moved and kept its shape. */
  readonly offset: Vec3 | null
}

/** What differs between the faces of two versions of a brush, beyond order and rounding; `null` if nothing does. */
export function compareFaces(before: Brush, after: Brush, storesAxes: boolean): BrushDifference | null {
  if (haveSameNumbers(before, after)) return null
  const difference = diffFaces(before, after, storesAxes)
  return isReshaped(difference) || difference.parts.some(Boolean) ? difference : null
}

export const isReshaped = ({ parts, pairs, added }: BrushDifference): boolean =>
  added.length > 0 || pairs.includes(-1) || parts.some((part) => part & PLANE_BIT)

export function diffFaces(before: Brush, after: Brush, storesAxes: boolean): BrushDifference {
  const a = computeBrushPlanes(before)
  const b = computeBrushPlanes(after)
  const pairs = pairFaces(before, a, after, b)
  const plain = diffPairedFaces(pairs, before, a, after, b, storesAxes)
  const inOrder = pairs.map((_, face) => face)
  if (before.faceCount !== after.faceCount || inOrder.every((face) => areParallel(a, face, b, face))) return plain
  // Editors also sort faces. Where the shape looks the same after a turn, only the textures can tell that it was one.
  const isOdd = (part: number, face: number): boolean =>
    (part & TEXTURE_BIT) !== 0 ||
    ((part & ALIGNMENT_BIT) !== 0 &&
      !isTextureLocked(before, face, after, pairs[face]!, storesAxes, plain.offset ?? ZERO))
  const looksSame = plain.offset !== null || !isReshaped(plain)
  if ((looksSame && plain.parts.filter(isOdd).length < 2) || !isRigid(before, after)) return plain
  const turned = diffPairedFaces(inOrder, before, a, after, b, storesAxes)
  return looksSame && turned.parts.some((part) => part & TEXTURE_BIT) ? plain : { ...turned, isRotated: true }
}

function diffPairedFaces(
  pairs: readonly number[],
  before: Brush,
  a: BrushPlanes,
  after: Brush,
  b: BrushPlanes,
  storesAxes: boolean,
): BrushDifference {
  let keptShape = before.faceCount === after.faceCount
  const parts = pairs.map((pair, face) => {
    keptShape &&= pair >= 0 && areCoplanar(a, face, b, pair, b.centre)
    if (pair < 0) return 0
    const plane = areCoplanar(a, face, b, pair) ? 0 : areParallel(a, face, b, pair) ? PLANE_BIT : PLANE_BIT | TILTED_BIT
    return plane | diffFaceAttributes(before, face, after, pair, storesAxes)
  })
  const added: number[] = []
  for (let face = 0; face < after.faceCount; face++) if (!pairs.includes(face)) added.push(face)
  const moved = keptShape && parts.some((part) => part & PLANE_BIT)
  const offset = moved ? mapAxes((axis) => Math.round((b.centre[axis] - a.centre[axis]) * 1e4) / 1e4 + 0) : ZERO
  return { pairs, isRotated: false, parts, added, offset: equal(offset, ZERO) ? null : offset }
}

function haveSameNumbers(a: Brush, b: Brush): boolean {
  if (a.faceCount !== b.faceCount) return false
  for (let at = 0; at < a.faceCount * FACE_SIZE; at++) {
    const ours = a.slab.numbers[a.firstFace * FACE_SIZE + at]
    const theirs = b.slab.numbers[b.firstFace * FACE_SIZE + at]
    if (ours !== theirs && !Object.is(ours, theirs)) return false
  }
  for (let face = 0; face < a.faceCount; face++) if (diffFaceNames(a, face, b, face)) return false
  return true
}

const diffFaceNames = (a: Brush, faceA: number, b: Brush, faceB: number): number =>
  (isSameKey(a.slab.textures[a.firstFace + faceA]!, b.slab.textures[b.firstFace + faceB]!) ? 0 : TEXTURE_BIT) |
  (isSameKey(a.slab.materials[a.firstFace + faceA]!, b.slab.materials[b.firstFace + faceB]!) ? 0 : MATERIAL_BIT)

/** Hammer and Gearcraft write six digits. */
const isNearlyEqual = (a: number, b: number, least = 1e-5): boolean => Math.abs(a - b) <= least + 1e-5 * Math.abs(a)

const SHIFT_TOLERANCE = 2e-3
/** Every texture's size is a multiple of this. */
const MIN_TEXTURE_SIZE = 8

/** The parts other than the plane in which two faces differ. */
export function diffFaceAttributes(a: Brush, faceA: number, b: Brush, faceB: number, storesAxes: boolean): number {
  const [x, y] = [a.slab.numbers, b.slab.numbers]
  const i = (a.firstFace + faceA) * FACE_SIZE
  const j = (b.firstFace + faceB) * FACE_SIZE
  let parts = diffFaceNames(a, faceA, b, faceB)
  if (!isAligned(a, faceA, b, faceB, storesAxes, ZERO)) parts |= ALIGNMENT_BIT
  const isNightfire = a.slab.materials[a.firstFace + faceA] !== ''
  if (isNightfire !== (b.slab.materials[b.firstFace + faceB] !== '')) {
    const { material, flags, lightmap } = getExplicitAttributes(isNightfire ? getFace(a, faceA) : getFace(b, faceB))
    return (
      (parts & ~MATERIAL_BIT) | (material ? MATERIAL_BIT : 0) | (flags ? FLAGS_BIT : 0) | (lightmap ? LIGHTMAP_BIT : 0)
    )
  }
  // Quake 2's numbers are 0 where they are left out, and all three are flags.
  if ((x[i + EXTRAS] || 0) !== (y[j + EXTRAS] || 0)) parts |= FLAGS_BIT
  for (let extra = EXTRAS + 1; extra < FACE_SIZE; extra++) {
    const ours = x[i + extra] || 0
    const theirs = y[j + extra] || 0
    if (isNightfire ? !isNearlyEqual(ours, theirs) : ours !== theirs) parts |= isNightfire ? LIGHTMAP_BIT : FLAGS_BIT
  }
  return parts
}

/** What texture lock adds to the shift of the axis at `axis` when its face moves by `offset`. */
export const computeLockShift = (numbers: Float64Array, face: number, axis: number, offset: Vec3): number =>
  offset === ZERO
    ? 0
    : -dot(readVec3(numbers, face + axis), offset) /
      getEffectiveScale(numbers[face + (axis === S_AXIS ? S_SCALE : T_SCALE)]!)

/** Whether the texture moved along with the face. Some editors keep a carried shift within the texture's size. */
export const isTextureLocked = (
  a: Brush,
  faceA: number,
  b: Brush,
  faceB: number,
  storesAxes: boolean,
  offset: Vec3,
): boolean => isAligned(a, faceA, b, faceB, storesAxes, offset, MIN_TEXTURE_SIZE)

/** Whether the texture lies on `b` as on `a`, carried along by `offset`, give or take whole `period`s. */
export function isAligned(
  a: Brush,
  faceA: number,
  b: Brush,
  faceB: number,
  storesAxes: boolean,
  offset: Vec3,
  period = Infinity,
): boolean {
  const x = a.slab.numbers
  const y = b.slab.numbers
  const i = (a.firstFace + faceA) * FACE_SIZE
  const j = (b.firstFace + faceB) * FACE_SIZE
  if (!storesAxes && !isNearlyEqual((x[i + ROTATION]! - y[j + ROTATION]! + 720.5) % 360, 0.5, 1e-3)) return false
  for (let axis = S_AXIS, scale = S_SCALE; axis <= T_AXIS; axis += T_AXIS - S_AXIS, scale++) {
    const ours = getEffectiveScale(x[i + scale]!)
    const theirs = getEffectiveScale(y[j + scale]!)
    if (!storesAxes && !isNearlyEqual(ours, theirs, 1e-6)) return false
    for (let at = axis; storesAxes && at < axis + 3; at++) {
      if (!isNearlyEqual(x[i + at]!, (y[j + at]! * ours) / theirs)) return false
    }
    const shift = x[i + axis + 3]! + computeLockShift(x, i, axis, offset)
    const laps = period === Infinity ? 0 : Math.round((shift - y[j + axis + 3]!) / period) * period
    if (!isNearlyEqual(shift, y[j + axis + 3]! + laps, SHIFT_TOLERANCE)) return false
  }
  return true
}

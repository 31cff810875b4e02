import { getFace, type Brush } from '../../document/brush.ts'
import type { Face } from '../../document/face-slab.ts'
import { buildBrushSolid } from '../../document/solids.ts'
import { buildSolidFromSides } from '../../geometry/build-solid.ts'
import { computePlane } from '../../geometry/plane.ts'
import { COMPILER_DISTANCE_EPSILON } from '../../geometry/tolerances.ts'
import { dot, equal, type Vec3 } from '../../geometry/vec3.ts'
import {
  ALIGNMENT_BIT,
  diffFaceAttributes,
  diffFaces,
  FLAGS_BIT,
  isAligned,
  isReshaped,
  isTextureLocked,
  LIGHTMAP_BIT,
  MATERIAL_BIT,
  PLANE_BIT,
  TEXTURE_BIT,
  TILTED_BIT,
  type BrushDifference,
} from '../diff/compare-brushes.ts'
import { computeBrushPlanes, getDepthBehindFace } from '../diff/planes.ts'
import type { MergeSide } from './markers.ts'
import { sanitizeCommentText } from './merge-keys.ts'
import {
  getOtherSide,
  mapVersions,
  MERGE_SIDES,
  mergeOrder,
  type ThreeWay,
  mapSides,
  type PerMergeSide,
} from './versions.ts'

/** A face of the merged brush: its index in each version, or -1, and the parts that each side has to give. */
export interface MergedFace extends ThreeWay<number> {
  readonly changedParts: Record<MergeSide, number>
  /** The other side moved the brush with texture lock by this much, so the alignment that is given must follow. */
  lockOffset: Vec3 | null
}

/**
 * The faces of a brush that both sides may have changed, or why their shapes cannot be joined. Where both have to
 * give the same part of a face, they clash.
 */
export type FaceMergeResult =
  | string
  | { readonly faces: readonly MergedFace[]; readonly conflictMessage: string | null }

type SideDifferences = PerMergeSide<BrushDifference>

const formatRoundedNumbers = (numbers: readonly number[]): string =>
  numbers.map((number) => Number(number.toFixed(3))).join(' ')

/** The parts in which two sides can clash, and how to tell their versions apart. */
const PARTS: readonly (readonly [bit: number, name: string, valueOf: (face: Face) => string])[] = [
  [TEXTURE_BIT, 'texture', ({ texture }) => sanitizeCommentText(texture)],
  [
    ALIGNMENT_BIT,
    'alignment',
    ({ projection: { s, t } }) =>
      `shift ${formatRoundedNumbers([s.shift, t.shift])} at scale ${formatRoundedNumbers([s.scale, t.scale])}`,
  ],
  [FLAGS_BIT, 'flags', ({ extras, material }) => formatRoundedNumbers(extras?.slice(0, material ? 1 : 3) ?? [0])],
  [MATERIAL_BIT, 'material', ({ material }) => sanitizeCommentText(material)],
  [LIGHTMAP_BIT, 'lightmap', ({ extras }) => formatRoundedNumbers(extras!.slice(1))],
]

/** Names both versions, since they stand in one place and the views cannot show them apart. */
function describeFaceConflict(faces: readonly MergedFace[], brushes: ThreeWay<Brush>): string | null {
  for (const [bit, name, valueOf] of PARTS) {
    const face = faces.find(
      ({ ours, theirs, changedParts }) => ours >= 0 && theirs >= 0 && changedParts.ours & changedParts.theirs & bit,
    )
    if (!face) continue
    const { ours, theirs } = mapSides((side) => valueOf(getFace(brushes[side], face[side])))
    return ours === theirs
      ? `Both sides changed the ${name} of the same face.`
      : `We set a face's ${name} to ${ours}, and they to ${theirs}.`
  }
  return null
}

export function mergeFaces(brushes: ThreeWay<Brush>, storesAxes: boolean): FaceMergeResult {
  const changes = mapSides((side) => diffFaces(brushes.base, brushes[side], storesAxes))
  const bothShaped = isReshaped(changes.ours) && isReshaped(changes.theirs)
  const between = bothShaped ? diffFaces(brushes.ours, brushes.theirs, storesAxes) : null
  const shapesDiffer = between !== null && isReshaped(between)
  const validationError = shapesDiffer ? findShapeConflict(brushes, changes) : null
  if (validationError) return validationError

  if (
    MERGE_SIDES.some(
      (side) =>
        isRotatedAndReordered(brushes.base, brushes[side], changes[side]) &&
        changes[getOtherSide(side)].parts.some((part) => part & ~TILTED_BIT & ~PLANE_BIT),
    ) &&
    (!between || shapesDiffer)
  ) {
    return 'One side turned this brush, and the other changed a face of it.'
  }

  const matches = matchFaceVersions(brushes, changes, between)
  const faces = matches.filter((face) => face.base < 0 || (face.ours >= 0 && face.theirs >= 0))
  const isLost = (face: MergedFace): boolean =>
    face.base >= 0 && (face.ours < 0 ? face.changedParts.theirs : face.theirs < 0 ? face.changedParts.ours : 0) !== 0
  if (matches.some(isLost)) return 'One side cut away a face of this brush, and the other changed it.'

  let collisions = 0
  for (const face of faces.filter(({ ours, theirs }) => ours >= 0 && theirs >= 0)) {
    const { changedParts } = face
    const diffAttributes = (): number =>
      diffFaceAttributes(brushes.ours, face.ours, brushes.theirs, face.theirs, storesAxes)
    if (face.base < 0) changedParts.ours = changedParts.theirs = diffAttributes()
    else if (changedParts.ours && changedParts.theirs) {
      const samePlane = between?.pairs[face.ours] === face.theirs && !(between.parts[face.ours]! & PLANE_BIT)
      const differing = diffAttributes() | (samePlane ? 0 : PLANE_BIT)
      if (
        !samePlane &&
        MERGE_SIDES.some((side) => changedParts[side] & TILTED_BIT && changedParts[getOtherSide(side)] & ALIGNMENT_BIT)
      ) {
        return 'One side turned a face of this brush, and the other aligned its texture.'
      }
      changedParts.theirs &= ~TILTED_BIT & (differing | ~changedParts.ours)
    }
    if (face.base >= 0) for (const side of MERGE_SIDES) propagateTextureLock(face, side, brushes, changes, storesAxes)
    collisions |= changedParts.ours & changedParts.theirs
  }
  if (collisions & PLANE_BIT) return 'Both sides moved the same face of this brush.'
  if (shapesDiffer && !isValidMergedBrush(faces, brushes)) {
    return 'Both sides reshaped this brush, and the two changes together would spoil it.'
  }
  return { faces, conflictMessage: describeFaceConflict(faces, brushes) }
}

/** Whether a brush kept its size but not its direction, and its faces are in another order, so that none can be told. */
function isRotatedAndReordered(before: Brush, after: Brush, change: BrushDifference): boolean {
  if (change.isRotated || change.offset || before.faceCount !== after.faceCount || !isReshaped(change)) return false
  const [a, b] = [before, after].map((brush) => {
    const { planes, centre } = computeBrushPlanes(brush)
    return Float64Array.from({ length: brush.faceCount }, (_, face) => getDepthBehindFace(planes, face, centre)).sort()
  })
  return a!.every((away, at) => Math.abs(away - b![at]!) < COMPILER_DISTANCE_EPSILON)
}

/** Changes of shape join only if each is to a few faces. A move leaves behind whatever the other side cut. */
function findShapeConflict(brushes: ThreeWay<Brush>, changes: SideDifferences): string | null {
  const { ours, theirs } = mapSides((side) => changes[side].offset)
  if (ours && theirs)
    return `We moved this brush by ${formatRoundedNumbers(ours)}, and they by ${formatRoundedNumbers(theirs)}.`
  const fits = MERGE_SIDES.every((side) => {
    const { offset, isRotated, parts, pairs } = changes[side]
    if (!offset)
      return !isRotated && pairs.filter((pair, face) => pair < 0 || parts[face]! & PLANE_BIT).length * 2 <= pairs.length
    const other = changes[getOtherSide(side)]
    const made = [...other.added, ...other.pairs.filter((_, face) => other.parts[face]! & PLANE_BIT)]
    const normals = made.map((face) => computePlane(getFace(brushes[getOtherSide(side)], face).points).normal)
    return normals.every((normal) => Math.abs(dot(normal, offset)) < COMPILER_DISTANCE_EPSILON)
  })
  return fits ? null : 'Both sides changed the shape or the place of this brush.'
}

/** Every face of every version, in the merged order. */
function matchFaceVersions(
  brushes: ThreeWay<Brush>,
  changes: SideDifferences,
  between: BrushDifference | null,
): readonly MergedFace[] {
  const lists = mapVersions((): MergedFace[] => [])
  const add = (base: number, ours: number, theirs: number): void => {
    const gives = { ours: changes.ours.parts[base] ?? 0, theirs: changes.theirs.parts[base] ?? 0 }
    const face = { base, ours, theirs, changedParts: gives, lockOffset: null }
    if (base >= 0) lists.base[base] = face
    if (ours >= 0) lists.ours[ours] = face
    if (theirs >= 0) lists.theirs[theirs] = face
  }
  for (let face = 0; face < brushes.base.faceCount; face++)
    add(face, changes.ours.pairs[face]!, changes.theirs.pairs[face]!)
  for (const face of changes.ours.added) {
    const twin = between && !(between.parts[face]! & PLANE_BIT) ? between.pairs[face]! : -1
    add(-1, face, changes.theirs.added.includes(twin) ? twin : -1)
  }
  for (const face of changes.theirs.added) if (!lists.theirs[face]) add(-1, -1, face)
  return mergeOrder(lists)
}

/** Where `mover` only took the texture along, the other side's alignment is used, and goes along in its turn. */
function propagateTextureLock(
  face: MergedFace,
  mover: MergeSide,
  brushes: ThreeWay<Brush>,
  changes: SideDifferences,
  storesAxes: boolean,
): void {
  const { offset, pairs, parts } = changes[mover]
  const other = getOtherSide(mover)
  if (!offset || !(face.changedParts[other] & ALIGNMENT_BIT)) return
  // A shift that stayed the same shows texture lock only if it did not have to change.
  const isLocked = pairs.every((pair, index) => {
    const isCarried = parts[index]! & ALIGNMENT_BIT ? isTextureLocked : isAligned
    return isCarried(brushes.base, index, brushes[mover], pair, storesAxes, offset)
  })
  if (!isLocked) return
  const movedToo = changes[other].offset !== null && equal(changes[other].offset, offset)
  if (movedToo && !(face.changedParts[mover] & ALIGNMENT_BIT)) return
  face.changedParts[mover] &= ~ALIGNMENT_BIT
  if (!movedToo) face.lockOffset = offset
}

/** Whether the joined planes enclose something, and each face that showed on its side still does. */
function isValidMergedBrush(faces: readonly MergedFace[], brushes: ThreeWay<Brush>): boolean {
  const sides = faces.map((face): MergeSide =>
    face.ours < 0 || face.changedParts.theirs & PLANE_BIT ? 'theirs' : 'ours',
  )
  const solid = buildSolidFromSides(faces.map((face, at) => getFace(brushes[sides[at]!], face[sides[at]!])))
  const own = mapSides((side) => buildBrushSolid(brushes[side]))
  return (
    solid.volume > 0 &&
    faces.every((face, at) => solid.getVertexCount(at) > 0 || own[sides[at]!].getVertexCount(face[sides[at]!]) === 0)
  )
}

import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import type { TextureSize } from '../../base/texture-image.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, type Projection } from '../../document/projection.ts'
import { getTargetFaces, type FaceRef, type Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import { PARALLEL_EPSILON } from '../../geometry/tolerances.ts'
import { cross, distance, dot, normalize, scale, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { getOtherFace, groupJointsByFace } from '../../queries/joints.ts'
import { CORNER_COSINE, isTexturedFace } from '../../queries/seams.ts'
import type { VisibleAreaQuery } from '../../queries/visible-area.ts'
import { findVisibleJoints, type VisibleJoint } from '../../queries/visible-joints.ts'
import { getProjectionDirection } from '../../texturing/axes.ts'
import { projectOntoPlane } from '../../texturing/face-frame.ts'
import { getEdges, isSameFace, resolveFace, type ResolvedFace } from '../../texturing/resolved-face.ts'
import { repairEdgeOnProjection, storeProjection } from '../../texturing/store-projection.ts'
import { computeSeamlessGap } from '../../texturing/texel-gap.ts'
import { computeTexelTransform, transformOffsetTexels } from '../../texturing/texel-transform.ts'
import type { SizeLookup } from '../../texturing/texture-size.ts'
import { wrapProjection } from '../../texturing/wrap.ts'
import { commitFaces, createProjectionChange, type ProjectionChange } from './commit.ts'

/** How much a seam shows for each unit of its length, by the kind of joint. */
const SEAM_WEIGHTS = {
  smooth: 4,
  verticalCorner: 1,
  /** As between a wall and a floor, where a break is expected. */
  otherCorner: 2 ** -6,
  /** As `otherCorner`, where a wrap would turn a texture sideways or upside down. */
  rotatingCorner: 2 ** -12,
}

/** Seams are moved, without being fewer, only if that brings their weight below this fraction. */
const MAX_RELOCATION_RATIO = 0.9

interface WeightedJoint extends VisibleJoint {
  readonly weight: number
}

interface JointGraph {
  readonly doc: MapDocument
  readonly faces: readonly ResolvedFace[]
  readonly jointsByFace: readonly (readonly WeightedJoint[])[]
}

/** Faces of one texture that visible joints connect, in breadth-first order from the face that keeps its projection. */
interface FaceComponent extends JointGraph {
  readonly members: readonly number[]
  readonly joints: readonly WeightedJoint[]
  readonly size: TextureSize | undefined
}

/** The new projections of a component, by face index. */
type Alignment = ReadonlyMap<number, Projection>

export type SeamFixResult = EditResult & {
  readonly alignedFaceCount?: number
  readonly remainingSeamCount?: number
}

function getJointKind(a: ResolvedFace, b: ResolvedFace, { segment }: VisibleJoint): keyof typeof SEAM_WEIGHTS {
  if (dot(a.plane.normal, b.plane.normal) >= CORNER_COSINE) return 'smooth'
  const hinge = normalize(subtract(segment[1], segment[0]))
  if (Math.abs(hinge[2]) >= CORNER_COSINE) return 'verticalCorner'
  const unfoldColumns = ({ projection: { t }, plane: { normal } }: ResolvedFace): Vec3 => {
    const down = normalize(scale(projectOntoPlane(t.axis, normal), getEffectiveScale(t.scale)))
    return [dot(down, hinge), dot(down, cross(normal, hinge)), 0]
  }
  return dot(unfoldColumns(a), unfoldColumns(b)) >= CORNER_COSINE ? 'otherCorner' : 'rotatingCorner'
}

/** Breadth-first search over the joints that `accepts`. Maps each face to the joint by which it was reached. */
function traverseJoints(
  { jointsByFace }: JointGraph,
  start: number,
  accepts: (joint: WeightedJoint) => boolean = () => true,
): Map<number, WeightedJoint | null> {
  const reached = new Map<number, WeightedJoint | null>([[start, null]])
  for (const face of reached.keys())
    for (const joint of jointsByFace[face]!) if (accepts(joint)) reached.getOrInsert(getOtherFace(joint, face), joint)
  return reached
}

/** A face of the largest seamless part of `members`, by the sum of perimeters, so that the least has to move. */
function findAnchorFace(graph: JointGraph, members: Iterable<number>): number {
  const unvisited = new Set(members)
  const parts: { face: number; perimeter: number }[] = []
  for (const face of unvisited) {
    let perimeter = 0
    for (const member of traverseJoints(graph, face, ({ gap }) => gap !== null).keys()) {
      unvisited.delete(member)
      for (const [start, end] of getEdges(graph.faces[member]!.polygon)) perimeter += distance(start, end)
    }
    parts.push({ face, perimeter })
  }
  return parts[findMaxIndex(parts, ({ perimeter }) => perimeter)]!.face
}

/** Kruskal's algorithm: the spanning tree that prefers the earlier of `joints`. */
function findSpanningTree(joints: readonly WeightedJoint[]): Set<WeightedJoint> {
  const parents = new Map<number, number>()
  function findRoot(face: number): number {
    for (let parent = parents.get(face); parent !== undefined; parent = parents.get(face)) {
      const grandparent = parents.get(parent) ?? parent
      parents.set(face, grandparent)
      face = grandparent
    }
    return face
  }
  const tree = new Set<WeightedJoint>()
  for (const joint of joints) {
    const from = findRoot(joint.from)
    const to = findRoot(joint.to)
    if (from === to) continue
    parents.set(to, from)
    tree.add(joint)
  }
  return tree
}

function findSeamJoints(
  { faces, size }: FaceComponent,
  joints: readonly WeightedJoint[],
  alignment: Alignment,
): WeightedJoint[] {
  return joints.filter(({ from, to, segment, gap }) => {
    const a = alignment.get(from)
    const b = alignment.get(to)
    return !(a || b ? computeSeamlessGap(a ?? faces[from]!.projection, b ?? faces[to]!.projection, segment, size) : gap)
  })
}

const sumWeights = (joints: readonly WeightedJoint[]): number => joints.reduce((sum, { weight }) => sum + weight, 0)

/** Gives `face` a projection in `alignment` that continues the one beyond `joint`, unless its own does. */
function alignFace(
  component: FaceComponent,
  alignment: Map<number, Projection>,
  face: number,
  joint: WeightedJoint,
): void {
  const { doc, faces, jointsByFace, size } = component
  const target = faces[face]!
  const source = faces[getOtherFace(joint, face)]!
  const changed = alignment.get(getOtherFace(joint, face))
  if (changed ? !joint.gap && computeSeamlessGap(changed, target.projection, joint.segment, size) : joint.gap) return
  const projection = changed ?? source.projection
  const bend = dot(source.plane.normal, target.plane.normal)
  function measureSeams(candidate: Projection): number {
    alignment.set(face, candidate)
    return sumWeights(findSeamJoints(component, jointsByFace[face]!, alignment))
  }
  let aligned: Projection
  if (joint.gap && bend < 1 - PARALLEL_EPSILON) {
    const offset = face === joint.to ? joint.gap : ([-joint.gap[0], -joint.gap[1]] as const)
    aligned = transformOffsetTexels(
      target.projection,
      offset,
      computeTexelTransform(source.projection, projection, source),
    )
  } else {
    aligned = wrapProjection(projection, source.plane, target)
    // Terrain cannot be unfolded, but one projection covers it without a seam.
    const canProject =
      bend >= CORNER_COSINE &&
      bend < 1 - PARALLEL_EPSILON &&
      Math.abs(dot(getProjectionDirection(projection), target.plane.normal)) >= CORNER_COSINE
    if (canProject && measureSeams(projection) < measureSeams(aligned)) aligned = projection
  }
  alignment.set(face, doc.dialect.storesAxes ? aligned : storeProjection(doc.dialect, aligned, target).projection)
}

/** Makes the joints of `tree` seamless, outward from the component's first face. */
function* alignAlongTree(component: FaceComponent, tree: ReadonlySet<WeightedJoint>): Task<Alignment> {
  const alignment = new Map<number, Projection>()
  for (const [face, joint] of traverseJoints(component, component.members[0]!, (candidate) => tree.has(candidate))) {
    yield 0
    const { projection, plane } = component.faces[face]!
    if (joint) alignFace(component, alignment, face, joint)
    else {
      const repaired = repairEdgeOnProjection(projection, plane.normal)
      if (repaired !== projection) alignment.set(face, repaired)
    }
  }
  return alignment
}

/**
 * The least visible result of three, the earliest among equals: no change, a tree that keeps the seamless joints, and
 * the tree of the most visible joints. Among equally visible joints, seams fall on the farthest from the first face.
 */
function* findBestAlignment(component: FaceComponent): Task<{ alignment: Alignment; seams: WeightedJoint[] }> {
  const byWeight = component.joints.toSorted((a, b) => b.weight - a.weight)
  const seams = byWeight.filter(({ gap }) => !gap)
  let best = { alignment: new Map() as Alignment, seams }
  const orders = [
    [...byWeight.filter(({ gap }) => gap), ...seams],
    ...(seams.length < byWeight.length ? [byWeight] : []),
  ]
  for (const joints of orders) {
    if (best.seams.length === 0) break
    const alignment = yield* alignAlongTree(component, findSpanningTree(joints))
    const remaining = findSeamJoints(component, joints, alignment)
    const maxRatio = remaining.length < best.seams.length ? 1 : MAX_RELOCATION_RATIO
    if (sumWeights(remaining) < maxRatio * sumWeights(best.seams)) best = { alignment, seams: remaining }
  }
  return best
}

/**
 * Aligns the selection's neighbouring faces of one texture, outward from `start`, which keeps its projection and need
 * not be selected. Faces that are not connected to it align to their own largest seamless part.
 */
export const fixSeams = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  visibleArea: VisibleAreaQuery,
  getSize: SizeLookup,
  start: FaceRef | null = null,
): Task<SeamFixResult> {
  const targets = getTargetFaces(doc, selection)
  const refs = start ? [start, ...targets.filter((ref) => !isSameFace(ref, start))] : targets
  const faces: ResolvedFace[] = []
  for (const [index, ref] of refs.entries()) {
    yield (0.1 * index) / refs.length
    if (isTexturedFace(doc, doc.brushes.get(ref.brush)!, ref.face)) faces.push(resolveFace(doc, ref))
  }
  const visibleJoints = yield* scaleProgress(findVisibleJoints.asTask(doc, faces, visibleArea, getSize), 0.1, 0.6)
  const weighted = visibleJoints.map((joint): WeightedJoint => {
    const { from, to, segment, visibleLength, gap } = joint
    // Rounding makes the joints of a regular shape equal.
    const weight = Math.ceil(visibleLength - 0.01) * SEAM_WEIGHTS[getJointKind(faces[from]!, faces[to]!, joint)]
    return { from, to, segment, visibleLength, gap, weight }
  })
  const graph: JointGraph = { doc, faces, jointsByFace: groupJointsByFace(faces.length, weighted) }
  const unvisited = new Set(faces.keys())
  const changes: ProjectionChange[] = []
  let remainingSeamCount = 0
  for (const first of unvisited) {
    if (graph.jointsByFace[first]!.every(({ gap }) => gap)) continue
    const reached = traverseJoints(graph, first)
    const anchor = start && reached.has(0) && isSameFace(faces[0]!, start) ? 0 : findAnchorFace(graph, reached.keys())
    const members = [...traverseJoints(graph, anchor).keys()]
    const joints = [...new Set(members.flatMap((member) => graph.jointsByFace[member]!))]
    const component = { ...graph, members, joints, size: getSize(faces[first]!.texture) }
    const progress = 0.6 + (0.2 * first) / faces.length
    const { alignment, seams } = yield* scaleProgress(findBestAlignment(component), progress, progress)
    for (const member of members) unvisited.delete(member)
    for (const [face, projection] of alignment) changes.push(createProjectionChange(faces[face]!, projection))
    remainingSeamCount += seams.length
  }
  const result = yield* scaleProgress(commitFaces.asTask(doc, selection, 'Fix Seams', changes), 0.8, 1)
  return { ...result, alignedFaceCount: changes.length, remainingSeamCount }
})

import { findMaxIndex } from '../../base/find-max-index.ts'
import { defineTask, mapTask, scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import { getEffectiveScale, getTexel, getTexelCoordinate, type Projection } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import type { EditResult } from '../../document/transaction.ts'
import {
  add,
  computeCentroid,
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../geometry/vec3.ts'
import { MIN_CONTACT_LENGTH } from '../../queries/contact.ts'
import { findJoints, getOtherFace, groupJointsByFace } from '../../queries/joints.ts'
import { createProjection, getTexelSize } from '../../texturing/create-projection.ts'
import { createFrameAlong, projectOntoPlane } from '../../texturing/face-frame.ts'
import {
  getEdges,
  resolveFace,
  resolveTargetFaces,
  type FaceEdge,
  type ResolvedFace,
  type Segment,
} from '../../texturing/resolved-face.ts'
import { storeProjection } from '../../texturing/store-projection.ts'
import { addWarning, SPLIT_TRIM_HINT } from '../face-warnings.ts'
import { projectTargets } from './align.ts'
import { commitFaces, createProjectionChange, type ProjectionChange } from './commit.ts'
import type { JointOptions } from './keep-joints.ts'

/** Polygons run anticlockwise, so a top edge runs from right to left. */
function createEdgeProjection(doc: MapDocument, face: ResolvedFace, [right, left]: Segment, u = 0): Projection {
  const frame = createFrameAlong(subtract(right, left), face.plane.normal)
  return createProjection(frame, getTexelSize(doc.dialect, face), left, [u, 0])
}

/**
 * Lays the top of the texture along an edge, from its left end, unmirrored and at the size it had. Without `given`,
 * each face takes the edge that turns its texture least, or the next one clockwise if it has that already.
 */
export const alignToEdge = defineTask(function* (
  doc: MapDocument,
  selection: Selection,
  given?: FaceEdge,
  asOne: JointOptions | null = null,
): Task<EditResult> {
  const edge = given && getEdges(resolveFace(doc, given).polygon)[given.edge]
  return yield* projectTargets(doc, selection, 'Align to Edge', asOne, (face) => {
    if (!edge) return getNextEdgeProjection(doc, face)
    const pierces = length(cross(normalize(subtract(...edge)), face.plane.normal)) < 1e-4
    return pierces ? null : createEdgeProjection(doc, face, edge)
  })
})

function getNextEdgeProjection(doc: MapDocument, face: ResolvedFace): Projection {
  const getDownDirection = ({ t }: Projection): Vec3 =>
    normalize(scale(projectOntoPlane(t.axis, face.plane.normal), getEffectiveScale(t.scale)))
  const requested = getEdges(face.polygon).map((edge) => createEdgeProjection(doc, face, edge))
  // In Quake's standard dialect, the face has only come near to what it was given.
  const stored = requested.map((projection) => storeProjection(doc.dialect, projection, face))
  const cosines = stored.map(({ projection }) => dot(getDownDirection(projection), getDownDirection(face.projection)))
  const nearest = findMaxIndex(cosines, (value) => value)
  const { projection, exact } = stored[nearest]!
  const matchesAt = (vertex: Vec3): boolean => {
    const [u, v] = getTexel(face.projection, vertex)
    return Math.hypot(u - getTexelCoordinate(projection.s, vertex), v - getTexelCoordinate(projection.t, vertex)) < 1e-3
  }
  const hasIt = exact ? face.polygon.every(matchesAt) : cosines[nearest]! > 1 - 1e-9
  return requested.at(hasIt ? nearest - 1 : nearest)!
}

/** Faces in the order in which their outer edges follow each other, from left to right. */
export interface OuterEdgeChain {
  readonly faces: readonly { readonly face: ResolvedFace; readonly edge: Segment }[]
  readonly isClosed: boolean
}

/** A face without neighbours among `faces` is a chain of its own, along its longest edge. */
export function* findOuterEdgeChains(doc: MapDocument, faces: readonly ResolvedFace[]): Task<OuterEdgeChain[]> {
  const joints = groupJointsByFace(faces.length, yield* scaleProgress(findJoints.asTask(doc, faces), 0, 0.7))
  const middle = computeCentroid(faces.map(({ centre }) => centre))
  const findTop = (face: ResolvedFace, index: number): { face: ResolvedFace; edge: Segment } => {
    const flush = joints[index]!.filter(
      (joint) => dot(faces[getOtherFace(joint, index)]!.plane.normal, face.plane.normal) > 0.7,
    )
    return {
      face,
      edge: findOuterEdge(
        face,
        flush.map(({ segment }) => segment),
        middle,
      ),
    }
  }
  const tops = yield* mapTask(faces, findTop, 0.7, 0.8)
  const getCornerKey = ({ plane }: ResolvedFace, vertex: Vec3): string =>
    [...vertex.map((value) => Math.round(value * 50)), ...plane.normal.map((value) => Math.round(value * 2))].join()
  const byLeftEnd = new Map(
    yield* mapTask(tops, (top) => [getCornerKey(top.face, top.edge[1]), top] as const, 0.8, 0.8),
  )
  const rightEnds = new Set(yield* mapTask(tops, ({ face, edge }) => getCornerKey(face, edge[0]), 0.8, 0.8))
  const isFirst = yield* mapTask(tops, ({ face, edge }) => !rightEnds.has(getCornerKey(face, edge[1])), 0.8, 0.8)
  const unvisited = new Set(tops)
  const chains: OuterEdgeChain[] = []
  // Closed rings have no first face, and start anywhere.
  for (const first of [...tops.filter((_, index) => isFirst[index]), ...tops]) {
    yield 1 - (0.2 * unvisited.size) / tops.length
    const chain: typeof tops = []
    let top: typeof first | undefined = first
    while (top && unvisited.delete(top)) {
      chain.push(top)
      top = byLeftEnd.get(getCornerKey(top.face, top.edge[0]))
    }
    if (chain.length > 0) chains.push({ faces: chain, isClosed: top === first })
  }
  return chains
}

/**
 * For the fronts of an arch or the end of a pipe: lays the top of the texture along each face's outer edge, and lets
 * it run on from one face to the next. Warns if that leaves seams which splitting the faces would close.
 */
export const alignToOuterEdges = defineTask(function* (doc: MapDocument, selection: Selection): Task<EditResult> {
  const faces = yield* scaleProgress(resolveTargetFaces.asTask(doc, selection), 0, 0.1)
  const changes: ProjectionChange[] = []
  let isBent = false
  for (const chain of yield* scaleProgress(findOuterEdgeChains(doc, faces), 0.1, 0.8)) {
    yield 0.8
    let u = 0
    for (const [index, { face, edge }] of chain.faces.entries()) {
      const projection = createEdgeProjection(doc, face, edge, u)
      isBent ||= index > 0 && dot(projection.t.axis, changes.at(-1)!.projection.t.axis) < 1 - 1e-6
      changes.push(createProjectionChange(face, projection))
      u = getTexelCoordinate(projection.s, edge[0])
    }
  }
  const result = yield* scaleProgress(commitFaces.asTask(doc, selection, 'Align to Outer Edges', changes), 0.8, 1)
  const canSplit = isBent && doc.dialect.storesAxes && faces.every(({ polygon }) => polygon.length === 4)
  return canSplit ? addWarning(result, `The wedges meet with seams. ${SPLIT_TRIM_HINT}`) : result
})

/** Of the free edges that run from a joint, the longest. Where the ring runs straight, the one farther out. */
function findOuterEdge({ polygon }: ResolvedFace, joints: readonly Segment[], middle: Vec3): Segment {
  const edges = getEdges(polygon)
  const hasJoint = edges.map(([start, end]) => {
    const direction = normalize(subtract(end, start))
    const isOnEdge = (point: Vec3): boolean => length(cross(subtract(point, start), direction)) < MIN_CONTACT_LENGTH
    return joints.some((segment) => segment.every(isOnEdge))
  })
  const isJoint = (index: number): boolean => hasJoint.at(index % edges.length)!
  const free = edges.filter((_, index) => !isJoint(index) && (isJoint(index - 1) || isJoint(index + 1)))
  const choices = free.length > 0 ? free : edges
  return choices[findMaxIndex(choices, ([a, b]) => distance(a, b) + 1e-5 * distance(scale(add(a, b), 0.5), middle))]!
}

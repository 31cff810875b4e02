import { defineTask, type Task } from '../base/task.ts'
import type { MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import { getBrushSolid } from '../document/solids.ts'
import { growBox } from '../geometry/box.ts'
import type { Solid } from '../geometry/solid.ts'
import { SpatialIndex } from '../geometry/spatial-index.ts'
import { dot } from '../geometry/vec3.ts'
import type { ResolvedFace, Segment } from '../texturing/resolved-face.ts'
import { CONTACT_TOLERANCE, findEdgeContact, MIN_CONTACT_LENGTH } from './contact.ts'

/** Where one face continues from a part of another's edge. `from` and `to` are indices of faces. */
export interface Joint {
  readonly from: number
  readonly to: number
  /** Part of an edge of `from`, in its direction. It may cross the interior of `to`, as a wall meets a floor. */
  readonly segment: Segment
}

export const getOtherFace = ({ from, to }: Joint, face: number): number => (face === from ? to : from)

/** For each of `faceCount` faces, its joints. */
export function groupJointsByFace<Item extends Joint>(faceCount: number, joints: readonly Item[]): Item[][] {
  const groups = Array.from({ length: faceCount }, (): Item[] => [])
  for (const joint of joints) {
    groups[joint.from]!.push(joint)
    groups[joint.to]!.push(joint)
  }
  return groups
}

/** Six numbers for each face: the minimum and the maximum of its vertices. */
function packFaceBounds(faces: readonly ResolvedFace[]): Float64Array {
  const bounds = new Float64Array(faces.length * 6)
  faces.forEach(({ polygon }, index) => {
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity
      let max = -Infinity
      for (let vertex = 0; vertex < polygon.length; vertex++) {
        min = Math.min(min, polygon[vertex]![axis]!)
        max = Math.max(max, polygon[vertex]![axis]!)
      }
      bounds[index * 6 + axis] = min
      bounds[index * 6 + axis + 3] = max
    }
  })
  return bounds
}

/** Whether the bounds of faces `a` and `b` share more than a point. */
function doBoundsShareSegment(bounds: Float64Array, a: number, b: number): boolean {
  let extent = 0
  for (let axis = 0; axis < 3; axis++) {
    const overlap =
      Math.min(bounds[a * 6 + axis + 3]!, bounds[b * 6 + axis + 3]!) -
      Math.max(bounds[a * 6 + axis]!, bounds[b * 6 + axis]!)
    if (overlap < -CONTACT_TOLERANCE) return false
    extent += Math.max(0, overlap)
  }
  return extent >= MIN_CONTACT_LENGTH
}

/** The part of an edge of `face` from which face `otherFace` of `otherSolid` continues. */
function findContact({ polygon }: ResolvedFace, otherSolid: Solid, otherFace: number): Segment | null {
  for (let vertex = 0; vertex < polygon.length; vertex++) {
    const segment = findEdgeContact(polygon[vertex]!, polygon[(vertex + 1) % polygon.length]!, otherSolid, otherFace)
    if (segment) return segment
  }
  return null
}

/** One joint for each pair of faces that share any part of an edge, and that `canJoin` accepts. Opposite faces have none. */
export const findJoints = defineTask(function* (
  doc: MapDocument,
  faces: readonly ResolvedFace[],
  canJoin: (a: ResolvedFace, b: ResolvedFace) => boolean = () => true,
): Task<Joint[]> {
  const indicesByBrush = new Map<Id, number[]>()
  faces.forEach(({ brush }, index) => indicesByBrush.getOrInsert(brush, []).push(index))
  const groups = [...indicesByBrush.values()]
  const solids = Array.from(indicesByBrush.keys(), (id) => getBrushSolid(doc, doc.brushes.get(id)!))
  const bounds = packFaceBounds(faces)
  const joints: Joint[] = []

  function addJoints(group: number, otherGroup: number): void {
    for (const a of groups[otherGroup]!) {
      for (const b of groups[group]!) {
        if ((group === otherGroup && a >= b) || !doBoundsShareSegment(bounds, a, b)) continue
        const first = faces[a]!
        const second = faces[b]!
        if (dot(first.plane.normal, second.plane.normal) < -0.9999 || !canJoin(first, second)) continue
        const forward = findContact(first, solids[group]!, second.face)
        const backward = forward ? null : findContact(second, solids[otherGroup]!, first.face)
        if (forward) joints.push({ from: a, to: b, segment: forward })
        else if (backward) joints.push({ from: b, to: a, segment: backward })
      }
    }
  }

  // Each brush is tested against those before it, so each pair is found once.
  const index = new SpatialIndex()
  for (const [group, solid] of solids.entries()) {
    yield group / solids.length
    const { box } = solid
    if (!box) continue
    index.set(group, solid)
    for (const otherGroup of index.findInBox(growBox(box, CONTACT_TOLERANCE))) addJoints(group, otherGroup)
  }
  return joints
})

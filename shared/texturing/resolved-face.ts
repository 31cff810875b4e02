import { defineTask, mapTask, type Task } from '../base/task.ts'
import { getFace } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import type { Face } from '../document/face-slab.ts'
import { getTargetFaces, type FaceRef, type Selection } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Surface } from './store-projection.ts'
import { getSurface } from './surface.ts'

/** A face of a document, with its shape. */
export interface ResolvedFace extends FaceRef, Surface, Pick<Face, 'texture' | 'material' | 'projection'> {
  /** Anticlockwise as seen from outside. Empty if the face does not touch its brush. */
  readonly polygon: readonly Vec3[]
}

/** The edge from vertex `edge` of the face's polygon to the next. */
export interface FaceEdge extends FaceRef {
  readonly edge: number
}

export type Segment = readonly [from: Vec3, to: Vec3]

export function resolveFace(doc: MapDocument, ref: FaceRef): ResolvedFace {
  const { face } = ref
  const brush = doc.brushes.get(ref.brush)!
  const { texture, material, projection } = getFace(brush, face)
  const { plane, centre } = getSurface(doc, brush, face)
  const polygon = getBrushSolid(doc, brush).getPolygon(face)
  return { brush: brush.id, face, texture, material, projection, plane, centre, polygon }
}

/** The selected faces, or all faces of the selected brushes, without those that have no area. */
export const resolveTargetFaces = defineTask(function* (doc: MapDocument, selection: Selection): Task<ResolvedFace[]> {
  const faces = yield* mapTask(getTargetFaces(doc, selection), (ref) => resolveFace(doc, ref))
  return faces.filter(({ polygon }) => polygon.length > 0)
})

/** Stands for a face in sets and maps. */
export const getFaceKey = ({ brush, face }: FaceRef): string => `${brush} ${face}`

export const isSameFace = (a: FaceRef, b: FaceRef): boolean => a.brush === b.brush && a.face === b.face

export const getEdges = (polygon: readonly Vec3[]): Segment[] =>
  polygon.map((vertex, index) => [vertex, polygon[(index + 1) % polygon.length]!])

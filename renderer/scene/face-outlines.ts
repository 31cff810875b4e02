import { BufferAttribute, BufferGeometry, LineSegments } from 'three'
import type { MapDocument } from '#shared/document/document.ts'
import type { Selection } from '#shared/document/selection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { disableCulling } from './disable-culling.ts'

/** Lines between pairs of points, which the edge shader draws as selected. */
export function createSelectionLines(coordinates: ArrayLike<number>): LineSegments | null {
  if (coordinates.length === 0) return null
  const count = coordinates.length / 3
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(coordinates), 3))
    .setAttribute('look', new BufferAttribute(new Uint8Array(count * 4), 4))
    .setAttribute('state', new BufferAttribute(new Uint8Array(count).fill(1), 1))
  return disableCulling(new LineSegments(geometry))
}

/** The meshes list each edge once, for either of its faces, so selected faces need outlines of their own. */
export function createFaceOutlines(doc: MapDocument, { faces }: Selection): LineSegments | null {
  const outlined = Array.from(faces, ([id, indices]) => ({ solid: getBrushSolid(doc, doc.brushes.get(id)!), indices }))
  let edges = 0
  for (const { solid, indices } of outlined) for (const face of indices) edges += solid.getVertexCount(face)
  const coordinates = new Float32Array(edges * 6)
  let to = 0
  for (const { solid, indices } of outlined) {
    for (const face of indices) {
      const first = solid.getVertexOffset(face)
      const count = solid.getVertexCount(face)
      // Each corner ends one edge and starts the next.
      for (let end = 1; end <= count * 2; end++) {
        const from = first + ((end >> 1) % count) * 3
        for (let axis = 0; axis < 3; axis++) coordinates[to++] = solid.data[from + axis]!
      }
    }
  }
  return createSelectionLines(coordinates)
}

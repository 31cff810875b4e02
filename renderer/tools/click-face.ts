import {
  EMPTY_SELECTION,
  getFaceRefs,
  getTargetFaces,
  selectFaces,
  toggleFaces,
  type FaceRef,
} from '#shared/document/selection.ts'
import { alignToEdge } from '#shared/edit/faces/align-edge.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { applyFaceSample, withSampleTexture, type ApplyMode } from '#shared/edit/faces/sample.ts'
import { wrapChain } from '#shared/edit/faces/wrap.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { findCoplanarFaces } from '#shared/queries/coplanar.ts'
import { findFaceLoop, findNearestEdge } from '#shared/queries/face-loop.ts'
import type { Point, Pointer } from '../editor/view.ts'
import { getAsOneOptions } from './face-sample.ts'
import { pickObject, pickSurface } from './picking.ts'
import type { ToolContext, ToolResult } from './tool.ts'

/** The face under the pointer. In a 2D view it is the near side of the brush that a click would select. */
export function pickFace(context: ToolContext, at: Point): { ref: FaceRef; point: Vec3 } | null {
  const picked = context.view.camera.kind === '2d' ? pickObject(context, at) : undefined
  const hit = pickSurface(
    context,
    at,
    (id) => context.doc.brushes.get(id) !== undefined && (picked === undefined || id === picked),
  )
  return hit && { ref: { brush: hit.id, face: hit.face }, point: hit.point }
}

/** A click takes the face, or with `shift` its brush. A double click takes its plane, or with `shift` its loop. */
export function clickFace(context: ToolContext, pointer: Pointer): ToolResult {
  const { doc, selection, index } = context
  const hit = pickFace(context, pointer)
  if (!hit) return pointer.ctrl || pointer.alt ? null : { select: EMPTY_SELECTION }
  const { ref, point } = hit
  const sample = { sampleFace: ref, set: { sourcePoint: point } }
  if (pointer.alt)
    return pointer.shift
      ? { edit: alignToEdge(doc, selection, findNearestEdge(doc, ref, point), getAsOneOptions(context)) }
      : sample
  if (pointer.double) {
    const refs = pointer.shift
      ? findFaceLoop(doc, index, findNearestEdge(doc, ref, point))
      : findCoplanarFaces(doc, index, ref)
    // The first click, with Shift, has added the whole brush.
    const kept = pointer.ctrl
      ? getTargetFaces(doc, selection).filter(({ brush }) => !pointer.shift || brush !== ref.brush)
      : []
    return { select: selectFaces([...kept, ...refs]) }
  }
  const refs = pointer.shift ? getFaceRefs(doc.brushes.get(ref.brush)!) : [ref]
  return pointer.ctrl ? { select: toggleFaces(doc, selection, refs) } : { select: selectFaces(refs), ...sample }
}

export function applyToFace(context: ToolContext, pointer: Pointer): ToolResult {
  const { doc, selection, sample, source, texture } = context
  const hit = pickFace(context, pointer)
  if (!hit) return null
  const { ref, point } = hit
  if (!sample) {
    const result = setTexture(doc, selectFaces([ref]), texture)
    return { edit: 'error' in result ? result : { ...result, selection } }
  }
  // Wrapping goes on from the face that it reached, so a curve takes one click a face.
  if (pointer.alt && source)
    return { edit: wrapChain(doc, selectFaces([ref]), [source, ref]), sampleFace: ref, set: { sourcePoint: point } }
  const mode: ApplyMode = pointer.alt ? 'wrap' : pointer.shift ? 'texture' : pointer.ctrl ? 'project' : 'values'
  return { edit: applyFaceSample(doc, selection, withSampleTexture(sample, texture), mode, [ref]) }
}

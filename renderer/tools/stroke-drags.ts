import { isEqual } from 'es-toolkit'
import { formatCount } from '#shared/base/text-format.ts'
import { EMPTY_SELECTION, getTargetFaces, selectFaces, type FaceRef } from '#shared/document/selection.ts'
import { wrapChain } from '#shared/edit/faces/wrap.ts'
import { getFaceKey } from '#shared/texturing/resolved-face.ts'
import type { ToolPreview } from '../editor/tool-preview.ts'
import type { Point, Pointer } from '../editor/view.ts'
import { pickFace } from './click-face.ts'
import { createDrag, createEditPreview, type Drag, type ToolContext, type ToolResult } from './tool.ts'

/** The pointer can move far between two events, so the path between them is sampled at this interval. */
const SAMPLE_PIXELS = 2

interface Stroke<Item> {
  pickItem(context: ToolContext, at: Point): Item | null | undefined

  getPreview(items: readonly Item[]): ToolPreview
  finish(items: readonly Item[]): ToolResult
}

/** Collects what the pointer passes over, in order, each time that it enters something. */
export function createStrokeDrag<Item>(stroke: Stroke<Item>, pressed: Point): Drag {
  const items: Item[] = []
  let last = pressed
  function collectItems(context: ToolContext, pointer: Pointer): number {
    const sampleCount = Math.ceil(Math.hypot(pointer.x - last.x, pointer.y - last.y) / SAMPLE_PIXELS) || 1
    for (let sample = 0; sample <= sampleCount; sample++) {
      const fraction = sample / sampleCount
      const at = { x: last.x + (pointer.x - last.x) * fraction, y: last.y + (pointer.y - last.y) * fraction }
      const item = stroke.pickItem(context, at) ?? null
      if (item !== null && !isEqual(item, items.at(-1))) items.push(item)
    }
    last = pointer
    return items.length
  }
  return createDrag(0, collectItems, (count) => ({
    preview: count ? stroke.getPreview(items) : {},
    finish: () => stroke.finish(items),
  }))
}

const pickFaceRef = (context: ToolContext, at: Point): FaceRef | undefined => pickFace(context, at)?.ref

export function startFacePaintDrag({ doc, selection }: ToolContext, pointer: Pointer): Drag {
  const kept = getTargetFaces(doc, pointer.ctrl && selection.faces.size ? selection : EMPTY_SELECTION)
  const stroke: Stroke<FaceRef> = {
    pickItem: pickFaceRef,
    getPreview: (faces) => ({ selection: selectFaces([...kept, ...faces]) }),
    finish: (faces) => ({ select: selectFaces([...kept, ...faces]), sampleFace: pointer.ctrl ? undefined : faces[0] }),
  }
  return createStrokeDrag(stroke, pointer)
}

/** Wraps along all the faces that the drag passes, from the first of them or from `source`. */
export function startWrapDrag({ doc, wholeRepeats }: ToolContext, pointer: Pointer, source?: FaceRef): Drag {
  const getChain = (faces: readonly FaceRef[]): readonly FaceRef[] => (source ? [source, ...faces] : faces)
  const stroke: Stroke<FaceRef> = {
    pickItem: pickFaceRef,
    getPreview(faces) {
      const selection = selectFaces(getChain(faces))
      const readout = `Wrap over ${formatCount(new Set(getChain(faces).map(getFaceKey)).size, 'face')}`
      return { selection, readout, ...createEditPreview(wrapChain(doc, selection, getChain(faces))) }
    },
    finish: (faces) => ({
      edit: (getSize) =>
        wrapChain(doc, selectFaces(getChain(faces)), getChain(faces), wholeRepeats ? getSize : undefined),
      sampleFace: faces.at(-1),
    }),
  }
  return createStrokeDrag(stroke, pointer)
}

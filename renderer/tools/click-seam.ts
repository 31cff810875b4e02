import { minBy } from 'es-toolkit'
import { closeSeam } from '#shared/edit/faces/close-seam.ts'
import { addScaled, distance, dot, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { findBrushesNear } from '#shared/queries/contact.ts'
import { findSeams, type Seam } from '#shared/queries/seams.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import { isSameFace, type Segment } from '#shared/texturing/resolved-face.ts'
import { createProjector, getFocalLength, type Pointer } from '../editor/view.ts'
import { pickSupportSurface } from './picking.ts'
import type { Tool, ToolContext } from './tool.ts'

/** Seams farther from the camera are not shown. */
export const MAX_SEAM_DISTANCE = 2048

const HIT_RADIUS_PIXELS = 5
/** On a face that is seen at a grazing angle, a pixel covers up to this many times its width. */
const MAX_FORESHORTENING = 6

function getNearestPoint([start, end]: Segment, point: Vec3): Vec3 {
  const direction = subtract(end, start)
  const fraction = dot(subtract(point, start), direction) / dot(direction, direction)
  return addScaled(start, direction, Math.min(1, Math.max(0, fraction)))
}

/** The seam that the 3D view shows under the pointer, with the face under the pointer first. */
function pickSeam(context: ToolContext, pointer: Pointer): Seam | undefined {
  const { doc, view, visibleIndex, showSeams, getTextureSize } = context
  if (!showSeams || view.camera.kind !== '3d' || pointer.ctrl || pointer.shift || pointer.alt) return undefined
  const hit = pickSupportSurface(context, pointer, (id) => doc.brushes.get(id) !== undefined)
  if (!hit || hit.distance > MAX_SEAM_DISTANCE) return undefined
  const radius = (HIT_RADIUS_PIXELS * MAX_FORESHORTENING * distance(hit.point, view.camera.eye)) / getFocalLength(view)
  const project = createProjector(view)
  const hitFace = { brush: hit.id, face: hit.face }
  const candidates = findBrushesNear(doc, visibleIndex, [hit.point], radius)
    .flatMap(({ id }) => findSeams(doc, visibleIndex, id, getTextureSize))
    .filter(({ faces }) => faces.some((face) => isSameFace(face, hitFace)))
    .map(({ segment, faces }) => {
      const { x, y } = project(getNearestPoint(segment, hit.point)) ?? { x: Infinity, y: Infinity }
      const seam: Seam = { segment, faces: isSameFace(faces[0], hitFace) ? faces : [faces[1], faces[0]] }
      return { seam, pixelDistance: Math.hypot(x - pointer.x, y - pointer.y) }
    })
    .filter(({ pixelDistance }) => pixelDistance <= HIT_RADIUS_PIXELS)
  return minBy(candidates, ({ pixelDistance }) => pixelDistance)?.seam
}

/** `tool`, except that while seams are shown, a plain click on one closes it. */
export const withSeamClick = (tool: Tool): Tool => ({
  ...tool,
  hint: (context) =>
    context.showSeams && context.view.camera.kind === '3d'
      ? `Click a seam to fix it. ${tool.hint(context)}`
      : tool.hint(context),
  cursor: (context, pointer) => (pickSeam(context, pointer) ? 'pointer' : tool.cursor(context, pointer)),
  click(context, pointer) {
    const seam = pickSeam(context, pointer)
    if (!seam) return tool.click(context, pointer)
    const { doc, selection, index, source } = context
    const visibleArea = new VisibleAreaQuery(doc, context.fullIndex)
    return {
      edit: (getSize) => closeSeam.asTask(doc, selection, seam, { index, visibleArea, getSize, fixedFace: source }),
    }
  },
})

import { maxBy } from 'es-toolkit'
import { getEffectiveScale, type TextureAxis } from '#shared/document/projection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { computePolygonArea } from '#shared/geometry/convex-cell.ts'
import { getMaxSignedDistance, getSignedDistance, type Plane } from '#shared/geometry/plane.ts'
import {
  addScaled,
  computeCentroid,
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '#shared/geometry/vec3.ts'
import { arePointsOnFacePlane, CONTACT_TOLERANCE } from '#shared/queries/contact.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import { getEdges, resolveFace, type ResolvedFace } from '#shared/texturing/resolved-face.ts'
import { createProjector, getFocalLength, getFrustumPlanes, type Point } from '../editor/view.ts'
import { getPrimaryFace } from './face-sample.ts'
import type { OverlayMark, ToolContext } from './tool.ts'

const ARM_PIXELS = 56
const HIT_RADIUS_PIXELS = 8

export type TextureHandle = 'move' | 'turn' | 'scaleS' | 'scaleT' | 'scale'

/** The handles on the leading face. */
export interface TextureGizmo {
  readonly face: ResolvedFace
  readonly centre: Vec3
  /** World units per pixel there. */
  readonly pixel: number
  /** The directions in the face in which u alone and v alone grow. */
  readonly directions: readonly [Vec3, Vec3]
  readonly handles: ReadonlyMap<TextureHandle, Point>
  readonly ring: readonly Point[]
}

function clipPolygonBehind(polygon: readonly Vec3[], plane: Plane): Vec3[] {
  return getEdges(polygon).flatMap(([from, to]) => {
    const [a, b] = [getSignedDistance(plane, from), getSignedDistance(plane, to)]
    return [...(a <= 0 ? [from] : []), ...(a * b < 0 ? [addScaled(from, subtract(to, from), a / (a - b))] : [])]
  })
}

function getAxisDirection(own: TextureAxis, other: TextureAxis, normal: Vec3): Vec3 {
  const along = normalize(cross(other.axis, normal))
  return scale(along, Math.sign(dot(along, own.axis) * getEffectiveScale(own.scale)))
}

/** The clicked point, while that is on `face` and in view. Else the middle of the largest visible part that is in view. */
function getGizmoCentre({ doc, fullIndex, sourcePoint, view }: ToolContext, face: ResolvedFace): Vec3 | null {
  const frustum = getFrustumPlanes(view)
  const solid = getBrushSolid(doc, doc.brushes.get(face.brush)!)
  if (
    sourcePoint &&
    arePointsOnFacePlane(solid, face.face, [sourcePoint]) &&
    getMaxSignedDistance([...solid.getPlanes(), ...frustum], sourcePoint) <= CONTACT_TOLERANCE
  )
    return sourcePoint
  const clipToView = (polygon: readonly Vec3[]): Vec3[] => frustum.reduce(clipPolygonBehind, [...polygon])
  const parts = new VisibleAreaQuery(doc, fullIndex)
    .findVisiblePolygons(face)
    .map(clipToView)
    .filter((part) => part.length > 0)
  const largest = maxBy(parts, (part) => computePolygonArea(part.flat())) ?? clipToView(face.polygon)
  return largest.length > 0 ? computeCentroid(largest) : null
}

export function getTextureGizmo(context: ToolContext): TextureGizmo | null {
  const { doc, selection, source, view } = context
  const ref = getPrimaryFace(selection, source)
  if (!ref || view.camera.kind !== '3d') return null
  const face = resolveFace(doc, ref)
  const { normal } = face.plane
  const centre = getGizmoCentre(context, face)
  const { s, t } = face.projection
  const directions = [getAxisDirection(s, t, normal), getAxisDirection(t, s, normal)] as const
  if (!centre || getSignedDistance(face.plane, view.camera.eye) <= 0 || length(cross(...directions)) < 1e-3) return null
  const pixel = distance(centre, view.camera.eye) / getFocalLength(view)
  const project = createProjector(view)
  const at = (across: number, down: number, second = directions[1]): Point =>
    project(
      addScaled(addScaled(centre, directions[0], across * ARM_PIXELS * pixel), second, down * ARM_PIXELS * pixel),
    ) ?? {
      x: NaN,
      y: NaN,
    }
  const square = cross(directions[0], normal)
  const onRing = (radians: number): Point => at(Math.cos(radians) * 0.7, Math.sin(radians) * 0.7, square)
  const up = -Math.sign(dot(square, directions[1]))
  const handles = new Map<TextureHandle, Point>([
    ['move', at(0, 0)],
    ['scaleS', at(1, 0)],
    ['scaleT', at(0, 1)],
    ['scale', at(0.8, 0.8)],
    ['turn', onRing(Math.PI * 0.75 * up)],
  ])
  return {
    face,
    centre,
    pixel,
    directions,
    handles,
    ring: Array.from({ length: 33 }, (_, step) => onRing((step * Math.PI) / 16)),
  }
}

export function pickTextureHandle(gizmo: TextureGizmo | null, at: Point): TextureHandle | undefined {
  const away = ({ x, y }: Point): number => Math.hypot(x - at.x, y - at.y)
  const near = [...(gizmo?.handles ?? [])].filter(([, point]) => away(point) <= HIT_RADIUS_PIXELS)
  if (near.length) return near.toSorted((a, b) => away(a[1]) - away(b[1]))[0]![0]
  return gizmo?.ring.some((point) => away(point) <= HIT_RADIUS_PIXELS - 2) ? 'turn' : undefined
}

export function getTextureMarks(gizmo: TextureGizmo | null): OverlayMark[] {
  if (!gizmo) return []
  const at = (handle: TextureHandle): Point => gizmo.handles.get(handle)!
  return [
    { kind: 'line', colour: 'axis-z', points: gizmo.ring },
    { kind: 'line', colour: 'axis-x', points: [at('move'), at('scaleS')] },
    { kind: 'line', colour: 'axis-y', points: [at('move'), at('scaleT')] },
    { kind: 'dot', colour: 'axis-z', at: at('turn') },
    { kind: 'square', colour: 'axis-x', at: at('scaleS') },
    { kind: 'square', colour: 'axis-y', at: at('scaleT') },
    { kind: 'square', colour: 'handle', at: at('scale') },
    { kind: 'dot', colour: 'handle', at: at('move') },
  ]
}

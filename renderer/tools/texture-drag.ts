import type { TextureSize } from '#shared/base/texture-image.ts'
import { getEffectiveScale, getTexelCoordinate, type Projection } from '#shared/document/projection.ts'
import { createProjectionChange } from '#shared/edit/faces/commit.ts'
import { commitJoinedChanges, keepJoints, type JoinedChanges } from '#shared/edit/faces/keep-joints.ts'
import { intersectRayPlane } from '#shared/geometry/plane.ts'
import { atan2Degrees, cross, dot, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import { findIslands } from '#shared/queries/islands.ts'
import { getEdges, isSameFace, resolveTargetFaces, type ResolvedFace } from '#shared/texturing/resolved-face.ts'
import { rotateProjection } from '#shared/texturing/rotation.ts'
import { createTexelScaling, createTexelShift, transformTexels } from '#shared/texturing/texel-transform.ts'
import { getPickRay, type Pointer } from '../editor/view.ts'
import { formatShort } from '../ui/format.ts'
import { findSmallestCorrection, getTileEdgeOffset, snapRotation } from './snapping.ts'
import type { TextureGizmo, TextureHandle } from './texture-handles.ts'
import type { Drag, ToolContext } from './tool.ts'

const SNAP_PIXELS = 5

/** A drag from one point of the leading face's plane to another. */
interface TextureDragInput {
  readonly gizmo: TextureGizmo
  readonly size: TextureSize | undefined
  readonly from: Vec3
  readonly to: Vec3
  readonly pointer: Pointer
  readonly asOne: boolean
}

interface TextureAdjustment {
  readonly adjust: (face: ResolvedFace) => Projection
  readonly readout: string
}

/** The drag as one texel coordinate sees it. Alt suspends snapping. */
function projectDragOnAxis({ gizmo, size, from, to, pointer }: TextureDragInput, axisIndex: 0 | 1) {
  const { face, directions, pixel } = gizmo
  const axis = face.projection[axisIndex === 0 ? 's' : 't']
  const scale = getEffectiveScale(axis.scale)
  return {
    scale,
    from: getTexelCoordinate(axis, from),
    to: getTexelCoordinate(axis, to),
    corners: face.polygon.map((vertex) => getTexelCoordinate(axis, vertex)),
    tile: size?.[axisIndex === 0 ? 'width' : 'height'],
    reach: pointer.alt ? 0 : Math.abs((SNAP_PIXELS * pixel * dot(directions[axisIndex], axis.axis)) / scale),
  }
}

/** By whole texels, unless a tile's edge comes near a vertex. Shift keeps to one axis. */
function computeShift(drag: TextureDragInput): TextureAdjustment {
  const axes = [projectDragOnAxis(drag, 0), projectDragOnAxis(drag, 1)] as const
  const longer = Math.abs(axes[0].to - axes[0].from) > Math.abs(axes[1].to - axes[1].from) ? axes[0] : axes[1]
  const [u, v] = axes.map((axis) => {
    if (drag.pointer.shift && axis !== longer) return 0
    const amount = axis.from - axis.to
    const snap = findSmallestCorrection(
      axis.corners.map((corner) => getTileEdgeOffset(corner + amount, axis.tile)),
      axis.reach,
    )
    return snap === undefined ? Math.round(amount) : amount + snap
  }) as [number, number]
  return {
    adjust: ({ projection }) => transformTexels(projection, createTexelShift([u, v])),
    readout: `Shift ${formatShort(u)} ${formatShort(v)}`,
  }
}

/** The face's top left stays. The scale is rounded to hundredths, unless a tile's edge comes near a vertex. */
function computeScale(drag: TextureDragInput, handle: TextureHandle): TextureAdjustment {
  const axes = [projectDragOnAxis(drag, 0), projectDragOnAxis(drag, 1)] as const
  const pivot = [Math.min(...axes[0].corners), Math.min(...axes[1].corners)] as const
  const axisIndex = handle === 'scaleT' ? 1 : 0
  const { from, to, corners, tile, reach, scale } = axes[axisIndex]
  const start = pivot[axisIndex]
  const requested = Math.min(50, (from - start) / Math.max(to - start, 1e-9))
  const snapped = corners
    .filter((corner) => corner > start + 1e-6)
    .map((corner) => ({ span: corner - start, offset: getTileEdgeOffset(start + (corner - start) * requested, tile) }))
    .filter(({ span, offset }) => Math.abs(offset) <= reach * requested && requested + offset / span > 1e-3)
    .toSorted((a, b) => Math.abs(a.offset) - Math.abs(b.offset))[0]
  const factor = snapped
    ? requested + snapped.offset / snapped.span
    : Math.abs(scale) / (Math.round(Math.abs(scale / requested) * 100) / 100 || 0.01)
  const factors = [handle === 'scaleT' ? 1 : factor, handle === 'scaleS' ? 1 : factor] as const
  return {
    adjust: ({ projection }) => transformTexels(projection, createTexelScaling(pivot, factors)),
    readout: `Scale ${formatShort(axes[0].scale / factors[0])} ${formatShort(axes[1].scale / factors[1])}`,
  }
}

/** By whole degrees, unless the rows come near to an edge's direction. Shift takes steps of 15°. */
function computeRotation({ gizmo, from, to, pointer, asOne }: TextureDragInput): TextureAdjustment {
  const { face: leading, centre, directions } = gizmo
  const getClockwiseAngle = (a: Vec3, b: Vec3): number =>
    atan2Degrees(-dot(cross(a, b), leading.plane.normal), dot(a, b))
  const edges = pointer.alt
    ? []
    : getEdges(leading.polygon).map(([a, b]) => getClockwiseAngle(directions[0], subtract(b, a)))
  const degrees = snapRotation(getClockwiseAngle(subtract(from, centre), subtract(to, centre)), edges, pointer.shift)
  return {
    adjust: (face) =>
      rotateProjection(face.projection, face.plane, asOne || isSameFace(face, leading) ? centre : face.centre, degrees),
    readout: `Rotate ${formatShort(degrees)}°`,
  }
}

/** The texture follows the pointer on the leading face, and the other selected faces' change by as much. */
export function startTextureDrag(
  start: ToolContext,
  pressed: Pointer,
  gizmo: TextureGizmo,
  handle: TextureHandle,
): Drag | null {
  const { doc, selection, asOne } = start
  const pickPoint = ({ view }: ToolContext, pointer: Pointer): Vec3 | null =>
    intersectRayPlane(getPickRay(view, pointer), gizmo.face.plane)
  const from = pickPoint(start, pressed)
  if (!from) return null
  const faces = resolveTargetFaces(doc, selection)
  const islands = asOne ? findIslands(doc, faces, start.getTextureSize) : []
  const label = handle === 'move' ? 'Shift' : handle === 'turn' ? 'Rotate' : 'Scale'
  const createState = (joined: JoinedChanges, readout?: string): Drag => ({
    preview: { projections: joined.changes, readout },
    moveTo(context, pointer) {
      const to = pickPoint(context, pointer)
      if (!to) return this
      const drag = { gizmo, size: context.getTextureSize(gizmo.face.texture), from, to, pointer, asOne }
      const next =
        handle === 'move' ? computeShift(drag) : handle === 'turn' ? computeRotation(drag) : computeScale(drag, handle)
      const requested = faces.map((face) => createProjectionChange(face, next.adjust(face)))
      return createState(keepJoints(islands, requested, gizmo.face), next.readout)
    },
    finish: () => ({ edit: commitJoinedChanges(doc, selection, `${label} Texture`, joined) }),
  })
  return createState({ changes: [], isRounded: false })
}

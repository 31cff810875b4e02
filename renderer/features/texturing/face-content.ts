import { memoize, partition } from 'es-toolkit'
import type { TextureSize } from '#shared/base/texture-image.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import { keepJoints, type JoinedChanges } from '#shared/edit/faces/keep-joints.ts'
import type { Island } from '#shared/queries/islands.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { Hotspot } from '#shared/texturing/hotspots.ts'
import { getFaceKey } from '#shared/texturing/resolved-face.ts'
import { computeTexelBounds } from '#shared/texturing/texel-transform.ts'
import { getPreviewStore, showToolPreview } from '../../editor/tool-preview.ts'
import type { Point, Pointer } from '../../editor/view.ts'
import { getResizeCursor } from '../../tools/handles.ts'
import type { OverlayMark } from '../../tools/tool.ts'
import { drawMarks } from '../../viewport/draw-marks.ts'
import { strokeRectangle } from '../../viewport/selection-box.ts'
import { drawOutlines, drawTiles, getHotspotOutline, MAX_EDGED_OUTLINES } from './draw-uv.ts'
import { toTexel, type UvCamera } from './uv-camera.ts'
import {
  getUvHandles,
  startUvHandle,
  startUvMove,
  transformProjections,
  type UvDrag,
  type UvHandle,
} from './uv-drags.ts'
import { computeUvBounds, containsTexel, createUvFace, expandToIslands, type UvFace } from './uv-layout.ts'
import type { UvContent, UvGesture } from './uv-surface.ts'

export interface FaceContentProps {
  readonly faces: readonly UvFace[]
  /** The islands whose faces are picked together, and whose joints a drag keeps. */
  readonly islands: readonly Island[]
  /** The keys of the faces that a drag acts on. None means all. */
  readonly picked: ReadonlySet<string>
  readonly image: ImageBitmap | null
  readonly size: TextureSize | undefined
  readonly hotspots: readonly Hotspot[]
  readonly onPick: (picked: ReadonlySet<string>) => void
  readonly onEdit: (label: string, joined: JoinedChanges) => void
}

const getUvFaceKey = ({ face }: UvFace): string => getFaceKey(face)

/** The selected faces over their texture. */
export function createFaceContent(
  session: MapSession,
  { faces, islands, picked, image, size, hotspots, onPick, onEdit }: FaceContentProps,
): UvContent {
  const isActive = (face: UvFace): boolean => !picked.size || picked.has(getUvFaceKey(face))
  const [active, inactive] = partition(faces, isActive)
  const inactiveOutlines = inactive.map(({ outline }) => outline)
  const bounds = computeUvBounds(active)
  const { doc, space } = session.getState()
  const visibleArea = new VisibleAreaQuery(doc, space.index)
  const getVisiblePolygons = memoize((face: FaceRef) => visibleArea.findVisiblePolygons(face), {
    getCacheKey: getFaceKey,
  })
  let change: { readonly label: string; readonly joined: JoinedChanges } | null = null
  let marquee: readonly [Point, Point] | null = null

  /** With Ctrl, the pointer passes through the handles. */
  const findHandle = (camera: UvCamera, { x, y, ctrl }: Pointer): UvHandle | undefined =>
    ctrl
      ? undefined
      : getUvHandles(camera, bounds).find(({ at }) => Math.max(Math.abs(at.x - x), Math.abs(at.y - y)) <= 6)?.handle
  const findFaces = (camera: UvCamera, at: Point): UvFace[] =>
    faces.filter((face) => containsTexel(face, toTexel(camera, at)))

  const createDragGesture = (drag: UvDrag): UvGesture => ({
    move(pointer) {
      const { label, map, readout } = drag(pointer)
      change = { label, joined: keepJoints(islands, transformProjections(active, map)) }
      showToolPreview(session, { projections: change.joined.changes, readout })
    },
    end(isCommitted) {
      const { label, joined } = change!
      change = null
      showToolPreview(session, null)
      if (isCommitted) onEdit(label, joined)
    },
  })

  function createMarqueeGesture(camera: UvCamera, pressed: Pointer): UvGesture {
    return {
      move: (pointer) => (marquee = [pressed, pointer]),
      end(isCommitted) {
        const { min, max } = computeTexelBounds(marquee!.map((corner) => toTexel(camera, corner)))
        marquee = null
        const inside = faces.filter(({ outline }) =>
          outline.every(([u, v]) => u >= min[0] && u <= max[0] && v >= min[1] && v <= max[1]),
        )
        if (isCommitted) onPick(new Set([...(pressed.ctrl ? picked : []), ...inside.map(getUvFaceKey)]))
      },
    }
  }

  /** Faces often lie on top of each other, so clicking again takes the next one down. */
  function pickFace(under: readonly UvFace[], isAdditive: boolean): void {
    const keys = under.map(getUvFaceKey)
    const firstPicked = keys.findIndex((key) => picked.has(key))
    const key = keys.find((other, index) => !picked.has(other) && (isAdditive || index > firstPicked)) ?? keys[0]
    const clicked = expandToIslands(key ? [key] : [], islands)
    onPick(isAdditive ? picked.symmetricDifference(clicked) : clicked)
  }

  return {
    draw(context, camera) {
      const dragged = getPreviewStore(session).getState().preview?.projections
      const draggedByKey = new Map(dragged?.map((face) => [getFaceKey(face), face.projection]))
      // A drag of the handles in 3D changes every face.
      const shown = dragged?.length
        ? (change ? active : faces).map(({ face, offset }) =>
            createUvFace({ ...face, projection: draggedByKey.get(getFaceKey(face)) ?? face.projection }, offset),
          )
        : active
      const moved = shown.map(({ outline }) => outline)
      const visibleParts = (shown.length > MAX_EDGED_OUTLINES ? [] : shown).map(({ face, offset }) =>
        getVisiblePolygons(face).map((polygon) => createUvFace({ ...face, polygon }, offset).outline),
      )
      drawTiles(context, camera, image, size, moved, visibleParts)
      drawOutlines(context, camera, hotspots.map(getHotspotOutline), 'axis-z')
      drawOutlines(context, camera, inactiveOutlines, 'handle')
      drawOutlines(context, camera, moved, 'selection')
      if (marquee) strokeRectangle(context, ...marquee)
      if (dragged) return
      const marks = getUvHandles(camera, bounds).map(({ handle, at }): OverlayMark => ({
        kind: handle === 'turn' ? 'dot' : 'square',
        colour: 'handle',
        at,
      }))
      drawMarks(context, marks)
    },
    cursor(camera, pointer) {
      const handle = findHandle(camera, pointer)
      if (handle) return handle === 'turn' ? 'grab' : getResizeCursor(handle[0], -handle[1])
      return findFaces(camera, pointer).some(isActive) ? 'move' : 'default'
    },
    press(camera, pointer) {
      const scene = { camera, size, hotspots, active, inactive }
      const handle = findHandle(camera, pointer)
      const under = findFaces(camera, pointer)
      const click = (): void => pickFace(under, pointer.ctrl)
      if (handle)
        return { ...createDragGesture(startUvHandle(scene, pointer, handle)), ...(under.length > 0 && { click }) }
      const isMove = !pointer.ctrl && under.some(isActive)
      return {
        ...(isMove ? createDragGesture(startUvMove(scene, pointer)) : createMarqueeGesture(camera, pointer)),
        click,
      }
    },
  }
}

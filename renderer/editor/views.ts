import type { MapDocument } from '#shared/document/document.ts'
import { getProperty, getVector } from '#shared/document/entity.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { add } from '#shared/geometry/vec3.ts'
import type { Cameras } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { findPlayerStarts } from '#shared/queries/player-starts.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { getInitialCameras } from './framing.ts'
import { VIEW_IDS, type Camera, type Camera3D, type Pointer, type View, type ViewId } from './view.ts'
import { useCursor, useWorkspace } from './workspace.ts'

export type ViewStates = Readonly<Record<ViewId, View>>

const EYE_HEIGHT = 28

/** The elements of the views that are mounted. All tabs share them. */
export const paneElements = new Map<ViewId, HTMLElement>()

export const getActivePane = (): HTMLElement | undefined => paneElements.get(useWorkspace.getState().activeView)

/** `null` while the view is not laid out, as behind a maximised one. */
function measurePane(id: ViewId): Pick<View, 'width' | 'height'> | null {
  const { width, height } = paneElements.get(id)?.getBoundingClientRect() ?? {}
  return width && height ? { width, height } : null
}

function getPlayerCamera(doc: MapDocument): Camera3D | null {
  const [start] = findPlayerStarts(doc)
  if (!start) return null
  const yaw = getProperty(start, 'angles') ? getVector(start, 'angles')[1] : getVector(start, 'angle')[0]
  return { kind: '3d', eye: add(getVector(start, 'origin'), [0, 0, EYE_HEIGHT]), yaw, pitch: 0 }
}

/** Each view's camera and size. A view that is not shown keeps its last size. */
export const getViewStore = defineSessionStore((session): ViewStates => {
  const { doc } = session.getState()
  const getSize = (id: ViewId): Omit<View, 'camera'> => measurePane(id) ?? { width: 500, height: 350 }
  const bounds = computeBounds(
    doc,
    doc.brushes.values().map(({ id }) => id),
  )
  const cameras = getInitialCameras(bounds, getPlayerCamera(doc), getSize('top'))
  return Object.fromEntries(VIEW_IDS.map((id) => [id, { ...getSize(id), camera: cameras[id] }])) as ViewStates
})

export const getView = (session: MapSession, id: ViewId): View => getViewStore(session).getState()[id]

export function updateView(session: MapSession, id: ViewId, change: Partial<View>): void {
  getViewStore(session).setState((views) => ({ [id]: { ...views[id], ...change } }))
}

export function moveCamera(session: MapSession, id: ViewId, move: (view: View) => Camera): void {
  updateView(session, id, { camera: move(getView(session, id)) })
}

export const getCameras = (session: MapSession): Cameras =>
  Object.fromEntries(VIEW_IDS.map((id) => [id, getView(session, id).camera])) as unknown as Cameras

export function restoreCameras(session: MapSession, cameras: Cameras): void {
  for (const id of VIEW_IDS) moveCamera(session, id, ({ camera }) => ({ ...camera, ...cameras[id] }))
}

/** The cursor's position in the active view, or that view's centre while the cursor is elsewhere. */
export function getCursorOrCentre(session: MapSession): Pointer {
  const { activeView } = useWorkspace.getState()
  const { over } = useCursor.getState()
  const { width, height } = getView(session, activeView)
  const { x, y } = over?.view === activeView ? over.pointer : { x: width / 2, y: height / 2 }
  return { x, y, ctrl: false, shift: false, alt: false }
}

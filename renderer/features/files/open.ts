import { pick } from 'es-toolkit'
import type { Encoding } from '#shared/base/encodings.ts'
import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { scaleProgress, toTask, type MaybeTask } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { readMapTask } from '#shared/formats/map/read-map.ts'
import type { GameId } from '#shared/games/game.ts'
import type { FileRef, MapFileStatus, MapId } from '#shared/protocol/host-api.ts'
import { createMapState, MapSession } from '#shared/session/map-session.ts'
import { loadGameDefinitions } from '../../assets/definitions.ts'
import { getStoredFilters } from '../../editor/layout.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { addSession, getActiveSession, hasMap, showSession, useSessions } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { restoreCameras } from '../../editor/views.ts'
import { useApp } from '../../platform/app-state.ts'
import { editQueue } from '../../platform/edit-queue.ts'
import { host, subscribeToHostEvent } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import { setDiskStatus } from './disk-status.ts'

/** A map that the host holds, and that the page has yet to read. */
export interface HostMap {
  readonly map: MapId
  readonly bytes: Uint8Array
  readonly encoding?: Encoding
  /** Replaces the name of the request. */
  readonly name?: string
  /** Returns the function that completes the new session. If this throws, the map does not open. */
  readonly prepare?: (doc: MapDocument) => MaybeTask<(session: MapSession) => void>
}

export interface OpenRequest {
  readonly name: string
  readonly file: FileRef | null
  readonly fetchMap: () => Promise<HostMap>
  /** If left out, that of `replaced` while the dialect is the same, or else detected from the map. */
  readonly game?: GameId
  /** The session whose tab the map takes. The caller closes it in the host. */
  readonly replaced?: MapSession
  /** Leaves the active tab as it is. */
  readonly isInBackground?: boolean
}

const INHERITED_TOOL_STATE = [
  'tool',
  'handleMode',
  'handleKind',
  'clipSide',
  'shapeKind',
  'shapes',
  'entityClass',
  'sample',
] as const

export const findSessionOfFile = (file: FileRef | null): MapSession | undefined =>
  useSessions
    .getState()
    .sessions.find((session) => file && getFileStore(session).getState().file?.handle === file.handle)

/** Reads the map into a session. Returns the function that gives it a tab, which must run while the queue is idle. */
function* loadMap(request: OpenRequest): AsyncTask<() => MapSession> {
  const existing = request.replaced ? undefined : findSessionOfFile(request.file)
  if (existing) return () => existing
  const diskStatuses = new Map<MapId, MapFileStatus>()
  using _ = subscribeToHostEvent('map-changed', ({ map, status }) => diskStatuses.set(map, status))
  const fetching = request.fetchMap()
  let isLoaded = false
  try {
    const {
      map,
      bytes,
      encoding = useApp.getState().settings.encoding,
      name = request.name,
      prepare,
    } = yield* waitFor(fetching)
    const loadingCameras = host.loadCameras(map).catch(() => null)
    const read = yield* scaleProgress(readMapTask(bytes, encoding), 0, 0.7)
    const old = request.replaced?.getState()
    const game = request.game ?? (old?.doc.dialect === read.dialect ? old.doc.game : read.game)
    const definitions = yield* waitFor(loadGameDefinitions({ game, dialect: read.dialect }))
    const state = yield* scaleProgress(createMapState({ ...read, game, definitions }), 0.7, 1)
    const complete = yield* toTask(prepare?.(state.doc))
    const cameras = yield* waitFor(loadingCameras)
    isLoaded = true
    return () => {
      const session = new MapSession(map, state, editQueue)
      const previous = request.replaced ?? getActiveSession()
      const filters = hasMap(previous) ? previous.getState().visibility.overrides.filters : getStoredFilters()
      session.updateOverrides(() => ({ filters }))
      getToolStore(session).setState(pick(getToolStore(previous).getState(), INHERITED_TOOL_STATE))
      getFileStore(session).setState({ name, file: request.file })
      if (cameras) restoreCameras(session, cameras)
      addSession(session, request.replaced)
      complete?.(session)
      setDiskStatus(session, diskStatuses.get(map) ?? 'unchanged')
      return session
    }
  } finally {
    if (!isLoaded)
      reportRejection(
        fetching.then(
          ({ map }) => host.releaseMap(map),
          () => {},
        ),
      )
  }
}

/**
 * Opens a map in a tab, or shows the tab that has its file. Resolves to `null` if that is cancelled. Input that arrives
 * meanwhile applies to the opened map.
 */
export async function openMap(request: OpenRequest): Promise<MapSession | null> {
  const opened = Promise.withResolvers<MapSession>()
  function showTab(addTab: () => MapSession): void {
    const session = addTab()
    if (!request.isInBackground) showSession(session)
    opened.resolve(session)
  }
  return (await editQueue.enqueue(`Opening ${request.name}`, () => loadMap(request), showTab)) && opened.promise
}

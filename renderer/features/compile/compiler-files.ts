import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import type { Task } from '#shared/base/task.ts'
import { formatCount } from '#shared/base/text-format.ts'
import { computeWaypoints, orientLeakPaths } from '#shared/features/compile/leak-path.ts'
import { readPointfile } from '#shared/formats/compiler/pointfile.ts'
import { readPortalFile } from '#shared/formats/compiler/portal-file.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { addScaled, atan2Degrees, normalize, subtract, type Vec3 } from '#shared/geometry/vec3.ts'
import type { FileRef } from '#shared/protocol/host-api.ts'
import { defineSessionValue, type MapSession } from '#shared/session/map-session.ts'
import { showGuides } from '../../editor/guides.ts'
import { VIEW_IDS } from '../../editor/view.ts'
import { moveCamera } from '../../editor/views.ts'
import { host } from '../../platform/host.ts'
import { runJob } from '../../platform/jobs.ts'
import { showNotice } from '../../platform/notices.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { getCompileStore } from './compile-state.ts'

type NamedFile = Pick<FileRef, 'handle' | 'name'>

/** Aborted when the files are unloaded, which drops those that are still being read. */
const getLoadState = defineSessionValue(() => ({ controller: new AbortController() }))

async function readCompilerLines(
  session: MapSession,
  file: NamedFile,
  reader: (bytes: Uint8Array) => Task<Vec3[][]>,
): Promise<Vec3[][] | null> {
  function* readLines(): AsyncTask<Vec3[][]> {
    return yield* reader((yield* waitFor(host.readCompilerFile(file.handle))).bytes)
  }
  try {
    return await runJob(readLines(), { title: `Reading ${file.name}`, signal: getLoadState(session).controller.signal })
  } catch (error) {
    throw error instanceof MapSyntaxError ? new Error(error.describe(file.name), { cause: error }) : error
  }
}

/** `entity` is where the compiler says that the leak begins. */
export async function loadPointfile(session: MapSession, file: NamedFile, entity?: Vec3): Promise<void> {
  const paths = await readCompilerLines(session, file, readPointfile)
  if (!paths) return
  const lines = entity ? orientLeakPaths(entity, paths) : paths
  showGuides(session, 'pointfile', lines.length ? [{ tone: 'leak', lines, isDirected: true }] : [])
  getCompileStore(session).setState({ walk: lines.length ? { stops: computeWaypoints(lines), index: -1 } : null })
  if (lines.length === 0) showNotice('info', `${file.name} is empty, so that compile found no leak.`)
}

export async function loadPortals(session: MapSession, file: NamedFile): Promise<void> {
  const portals = await readCompilerLines(session, file, readPortalFile)
  if (!portals) return
  showGuides(session, 'portals', [
    { tone: 'portal', lines: portals.map((corners) => [...corners, ...corners.slice(0, 1)]) },
  ])
  getCompileStore(session).setState({ showsPortals: true })
  showNotice('info', `Loaded ${formatCount(portals.length, 'portal')}.`)
}

export async function chooseCompilerFile(session: MapSession): Promise<void> {
  const file = await chooseFile('open', '', 'compilerFile')
  if (!file || session.disposables.disposed) return
  if (/\.prt$/i.test(file.name)) await loadPortals(session, file)
  else if (/\.(?:pts|lin)$/i.test(file.name)) await loadPointfile(session, file)
  else showNotice('warning', `${file.name} is no .pts, .lin or .prt file.`)
}

export function unloadPortals(session: MapSession): void {
  showGuides(session, 'portals', [])
  getCompileStore(session).setState({ showsPortals: false })
}

export function unloadCompilerFiles(session: MapSession): void {
  const loadState = getLoadState(session)
  loadState.controller.abort()
  loadState.controller = new AbortController()
  unloadPortals(session)
  showGuides(session, 'pointfile', [])
  getCompileStore(session).setState({ walk: null })
}

/** The eye is a little above the line, which would otherwise be seen end on. */
const EYE_OFFSET = 6

/** Moves all views to the next or the previous stop on the pointfile's line, looking along it. */
export function stepAlongPointfile(session: MapSession, step: 1 | -1): void {
  const { stops, index: previousIndex } = getCompileStore(session).getState().walk!
  const index = Math.max(0, Math.min(stops.length - 1, previousIndex + step))
  const point = stops[index]!
  const [x, y, z] = normalize(
    stops[index + 1] ? subtract(stops[index + 1]!, point) : subtract(point, stops[index - 1] ?? point),
  )
  const aim = { yaw: atan2Degrees(y, x), pitch: Math.max(-85, Math.min(85, atan2Degrees(z, Math.hypot(x, y)))) }
  const eye = addScaled(point, [0, 0, 1], EYE_OFFSET)
  for (const id of VIEW_IDS) {
    moveCamera(session, id, ({ camera }) =>
      camera.kind === '2d' ? { ...camera, centre: point } : { ...camera, ...aim, eye },
    )
  }
  getCompileStore(session).setState({ walk: { stops, index } })
  showNotice('info', `Stop ${index + 1} of ${stops.length} on the leak’s line.`)
}

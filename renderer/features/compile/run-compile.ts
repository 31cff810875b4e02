import { waitFor, type AsyncTask } from '#shared/base/run-task.ts'
import { scaleProgress } from '#shared/base/task.ts'
import { createCompiledCopy, type CompiledCopy } from '#shared/features/compile/compiled-copy.ts'
import { parseLogLocation, trimLog } from '#shared/features/compile/log-lines.ts'
import { listIncludes } from '#shared/formats/map/includes.ts'
import { applySplice } from '#shared/formats/map/splice.ts'
import { writeVerifiedMapTask } from '#shared/formats/map/write-verified-map.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import { getTextureContext } from '#shared/protocol/asset-api.ts'
import type { CompileEvent, CompileRequest, CompileResult } from '#shared/protocol/compile-api.ts'
import { countTextureUsage } from '#shared/queries/texture-usage.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { readStarterTexture, STARTER_TEXTURES } from '../../assets/starter.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { isActive } from '../../editor/sessions.ts'
import { getView } from '../../editor/views.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { runJob } from '../../platform/jobs.ts'
import { getErrorMessage, reportRejection, showNotice } from '../../platform/notices.ts'
import { getCompileStore } from './compile-state.ts'
import { loadPointfile, unloadCompilerFiles } from './compiler-files.ts'

const MAX_LOG_LINES = 20_000
const PREPARING_MESSAGE = 'Preparing the map'

function finishCompile(session: MapSession, result: CompileResult): void {
  getCompileStore(session).getState().running?.controller.abort()
  getCompileStore(session).setState({ running: null, activity: '', result })
  const isHidden = !isActive(session)
  if ((isHidden || useWorkspace.getState().dockTab !== 'compile') && result.outcome !== 'cancelled') {
    const prefix = isHidden ? `${getFileStore(session).getState().name}: ` : ''
    showNotice(result.outcome === 'done' ? 'info' : 'warning', prefix + result.message)
  }
  if (result.pointfile === null) return
  const locations = getCompileStore(session)
    .getState()
    .lines.flatMap((line) => (line.kind === 'leak' && parseLogLocation(line)) || [])
  const entity = locations.find((location) => location.kind === 'point')?.point
  reportRejection(loadPointfile(session, { handle: result.pointfile, name: 'The pointfile' }, entity))
}

const abortCompile = (session: MapSession, outcome: CompileResult['outcome'], message: string): void =>
  finishCompile(session, { outcome, message, pointfile: null, portals: null })

async function collectCompileTextures({ doc, externalMaps }: CompiledCopy) {
  const textures = [...countTextureUsage(doc).values()].flatMap(({ name }) => name || [])
  // Only the host reads the nested maps, which may use any starter texture.
  const hasNestedMaps = externalMaps.length + listIncludes(doc).length > 0
  const files = await Promise.all(
    (hasNestedMaps ? [...STARTER_TEXTURES.keys()] : textures).map(async (name) => ({
      name,
      bytes: await readStarterTexture(getTextureKey(name)),
    })),
  )
  return { textures, starters: files.flatMap(({ name, bytes }) => (bytes ? [{ name, bytes }] : [])) }
}

/** Copies the map as it is now, and serializes the copy for the host. */
function* prepareRequest(session: MapSession, run: string): AsyncTask<CompileRequest> {
  const { doc } = session.getState()
  const { isCordoned, cordonBox } = getCompileStore(session).getState()
  const { profile } = useApp.getState().settings.compile
  const { name } = getFileStore(session).getState()
  const { camera } = getView(session, '3d')
  const cordon = isCordoned && cordonBox ? { box: cordonBox, eye: camera.kind === '3d' ? camera.eye : null } : null

  const copy = yield* scaleProgress(createCompiledCopy(doc, cordon), 0, 0.5)
  if ('error' in copy) throw new Error(copy.error)
  const bytes = applySplice(doc.base.bytes, yield* scaleProgress(writeVerifiedMapTask(copy.doc), 0.5, 1))
  const textures = yield* waitFor(collectCompileTextures(copy))
  getCompileStore(session).setState({ copy })
  const { isMultiplayer, externalMaps } = copy
  return {
    ...getTextureContext(doc),
    ...textures,
    map: session.id,
    run,
    profile,
    name,
    bytes,
    isCordoned,
    isMultiplayer,
    externalMaps,
  }
}

/** Starts a compile, which replaces this map's previous run and its output. */
export async function runCompile(session: MapSession): Promise<void> {
  cancelCompile(session)
  unloadCompilerFiles(session)
  const running = { id: crypto.randomUUID(), controller: new AbortController() }
  const { signal } = running.controller
  getCompileStore(session).setState({ running, copy: null, lines: [], activity: PREPARING_MESSAGE, result: null })
  useWorkspace.setState({ dockTab: 'compile' })
  try {
    const request = await runJob(prepareRequest(session, running.id), { title: PREPARING_MESSAGE, signal })
    if (signal.aborted) return
    if (request) await host.startCompile(request)
    else cancelCompile(session)
  } catch (error) {
    if (!signal.aborted) abortCompile(session, 'failed', getErrorMessage(error))
  }
}

export function cancelCompile(session: MapSession, message = 'The compile was cancelled.'): void {
  if (getCompileStore(session).getState().running === null) return
  abortCompile(session, 'cancelled', message)
  // A host that cannot be reached ends the run by itself.
  host.cancelCompile(session.id).catch(() => {})
}

export function handleCompileEvent(session: MapSession, event: CompileEvent): void {
  if (getCompileStore(session).getState().running?.id !== event.run) return
  if ('result' in event) return finishCompile(session, event.result)
  const { lines } = getCompileStore(session).getState()
  const { activity } = event
  getCompileStore(session).setState({
    activity,
    lines: event.lines.length ? trimLog([...lines, ...event.lines], MAX_LOG_LINES) : lines,
  })
}

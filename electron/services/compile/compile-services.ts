import { stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import pLimit, { type LimitFunction } from 'p-limit'
import { z } from 'zod'
import { COMPILER_FILE_MEGABYTES } from '#shared/formats/compiler/compiler-text.ts'
import { GAME_IDS } from '#shared/games/game.ts'
import type { CompileApi, CompileEvent, CompileRequest, CompileResult } from '#shared/protocol/compile-api.ts'
import { COMPILE_PROFILES } from '#shared/protocol/compile-settings.ts'
import type { MapId } from '#shared/protocol/host-api.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import { describeFileError, withErrorContext } from '../files/file-errors.ts'
import { readWholeFile, requireSizeLimit } from '../files/read-file.ts'
import { type ArgumentSchemas, bytes, text, TEXTURE_CONTEXT } from '../host/argument-schemas.ts'
import type { Host } from '../host/host.ts'
import type { MapServices } from '../maps/map-services.ts'
import { findPointfile, runChain, type ChainResult } from './chain.ts'
import { readRadFiles } from './rad-files.ts'
import { getCompileName, hasCaseVariant } from './compile-name.ts'
import { findTools } from './find-tools.ts'
import { findGameInstallation } from './game-installation.ts'
import { openInstallManifest } from './install.ts'
import { createRunLog, type RunLog } from './run-log.ts'
import { createWorkDirectory, findNonEmptyFile, removeWorkDirectory } from './work-directory.ts'

export const COMPILE_ARGUMENTS: ArgumentSchemas<CompileApi> = {
  inspectTools: z.tuple([z.enum(GAME_IDS)]),
  startCompile: z.tuple([
    z.strictObject({
      ...TEXTURE_CONTEXT,
      map: text,
      run: text,
      profile: z.enum(COMPILE_PROFILES),
      name: text,
      bytes,
      isCordoned: z.boolean(),
      isMultiplayer: z.boolean(),
      textures: z.array(text),
      externalMaps: z.array(text),
      starters: z.array(z.object({ name: text, bytes })),
    }),
  ]),
  cancelCompile: z.tuple([text]),
  readRadFiles: z.tuple([text, z.enum(GAME_IDS), text.nullable()]),
  readCompilerFile: z.tuple([text]),
}

async function readWithinLimit(path: string): Promise<{ bytes: Uint8Array }> {
  requireSizeLimit((await stat(path)).size, COMPILER_FILE_MEGABYTES)
  return { bytes: (await readWholeFile(path)).bytes }
}

interface MapRuns {
  controller: AbortController
  /** Runs of one map are serial, since each removes the work directory of the previous one. */
  readonly runSerially: LimitFunction
  directory: string | null
}

/** The compiles of one page, one at a time for each map. None outlives its map or the page. */
export function createCompileServices(
  host: Host,
  { getPath, getCloseSignal }: MapServices,
  send: (event: CompileEvent) => void,
): { api: CompileApi; setConnected: (connected: boolean) => void } {
  const manifest = openInstallManifest(host.dataDirectory)
  let connected = true
  const runsByMap = new Map<MapId, MapRuns>()

  /** When the map is closed, its run is ended, and then its work directory is removed. */
  function createRuns(mapId: MapId): MapRuns {
    const runs: MapRuns = { controller: new AbortController(), runSerially: pLimit(1), directory: null }
    getCloseSignal(mapId).addEventListener('abort', () => {
      runsByMap.delete(mapId)
      runs.controller.abort()
      void runs.runSerially(async () => runs.directory && removeWorkDirectory(runs.directory))
    })
    return runs
  }

  async function compile(
    request: CompileRequest,
    runs: MapRuns,
    log: RunLog,
    signal: AbortSignal,
  ): Promise<CompileResult> {
    const issueHandle = (path: string | null): string | null => path && host.handles.issue(path).handle
    const describeFailure = (error: unknown): ChainResult =>
      signal.aborted
        ? { outcome: 'cancelled', message: 'The compile was cancelled.' }
        : { outcome: 'failed', message: describeFileError(error) }
    try {
      const mapPath = getPath(request.map)
      const name = getCompileName(request.name, request.isCordoned, mapPath !== null && (await hasCaseVariant(mapPath)))
      if (runs.directory) await removeWorkDirectory(runs.directory)
      const directory = await withErrorContext(
        'Could not make a folder to compile in',
        createWorkDirectory(join(host.dataDirectory, 'compile'), name),
      )
      runs.directory = directory
      const settings = await host.settings.read()
      // The portal file of a failed run shows why vis failed.
      const job = { request, settings, mapPath, directory, name, manifest, log, signal }
      const result = await runChain(job).catch(describeFailure)
      const pointfile = issueHandle(await findPointfile(directory, name))
      return { ...result, pointfile, portals: issueHandle(await findNonEmptyFile(directory, `${name}.prt`)) }
    } catch (error) {
      return { ...describeFailure(error), pointfile: null, portals: null }
    }
  }

  const api: CompileApi = {
    async inspectTools(game) {
      const { compile: settings, games } = await host.settings.read()
      const scan = createDirectoryScan()
      const installation = await findGameInstallation(scan, game, games[game])
      const tools = await findTools(scan, settings, game, installation)
      return { tools, mapsDirectory: installation && join(installation.directories[0].path, 'maps') }
    },
    async startCompile(request) {
      if (!connected) throw new Error('The editor has lost touch with the Brushfire program that opened it.')
      const runs = runsByMap.getOrInsertComputed(request.map, createRuns)
      runs.controller.abort()
      const { signal } = (runs.controller = new AbortController())
      const { run } = request
      const log = createRunLog((lines, activity) => connected && send({ kind: 'compile', run, lines, activity }))
      void runs.runSerially(async () => {
        const result = await compile(request, runs, log, signal)
        log.flush()
        if (connected) send({ kind: 'compile', run, result })
      })
    },
    cancelCompile: async (map) => runsByMap.get(map)?.controller.abort(),
    readRadFiles: async (map, game, lightsOption) =>
      readRadFiles(await host.settings.read(), game, getPath(map), lightsOption),
    readCompilerFile(handle) {
      const path = host.handles.getPath(handle)
      return withErrorContext(`Could not open ${basename(path)}`, readWithinLimit(path))
    },
  }

  return {
    api,
    setConnected(value) {
      connected = value
      if (!value) for (const { controller } of runsByMap.values()) controller.abort()
    },
  }
}

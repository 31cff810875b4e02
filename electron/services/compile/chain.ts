import { readdir, readFile } from 'node:fs/promises'
import { basename, isAbsolute, join, parse } from 'node:path'
import pLimit, { type LimitFunction } from 'p-limit'
import { getProfile } from '#shared/games/profiles.ts'
import type { ToolRole } from '#shared/games/toolchain.ts'
import type { CompileResult, ToolReport } from '#shared/protocol/compile-api.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { GENERATED_WAD_NAME, type CompileJob } from './compile-job.ts'
import { findTools } from './find-tools.ts'
import { prepareOutputPath } from '../assets/output-path.ts'
import { findGameInstallation, type GameInstallation } from './game-installation.ts'
import { installFile } from './install.ts'
import { prepareInputs } from './prepare-inputs.ts'
import { launchDetached, runTool, type Invocation } from './run-tool.ts'
import { findNonEmptyFile } from './work-directory.ts'

type FoundTools = ToolReport['tools']
export type ChainResult = Pick<CompileResult, 'outcome' | 'message'>

const COMPILERS = ['csg', 'bsp', 'vis', 'light'] as const

/** By the path of a BSP. Maps of the same name share it, and each game must start with its own map's. */
const installQueues = new Map<string, LimitFunction>()

/** Bbsp leaves both kinds behind, empty, when all is well. */
export const findPointfile = async (directory: string, name: string): Promise<string | null> =>
  (await findNonEmptyFile(directory, `${name}.lin`)) ?? findNonEmptyFile(directory, `${name}.pts`)

/** `null` if the step is left out. Files are named from the work directory, which serves Wine as well. */
function createInvocation(
  { request, settings, directory }: CompileJob,
  tools: FoundTools,
  role: ToolRole,
  lastArguments: string[],
): Invocation | null {
  const tool = tools[role]
  const chain = settings.compile[request.game]
  return tool?.kind === 'found'
    ? { ...tool, args: [...chain[role]![request.profile], ...lastArguments], cwd: directory }
    : null
}

/** The game has no copy of the generated WAD, so its textures are embedded whatever the other options say. */
async function getEmbedOptions({ request, directory }: CompileJob): Promise<string[]> {
  const { embedWadOption } = getProfile(request).toolchain
  return embedWadOption && (await findNonEmptyFile(directory, GENERATED_WAD_NAME))
    ? [embedWadOption, GENERATED_WAD_NAME]
    : []
}

/** Exit codes cannot be relied on: bbsp carries on after a leak, and ends as if all were well. */
async function runCompilers(job: CompileJob, tools: FoundTools): Promise<ChainResult | null> {
  const { directory, name, log, signal } = job
  for (const role of COMPILERS) {
    const extension = role === 'csg' || role === 'bsp' ? 'map' : 'bsp'
    const options = role === 'csg' ? await getEmbedOptions(job) : []
    const invocation = createInvocation(job, tools, role, [...options, `${name}.${extension}`])
    if (!invocation) continue
    const tool = basename(invocation.path)
    const { leaked, failure } = await runTool(invocation, log, signal)
    if (leaked || (await findPointfile(directory, name))) return { outcome: 'leaked', message: `${tool} found a leak.` }
    if (failure) throw new Error(`${tool} failed: ${failure}`)
    const errors = await findNonEmptyFile(directory, `${name}.err`)
    if (errors)
      throw new Error(
        `${tool} failed: ${(await readFile(errors, 'latin1')).slice(0, 300).replaceAll(/\s+/g, ' ').trim()} See ${errors}`,
      )
    if (role !== 'csg' && !(await findNonEmptyFile(directory, `${name}.bsp`)))
      throw new Error(`${tool} left no BSP file.`)
  }
  return null
}

/** Nightfire draws water as models, of which bbsp writes only the sources. Gives the paths of the finished ones. */
async function buildWaterModels(job: CompileJob, tools: FoundTools): Promise<string[]> {
  const { directory, name, log, signal } = job
  const scripts = (await readdir(directory)).filter((file) =>
    new RegExp(String.raw`^${name}_water_\d+\.qc$`, 'i').test(file),
  )
  const models: string[] = []
  for (const script of scripts) {
    const model = script.replace(/qc$/i, 'mdl')
    for (const [role, file] of [
      ['water', script],
      ['waterConvert', model],
    ] as const) {
      const invocation = createInvocation(job, tools, role, [file])
      const failure = invocation && (await runTool(invocation, log, signal)).failure
      if (failure) throw new Error(`${basename(invocation.path)} failed: ${failure}`)
    }
    const path = await findNonEmptyFile(directory, model)
    if (path && (await readFile(path, 'latin1')).startsWith('MDLZ')) models.push(path)
    else {
      const tool = tools.water
      const unmade = tool?.kind === 'missing' ? tool.reason : 'No water model step is set up.'
      const cause = path
        ? 'It was not converted to version 14.'
        : tool?.kind === 'found'
          ? 'It was not written.'
          : unmade
      log.add('warning', `The water surface ${model} will be missing in the game. ${cause}`)
    }
  }
  return models
}

/** Returns the name by which the game knows the map, and the other map whose BSP it replaces, if any. */
async function installOutputs(job: CompileJob, installation: GameInstallation, models: readonly string[]) {
  const { request, mapPath, directory, name, manifest, log } = job
  const prepareTarget = (...parts: string[]): Promise<string> =>
    withErrorContext('Could not write to the game’s folder', prepareOutputPath(installation.directories[0].path, parts))
  for (const model of models) {
    await installFile(model, await prepareTarget('models', 'water', basename(model)), manifest, log)
  }
  const target = await prepareTarget('maps', `${name}.bsp`)
  const origin = mapPath ?? request.map
  const isOverwrite = await installFile(join(directory, `${name}.bsp`), target, manifest, log)
  const previousOrigin = (isOverwrite && (await manifest.origins.read())[target]) || origin
  await manifest.origins.update((origins) => ({ ...origins, [target]: origin }))
  // A companion of an earlier compile does not fit this BSP, so it is removed if there is no new one.
  for (const extension of getProfile(request).toolchain.companionExtensions) {
    const fileName = `${name}.${extension}`
    await installFile(await findNonEmptyFile(directory, fileName), await prepareTarget('maps', fileName), manifest, log)
  }
  const previousMap = isAbsolute(previousOrigin) ? previousOrigin : 'another untitled map'
  return { installedName: parse(target).name, replacedMap: previousOrigin === origin ? null : previousMap }
}

/** `detail` continues the sentence. */
const createDoneResult = ({ name }: CompileJob, detail: string): ChainResult => ({
  outcome: 'done',
  message: `Compiled ${name}.bsp${detail}`,
})

async function startGame(
  job: CompileJob,
  tools: FoundTools,
  { root, mod }: GameInstallation,
  installedName: string,
): Promise<ChainResult> {
  const { request, settings, directory, log, signal } = job
  const { launch, maxPlayers } = settings.compile
  if (!launch || tools.game?.kind === 'unused') return createDoneResult(job, ' and copied it into the game.')
  if (tools.game?.kind === 'missing') return createDoneResult(job, `, but the game did not start. ${tools.game.reason}`)
  const invocation = createInvocation(job, tools, 'game', [
    ...(mod === null ? [] : ['-game', mod]),
    ...(request.isMultiplayer ? getProfile(request).toolchain.getMultiplayerOptions(maxPlayers) : []),
    '+map',
    installedName,
  ])!
  signal.throwIfAborted()
  const exit = await launchDetached({ ...invocation, cwd: root.path }, join(directory, 'game-output.txt'), log, signal)
  if (!exit) return createDoneResult(job, ' and started the game.')
  const result = createDoneResult(job, `, but ${basename(invocation.path)} exited at once: ${exit.description}`)
  // A launcher such as Steam's starts the game in another process, and exits with 0.
  return exit.isSuccess ? result : { ...result, outcome: 'failed' }
}

/** Takes a map from its text to the running game. Rejects, with a sentence for the mapper, at the first failure. */
export async function runChain(job: CompileJob): Promise<ChainResult> {
  const { request, settings, directory, name, log, signal } = job
  const { game } = request
  const scan = createDirectoryScan()
  const installation = await findGameInstallation(scan, game, settings.games[game])
  const tools = await findTools(scan, settings.compile, game, installation)
  const reasons = COMPILERS.map((role) => tools[role]).flatMap((tool) => (tool?.kind === 'missing' ? tool.reason : []))
  if (reasons.length > 0) return { outcome: 'not-set-up', message: reasons.join(' ') }

  log.add('note', `Compiling ${name}.map, a copy, in ${directory}`)
  await prepareInputs(job, installation)
  const leak = await runCompilers(job, tools)
  if (leak) return leak
  const models = await buildWaterModels(job, tools)
  signal.throwIfAborted()

  if (!installation) {
    const path = join(directory, `${name}.bsp`)
    log.add('warning', `The game’s folder is not set up, so the map stays at ${path} until this tab is closed.`)
    return createDoneResult(job, '. Choose the game’s folder in Set Up Games to play it.')
  }
  const queueKey = join(installation.directories[0].realPath, name.toLowerCase())
  return installQueues.getOrInsertComputed(queueKey, () => pLimit(1))(async () => {
    signal.throwIfAborted()
    const { installedName, replacedMap } = await installOutputs(job, installation, models)
    const notice = replacedMap && `${name}.bsp replaces the BSP of ${replacedMap}, which has the same name.`
    if (notice) log.add('warning', notice)
    const result = await startGame(job, tools, installation, installedName)
    return notice ? { ...result, message: `${result.message} ${notice}` } : result
  })
}

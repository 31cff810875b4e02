import { access, constants } from 'node:fs/promises'
import { basename, delimiter, dirname, isAbsolute } from 'node:path'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { ToolRole } from '#shared/games/toolchain.ts'
import type { ToolLookupResult, ToolReport } from '#shared/protocol/compile-api.ts'
import { listTools, type CompileSettings } from '#shared/protocol/compile-settings.ts'
import { findFileIn, type DirectoryScan } from '../assets/directory-scan.ts'
import { findConfiguredDirectory, findToolDirectories } from '../assets/game-directories.ts'
import { expandHome } from '../files/expand-home.ts'
import type { GameInstallation } from './game-installation.ts'

const IS_WINDOWS = process.platform === 'win32'
/** A program of this system goes before one that needs Wine. */
const EXTENSIONS = IS_WINDOWS ? ['.exe', ''] : ['', '.sh', '.exe']

const getSearchPath = (): string[] => (process.env.PATH ?? '').split(delimiter)

/** The first of `programs`, which are names or absolute paths, in the first of `directories` that has any. */
async function findProgram(
  scan: DirectoryScan,
  programs: readonly string[],
  directories: readonly string[],
): Promise<string | null> {
  const firstPath = expandHome(programs[0]!)
  const [names, searchPath] = isAbsolute(firstPath)
    ? [[basename(firstPath)], [dirname(firstPath)]]
    : [programs, directories]
  const fileNames = EXTENSIONS.flatMap((extension) => names.map((name) => name + extension))
  for (const path of searchPath) {
    const directory = await findConfiguredDirectory(scan, path)
    const found = fileNames.map((fileName) => findFileIn(directory, fileName)).find((file) => file !== null)
    if (found) return found
  }
  return null
}

const createMissingTool = (reason: string): ToolLookupResult => ({ kind: 'missing', reason })

async function inspectProgram(scan: DirectoryScan, path: string, wineName: string): Promise<ToolLookupResult> {
  if (/\.(?:bat|cmd)$/i.test(path)) return createMissingTool(`${basename(path)} needs a shell, and none is used.`)
  if (!IS_WINDOWS && /\.exe$/i.test(path)) {
    const wine = await findProgram(scan, [wineName], getSearchPath())
    return wine
      ? { kind: 'found', path, wine }
      : createMissingTool(`${basename(path)} needs Wine, which was not found.`)
  }
  return access(path, constants.X_OK).then(
    () => ({ kind: 'found', path, wine: null }),
    () => createMissingTool(`${path} is not marked as executable.`),
  )
}

/** Compilers are not looked for on the search path, where `vis` and `light` are other programs. */
export async function findTools(
  scan: DirectoryScan,
  settings: CompileSettings,
  game: GameId,
  installation: GameInstallation | null,
): Promise<ToolReport['tools']> {
  const chain = settings[game]
  const gameDirectories = installation ? [installation.root.path] : []
  const toolDirectories = (await findToolDirectories(scan, chain.toolFolder)).map(({ path }) => path)
  const tools: Partial<Record<ToolRole, ToolLookupResult>> = {}
  for (const [role, { program }] of listTools(chain)) {
    if (program === '') {
      tools[role] = role === 'bsp' ? createMissingTool('No BSP compiler is named.') : { kind: 'unused' }
      continue
    }
    const knownNames = getGameProfile(game).toolchain.tools[role]!.programs
    const names = program === knownNames[0] ? knownNames : [program]
    const directories =
      role === 'game' ? [...gameDirectories, ...getSearchPath()] : [...toolDirectories, ...gameDirectories]
    const path = await findProgram(scan, names, directories)
    tools[role] = path
      ? await inspectProgram(scan, path, settings.wine)
      : createMissingTool(`${program} was not found.`)
  }
  return tools
}

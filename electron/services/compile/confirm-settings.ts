import pLimit from 'p-limit'
import { GAME_IDS, type GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import { COMPILE_PROFILES, listTools, SETTINGS_DECLINED, TOOL_TITLES } from '#shared/protocol/compile-settings.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import { createDirectoryScan } from '../assets/directory-scan.ts'
import type { JsonStore } from '../files/versioned-json.ts'
import { findTools } from './find-tools.ts'
import { findGameInstallation } from './game-installation.ts'

/** A dialog cannot show more, and a truncated text would hide part of what is confirmed. */
const MAX_DESCRIPTION_LENGTH = 4000

/** Resolves to whether the user allows the change that `description` lists. */
export type ConfirmSettings = (question: string, description: string) => Promise<boolean>

/** Escapes quotes and invisible characters, so that a value cannot imitate or reorder the text around it. */
const quoteValue = (value: string): string =>
  `"${value.replaceAll(/["\p{C}\p{Zl}\p{Zp}]/gu, (character) => `<U+${character.codePointAt(0)!.toString(16)}>`)}"`

const formatSetting = (label: string, values: readonly (string | null)[]): string =>
  `${label}: ${values.flatMap((value) => (value === null ? [] : quoteValue(value))).join(' ') || 'none'}`

/** One line for each setting that determines what a compile of `game` executes. */
function listExecutionSettings({ compile, games }: Settings, game: GameId): string[] {
  const { gameFolder, modFolder } = games[game]
  return [
    formatSetting('Game folder', [gameFolder]),
    // The game loads a mod's libraries, but only from its own installation.
    formatSetting('Mod folder', [gameFolder === null ? null : modFolder]),
    formatSetting('Tool folder', [compile[game].toolFolder]),
    ...listTools(compile[game]).flatMap(([role, tool]) => [
      formatSetting(`${TOOL_TITLES[role]} program`, [tool.program]),
      ...COMPILE_PROFILES.map((profile) => formatSetting(`${TOOL_TITLES[role]} ${profile} options`, tool[profile])),
    ]),
  ]
}

/** The changed settings of `game` and the programs that they resolve to, or no lines if none has changed. */
async function describeGameChange(stored: Settings, requested: Settings, game: GameId): Promise<string[]> {
  const storedLines = listExecutionSettings(stored, game)
  const changedLines = listExecutionSettings(requested, game).filter((line, index) => line !== storedLines[index])
  if (changedLines.length === 0) return []
  const scan = createDirectoryScan()
  const installation = await findGameInstallation(scan, game, requested.games[game])
  const tools = await findTools(scan, requested.compile, game, installation)
  const programLines = listTools(requested.compile[game]).flatMap(([role, { program }]) => {
    const tool = tools[role]
    if (program === '') return []
    return `${TOOL_TITLES[role]}: ${tool?.kind === 'found' ? quoteValue(tool.path) : `${quoteValue(program)} (not found)`}`
  })
  const { title } = getGameProfile(game)
  return [[`New ${title} settings`, ...changedLines].join('\n'), [`${title} programs`, ...programLines].join('\n')]
}

/** Empty if `requested` executes the same programs, with the same options, as `stored`. */
async function describeProgramChange(stored: Settings, requested: Settings): Promise<string> {
  const sections = await Promise.all(GAME_IDS.map((game) => describeGameChange(stored, requested, game)))
  const { wine } = requested.compile
  return [...(wine === stored.compile.wine ? [] : [formatSetting('Wine', [wine])]), ...sections.flat()].join('\n\n')
}

/** Empty unless `requested` adds to the WAD directories of `stored`. */
const describeDirectoryChange = (stored: Settings, requested: Settings): string =>
  requested.wadDirectories
    .filter((directory) => !stored.wadDirectories.includes(directory))
    .map((directory) => formatSetting('WAD folder', [directory]))
    .join('\n')

const CONFIRMATIONS = [
  ['Allow Compile and Run to start these programs?', describeProgramChange],
  ['Allow maps to use the WADs in these folders?', describeDirectoryChange],
] as const

/**
 * Wraps `store` for a page: an update that changes what a compile executes, or what a map may read, is stored only if
 * `confirm` allows it. The file's content is therefore trusted. A read waits for the updates before it.
 */
export function requireConfirmation(store: JsonStore<Settings>, confirm: ConfirmSettings): JsonStore<Settings> {
  const runSerially = pLimit(1)
  return {
    read: () => runSerially(() => store.read()),
    readOrReject: () => runSerially(() => store.readOrReject()),
    update: (change) =>
      runSerially(async () => {
        const stored = await store.read()
        for (const [question, describeChange] of CONFIRMATIONS) {
          const description = await describeChange(stored, change(stored))
          if (description.length > MAX_DESCRIPTION_LENGTH) {
            throw new Error(`${SETTINGS_DECLINED}, because it exceeds ${MAX_DESCRIPTION_LENGTH} characters`)
          }
          if (description !== '' && !(await confirm(question, description))) throw new Error(SETTINGS_DECLINED)
        }
        await store.update(change)
      }),
  }
}

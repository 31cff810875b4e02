import { mapValues } from 'es-toolkit'
import { z } from 'zod'
import { GAME_PROFILES } from '../games/profiles.ts'
import type { ToolDefaults, ToolRole } from '../games/toolchain.ts'

export const COMPILE_PROFILES = ['fast', 'final'] as const
export type CompileProfile = (typeof COMPILE_PROFILES)[number]

const options = z.array(z.string())

function createToolSchema({ programs: [program = ''], fast = [], final = fast }: ToolDefaults) {
  return z
    .object({
      /** A name to look for, or an absolute path. Empty leaves the step out. */
      program: z.string().default(program),
      fast: options.default([...fast]),
      final: options.default([...final]),
    })
    .prefault({})
}

function createChainSchema(tools: Readonly<Record<string, ToolDefaults>>): z.ZodPrefault<z.ZodType<ToolChain>> {
  return z
    .object({ toolFolder: z.string().nullable().default(null), ...mapValues(tools, createToolSchema) })
    .prefault({})
}

export const compileSettingsSchema = z.object({
  profile: z.enum(COMPILE_PROFILES).default('fast'),
  /** Whether the game starts after a compile. */
  launch: z.boolean().default(true),
  maxPlayers: z.int().min(2).max(32).default(8),
  /** What runs an `.exe` off Windows. */
  wine: z.string().default('wine'),
  ...mapValues(GAME_PROFILES, ({ toolchain }) => createChainSchema(toolchain.tools)),
})

/** Part of the message with which `saveSettings` rejects a change that the host did not confirm. */
export const SETTINGS_DECLINED = 'the change was not confirmed'

export type CompileSettings = z.infer<typeof compileSettingsSchema>
export type ToolSetting = z.infer<ReturnType<typeof createToolSchema>>
/** One game's tools. */
export type ToolChain = { readonly toolFolder: string | null } & Readonly<Partial<Record<ToolRole, ToolSetting>>>

export const TOOL_TITLES: Readonly<Record<ToolRole, string>> = {
  csg: 'CSG',
  bsp: 'BSP',
  vis: 'Visibility',
  light: 'Light',
  water: 'Water model',
  waterConvert: 'Water converter',
  game: 'Game',
}

/** The tools that a chain has, in the order in which they run. */
export const listTools = (chain: ToolChain): (readonly [ToolRole, ToolSetting])[] =>
  (Object.keys(TOOL_TITLES) as ToolRole[]).flatMap((role) => (chain[role] ? [[role, chain[role]] as const] : []))

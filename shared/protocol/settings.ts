import { mapValues } from 'es-toolkit'
import { z } from 'zod'
import { DEFAULT_ENCODING, ENCODINGS } from '../base/encodings.ts'
import { GAME_PROFILES } from '../games/profiles.ts'
import { compileSettingsSchema } from './compile-settings.ts'
import { layoutSchema } from './layout.ts'

/** Absolute paths, which may start with `~`, or `null` where none is chosen. */
export const gameDirectoriesSchema = z.object({
  /** Where the game is installed, or its `bond`, `valve` or `id1`. For Half-Life and Quake, any folder of WADs will do. */
  gameFolder: z.string().nullable().default(null),
  /** Its files come before the game's. */
  modFolder: z.string().nullable().default(null),
})

export const gamesSchema = z.object(mapValues(GAME_PROFILES, () => gameDirectoriesSchema.prefault({})))

const fgdFileSchema = z.string().nullable().default(null)

export const KEYMAP_IDS = ['hammer', 'trenchbroom'] as const

/**
 * Where a keymap differs from its preset: keys by command, held keys by mouse action, and key codes by way of flight.
 * Unknown names are ignored.
 */
const rebindingSchema = z.object({
  keys: z.record(z.string(), z.array(z.string())).default({}),
  mouse: z.record(z.string(), z.string()).default({}),
  flight: z.record(z.string(), z.string()).default({}),
})

/** The least and the most that each number can be set to. */
export const SETTING_RANGES = {
  textureScale: [0.001, 1000],
  fieldOfView: [40, 130],
  flightSpeed: [20, 8000],
  lookSpeed: [0.1, 5],
  wheelSpeed: [0.1, 5],
  keptSaves: [3, 200],
  lightGamma: [1, 4],
} as const

/** A number that is out of range takes its default, and does not cost the other settings. */
const createRangedSchema = (name: keyof typeof SETTING_RANGES, usual: number) =>
  z.number().min(SETTING_RANGES[name][0]).max(SETTING_RANGES[name][1]).catch(usual)

/** By the names of the design tokens. */
const customColoursSchema = z
  .record(z.string(), z.string().regex(/^#[\da-f]{6}$/i))
  .default({})
  .catch({})

/** What the mapper can configure. A missing field takes its default, so adding one needs no migration. */
export const settingsSchema = z.object({
  theme: z.enum(['dark', 'light']).default('dark'),
  colours: z.object({ dark: customColoursSchema, light: customColoursSchema }).prefault({}),
  layout: layoutSchema.catch(() => layoutSchema.parse({})),
  /** In degrees, across a 4:3 view. */
  fieldOfView: createRangedSchema('fieldOfView', 90),
  /** In units a second. */
  flightSpeed: createRangedSchema('flightSpeed', 480),
  lookSpeed: createRangedSchema('lookSpeed', 1),
  wheelSpeed: createRangedSchema('wheelSpeed', 1),
  invertLook: z.boolean().default(false),
  invertPan: z.boolean().default(false),
  invertWheel: z.boolean().default(false),
  /** Whether the 2D views mark the 3D camera. */
  showCamera: z.boolean().default(true),
  /** How many of a map's latest saves stay as backups. */
  keptSaves: createRangedSchema('keptSaves', 10),
  /** Texture scale of new faces. */
  textureScale: createRangedSchema('textureScale', 0.5),
  /** For the lit view of a game whose light compiler's gamma is uncertain. */
  lightGamma: createRangedSchema('lightGamma', 2.2),
  /** Encoding of maps that have no byte-order mark. */
  encoding: z.enum(ENCODINGS).default(DEFAULT_ENCODING),
  games: gamesSchema.prefault({}),
  /** The directories, besides the map's and the games', whose WADs a map may name. */
  wadDirectories: z.array(z.string()).default([]),
  /** The absolute path of each game's entity definitions, or `null` where none is chosen. */
  fgdFiles: z.object(mapValues(GAME_PROFILES, () => fgdFileSchema)).prefault({}),
  /** `null` until the mapper has chosen, and Hammer's meanwhile. */
  keymap: z.enum(KEYMAP_IDS).nullable().default(null),
  rebindings: z
    .object({ hammer: rebindingSchema.prefault({}), trenchbroom: rebindingSchema.prefault({}) })
    .prefault({}),
  compile: compileSettingsSchema.prefault({}),
  /** An absolute path, or `null` for the one in the editor's own folder. */
  prefabFolder: z.string().nullable().default(null),
  textureFilter: z.enum(['smooth', 'nearest']).default('smooth'),
  /** Texture names. */
  favouriteTextures: z.array(z.string()).default([]),
  /** Texture names, newest first. */
  recentTextures: z.array(z.string()).default([]),
})

export type KeymapId = (typeof KEYMAP_IDS)[number]
export type GameDirectories = z.infer<typeof gameDirectoriesSchema>
export type GameSettings = z.infer<typeof gamesSchema>
export type Settings = z.infer<typeof settingsSchema>

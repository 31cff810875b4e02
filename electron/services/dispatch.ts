import { z } from 'zod'
import { ENCODINGS } from '#shared/base/encodings.ts'
import { FILE_KIND_IDS } from '#shared/base/file-kinds.ts'
import { FROM_BASE, FROM_FRESH } from '#shared/formats/map/splice.ts'
import { IMAGE_BATCH_LIMIT } from '#shared/games/asset-catalogue.ts'
import { GAME_IDS } from '#shared/games/game.ts'
import { SIZE_BATCH_LIMIT } from '#shared/protocol/asset-api.ts'
import type { HostApi, HostReply, MenuModel } from '#shared/protocol/host-api.ts'
import { gameDirectoriesSchema, gamesSchema, settingsSchema, type Settings } from '#shared/protocol/settings.ts'
import { hotspotsSchema } from '#shared/texturing/hotspots.ts'
import { textureSetsSchema } from '#shared/texturing/texture-sets.ts'
import { BOOKMARK_ARGUMENTS } from './bookmarks/bookmark-services.ts'
import { COMPILE_ARGUMENTS } from './compile/compile-services.ts'
import { EXPORT_ARGUMENTS } from './export/export-services.ts'
import { describeFileError } from './files/file-errors.ts'
import { type ArgumentSchemas, bytes, text, TEXTURE_CONTEXT } from './host/argument-schemas.ts'
import { BACKUP_NAME } from './maps/backups.ts'
import { PREFAB_ARGUMENTS } from './prefabs/prefab-services.ts'

/** A recovery's id names a folder, so nothing else may pass for one. */
const id = z.uuid()

const fileKind = z.enum(FILE_KIND_IDS).optional()

/** One loop, where a schema would cost a call for each of a large save's 300,000 numbers. */
const ranges = z.custom<number[]>(
  (value) =>
    Array.isArray(value) &&
    value.length % 3 === 0 &&
    value.every((number, at) => (at % 3 ? Number.isInteger(number) : number === FROM_BASE || number === FROM_FRESH)),
)

/** Only checked, since parsing would fill in the settings that were left out. */
const settingsChange = z.custom<Partial<Settings>>((value) => settingsSchema.safeParse(value).success)

const menuItem = z.object({
  command: text,
  title: text,
  shortcut: text.optional(),
  enabled: z.boolean(),
  checked: z.boolean().optional(),
})
const menu: z.ZodType<MenuModel> = z.lazy(() =>
  z.object({ title: text, items: z.array(z.union([menuItem, menu, z.null()])) }),
)

const ARGUMENTS: ArgumentSchemas<HostApi> = {
  ...COMPILE_ARGUMENTS,
  ...BOOKMARK_ARGUMENTS,
  ...PREFAB_ARGUMENTS,
  ...EXPORT_ARGUMENTS,
  start: z.tuple([]),
  saveSettings: z.tuple([settingsChange]),
  recentFiles: z.tuple([]),
  rememberFile: z.tuple([text]),
  saveTabs: z.tuple([z.array(text), text.nullable()]),
  chooseFile: z.tuple([z.enum(['open', 'save']), text, fileKind]),
  chooseDirectory: z.tuple([text, text.nullable()]),
  chooseFgd: z.tuple([text, text.nullable()]),
  listDirectory: z.tuple([text.nullable(), fileKind]),
  pickPath: z.tuple([text, text]),
  readFile: z.tuple([text]),
  openMap: z.tuple([text]),
  createMap: z.tuple([text, bytes]),
  saveMap: z.tuple([id, text, z.object({ ranges, fresh: bytes }), z.boolean()]),
  closeMap: z.tuple([id]),
  listBackups: z.tuple([text]),
  openBackup: z.tuple([text, text.regex(BACKUP_NAME), z.enum(['copy', 'restore'])]),
  appendJournal: z.tuple([
    id,
    z.object({ record: bytes, part: z.int(), parts: z.int(), complete: z.boolean(), encoding: z.enum(ENCODINGS) }),
  ]),
  clearJournal: z.tuple([id]),
  listRecoveries: z.tuple([]),
  listDiscardedRecoveries: z.tuple([]),
  restoreRecovery: z.tuple([id]),
  releaseMap: z.tuple([id]),
  discardRecovery: z.tuple([id]),
  inspectGame: z.tuple([z.enum(GAME_IDS), gameDirectoriesSchema]),
  findInstallations: z.tuple([z.enum(GAME_IDS)]),
  openTextures: z.tuple([id, z.object(TEXTURE_CONTEXT), gamesSchema]),
  textureSizes: z.tuple([id, z.array(text).max(SIZE_BATCH_LIMIT)]),
  readTextures: z.tuple([id, z.array(text).max(IMAGE_BATCH_LIMIT)]),
  openFgds: z.tuple([z.array(text).max(GAME_IDS.length), z.enum(ENCODINGS)]),
  openEntityFiles: z.tuple([id, z.enum(GAME_IDS), gameDirectoriesSchema]),
  readEntityFile: z.tuple([id, text]),
  readIncludes: z.tuple([id, z.array(text)]),
  loadHotspots: z.tuple([]),
  saveHotspots: z.tuple([hotspotsSchema]),
  loadTextureSets: z.tuple([]),
  saveTextureSets: z.tuple([textureSetsSchema]),
  importTexture: z.tuple([
    id,
    z.object(TEXTURE_CONTEXT),
    z.object({ name: text, width: z.int().positive(), height: z.int().positive(), bytes }),
    z.boolean(),
  ]),
  setMenu: z.tuple([z.array(menu)]),
  setUnsaved: z.tuple([z.boolean()]),
  closeWindow: z.tuple([]),
}

function isMethod(name: unknown): name is keyof HostApi {
  return typeof name === 'string' && Object.hasOwn(ARGUMENTS, name)
}

/** Checks a call from the page against the contract and runs it. Never rejects. */
export async function dispatchCall(api: HostApi, method: unknown, args: unknown): Promise<HostReply> {
  if (!isMethod(method)) return { ok: false, message: 'The editor asked for something that its host does not offer.' }
  try {
    const parsed = ARGUMENTS[method].safeParse(args)
    if (!parsed.success) return { ok: false, message: `The editor sent a malformed request (${method}).` }
    return { ok: true, value: await Reflect.apply(api[method], api, parsed.data) }
  } catch (error) {
    return { ok: false, message: describeFileError(error) }
  }
}

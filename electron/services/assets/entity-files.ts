import { GOLDSRC_HEADER_BYTES, isCompanionFile } from '#shared/formats/models/goldsrc-mdl.ts'
import { readModel } from '#shared/formats/models/read-model.ts'
import { DEFAULT_VARIANT } from '#shared/formats/models/model.ts'
import type { EntityFiles } from '#shared/games/asset-catalogue.ts'
import type { GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import { getTextureKey } from '#shared/games/texture-names.ts'
import type { GameDirectories } from '#shared/protocol/settings.ts'
import { describeFileError } from '../files/file-errors.ts'
import { createDirectoryScan } from './directory-scan.ts'
import { findGameDirectories } from './game-directories.ts'
import { findNightfireSources, type AssetCategory } from './nightfire-sources.ts'
import { findPakSources } from './pak-sources.ts'
import { readStoredFile } from './read-textures.ts'
import { indexTextures, type StoredTexture } from './source.ts'

const VALUE_PATTERNS = {
  // Of the compiled maps, only Quake's item boxes and those in a subdirectory are models.
  studio: /^(?!models\/sky\/)((?:models|progs)\/.+\.(?:mdl|bsp)|maps\/(?:b_|.+\/).+\.bsp)$/i,
  sprite: /^((?:sprites|progs)\/.+\.sp[rz])$/i,
  sound: /^sound\/(.+\.wav)$/i,
  sky: /^models\/sky\/(.+)\.mdl$/i,
}
const PATH_PATTERNS = [
  ...Object.values(VALUE_PATTERNS),
  /^(?:models|sprites)\/textures\/.+\.png$/i,
  /^gfx\/palette\.lmp$/i,
]
/** GoldSrc keeps the textures of `name.mdl` in `nameT.mdl`, and further animations in `name01.mdl` and so on. */
const COMPANION_SUFFIX = /(?:t|\d\d)(?=\.mdl$)/i

const ENTITY_FILES: AssetCategory = {
  noun: 'models, sprites and sounds',
  directories: ['gfx', 'maps', 'models', 'progs', 'sound', 'sprites'],
  getName: (path) => (PATH_PATTERNS.some((kind) => kind.test(path)) ? path : undefined),
}

const byName = new Intl.Collator('en', { numeric: true })

export interface FoundEntityFiles {
  readonly listing: EntityFiles
  /** By the `getTextureKey` of the path, from the first source that has it. */
  readonly stored: ReadonlyMap<string, StoredTexture>
}

export async function findEntityFiles(game: GameId, chosen: GameDirectories): Promise<FoundEntityFiles> {
  const scan = createDirectoryScan()
  const { archivePrecedence } = getGameProfile(game).assets
  const sources = []
  for (const directory of await findGameDirectories(scan, game, chosen)) {
    const groups = [
      await findPakSources(scan, directory, ENTITY_FILES),
      await findNightfireSources(scan, [directory], ENTITY_FILES),
    ]
    sources.push(...(archivePrecedence === 'first' ? groups : groups.toReversed()).flat())
  }
  const stored = indexTextures(sources)
  const listValues = (kind: RegExp): string[] =>
    [...stored.values()].flatMap(({ name }) => kind.exec(name)?.[1] ?? []).sort(byName.compare)
  const companions = await findCompanionFiles(stored)
  const listing = {
    studio: listValues(VALUE_PATTERNS.studio).filter((path) => !companions.has(path)),
    sprite: listValues(VALUE_PATTERNS.sprite),
    sound: listValues(VALUE_PATTERNS.sound),
    sky: listValues(VALUE_PATTERNS.sky),
    problems: [...scan.problems],
  }
  return { listing, stored }
}

/** The names of the `.mdl` files that are part of another model. A name alone cannot tell: `ra.mdl`, `rat.mdl`. */
async function findCompanionFiles(stored: FoundEntityFiles['stored']): Promise<Set<string>> {
  const companions = new Set<string>()
  for (const [key, file] of stored) {
    if (!COMPANION_SUFFIX.test(key) || !stored.has(key.replace(COMPANION_SUFFIX, ''))) continue
    if (await readStoredFile(file, GOLDSRC_HEADER_BYTES).then(isCompanionFile, () => false)) companions.add(file.name)
  }
  return companions
}

/** Why each of the models and sprites at `paths` cannot be read, by `getTextureKey`. Missing ones are left out. */
export async function findModelErrors(
  { stored }: FoundEntityFiles,
  paths: Iterable<string>,
): Promise<Map<string, string>> {
  const readFile = async (path: string): Promise<Uint8Array | null> => {
    const file = stored.get(getTextureKey(path))
    return file ? readStoredFile(file) : null
  }
  const errors = new Map<string, string>()
  for (const path of new Set(paths)) {
    await readModel(path, DEFAULT_VARIANT, readFile).catch((error: unknown) =>
      errors.set(getTextureKey(path), describeFileError(error)),
    )
  }
  return errors
}

import { defineTask, scaleProgress, type Task } from '../../base/task.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import { detectGame, getHeaderComment } from '../../document/detect-game.ts'
import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { createKeyLines, hasKey, isWorldspawn } from '../../document/entity.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import { getFormatComments, getMapFormat, type MapFormat } from '../../formats/map/map-format.ts'
import { readMapTask } from '../../formats/map/read-map.ts'
import { MapSyntaxError } from '../../formats/map/syntax-error.ts'
import { DIALECTS } from '../../games/dialects.ts'
import { findGameByName, getGameProfile, getProfile, listDialectGames } from '../../games/profiles.ts'
import { countTextureUsage } from '../../queries/texture-usage.ts'
import { convertMap, serializeConvertedMap } from './convert-map.ts'
import type { ConversionLoss } from './losses.ts'

const utf8 = getTextCodec('utf-8')

/** Copied text that says where it is from. Neither its faces nor its lack of any would tell the game. */
export const prependFormatComments = (text: string, format: MapFormat): string =>
  [...getFormatComments(format), text].join('\n')

/** TrenchBroom copies world brushes without an entity around them. `null` if it is no map either way. */
function* readFragment(text: string): Task<MapDocument | null> {
  const header = /^(?:\/\/ (?:Game|Format):.*\s*)*/.exec(text)![0]
  for (const whole of [text, `${header}{ "classname" "worldspawn"\n${text.slice(header.length)}\n}`]) {
    try {
      return yield* readMapTask(utf8.encode(whole), 'utf-8')
    } catch (error) {
      if (!(error instanceof MapSyntaxError)) throw error
    }
  }
  return null
}

/** Text that does not say what it is for is taken to suit the map, as far as it can. */
function detectFragmentFormat(doc: MapDocument, to: MapFormat): MapFormat {
  if (findGameByName(getHeaderComment(doc.base, 'Game'))) return getMapFormat(doc)
  // A Quake 2 face need not have its three numbers.
  const isPlain = doc.dialect.extras === 'none' && doc.dialect.storesAxes === to.dialect.storesAxes
  if (isPlain && to.dialect.extras === 'quake2') return to
  const world = getWorldspawn(doc)
  // Of entities alone, only the lights tell.
  if (doc.brushes.size === 0 && !(world && hasKey(world, 'mapversion'))) {
    const dialect = DIALECTS['220']
    const format = { dialect, game: detectGame({ ...doc, dialect }) }
    const suitsTarget =
      listDialectGames(dialect.id).includes(to.game) ||
      getProfile(format).lightColourKey === getProfile(to).lightColourKey
    return suitsTarget ? to : format
  }
  const games = listDialectGames(doc.dialect.id)
  if (games.includes(to.game)) return { dialect: doc.dialect, game: to.game }
  const names = Array.from(countTextureUsage(doc).values(), ({ name }) => name)
  const matched = games.find((game) => names.some((name) => getGameProfile(game).detection.textureNames?.test(name)))
  return { dialect: doc.dialect, game: matched ?? doc.game }
}

/** Pasted `.map` text as it would be in a map of format `to`. Text that is no map is left for the paste to refuse. */
export const convertPastedText = defineTask(function* (
  pastedText: string,
  to: MapFormat,
): Task<{ text: string; losses: readonly ConversionLoss[] }> {
  const text = pastedText.toWellFormed().replace(/^\uFEFF/, '')
  const read = yield* scaleProgress(readFragment(text), 0, 0.3)
  const from = read && detectFragmentFormat(read, to)
  if (!read || !from || (from.dialect === to.dialect && from.game === to.game)) return { text, losses: [] }
  // The world's keys are not pasted, so none of them is lost, or becomes a sun.
  const keys = createKeyLines([['classname', 'worldspawn']])
  const worlds = read.entities.values().filter(isWorldspawn)
  const doc = applyPatch(read, { ...EMPTY_PATCH, entities: worlds.map((world) => ({ ...world, keys })) })
  const converted = yield* scaleProgress(convertMap(doc, { from, to, prefix: '' }), 0.3, 0.6)
  return {
    text: utf8.decode(yield* scaleProgress(serializeConvertedMap(converted), 0.6, 1)),
    losses: converted.losses.filter(({ kind }) => kind !== 'comments' && kind !== 'links'),
  }
})

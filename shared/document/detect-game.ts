import { getTextCodec } from '../base/text-codec.ts'
import type { GameId } from '../games/game.ts'
import { findGameByName, getGameProfile, listDialectGames } from '../games/profiles.ts'
import { getWorldspawn, type BaseFile, type MapDocument } from './document.ts'
import { getProperty, hasKey } from './entity.ts'

const SEARCHED_BYTES = 4096

/** The value of the `// Game:` or `// Format:` comment before the first entity. */
export function getHeaderComment({ bytes, headEnd }: BaseFile, name: 'Game' | 'Format'): string | undefined {
  const head = getTextCodec('utf-8').decode(bytes.subarray(0, Math.min(headEnd, SEARCHED_BYTES)))
  return new RegExp(`^\\uFEFF?// ${name}:(.*)`, 'm').exec(head)?.[1]!.trim()
}

/**
 * The game that a map is for: the one that its header names, else the one whose dialect it has. Where several share the
 * dialect, TrenchBroom's choice of definitions decides, and then the keys that only one of them has.
 */
export function detectGame(doc: Omit<MapDocument, 'game'>): GameId {
  const declared = findGameByName(getHeaderComment(doc.base, 'Game'))
  if (declared) return declared
  const candidates = listDialectGames(doc.dialect.id).map(getGameProfile)
  if (candidates.length === 1) return candidates[0]!.id
  const world = getWorldspawn(doc)
  const named = findGameByName(world && getProperty(world, '_tb_def'))
  const matched =
    candidates.find(({ id }) => id === named) ??
    candidates.find(({ detection }) => world && detection.worldKeys.some((key) => hasKey(world, key)))
  if (matched) return matched.id
  const entities = doc.entities.values()
  const counts = candidates.map(({ detection }) => entities.filter((one) => hasKey(one, detection.entityKey)).length)
  return candidates[counts.indexOf(Math.max(...counts))]!.id
}

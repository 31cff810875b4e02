import { getTextCodec } from '../../base/text-codec.ts'
import { getHeaderComment } from '../../document/detect-game.ts'
import type { BaseFile } from '../../document/document.ts'
import { getProperty, isWorldspawn, type Entity } from '../../document/entity.ts'
import { DIALECTS, hasMaterials, QUAKE2_TITLE, type Dialect } from '../../games/dialects.ts'
import { GAME_PROFILES } from '../../games/profiles.ts'

const SEARCHED_BYTES = 4096

export const getDialectComment = ({ commentName }: Dialect): string => `// Format: ${commentName}`

/** The dialect of a map that has no face to tell it by: that of the file's last format comment, else `mapversion`'s. */
export function detectFacelessDialect({ bytes, headEnd, tailStart }: BaseFile, entities: readonly Entity[]): Dialect {
  const { decode } = getTextCodec('utf-8')
  const head = bytes.subarray(0, Math.min(headEnd, SEARCHED_BYTES))
  const tail = bytes.subarray(Math.max(tailStart, bytes.length - SEARCHED_BYTES))
  const lines = [head, tail].flatMap((part) => decode(part).split(/[\r\n]/))
  const declared = lines.flatMap((line) =>
    Object.values(DIALECTS).filter((one) => getDialectComment(one) === line.trim()),
  )
  return declared.at(-1) ?? getDialectFromVersion(entities.find(isWorldspawn))
}

function getDialectFromVersion(world: Entity | undefined): Dialect {
  const version = world ? Number(getProperty(world, 'mapversion')) : 510
  return version >= 510 ? DIALECTS['510'] : version === 220 ? DIALECTS['220'] : DIALECTS.quake
}

/**
 * Quake 2's faces need not have its three numbers, and some editors write them for other games too. So the header
 * decides between a dialect and its Quake 2 form. Numbers that mean nothing stay on their faces.
 */
export function applyHeaderToDialect(base: BaseFile, dialect: Dialect): Dialect {
  const title = getHeaderComment(base, 'Game')?.toLowerCase()
  if (!title || hasMaterials(dialect)) return dialect
  const isQuake2 = title === QUAKE2_TITLE.toLowerCase()
  const isOtherGame = Object.values(GAME_PROFILES).some((profile) => profile.title.toLowerCase() === title)
  if (isQuake2) return DIALECTS[dialect.storesAxes ? 'quake2-valve' : 'quake2']
  if (!isOtherGame || getHeaderComment(base, 'Format') === dialect.commentName) return dialect
  return dialect.storesAxes ? DIALECTS['220'] : DIALECTS.quake
}

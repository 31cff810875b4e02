import type { Dialect } from './dialects.ts'
import type { GameId } from './game.ts'
import { getProfile } from './profiles.ts'

/** What decides a map's entity definitions. A `MapDocument` is one. */
export interface GameAndDialect {
  readonly game: GameId
  readonly dialect: Dialect
}

/** The file in `assets/definitions`. `null` for Quake 2 and later, whose classes and flags differ from Quake's. */
export const getBuiltInFgdName = (map: GameAndDialect): string | null =>
  map.dialect.extras === 'quake2' ? null : getProfile(map).builtInFgd

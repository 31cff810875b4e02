import type { Brush } from '../../document/brush.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import type { EditResult } from '../../document/transaction.ts'
import type { GameRef } from '../../games/game.ts'
import type { Severity } from '../../games/limits.ts'
import { getProfile } from '../../games/profiles.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import type { BrushStatistics } from './brush-statistics.ts'

/** What is known about the game. Each function is left out where there is no telling. */
export interface GameContext {
  /** Whether the definitions are the mapper's own, and so can be taken for complete. */
  readonly hasOwnFgd: boolean
  readonly lacksTexture?: (name: string) => boolean
  /** For a model or a sprite. */
  readonly lacksFile?: (path: string) => boolean
  /** Why a model or sprite that exists cannot be read, as a clause. */
  readonly getModelError?: (path: string) => string | undefined
}

export interface CheckContext extends GameContext {
  readonly doc: MapDocument
  readonly index: SpatialIndex
}

export interface Problem {
  readonly message: string
  /** The brush or entity; `null` for the map as a whole. */
  readonly object: Id | null
  /** What its check's fixes need to know besides, such as a key. */
  readonly subject?: string
}

export interface QuickFix {
  readonly title: string
  /** Left out if it is safe for all. */
  readonly isSafe?: (scene: CheckContext, problem: Problem) => boolean
  readonly apply: (scene: CheckContext, problems: readonly Problem[]) => EditResult
}

/** One kind of problem. It has one of the four ways of finding them; the first two give a message for one object. */
export interface ProblemCheck {
  readonly id: string
  readonly title: string
  /** A profile's `severities` may override it. `null` for a check that only the games that list it have. */
  readonly severity: Severity | null
  /** Why the check cannot run with what is known about the game; `undefined` if it can. */
  readonly getSkipReason?: (scene: CheckContext) => string | undefined
  readonly checkBrush?: (brush: Brush, scene: CheckContext) => string | undefined
  readonly checkEntity?: (entity: Entity, scene: CheckContext) => string | undefined
  /** Runs whenever an entity has changed, so it may look at all of them. */
  readonly checkAllEntities?: (scene: CheckContext) => readonly Problem[]
  /** Runs after every edit, so it must not look at all objects. */
  readonly checkMap?: (scene: CheckContext, census: BrushStatistics) => readonly Problem[]
  /** What to select for a problem, if not just its object. */
  readonly getRelatedIds?: (scene: CheckContext, problem: Problem) => readonly Id[]
  readonly fixes?: readonly QuickFix[]
}

/** `null` if the game does not have the check. */
export function getSeverity({ id, severity }: ProblemCheck, map: GameRef): Severity | null {
  const { severities } = getProfile(map)
  return Object.hasOwn(severities, id) ? (severities[id] ?? null) : severity
}

import { defineTask, type Task } from '../../base/task.ts'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import { getClassname } from '../../document/entity.ts'
import { getGroupId, getGroupTree } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { SEVERITIES, type Severity } from '../../games/limits.ts'
import { getBoxPlanes } from '../../geometry/plane.ts'
import { VERTEX_EPSILON } from '../../geometry/tolerances.ts'
import { BRUSH_CHECKS, getSoftBounds, haveSameBounds } from './brush-checks.ts'
import { BrushStatistics } from './brush-statistics.ts'
import { computeBudget, type BudgetLine } from './budget.ts'
import { getSeverity, type CheckContext, type Problem, type ProblemCheck } from './check.ts'
import { ENTITY_CHECKS } from './entity-checks.ts'
import { FACE_CHECKS } from './face-checks.ts'
import { GAMEPLAY_CHECKS } from './gameplay-checks.ts'
import { KEY_CHECKS } from './key-checks.ts'
import { MAP_CHECKS } from './map-checks.ts'
import { VALUE_CHECKS } from './value-checks.ts'

export const CHECKS: readonly ProblemCheck[] = [
  ...MAP_CHECKS,
  ...BRUSH_CHECKS,
  ...ENTITY_CHECKS,
  ...KEY_CHECKS,
  ...VALUE_CHECKS,
  ...GAMEPLAY_CHECKS,
  ...FACE_CHECKS,
]

export interface SkippedCheck {
  readonly code: string
  readonly title: string
  readonly reason: string
}

/** The checks that the game has, but that cannot run in `context`. */
export const listSkippedChecks = (context: CheckContext): SkippedCheck[] =>
  CHECKS.flatMap((check) => {
    const reason = getSeverity(check, context.doc) && check.getSkipReason?.(context)
    return reason ? [{ code: check.id, title: check.title, reason }] : []
  })

/** All problems of one kind. */
export interface ProblemGroup {
  readonly check: ProblemCheck
  readonly severity: Severity
  /** By the id of their object, or for a check of many objects at once, by their order. It changes in place. */
  readonly problems: Map<number, Problem>
}

/** After a larger edit it is quicker to check everything than to find the neighbours. */
const MAX_INCREMENTAL_IDS = 500

/** One map's problems in one game context. After an edit it checks only what changed, and its neighbours. */
export class ProblemIndex {
  readonly #groups: readonly ProblemGroup[]
  readonly #statistics = new BrushStatistics()
  readonly #pendingIds = new Set<Id>()
  /** The ids from this one on are pending too. */
  #sweep = 0
  #sweepEnd = 0
  #context: CheckContext
  #checkedEntities: MapDocument['entities'] | undefined

  constructor(context: CheckContext) {
    this.#context = context
    this.#sweepEnd = context.doc.nextId
    this.#groups = SEVERITIES.flatMap((severity) =>
      CHECKS.filter((check) => getSeverity(check, context.doc) === severity).map((check) => ({
        check,
        severity,
        problems: new Map(),
      })),
    )
  }

  /** Worst first. They are up to date once `runChecks` has finished. */
  getProblemGroups = (): ProblemGroup[] => this.#groups.filter(({ problems }) => problems.size > 0)

  getBudget = (): BudgetLine[] => computeBudget(this.#context, this.#statistics)

  /** Marks the `changed` ids of one or more edits, and their neighbours, as pending. */
  invalidate(context: CheckContext, changed: readonly Id[]): void {
    const before = this.#context.doc
    const { doc } = (this.#context = context)
    const softBounds = [before, doc].map((version) => getSoftBounds(version).join())
    if (
      changed.length > MAX_INCREMENTAL_IDS ||
      softBounds[0] !== softBounds[1] ||
      getGroupTree(before) !== getGroupTree(doc)
    )
      return this.#checkEverything()
    for (const id of changed) {
      this.#pendingIds.add(id)
      const [oldEntity, newEntity] = [before.entities.get(id), doc.entities.get(id)]
      // A class decides whether its brushes are walls.
      const reclassed =
        oldEntity &&
        newEntity &&
        (getClassname(oldEntity) !== getClassname(newEntity) || getGroupId(before, id) !== getGroupId(doc, id))
          ? getBrushIds(doc, id)
          : []
      if (reclassed.length > MAX_INCREMENTAL_IDS) return this.#checkEverything()
      for (const brush of [before.brushes.get(id), ...[id, ...reclassed].map((one) => doc.brushes.get(one))]) {
        if (brush) this.#checkAround(brush)
      }
    }
  }

  /** Checks the pending objects. After a cancelled task, the next one resumes. */
  readonly runChecks = defineTask(() => this.#runChecks());

  *#runChecks(): Task<void> {
    while (this.#sweep < this.#sweepEnd) {
      this.#checkObject(this.#sweep++)
      if (this.#sweep % 16 === 0) yield this.#sweep / this.#sweepEnd
    }
    for (const id of this.#pendingIds) {
      this.#pendingIds.delete(id)
      this.#checkObject(id)
      yield 1
    }
    const context = this.#context
    for (const { check, problems } of this.#groups) {
      const haveEntitiesChanged = this.#checkedEntities !== context.doc.entities
      const found =
        check.checkMap?.(context, this.#statistics) ??
        (haveEntitiesChanged ? check.checkAllEntities?.(context) : undefined)
      if (found) problems.clear()
      found?.forEach((problem, order) => problems.set(order, problem))
    }
    this.#checkedEntities = context.doc.entities
  }

  #checkEverything(): void {
    this.#sweep = 0
    this.#sweepEnd = Math.max(this.#sweepEnd, this.#context.doc.nextId)
  }

  /** Its entity, the entities that it may bury, and the brushes that it may double. */
  #checkAround(brush: Brush): void {
    const { doc, index } = this.#context
    const solid = getBrushSolid(doc, brush)
    this.#pendingIds.add(brush.id).add(brush.entity)
    for (const id of solid.box ? index.findNear(getBoxPlanes(solid.box, VERTEX_EPSILON)) : []) {
      if (!doc.brushes.get(id) || haveSameBounds(solid, index.getSolid(id)!)) this.#pendingIds.add(id)
    }
  }

  #checkObject(id: Id): void {
    const context = this.#context
    const [brush, entity] = [context.doc.brushes.get(id), context.doc.entities.get(id)]
    this.#statistics.update(id, brush)
    for (const { check, problems } of this.#groups) {
      if (!check.checkBrush && !check.checkEntity) continue
      const message = brush ? check.checkBrush?.(brush, context) : entity && check.checkEntity?.(entity, context)
      if (message) problems.set(id, { object: id, message })
      else if (problems.size) problems.delete(id)
    }
  }
}

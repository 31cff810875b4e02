import { scaleProgress, type Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import { computeFingerprintsTask } from './fingerprints.ts'
import { matchObjectsTask } from './match.ts'

/** Returns the function from the ids of `before` to those of the same objects in `after`, which drops removed ones. */
export function* createIdMapper(before: MapDocument, after: MapDocument): Task<(ids: ReadonlySet<Id>) => Set<Id>> {
  const beforePrints = yield* scaleProgress(computeFingerprintsTask(before), 0, 0.3)
  const afterPrints = yield* scaleProgress(computeFingerprintsTask(after), 0.3, 0.6)
  const matches = yield* scaleProgress(matchObjectsTask(beforePrints, afterPrints), 0.6, 1)
  return (ids) => new Set([...ids].flatMap((id) => matches.getAfterId(id) ?? []))
}

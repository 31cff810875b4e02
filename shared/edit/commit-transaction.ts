import type { MapDocument } from '../document/document.ts'
import type { GroupId } from '../document/group.ts'
import type { EditResult } from '../document/transaction.ts'
import type { Visibility } from '../queries/visibility.ts'
import { normalizeGroups } from './groups/normalize.ts'
import { validateLocks } from './validate-locks.ts'
import { addAppliedWads, type WadEntryLookup } from './wad-key.ts'
import { validateWorldLimit } from './world-limit.ts'

export interface CommitContext {
  /** The document that the operation was given. */
  readonly doc: MapDocument
  /** The objects that are locked or hidden. `null` for a command that rewrites the whole map, which no lock blocks. */
  readonly visibility: Visibility | null
  /** The layer or group that new objects join. */
  readonly targetGroupId?: GroupId
  /** Given if the map can use WADs that its `wad` key does not name. */
  readonly findWadEntry?: WadEntryLookup
}

/**
 * Applies every edit rule to the `result` of an operation: group consistency, locks, the world's extent and the `wad`
 * key. Returns the transaction to record, or the error. The editor and the command line change a map only through it.
 */
export function commitTransaction(context: CommitContext, result: EditResult): EditResult {
  const { doc, visibility, targetGroupId, findWadEntry } = context
  if ('error' in result || result.isReplay) return result
  const normalized = normalizeGroups(doc, result, targetGroupId)
  const validated = visibility ? validateLocks(doc, visibility, normalized) : normalized
  if ('error' in validated) return validated
  return validateWorldLimit(doc, validated) ?? (findWadEntry ? addAppliedWads(doc, validated, findWadEntry) : validated)
}

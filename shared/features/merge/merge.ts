import type { MapDocument } from '../../document/document.ts'
import type { EditError } from '../../document/transaction.ts'
import { readMap } from '../../formats/map/read-map.ts'
import { MapSyntaxError } from '../../formats/map/syntax-error.ts'
import { computeFingerprints } from '../diff/fingerprints.ts'
import { hashIntegers } from '../diff/hash.ts'
import { alignMaps, type MapAlignment } from './align.ts'
import { chooseTrivialMerge } from './comments.ts'
import type { CombinedMap, ForcedConflict } from './forced-conflicts.ts'
import { propagateMapTransform } from './map-transform.ts'
import { renumberConflictingGroups, withMergedGroups } from './merge-groups.ts'
import { propagateRenames, separateNames } from './merge-names.ts'
import { moveAdditions } from './move-additions.ts'
import { normalizeInputs } from './normalize-inputs.ts'
import { planMerge } from './plan.ts'
import { findLeakConflicts } from './verify-leaks.ts'
import { findLinkConflicts } from './verify-links.ts'
import { mapVersions, MERGE_SIDES, type ThreeWay } from './versions.ts'
import { writeMerge } from './write-merge.ts'
import { toSpan } from './output.ts'

export interface MergeResult {
  /** As read from the merged file, its `base.bytes`. It holds both versions of each conflict: see `findConflicts`. */
  readonly doc: MapDocument
  /** A message for each change that the merge made and neither side did. */
  readonly repairs: readonly string[]
}

/** Joins the changes that two sides made to one base. All three are maps as they were read. */
export function mergeMaps(given: ThreeWay<MapDocument>): MergeResult | EditError {
  const emptySide = given.base.entities.size > 0 && MERGE_SIDES.find((side) => given[side].entities.size === 0)
  if (emptySide) {
    return {
      error: `${emptySide === 'ours' ? 'Our' : 'Their'} file has no entities, so merging would delete the whole map. Restore that file, then merge.`,
    }
  }
  const files = mapVersions((version) => toSpan(given[version].base.bytes))
  const plain = chooseTrivialMerge(files)
  return plain ? { doc: given[plain === files.ours ? 'ours' : 'theirs'], repairs: [] } : mergeObjects(given)
}

/** The merge itself, which `mergeMaps` skips when one side's file is unchanged: repair the sides, join, and verify. */
export function mergeObjects(given: ThreeWay<MapDocument>): MergeResult | EditError {
  const alike = normalizeInputs(given)
  if ('error' in alike) return alike
  const docs = { ...alike, theirs: renumberConflictingGroups(alike) }
  const repairs: string[] = []
  const fingerprints = propagateMapTransform(
    mapVersions((version) => computeFingerprints(docs[version])),
    repairs,
  )
  const renamed = MERGE_SIDES.reduce(
    (maps, side) => propagateRenames(maps, side, repairs),
    separateNames(alignMaps(fingerprints), repairs),
  )
  const { maps, conflicts } = moveAdditions(renamed, repairs)

  let joined = joinMaps(maps, conflicts)
  for (const findConflicts of [findLinkConflicts, findLeakConflicts]) {
    const found = joined ? findConflicts(maps, joined) : []
    if (found.length === 0) continue
    conflicts.push(...found)
    joined = joinMaps(maps, conflicts)
  }
  return joined
    ? { doc: joined.doc, repairs }
    : { error: 'The merged text would not open again as it should, so nothing was written.' }
}

/** `null` if the merged text does not parse to the objects that were written. */
function joinMaps(maps: MapAlignment, forced: readonly ForcedConflict[]): CombinedMap | null {
  const { docs } = maps
  // The maps may still hold the marks of an earlier merge, whose ids must not come up again.
  const merge = hashIntegers(...Object.values(docs).map(({ base }) => base.bytes.length))
    .toString(36)
    .slice(-4)
  let conflicts = 0
  const newConflict = (): string => `${merge}_${++conflicts}`
  const plan = planMerge(maps, newConflict, forced)
  try {
    const { bytes, entities, brushes } = writeMerge(maps, plan, newConflict)
    const doc = readMap(bytes, docs.ours.base.encoding)
    if (doc.entities.size === entities.size && doc.brushes.size === brushes.size) {
      return { doc: withMergedGroups(doc, docs), entities, brushes }
    }
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
  }
  return null
}

import { runToCompletion } from '#shared/base/task.ts'
import { toPrintable } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getClassname } from '#shared/document/entity.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { MatchedMaps, ObjectChange } from '#shared/features/diff/changes.ts'
import { compareMapsTask } from '#shared/features/diff/comparison.ts'
import { describeChange, getChangeSubject, getFaceTexture, summarizeChanges } from '#shared/features/diff/describe.ts'
import { createLocationLookup, type ObjectLocation } from '#shared/features/diff/object-locations.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { formatObjectName } from '#shared/queries/object-names.ts'
import { loadMap } from './map-file.ts'

const EXIT_DIFFERENT = 1

type LocationLookups = Readonly<Record<'before' | 'after', (id: Id) => ObjectLocation>>

/** For a map that was added or deleted, git gives the null device as the other side. */
const loadSide = async (file: string): Promise<MapDocument> =>
  /^(?:\/dev\/null|nul)$/i.test(file) ? readMap(new Uint8Array()) : loadMap(file)

/** `brushfire diff`: lists what changed from one map to another. */
export async function runDiff(earlier: string, later: string, options: { json?: boolean }): Promise<void> {
  const comparison = runToCompletion(compareMapsTask(await loadSide(earlier), await loadSide(later)))
  const changes = comparison.list()
  const summary = summarizeChanges(changes)
  const places = { before: createLocationLookup(comparison.before), after: createLocationLookup(comparison.after) }
  if (changes.length) process.exitCode = EXIT_DIFFERENT
  if (options.json) {
    // One change on each line, for tools that read by lines.
    const rows = changes.map((change) => `\n    ${JSON.stringify(serializeChange(comparison, change, places))}`)
    return console.log(`{\n  "summary": ${JSON.stringify(summary)},\n  "changes": [${rows.join(',')}\n  ]\n}`)
  }
  const lines = changes.map((change) => {
    const where =
      change.after === null
        ? `${earlier}:${places.before(change.before!).line}`
        : `${later}:${places.after(change.after).line}`
    const details = describeChange(comparison, change).join('; ')
    const what = `${change.kind} ${formatObjectName(...getChangeSubject(comparison, change))}${details && `: ${details}`}`
    return `${where}: ${toPrintable(what.replaceAll('\n', '↵'))}\n`
  })
  if (lines.length)
    console.log(`${lines.join('')}${summary.added} added, ${summary.removed} removed, ${summary.changed} changed`)
}

function serializeChange(maps: MatchedMaps, change: ObjectChange, places: LocationLookups): object {
  const { object, kind, before, after, how, offset, keys, faces } = change
  const [doc, id] = getChangeSubject(maps, change)
  const valueOf = (values: readonly string[]): string | null => (values.length ? values.join('\n') : null)
  return {
    object,
    change: kind,
    how,
    classname: getClassname(doc.entities.get(doc.brushes.get(id)?.entity ?? id)!),
    before: before === null ? null : places.before(before),
    after: after === null ? null : places.after(after),
    offset,
    keys: keys.map((key) => ({ key: key.key, before: valueOf(key.before), after: valueOf(key.after) })),
    faces: faces.map((face) => ({
      how: face.how,
      before:
        face.before === null ? null : { face: face.before, texture: getFaceTexture(maps.before, before!, face.before) },
      after: face.after === null ? null : { face: face.after, texture: getFaceTexture(maps.after, after!, face.after) },
    })),
  }
}

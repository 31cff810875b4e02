import { formatCount } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { createLineLookup } from '#shared/features/diff/object-locations.ts'
import { findConflicts } from '#shared/features/merge/conflicts.ts'
import { mergeMaps } from '#shared/features/merge/merge.ts'
import type { MergeVersion, ThreeWay } from '#shared/features/merge/versions.ts'
import { loadMap } from './map-file.ts'
import { saveMap } from './save-map.ts'

const EXIT_CONFLICTS = 1

export interface MergeOptions {
  readonly output: string
  readonly name?: string
}

/** `brushfire merge`: all three maps are read before anything is written, so the output may be one of them. */
export async function runMerge(files: ThreeWay<string>, options: MergeOptions): Promise<void> {
  const { output, name = output } = options
  // Git's files have made-up names, and are gone by the time that a message is read.
  const load = (version: MergeVersion): Promise<MapDocument> =>
    loadMap(files[version], options.name && `${name} (${version})`)
  const merged = mergeMaps({ base: await load('base'), ours: await load('ours'), theirs: await load('theirs') })
  if ('error' in merged) throw new Error(`${name}: ${merged.error}`)
  const { doc, repairs } = merged
  await saveMap(doc, output)
  for (const repair of repairs) console.log(`${name}: ${repair}`)
  const conflicts = findConflicts(doc)
  if (conflicts.length === 0) return
  const lineAt = createLineLookup(doc.base)
  const lines = conflicts.map(({ offset, message }) => `${name}:${lineAt(offset)}: conflict: ${message}\n`)
  const count = formatCount(conflicts.length, 'conflict')
  console.log(`${lines.join('')}${count}. The map holds both versions: open it, and choose in the Problems panel.`)
  process.exitCode = EXIT_CONFLICTS
}

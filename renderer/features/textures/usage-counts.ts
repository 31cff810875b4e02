import type { MapDocument } from '#shared/document/document.ts'
import type { Id } from '#shared/document/id-table.ts'
import type { TextureUse } from '#shared/queries/texture-usage.ts'

/** As `countTextureUsage` gives it: by name in lower case. */
export type TextureUsageMap = ReadonlyMap<string, TextureUse>

/** The usage of `after` from that of `before`, at the cost of `changed`. The same object if no count differs. */
export function updateUsageCounts(
  usage: TextureUsageMap,
  before: MapDocument,
  after: MapDocument,
  changed: ReadonlySet<Id>,
): TextureUsageMap {
  const differences = new Map<string, number>()
  function tally(doc: MapDocument, sign: number): void {
    for (const id of changed) {
      const brush = doc.brushes.get(id)
      for (let face = 0; brush && face < brush.faceCount; face++) {
        const name = brush.slab.textures[brush.firstFace + face]!
        differences.set(name, (differences.get(name) ?? 0) + sign)
      }
    }
  }
  tally(before, -1)
  tally(after, 1)
  if (differences.values().every((difference) => difference === 0)) return usage

  const counted = new Map(usage)
  for (const [spelling, difference] of differences) {
    const key = spelling.toLowerCase()
    const { name, faces } = counted.get(key) ?? { name: spelling, faces: 0 }
    if (faces + difference === 0) counted.delete(key)
    else counted.set(key, { name, faces: faces + difference })
  }
  return counted
}

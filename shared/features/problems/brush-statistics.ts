import type { Brush } from '../../document/brush.ts'
import type { Id } from '../../document/id-table.ts'

/** Totals over all brushes, kept up to date one brush at a time. */
export class BrushStatistics {
  faces = 0
  /** How many faces have each name, as it is spelt. */
  readonly textures = new Map<string, number>()
  readonly materials = new Map<string, number>()
  readonly #counted: (Brush | undefined)[] = []

  update(id: Id, brush: Brush | undefined): void {
    while (this.#counted.length <= id) this.#counted.push(undefined)
    const old = this.#counted[id]
    if (old === brush) return
    if (brush) this.#add(brush, 1)
    if (old) this.#add(old, -1)
    this.#counted[id] = brush
  }

  #add({ slab, firstFace, faceCount }: Brush, sign: number): void {
    this.faces += faceCount * sign
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      adjustCount(this.textures, slab.textures[face]!, sign)
      adjustCount(this.materials, slab.materials[face]!, sign)
    }
  }
}

function adjustCount(counts: Map<string, number>, name: string, sign: number): void {
  const count = (counts.get(name) ?? 0) + sign
  if (count) counts.set(name, count)
  else counts.delete(name)
}

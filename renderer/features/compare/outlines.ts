import type { Task } from '#shared/base/task.ts'
import { getBrushIds, type MapDocument } from '#shared/document/document.ts'
import { isWorldspawn } from '#shared/document/entity.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import type { MatchedMaps, ObjectChange } from '#shared/features/diff/changes.ts'
import type { MapComparison } from '#shared/features/diff/comparison.ts'
import { getChangeSubject } from '#shared/features/diff/describe.ts'
import type { Guide } from '../../editor/guides.ts'

type GuideLines = Guide['lines']

/** So many keys in a row share their guides, so that an edit makes only a few lines again. */
const BATCH_SIZE = 512
const TONES = ['removed', 'added', 'changed'] as const

/** The objects that stand for a brush or an entity in the views. A key of worldspawn is about no place. */
export function getChangeObjects(doc: MapDocument, id: Id): readonly Id[] {
  const entity = doc.entities.get(id)
  if (entity && isWorldspawn(entity)) return []
  return doc.members.get(id) ? getBrushIds(doc, id) : getObjectSolid(doc, id) ? [id] : []
}

const getOutlineLines = (doc: MapDocument, id: Id): GuideLines =>
  getChangeObjects(doc, id).flatMap((object) => {
    const { vertices, faces } = getObjectSolid(doc, object)!.getMesh()
    // Two faces run along each edge, in opposite directions.
    return faces.flatMap((face) =>
      face.flatMap((from, at) => (from < face.at(at - 1)! ? [[vertices[from]!, vertices[face.at(at - 1)!]!]] : [])),
    )
  })

/** The edges of all that changed, in the colour of each change. */
export class ChangeOutlines {
  readonly #batches = new Map<number, Map<number, { kind: ObjectChange['kind']; lines: GuideLines }>>()
  readonly #guides = new Map<number, Guide[]>();

  *update(comparison: MapComparison, keys: readonly number[]): Task<void> {
    const touched = new Set<number>()
    for (const [at, key] of keys.entries()) {
      const change = comparison.changes.get(key)
      const slot = Math.floor(key / BATCH_SIZE)
      if (change) {
        if (!this.#batches.has(slot)) this.#batches.set(slot, new Map())
        this.#batches
          .get(slot)!
          .set(key, { kind: change.kind, lines: getOutlineLines(...getChangeSubject(comparison, change)) })
      }
      if (change || this.#batches.get(slot)?.delete(key)) touched.add(slot)
      if (at % 64 === 0) yield at / keys.length
    }
    for (const slot of touched) {
      const byKind = Map.groupBy(this.#batches.get(slot)!.values(), ({ kind }) => kind)
      this.#guides.set(
        slot,
        Array.from(byKind, ([tone, outlines]) => ({ tone, lines: outlines.flatMap(({ lines }) => lines) })),
      )
      yield 1
    }
  }

  /** The `active` change also shows where its object used to be. Later guides are drawn over earlier ones. */
  getGuides({ before }: MatchedMaps, active: ObjectChange | undefined): Guide[] {
    const isElsewhere = active?.how.some((verb) => verb === 'moved' || verb === 'turned' || verb === 'reshaped')
    const former: Guide[] =
      active && isElsewhere ? [{ tone: 'removed', lines: getOutlineLines(before, active.before!) }] : []
    const all = [...this.#guides.values()].flat()
    return [...former, ...TONES.flatMap((tone) => all.filter((guide) => guide.tone === tone))]
  }
}

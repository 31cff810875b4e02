import { runToCompletion, type Task } from '../base/task.ts'
import { getProfile } from '../games/profiles.ts'
import { packBrushes, type BrushDraft } from './brush.ts'
import { getWorldspawn, type MapDocument } from './document.ts'
import { createKeyLines, type Entity, type KeyLine } from './entity.ts'
import type { Face } from './face-slab.ts'
import type { GroupId } from './group.ts'
import type { Id } from './id-table.ts'
import { selectObjects } from './selection.ts'
import { createTransaction, type Transaction } from './transaction.ts'

/** The map's worldspawn or, for a map that has none, a new one with the given id, to stand first. */
export function getOrCreateWorldspawn(doc: MapDocument, id: Id): Entity {
  const { mapVersion } = doc.dialect
  const version = mapVersion ? [['mapversion', mapVersion] as const] : []
  const keys = [['classname', 'worldspawn'] as const, ...version, ...getProfile(doc).newWorldKeys]
  return getWorldspawn(doc) ?? { id, position: -1, keys: createKeyLines(keys), source: null }
}

/** Collects the objects that one edit adds, and gives them their ids. None keeps a tie to any file's text. */
export class ObjectBuilder {
  readonly #doc: MapDocument
  readonly #entities: Entity[] = []
  readonly #drafts: BrushDraft[] = []
  readonly #selected: Id[] = []
  #nextId: Id
  #world: Id | undefined

  constructor(doc: MapDocument) {
    this.#doc = doc
    this.#nextId = doc.nextId
  }

  getWorldId(): Id {
    if (this.#world !== undefined) return this.#world
    const world = getOrCreateWorldspawn(this.#doc, this.#nextId)
    if (world.id === this.#nextId) {
      this.#entities.push(world)
      this.#nextId++
    }
    return (this.#world = world.id)
  }

  /** Give it brushes next. */
  addBrushEntity(keys: readonly KeyLine[]): Id {
    const id = this.#nextId++
    this.#entities.push({ id, position: id, keys: keys.map((line) => ({ ...line, source: null })), source: null })
    return id
  }

  addPointEntity(keys: readonly KeyLine[]): Id {
    this.#selected.push(this.addBrushEntity(keys))
    return this.#selected.at(-1)!
  }

  addBrush(entity: Id, faces: readonly Face[], detail: boolean, group?: GroupId): Id {
    const id = this.#nextId++
    const copies = faces.map((face) => ({ ...face, source: null }))
    this.#drafts.push({ id, entity, detail, group, source: null, faces: copies })
    this.#selected.push(id)
    return id
  }

  /** Adds the objects to the document, and selects them. They are its `addedIds`. */
  toTransaction(label: string): Transaction {
    return runToCompletion(this.toTransactionTask(label))
  }

  *toTransactionTask(label: string): Task<Transaction> {
    const brushes = yield* packBrushes.asTask(this.#drafts)
    const patch = { brushes, entities: this.#entities }
    return { ...createTransaction(this.#doc, label, patch, selectObjects(this.#selected)), addedIds: this.#selected }
  }
}

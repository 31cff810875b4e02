import { getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getClassname, getNumbers, getProperty, getVector, isWorldspawn, type Entity } from '../../document/entity.ts'
import { getGroupTree, getLayers, isOmitted } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import type {
  LightEmitter,
  LightEntity,
  LightModel,
  LightOptions,
  LightRules,
} from '../../games/lighting/light-model.ts'

export interface EntityEmitter {
  readonly entityId: Id
  readonly emitter: LightEmitter
}

export interface LightChanges {
  readonly hasNewRules: boolean
  /** Whether any object may have entered or left the layers that compiles omit. */
  readonly hasNewLayers: boolean
  /** The entities whose emitters were read again. */
  readonly entityIds: ReadonlySet<Id>
}

export const MISSING_WORLD: Entity = { id: -1, position: 0, keys: [], source: null }

export const toLightEntity = (entity: Entity): LightEntity => ({
  id: entity.id,
  classname: getClassname(entity).toLowerCase(),
  origin: getVector(entity, 'origin'),
  keys: entity.keys,
  getText: (key) => getProperty(entity, key),
  getNumbers: (key) => getNumbers(entity, key),
})

export const hasOmittedLayer = (doc: MapDocument): boolean => getLayers(doc).some(({ omitted }) => omitted)

const getName = (entity: LightEntity | undefined): string => entity?.getText('targetname') ?? ''

/** The rules and the emitters that a map's entities define. An update costs what changed. */
export class MapLights {
  readonly #model: LightModel
  #input: { readonly doc: MapDocument; readonly options: LightOptions } | undefined
  #rules: LightRules | undefined
  #worldId = MISSING_WORLD.id
  /** What the rules asked `findEntities` for. */
  #predicates = new Set<(entity: LightEntity) => boolean>()
  /** Without those of omitted layers. */
  readonly #entities = new Map<Id, LightEntity>()
  readonly #idsByName = new Map<string, Set<Id>>()
  /** The entities that have looked up each name. */
  readonly #idsByTarget = new Map<string, Set<Id>>()
  readonly #emitters = new Map<Id, readonly LightEmitter[]>()

  constructor(model: LightModel) {
    this.#model = model
  }

  /** Available after the first `update`. */
  get rules(): LightRules {
    return this.#rules!
  }

  getEntity(id: Id): LightEntity | undefined {
    return this.#entities.get(id)
  }

  findEntities(predicate: (entity: LightEntity) => boolean): LightEntity[] {
    const { entities } = this.#input!.doc
    const found = this.#entities.values().filter(predicate).toArray()
    return found.sort((a, b) => entities.get(a.id)!.position - entities.get(b.id)!.position)
  }

  getEmitters(id: Id): readonly LightEmitter[] {
    return this.#emitters.get(id) ?? []
  }

  listEmitters(): EntityEmitter[] {
    return [...this.#emitters].flatMap(([entityId, emitters]) => emitters.map((emitter) => ({ entityId, emitter })))
  }

  update(doc: MapDocument, options: LightOptions): LightChanges {
    const previous = this.#input
    this.#input = { doc, options }
    const mayOmit = hasOmittedLayer(doc)
    const hasNewLayers =
      !previous || (getGroupTree(previous.doc) !== getGroupTree(doc) && (mayOmit || hasOmittedLayer(previous.doc)))
    const changedIds = hasNewLayers
      ? new Set([...this.#entities.keys(), ...doc.entities.values().map(({ id }) => id)])
      : doc.entities.diffIds(previous.doc.entities)
    let hasNewRules = options !== previous?.options
    const entityIds = new Set(changedIds)
    for (const id of changedIds) {
      const entity = mayOmit && isOmitted(doc, id) ? undefined : doc.entities.get(id)
      const versions = [this.#entities.get(id), entity && toLightEntity(entity)] as const
      this.#replaceEntity(id, ...versions)
      hasNewRules ||= id === this.#worldId || (entity !== undefined && isWorldspawn(entity))
      for (const version of versions) {
        hasNewRules ||= version !== undefined && this.#predicates.values().some((predicate) => predicate(version))
        for (const dependentId of this.#idsByTarget.get(getName(version)) ?? []) entityIds.add(dependentId)
      }
    }
    if (hasNewRules) {
      for (const id of [this.#worldId, ...this.#entities.keys()]) entityIds.add(id)
      this.#createRules(doc, options)
    }
    for (const id of entityIds) this.#readEmitters(doc, id)
    return { hasNewRules, hasNewLayers, entityIds }
  }

  #replaceEntity(id: Id, before: LightEntity | undefined, after: LightEntity | undefined): void {
    this.#idsByName.get(getName(before))?.delete(id)
    if (after) this.#entities.set(id, after)
    else this.#entities.delete(id)
    if (getName(after)) this.#idsByName.getOrInsert(getName(after), new Set()).add(id)
  }

  #createRules(doc: MapDocument, options: LightOptions): void {
    const world = toLightEntity(getWorldspawn(doc) ?? MISSING_WORLD)
    this.#worldId = world.id
    this.#predicates = new Set()
    this.#rules = this.#model.createRules({
      ...options,
      world,
      findEntities: (predicate) => {
        this.#predicates.add(predicate)
        return this.findEntities(predicate)
      },
    })
  }

  #readEmitters(doc: MapDocument, id: Id): void {
    const entity = this.#entities.get(id)
    const findTarget = (name: string): LightEntity | undefined => {
      if (name) this.#idsByTarget.getOrInsert(name, new Set()).add(id)
      const ids = this.#idsByName.get(name)
      return ids && this.#entities.get(ids.values().reduce((first, other) => Math.min(first, other), Infinity))
    }
    let emitters: readonly LightEmitter[] = []
    if (id === this.#worldId) emitters = this.rules.worldEmitters
    else if (entity && !doc.members.get(id)) emitters = this.rules.readEmitters(entity, findTarget)
    if (emitters.length > 0) this.#emitters.set(id, emitters)
    else this.#emitters.delete(id)
  }
}

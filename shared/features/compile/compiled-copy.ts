import type { Task } from '../../base/task.ts'
import { getBrushIds, getEntitiesInOrder, getWorldspawn, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, isSameKey, withProperty, type Entity } from '../../document/entity.ts'
import { getLayers, isOmitted } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { applyPatch, EMPTY_PATCH } from '../../document/patch.ts'
import type { EditError } from '../../document/transaction.ts'
import { readMapTask } from '../../formats/map/read-map.ts'
import { LF } from '../../formats/map/scanner.ts'
import { serializeMap } from '../../formats/map/write-map.ts'
import { getProfile } from '../../games/profiles.ts'
import { findIdByNumbers, type ObjectNumbers } from '../../queries/numbering.ts'
import { applyCordon, type Cordon } from './cordon.ts'
import type { LogLocation } from './log-lines.ts'
import { WAD_KEY_PLACEHOLDER } from './wad-key-placeholder.ts'

/** What the compilers are given. It shares nearly all its memory with the map that it was made from. */
export interface CompiledCopy {
  /** Objects have the ids that they have in the map. */
  readonly doc: MapDocument
  /** Ids from this one on are the copy's own, such as a cordon's walls. */
  readonly firstAdded: Id
  readonly isMultiplayer: boolean
  /** The paths of the maps that its entities insert. */
  readonly externalMaps: readonly string[]
}

function removeOmittedLayers(doc: MapDocument): MapDocument {
  if (!getLayers(doc).some(({ omitted }) => omitted)) return doc
  const removed = [...doc.entities.values(), ...doc.brushes.values()].map(({ id }) => id)
  return applyPatch(doc, { ...EMPTY_PATCH, removed: removed.filter((id) => isOmitted(doc, id)) })
}

function isMultiplayer(doc: MapDocument): boolean {
  const { singlePlayerClass } = getProfile(doc).toolchain
  const hasClass = (pattern: RegExp): boolean =>
    doc.entities.values().some((entity) => pattern.test(getClassname(entity)))
  return hasClass(/^info_(?:player_deathmatch|ctfspawn)$/i) && !(singlePlayerClass && hasClass(singlePlayerClass))
}

/** The worldspawn with one `wad` key, since the map's own paths lead nowhere from the copy's directory. */
function replaceWadKeys(doc: MapDocument): Entity[] {
  const { wadKeys } = getProfile(doc).assets
  const world = getWorldspawn(doc)
  if (!world || wadKeys.length === 0) return []
  const keys = world.keys.filter(({ key }) => !wadKeys.some((wadKey) => isSameKey(key, wadKey)))
  return [withProperty({ ...world, keys }, 'wad', WAD_KEY_PLACEHOLDER)]
}

/** The entities that insert another map, and their paths, with the forward slashes that every system accepts. */
function findExternalMaps(doc: MapDocument): { entity: Entity; path: string }[] {
  const { externalMap } = getProfile(doc).toolchain
  if (!externalMap) return []
  return doc.entities.values().flatMap((entity) => {
    const value = isSameKey(getClassname(entity), externalMap.classname) && getProperty(entity, externalMap.key)
    const path = value && value.replaceAll('\\', '/')
    return path ? [{ entity: withProperty(entity, externalMap.key, path), path }] : []
  })
}

export function* createCompiledCopy(map: MapDocument, cordon: Cordon | null): Task<CompiledCopy | EditError> {
  if (map.dialect.extras === 'quake2') {
    return {
      error:
        'This is a Quake 2 map, and Brushfire has no compile chain for Quake 2. Quake’s would make a BSP without its textures, contents and surface flags.',
    }
  }
  const whole = removeOmittedLayers(map)
  const part = cordon ? yield* applyCordon(whole, cordon) : whole
  if ('error' in part) return part
  const externals = findExternalMaps(part)
  const entities = [...replaceWadKeys(part), ...externals.map(({ entity }) => entity)]
  return {
    doc: applyPatch(part, { ...EMPTY_PATCH, entities }),
    firstAdded: map.nextId,
    isMultiplayer: isMultiplayer(whole),
    externalMaps: [...new Set(externals.map(({ path }) => path))],
  }
}

/** The object on a line of the copy's text, by its index in the order of entities and of their brushes. */
function* findNumbersAtLine(doc: MapDocument, line: number): Task<ObjectNumbers | null> {
  const bytes = serializeMap(doc)
  let start = 0
  for (let passed = 1; passed < line; passed++) {
    start = bytes.indexOf(LF, start) + 1
    if (start === 0) return null
  }
  const read = yield* readMapTask(bytes, doc.base.encoding)
  const holdsLine = ({ source }: { source: { start: number; end: number } | null }): boolean =>
    source !== null && source.start <= start && start < source.end
  const entities = getEntitiesInOrder(read)
  const entity = entities.findIndex(holdsLine)
  if (entity < 0) return null
  const brush = getBrushIds(read, entities[entity]!.id).findIndex((id) => holdsLine(read.brushes.get(id)!))
  return { entity, brush: brush < 0 ? null : brush }
}

/** The id of the brush or entity that a compiler means; `undefined` if the copy has none such. */
export function* findObjectAtLocation(
  { doc }: CompiledCopy,
  location: Exclude<LogLocation, { kind: 'point' }>,
): Task<Id | undefined> {
  const numbers = location.kind === 'line' ? yield* findNumbersAtLine(doc, location.line) : location
  return numbers ? findIdByNumbers(doc, numbers) : undefined
}

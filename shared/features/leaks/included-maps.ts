import type { Task } from '../../base/task.ts'
import { getTextCodec } from '../../base/text-codec.ts'
import type { MapDocument } from '../../document/document.ts'
import { getClassname, isWorldspawn } from '../../document/entity.ts'
import { isOmitted } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { listIncludes, type IncludedFile, type UnreadInclude } from '../../formats/map/includes.ts'
import { MAP_LIMITS } from '../../formats/map/limits.ts'
import { readMapTask } from '../../formats/map/read-map.ts'
import { MapSyntaxError } from '../../formats/map/syntax-error.ts'
import { isHullEntity } from '../../queries/contents.ts'

export interface IncludedMap {
  readonly name: string
  readonly doc: MapDocument
}

export interface ParsedIncludes {
  readonly maps: readonly IncludedMap[]
  readonly unread: readonly UnreadInclude[]
}

/** A file that is included inside an entity holds brushes without an entity around them. Adds one line before it. */
function wrapInEntity(bytes: Uint8Array, className: string): Uint8Array {
  const { encode } = getTextCodec('utf-8')
  const [prefix, suffix] = [encode(`{ "classname" "${className}"\n`), encode('\n}')]
  const wrapped = new Uint8Array(prefix.length + bytes.length + suffix.length)
  wrapped.set(prefix)
  wrapped.set(bytes, prefix.length)
  wrapped.set(suffix, prefix.length + bytes.length)
  return wrapped
}

/** Parses those of `files` that `root` includes, directly or not. A directive in an omitted layer does not count. */
export function* parseIncludes(root: MapDocument, files: readonly IncludedFile[]): Task<ParsedIncludes> {
  const filesByName = new Map(files.map((file) => [file.name, file]))
  const maps: IncludedMap[] = [{ name: '', doc: root }]
  const errors = new Map<string, string>()
  const visited = new Set<string>()
  for (const { doc } of maps) {
    for (const { name, parentId } of listIncludes(doc)) {
      const parent = parentId === null ? null : doc.entities.get(parentId)!
      if (parent && isOmitted(doc, parent.id) && !isWorldspawn(parent)) continue
      // Only whether the parent seals matters to the search.
      const wrapperClass = parent && (isHullEntity(root, parent) ? 'worldspawn' : 'func_wall')
      if (visited.has(`${wrapperClass} ${name}`)) continue
      visited.add(`${wrapperClass} ${name}`)
      const file = filesByName.get(name)!
      if ('error' in file) {
        errors.set(name, file.error)
        continue
      }
      try {
        const bytes = wrapperClass ? wrapInEntity(file.bytes, wrapperClass) : file.bytes
        maps.push({ name, doc: { ...(yield* readMapTask(bytes, root.base.encoding)), game: root.game } })
      } catch (error) {
        if (!(error instanceof MapSyntaxError)) throw error
        errors.set(name, `has a syntax error on line ${error.line - (wrapperClass ? 1 : 0)}`)
      }
    }
  }
  return { maps: maps.slice(1), unread: Array.from(errors, ([name, error]) => ({ name, error })) }
}

/** Entities of included maps get negative occupant ids, which no object of the including map has. */
export const toIncludedId = (mapIndex: number, id: Id): number => -1 - (mapIndex * MAP_LIMITS.objects + id)

/** Such as `light in props.map`, for an id from `toIncludedId`; `null` for any other id. */
export function describeIncludedEntity(maps: readonly IncludedMap[], occupantId: number): string | null {
  if (occupantId >= 0) return null
  const index = -1 - occupantId
  const { name, doc } = maps[Math.floor(index / MAP_LIMITS.objects)]!
  return `${getClassname(doc.entities.get(index % MAP_LIMITS.objects)!) || 'An entity'} in ${name}`
}

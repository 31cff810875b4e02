import { getTextCodec } from '../../base/text-codec.ts'
import { defineDocumentCache } from '../../document/caches.ts'
import type { BaseFile, IncludeLine, MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'

/** An `$include` directive: the file name as written, and the byte offset of the `$`. */
export interface IncludeDirective {
  readonly name: string
  readonly offset: number
}

export interface UnreadInclude {
  readonly name: string
  /** A clause to follow "which", such as `cannot be read`. */
  readonly error: string
}

/** A file that a directive names. */
export type IncludedFile = { readonly name: string; readonly bytes: Uint8Array } | UnreadInclude

export const describeUnreadInclude = ({ name, error }: UnreadInclude): string =>
  `The map includes ${name}, which ${error}.`

const DOLLAR = 0x24

/** Every directive in the map text `bytes`, which need not parse. */
export function findIncludeDirectives(bytes: Uint8Array): IncludeDirective[] {
  const { decode } = getTextCodec('windows-1252')
  let offset = bytes.indexOf(DOLLAR)
  while (offset >= 0 && decode(bytes.subarray(offset, offset + 8)) !== '$include')
    offset = bytes.indexOf(DOLLAR, offset + 1)
  if (offset < 0) return []
  // Quoted text and comments are matched only to be skipped.
  const tokens = decode(bytes).matchAll(/\$include\s+(?:"([^"\n]*)"|(\S+))|"[^"\n]*"|(?:\/\/|(?<!\S)[;#]).*/g)
  return tokens
    .flatMap(({ 1: quoted, 2: bare, index }) => ((quoted ?? bare) ? [{ name: (quoted ?? bare)!, offset: index }] : []))
    .toArray()
}

export interface DocumentInclude {
  readonly name: string
  /** The entity that the directive stands in; `null` between entities. */
  readonly parentId: Id | null
}

const getIncludeCache = defineDocumentCache((): { includes?: DocumentInclude[] } => ({}))

function parseIncludes({ includes, bytes }: BaseFile): DocumentInclude[] {
  const parentIds = new Map(includes.map(({ start, parent }) => [start, parent]))
  return findIncludeDirectives(bytes).map(({ name, offset }) => ({ name, parentId: parentIds.get(offset) ?? null }))
}

/** The directives of `doc`, without those inside entities that were deleted. */
export function listIncludes(doc: MapDocument): DocumentInclude[] {
  const includes = (getIncludeCache(doc).includes ??= parseIncludes(doc.base))
  return includes.filter(({ parentId }) => parentId === null || doc.entities.get(parentId))
}

export const listIncludeNames = (doc: MapDocument): string[] => [...new Set(listIncludes(doc).map(({ name }) => name))]

/** A sentence that names the files that `doc` includes, if there are any. `participle` is such as `moved`. */
export function describeOmittedIncludes(doc: MapDocument, participle: string): string[] {
  const names = listIncludeNames(doc)
  return names.length ? [`These $include files were not ${participle}: ${names.join(', ')}.`] : []
}

/**
 * The `$include` lines whose text would leave the file with the deleted object after them, by the entity that they
 * stand in. Unlike a comment, such a line brings part of the level to the compiler, so the writer puts it back.
 */
export const findOrphanedIncludes = (doc: MapDocument): Map<Id | null, IncludeLine[]> =>
  Map.groupBy(
    doc.base.includes.filter((line) => !hasOwner(doc, line)),
    ({ parent }) => parent,
  )

function hasOwner(doc: MapDocument, { parent, nextId, ownerStart }: IncludeLine): boolean {
  if ((doc.brushes.get(nextId) ?? doc.entities.get(nextId))?.source?.start === ownerStart) return true
  const entity = parent === null ? undefined : doc.entities.get(parent)
  return (
    entity?.source?.tailStart === ownerStart || (entity?.keys.some(({ source }) => source?.[0] === ownerStart) ?? false)
  )
}

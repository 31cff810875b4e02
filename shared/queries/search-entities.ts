import type { MapDocument } from '../document/document.ts'
import { getClassname, type Entity, type KeyLine } from '../document/entity.ts'

/** Every text that is given and not empty must be found. Case never counts. */
export interface EntityQuery {
  /** In any key or value. */
  readonly text?: string
  readonly className?: string
  /** With `value`, both must be found in the same line. */
  readonly key?: string
  readonly value?: string
  /** A part of a class, key or value is not enough. */
  readonly whole?: boolean
}

/** Finds `text` as it is, in any case. */
export function createSearchPattern(text: string, whole = false, flags = ''): RegExp {
  return new RegExp(whole ? `^${RegExp.escape(text)}$` : RegExp.escape(text), `i${flags}`)
}

/** The entities for the report, in order of id. An empty query finds all. */
export function searchEntities(doc: MapDocument, query: EntityQuery): Entity[] {
  const [text, className, key, value] = [query.text, query.className, query.key, query.value].map((requested) =>
    requested ? createSearchPattern(requested, query.whole) : null,
  )
  const hasText = (line: KeyLine): boolean => text!.test(line.value) || text!.test(line.key)
  const isLine = (line: KeyLine): boolean => (!key || key.test(line.key)) && (!value || value.test(line.value))
  return doc.entities
    .values()
    .filter(
      (entity) =>
        (!className || className.test(getClassname(entity))) &&
        (!(key ?? value) || entity.keys.some(isLine)) &&
        (!text || entity.keys.some(hasText)),
    )
}

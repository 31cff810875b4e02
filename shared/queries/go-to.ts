import { DECIMAL_PATTERN } from '../base/numbers.ts'
import { getBrushIds, type MapDocument } from '../document/document.ts'
import type { Id } from '../document/id-table.ts'
import type { EditError } from '../document/transaction.ts'
import { readVec3, type Vec3 } from '../geometry/vec3.ts'
import { findIdByNumbers } from './numbering.ts'
import { getTargetnames } from './references.ts'

export type GoToTarget = { readonly point: Vec3 } | { readonly ids: readonly Id[] }

const MAX_COORDINATE = 2 ** 18

const SEPARATOR = String.raw`[\s,;]+(?:[yz]\s*[:=]?\s*)?`
const POINT = new RegExp(
  String.raw`(?<![\w.])(?:x\s*[:=]?\s*)?(${DECIMAL_PATTERN})${SEPARATOR}(${DECIMAL_PATTERN})${SEPARATOR}(${DECIMAL_PATTERN})`,
  'i',
)

function resolveObjectNumbers(doc: MapDocument, entity: number, brush: number | null): GoToTarget | EditError {
  const id = findIdByNumbers(doc, { entity, brush })
  if (id !== undefined) return { ids: [id] }
  const owner = findIdByNumbers(doc, { entity, brush: null })
  if (owner === undefined) return { error: `There is no entity ${entity}. The last is ${doc.entities.size - 1}.` }
  const { length } = getBrushIds(doc, owner)
  return {
    error: `Entity ${entity} has no brush ${brush}${length ? `. Its last is ${length - 1}` : ', nor any other'}.`,
  }
}

/** What a mapper means by an entity's name, by coordinates, or by a compiler's line that has those or numbers. */
export function resolveGoToTarget(doc: MapDocument, typed: string): GoToTarget | EditError {
  const text = typed.trim().replaceAll('−', '-')
  const named = doc.entities.values().filter((entity) => getTargetnames(entity).includes(text))
  if (named.length) return { ids: named.map(({ id }) => id) }
  const [entity, brush] = ['entity', 'brush'].map(
    (word) => new RegExp(String.raw`\b${word}[\s:#]*(\d+)\b`, 'i').exec(text)?.[1],
  )
  if (entity ?? brush) return resolveObjectNumbers(doc, Number(entity ?? 0), brush ? Number(brush) : null)
  if (/^[^,\s]*\d,\d+(?:\s+-?\d+(?:,\d+)?){2}\)?$/.test(text))
    return { error: 'Write decimals with a point, as in 1.5.' }
  const numbers = POINT.exec(text)?.slice(1).map(Number)
  if (numbers)
    return numbers.every((part) => Math.abs(part) < MAX_COORDINATE)
      ? { point: readVec3(numbers, 0) }
      : { error: 'That is far outside any world. Check the coordinates.' }
  return { error: 'That is not three coordinates, “Entity N, Brush N” or the name of an entity.' }
}

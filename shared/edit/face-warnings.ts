import { formatCount } from '../base/text-format.ts'
import type { EditResult } from '../document/transaction.ts'

/** The page puts a button for the conversion beside a warning that says this. */
export const VALVE_220_HINT = 'Valve 220 can.'

/** The page puts a button for `splitAndBendTrim` beside a warning that says this. */
export const SPLIT_TRIM_HINT = 'Splitting each into triangles bends the trim with no seam.'

/** Adds to what the transaction warns of already. A refusal passes through. */
export function addWarning<Result extends EditResult>(result: Result, warning: string): Result {
  if ('error' in result) return result
  return { ...result, warning: result.warning ? `${result.warning} ${warning}` : warning }
}

/** Reports the faces for which `storeProjection` could only come near to the requested projection. */
export function addInexactWarning<Result extends EditResult>(result: Result, count: number): Result {
  if (count === 0 || 'error' in result) return result
  const { storesAxes, title } = result.doc.dialect
  return addWarning(
    result,
    storesAxes
      ? `${formatCount(count, 'face')} had unusable texture axes, which were reset.`
      : `The texture is not exact on ${formatCount(count, 'face')}, because the ${title} format cannot skew it. ${VALVE_220_HINT}`,
  )
}

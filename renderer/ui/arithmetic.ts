import { Parser } from 'expr-eval-fork'

const parser = new Parser({ allowMemberAccess: false, operators: { assignment: false, fndef: false } })

/** The value of what was typed into a number field, such as `0,5` or `128/3`. NaN if it has none. */
export function evaluateExpression(typed: string): number {
  try {
    const value: unknown = parser.evaluate(typed.replaceAll(/(?<=\d),(?=\d)/g, '.').replaceAll('−', '-'))
    return typeof value === 'number' && Number.isFinite(value) ? value : NaN
  } catch {
    return NaN
  }
}

/** Room for every digit of the largest and the smallest double. */
const MAX_NUMBER_LENGTH = 1100
/** The source of a regular expression for a decimal number, to be matched without case. */
export const DECIMAL_PATTERN = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`
const DECIMAL = new RegExp(`^${DECIMAL_PATTERN}$`, 'i')
const QUOTABLE_DECIMAL = new RegExp(`^("?)(${DECIMAL_PATTERN})\\1$`, 'i')
/** How Microsoft's C library prints infinity and NaN. The compiler reads these as 1 or -1. */
const NON_FINITE = /^(-?1)\.#(?:INF|IND|[QS]NAN)\d*$/i

export const isDecimal = (text: string): boolean => DECIMAL.test(text)

/** The value of a number in a map, which may be quoted. NaN if the token is none, or too large for a double. */
export function parseNumber(bytes: Uint8Array): number {
  if (bytes.length > MAX_NUMBER_LENGTH) return NaN
  const token = String.fromCharCode.apply(null, bytes as unknown as number[])
  const value = Number(QUOTABLE_DECIMAL.exec(token)?.[2] ?? NON_FINITE.exec(token)?.[1])
  return Number.isFinite(value) ? value : NaN
}

/** The shortest plain decimal that reads back as exactly `value`: no exponent, no `-0`, the same in every locale. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) throw new RangeError(`${value} cannot be written to a map.`)
  const text = String(value)
  const e = text.indexOf('e')
  if (e < 0) return text
  const sign = value < 0 ? '-' : ''
  const digits = text.slice(sign.length, e).replace('.', '')
  const exponent = Number(text.slice(e + 1))
  return sign + (exponent < 0 ? `0.${'0'.repeat(-exponent - 1)}${digits}` : digits.padEnd(exponent + 1, '0'))
}

/** As the value of a key such as `origin`. */
export const formatNumbers = (values: readonly number[]): string => values.map(formatNumber).join(' ')

/** Splits typed options at blanks. Double quotes hold one together, and no other character is special. */
export function splitOptions(text: string): string[] | null {
  if (text.split('"').length % 2 === 0) return null
  return (text.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((option) => option.replaceAll('"', ''))
}

export const joinOptions = (options: readonly string[]): string =>
  options.map((option) => (/^\S+$/.test(option) ? option : `"${option}"`)).join(' ')

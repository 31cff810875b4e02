/** Such as `1 brush` and `2 brushes`. */
export const formatCount = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`

/** Text from a file must not be able to steer the terminal that shows it. */
export const toPrintable = (text: string): string => text.replaceAll(/\p{C}/gu, '?')

/** A moment, given in milliseconds since 1970, as the mapper's system writes it. */
export const formatTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

/** Compilers and games match texture names without case. */
export const isSameTexture = (a: string, b: string): boolean =>
  a === b || (a.length === b.length && a.toLowerCase() === b.toLowerCase())

/** Names that have the same key name the same texture: case and the direction of slashes do not count. */
export const getTextureKey = (name: string): string => name.toLowerCase().replaceAll('\\', '/')

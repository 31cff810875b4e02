import type { Vec3 } from '#shared/geometry/vec3.ts'

/** A number for reading, not for saving. */
export const formatShort = (value: number, decimals = 3): string => String(Number(value.toFixed(decimals)) + 0)

export const formatVector = (vector: Vec3, separator = ' '): string =>
  vector.map((value) => formatShort(value)).join(separator)

/** Copies `parts`, in order, into one new typed array. */
export function concatenateArrays<Values extends Float32Array | Uint8Array | Uint16Array | Uint32Array>(
  ArrayType: new (length: number) => Values,
  parts: readonly ArrayLike<number>[],
): Values {
  const result = new ArrayType(parts.reduce((sum, part) => sum + part.length, 0))
  let offset = 0
  for (const part of parts) {
    result.set(part, offset)
    offset += part.length
  }
  return result
}

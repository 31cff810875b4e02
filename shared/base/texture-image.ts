export interface TextureSize {
  readonly width: number
  readonly height: number
}

/** Rows run from the top. Bytes may be a view into a larger buffer, so copy them before a transfer. */
export interface TextureImage extends TextureSize {
  /**
   * `png`: a whole PNG file, for `createImageBitmap`. Only its header has been checked, so decoding can fail.
   * `rgba`: four bytes a texel. Transparent texels hold their neighbours' colour, which premultiplying would lose.
   */
  readonly kind: 'png' | 'rgba'
  readonly bytes: Uint8Array
  /** For `rgba`: 1 for each texel that the game draws without light. Left out if there is none. */
  readonly fullbrightMask?: Uint8Array
}

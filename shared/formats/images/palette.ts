/** 256 colours of red, green and blue. */
export const PALETTE_BYTES = 768

const RAMP = 16

/**
 * Stands in for Quake's palette, which belongs to the game and cannot be shipped. That consists of ramps of one hue,
 * which brighten except in rows 8 to 13. Greys in the same order keep a texture's pattern clear enough to align.
 */
export const GREY_PALETTE = Uint8Array.from({ length: PALETTE_BYTES }, (_, at) => {
  const index = Math.floor(at / 3)
  const row = Math.floor(index / RAMP)
  const step = row >= 8 && row <= 13 ? RAMP - 1 - (index % RAMP) : index % RAMP
  return 16 + step * 12
})

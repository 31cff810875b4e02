// Quake 2 says in bits what the other games say by a texture's name.
import type { Brush } from '../document/brush.ts'
import type { MapDocument } from '../document/document.ts'
import { EXTRAS, FACE_SIZE } from '../document/face-slab.ts'

export const CONTENTS = {
  solid: 0x1,
  window: 0x2,
  lava: 0x8,
  slime: 0x10,
  water: 0x20,
  mist: 0x40,
  areaPortal: 0x8000,
  /** For players, and for monsters. */
  clip: 0x30000,
  origin: 0x1000000,
  detail: 0x8000000,
  translucent: 0x10000000,
} as const

export const SURFACE = {
  sky: 0x4,
  translucent: 0x30,
  nodraw: 0x80,
  hint: 0x100,
  skip: 0x200,
  alphaTest: 0x2000000,
} as const

/** Whether the brush has any of these contents. Its first face decides. */
export const hasContents = ({ dialect }: MapDocument, { slab, firstFace }: Brush, bits: number): boolean =>
  dialect.extras === 'quake2' && (slab.numbers[firstFace * FACE_SIZE + EXTRAS]! & bits) !== 0

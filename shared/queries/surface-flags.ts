import type { Brush } from '../document/brush.ts'
import { EXTRAS, FACE_SIZE } from '../document/face-slab.ts'
import { hasMaterials, type Dialect } from '../games/dialects.ts'

/** The bits of a Nightfire face's flags that mappers set. The others are the compiler's, and are kept. */
export const SURFACE_FLAGS = { keep: 8, noDraw: 32, noImpacts: 131072, noDecals: 262144 } as const

export type SurfaceFlag = keyof typeof SURFACE_FLAGS

/** Decompilers write this pair on faces that the compiler found buried. */
export const OCCLUDED_FLAGS = SURFACE_FLAGS.noDraw + 512

/** The flags that the compiler gives a face for its tool texture. Decompilers write them out. */
const TOOL_FLAGS: readonly (readonly [RegExp, number])[] = [
  [/^special\/sky$/i, 0x60004],
  [/^special\/(?:bsp|hint)$/i, 0x21],
  [/^special\/skip$/i, 0x220],
  [/^special\/portal$/i, 0x31],
  [/^special\/(?:nodraw|null|\w*clip|(?:aaa)?trigger|opaque|blocklight|origin)$/i, 0x20],
  [/^special\/bevel$/i, 0x120],
]

/** The compiler puts this bit and No Decals on liquids. Where it is absent, No Decals is the mapper's. */
const LIQUID_FLAG = 0x10000

const getToolFlags = (texture: string): number => TOOL_FLAGS.find(([names]) => names.test(texture))?.[1] ?? 0

/** By arithmetic, since bitwise operators would cut unknown bits to 31 and a sign. */
export const withBits = (flags: number, bits: number, on: boolean): number => flags - (flags & bits) + (on ? bits : 0)

export const clearOccludedFlags = (flags: number): number =>
  (flags & OCCLUDED_FLAGS) === OCCLUDED_FLAGS ? flags - OCCLUDED_FLAGS : flags

/** The flags that a mapper chose: those that are neither a decompiler's pair nor implied by the texture. */
export function getExplicitFlags(flags: number, texture: string): number {
  if (flags === 0) return 0
  const liquidFlags = flags & LIQUID_FLAG && /^liquids/i.test(texture) ? LIQUID_FLAG + SURFACE_FLAGS.noDecals : 0
  return withBits(clearOccludedFlags(flags), getToolFlags(texture) | liquidFlags, false)
}

/** `flags` without those that `texture` implies as a tool texture. A decompiler's pair is cleared whole or not at all. */
export function clearToolFlags(flags: number, texture: string): number {
  const toolFlags = flags && getToolFlags(texture)
  return withBits(toolFlags & SURFACE_FLAGS.noDraw ? clearOccludedFlags(flags) : flags, toolFlags, false)
}

/** Whether the face lacks KEEP while another of its brush has it, which to the compiler means NODRAW. */
export function isHiddenByKeep({ slab: { numbers }, firstFace, faceCount }: Brush, face: number): boolean {
  if (numbers[(firstFace + face) * FACE_SIZE + EXTRAS]! & SURFACE_FLAGS.keep) return false
  for (let other = firstFace; other < firstFace + faceCount; other++) {
    if (numbers[other * FACE_SIZE + EXTRAS]! & SURFACE_FLAGS.keep) return true
  }
  return false
}

/** Whether flags keep the game from drawing the face, whatever its texture. Allocates nothing. */
export function isHiddenByFlags(dialect: Dialect, brush: Brush, face: number): boolean {
  if (!hasMaterials(dialect)) return false
  const flags = brush.slab.numbers[(brush.firstFace + face) * FACE_SIZE + EXTRAS]!
  return (flags & SURFACE_FLAGS.noDraw) !== 0 || isHiddenByKeep(brush, face)
}

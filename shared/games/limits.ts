/** Worst first. An error stops or spoils a compile, a warning shows in the game, and a hint may well be meant. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const
export type Severity = (typeof SEVERITIES)[number]

/** What can be counted in a map without compiling it. */
export type BudgetItem = 'brushes' | 'sides' | 'entities' | 'models' | 'text' | 'lightNames' | 'textures' | 'materials'

export interface GameLimits {
  /** How far from the origin, along each axis, a brush may reach. */
  readonly worldExtent: number
  readonly maxKeyLength: number
  readonly maxValueLength: number
  /** The compiler's maxima. Empty for a game that has many compilers with many limits. */
  readonly budget: Readonly<Partial<Record<BudgetItem, number>>>
}

/** The range of the 16-bit bounds in a BSP file, for games whose many engines have many limits. */
export const BSP_EXTENT = 32768

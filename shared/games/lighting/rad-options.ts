import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'

/** The command line of `hlrad` or `brad`. Names match without case, and the last occurrence counts. */
export class RadOptions {
  private readonly words: readonly string[]

  /** `worldOptions` is worldspawn's `rad_options`. It records a whole command line, so it replaces the other. */
  constructor(worldOptions: string | undefined, compilerArguments: readonly string[]) {
    this.words = worldOptions?.match(/\S+/g) ?? compilerArguments
  }

  /** -1 if the option is absent. */
  findIndex(name: string): number {
    return this.words.findLastIndex((word) => word.toLowerCase() === name)
  }

  has(name: string): boolean {
    return this.findIndex(name) >= 0
  }

  getText(name: string, valueIndex = 0): string | undefined {
    return this.has(name) ? this.words[this.findIndex(name) + 1 + valueIndex] : undefined
  }

  /** `fallback` if the value is missing, is not a number, or is below `min`. */
  getNumber(name: string, fallback: number, min = 0, valueIndex = 0): number {
    const value = Number.parseFloat(this.getText(name, valueIndex) ?? '')
    return Number.isFinite(value) && value >= min ? value : fallback
  }

  getVector(name: string, fallback: number): Vec3 {
    return mapAxes((axis) => this.getNumber(name, fallback, 0, axis))
  }
}

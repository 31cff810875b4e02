import { toPrintable } from '../../base/text-format.ts'

/** Text that is not a map that we can read. The message is the cause, in a mapper's words. */
export class MapSyntaxError extends Error {
  readonly line: number

  constructor(line: number, cause: string) {
    // The cause quotes the file, whose control characters must not reach a terminal.
    super(toPrintable(cause))
    this.line = line
  }

  /** `file:line: cause` */
  describe(file: string): string {
    return `${file}:${this.line}: ${this.message}`
  }
}

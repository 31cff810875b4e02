import type { Fgd, FgdLocation, FgdWarning } from '../../games/entity-class.ts'
import { resolveInheritance } from './inherit.ts'
import { readSections, type ClassSection } from './read-sections.ts'

const MAX_FILES = 256

export interface FgdFile {
  /** The same for every way of naming the file. Warnings show it. */
  readonly file: string
  readonly text: string
}

/** Finds and reads the file that `from` includes as `name`. Rejects with a cause that can follow a colon. */
export type OpenInclude = (name: string, from: string) => Promise<FgdFile>

/** Reads an FGD of Gearcraft, Hammer, J.A.C.K. or TrenchBroom, with each file that it includes once. Never rejects. */
export async function readFgd(first: FgdFile, open?: OpenInclude): Promise<Fgd> {
  const classes: ClassSection[] = []
  const warnings: FgdWarning[] = []
  const seen = new Set<string>()

  async function include(name: string, { file, line }: FgdLocation): Promise<void> {
    try {
      if (!open) throw new Error('it is not at hand')
      if (seen.size >= MAX_FILES) throw new Error(`an FGD may have at most ${MAX_FILES} files`)
      await read(await open(name, file))
    } catch (error) {
      warnings.push({ file, line, message: `Could not include ${name}: ${(error as Error).message}.` })
    }
  }

  async function read({ file, text }: FgdFile): Promise<void> {
    if (seen.has(file)) return
    seen.add(file)
    const own = readSections(file, text)
    warnings.push(...own.warnings)
    const includes = new Set<string>()
    for (const section of own.sections) {
      if (section.kind !== 'include') classes.push(section)
      else if (includes.size <= MAX_FILES && !includes.has(section.name)) {
        includes.add(section.name)
        await include(section.name, section)
      }
    }
  }

  await read(first)
  const fgd = resolveInheritance(classes)
  return { classes: fgd.classes, warnings: warnings.concat(fgd.warnings) }
}

import { describeWarning, type Fgd } from '#shared/games/entity-class.ts'
import { loadFgd } from '../electron/services/assets/load-fgd.ts'
import { resolveEncoding } from './encoding.ts'

/** Prints the FGD's warnings. With `isRequired`, as for one that an option names, it rejects if no class was read. */
export async function loadFgdFile(path: string, isRequired: boolean): Promise<Fgd> {
  const fgd = await loadFgd(path, await resolveEncoding())
  const report = fgd.warnings.map(describeWarning).join('\n')
  if (isRequired && fgd.classes.length === 0) throw new Error(report)
  if (report) console.error(report)
  return fgd
}

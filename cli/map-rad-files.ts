import { resolve } from 'node:path'
import { toPrintable } from '#shared/base/text-format.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getLightsOption } from '#shared/features/lighting/lights-option.ts'
import { readRadFiles } from '../electron/services/compile/rad-files.ts'
import { getDataDirectory } from '../electron/services/host/data-directory.ts'
import { createHost } from '../electron/services/host/host.ts'

/** The texts of the `.rad` files of the map at `file`. Prints a warning for each that cannot be read. */
export async function readMapRadFiles(file: string, doc: MapDocument): Promise<readonly string[]> {
  const settings = await createHost(getDataDirectory()).settings.read()
  const { texts, problems } = await readRadFiles(settings, doc.game, resolve(file), getLightsOption(doc, []))
  for (const problem of problems) console.error(toPrintable(`${file}: warning: ${problem}`))
  return texts
}

import { getFileStem } from '#shared/base/file-kinds.ts'
import { serializeConvertedMap, type ConvertedMap } from '#shared/features/convert/convert-map.ts'
import { getFormatTitle, type MapFormat } from '#shared/formats/map/map-format.ts'
import { FROM_BASE } from '#shared/formats/map/splice.ts'
import type { FileRef } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { host } from '../../platform/host.ts'
import { runJob } from '../../platform/jobs.ts'
import { getErrorMessage } from '../../platform/notices.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { createFileRequest, openVersion } from '../files/open-sources.ts'
import { findSessionOfFile } from '../files/open.ts'
import type { ExportReport } from './export-report.ts'
import { writeUsedTextures } from './port-textures.ts'

/** By way of a save, so that a file that is replaced is kept among the earlier saves. */
async function writeMapFile({ name, handle }: FileRef, bytes: Uint8Array): Promise<void> {
  const map = await host.createMap(name, bytes)
  try {
    await host.saveMap(map, handle, { ranges: [FROM_BASE, 0, bytes.length], fresh: new Uint8Array() }, true)
  } finally {
    await host.closeMap(map)
  }
}

/** Throws if `file` has a tab. */
function requireClosedFile(session: MapSession, file: FileRef): void {
  const owner = findSessionOfFile(file)
  if (!owner) return
  const reason = owner === session ? 'the map that is being converted' : 'open in another tab'
  throw new Error(`${file.name} is ${reason}, and is left as it is. Choose another name.`)
}

/** Saves the conversion of the map of `session` under a new name, and opens that file in its own tab. */
export async function saveConverted(
  session: MapSession,
  converted: ConvertedMap,
  to: MapFormat,
  textures: { readonly prefix: string; readonly directory: string } | null,
): Promise<ExportReport | null> {
  const { name } = getFileStore(session).getState()
  const file = await chooseFile('save', `${getFileStem(name)}_${to.dialect.id}.map`)
  if (!file) return null
  const bytes = await runJob(serializeConvertedMap(converted), { title: `Saving ${file.name}` })
  if (!bytes) return null
  requireClosedFile(session, file)
  await writeMapFile(file, bytes)
  const ported = await (textures &&
    writeUsedTextures(session, textures.prefix, textures.directory).catch((error: unknown) => ({
      summary: 'Its textures were not written.',
      problems: [getErrorMessage(error)],
    })))
  await openVersion({ ...createFileRequest(file), game: to.game })
  const summary = `Saved ${file.name} for ${getFormatTitle(to)}. ${ported?.summary ?? ''}`.trimEnd()
  return { summary, problems: ported?.problems ?? [] }
}

import { formatCount } from '#shared/base/text-format.ts'
import { findTexturesToPort } from '#shared/features/convert/convert-map.ts'
import { describePort, portInBatches, type PortResult } from '#shared/features/convert/porting.ts'
import type { PortedTexture } from '#shared/features/convert/texture-names.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { waitForCatalogue } from '../../assets/catalogue.ts'
import { getCloseSignal } from '../../editor/workers.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { runAsyncJob } from '../../platform/jobs.ts'
import { askQuestion } from '../../ui/question-dialog.tsx'
import { truncateList, type ExportReport } from './export-report.ts'

const runTexturePort = (
  session: MapSession,
  textures: readonly PortedTexture[],
  directory: string,
  replace: boolean,
): Promise<PortResult[] | null> =>
  runAsyncJob({ title: 'Writing the textures', signal: getCloseSignal(session) }, (_, reportProgress) =>
    portInBatches(textures, (batch) => host.portTextures(session.id, directory, batch, replace), reportProgress),
  )

/** A converted map would otherwise open without the textures that were just written for it. */
function adoptModDirectory(modFolder: string): string {
  const { games } = useApp.getState().settings
  if (games[TEXTURE_PORT_GAME].gameFolder ?? games[TEXTURE_PORT_GAME].modFolder) return ''
  updateSettings({ games: { ...games, [TEXTURE_PORT_GAME]: { gameFolder: null, modFolder } } })
  return ' Their folder is now Nightfire’s mod folder.'
}

/** Writes the map's WAD textures into a Nightfire folder, and asks before it replaces any. */
export async function writeUsedTextures(session: MapSession, prefix: string, directory: string): Promise<ExportReport> {
  const textures = findTexturesToPort(session.getState().doc, prefix)
  await waitForCatalogue(session)
  let results = await runTexturePort(session, textures, directory, false)
  const kept = results?.filter(({ kind }) => kind === 'kept') ?? []
  if (results && kept.length > 0) {
    const answer = await askQuestion({
      title: `${formatCount(kept.length, 'file holds', 'files hold')} another image already`,
      message: truncateList(kept.map(({ ported }) => `${ported}.png`).join(', ')),
      answers: ['Keep', 'Replace'],
    })
    if (answer === 'Replace') {
      const replaced = await runTexturePort(session, kept, directory, true)
      results = replaced && [...results.filter(({ kind }) => kind !== 'kept'), ...replaced]
    }
  }
  if (!results) return { summary: 'Not all textures were written, since you cancelled.', problems: [] }
  const { summary, problems } = describePort(results)
  return { summary: summary + adoptModDirectory(directory), problems }
}

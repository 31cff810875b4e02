import { readDraftSnapshot, replayRecords } from '#shared/formats/journal/journal-record.ts'
import { DISCARDED_RETENTION_DAYS, type Recovery } from '#shared/protocol/host-api.ts'
import { dispatchEdit } from '../../editor/dispatch.ts'
import { markUnsaved } from '../../editor/map-file.ts'
import { restoreDraftSnapshot } from '../../editor/tool-state.ts'
import { host } from '../../platform/host.ts'
import { showNotice } from '../../platform/notices.ts'
import { createGlobalStore } from '../../platform/stores.ts'
import { openVersion } from './open-sources.ts'
import type { HostMap } from './open.ts'

interface RecoveryOffer {
  readonly recoveries: readonly Recovery[]
  /** Whether the active map's work is offered before newer work on other maps. */
  readonly prefersActiveMap: boolean
}

/** The unsaved work that the banner offers. */
export const useRecoveries = createGlobalStore<RecoveryOffer>({ recoveries: [], prefersActiveMap: true })

export async function loadRecoveries(): Promise<void> {
  useRecoveries.setState({ recoveries: await host.listRecoveries(), prefersActiveMap: true })
}

/** Offers all the work that there is, also what was postponed or discarded. */
export async function showAllRecoveries(): Promise<void> {
  const recoveries = [...(await host.listRecoveries()), ...(await host.listDiscardedRecoveries())]
  useRecoveries.setState({ recoveries: recoveries.toSorted((a, b) => b.time - a.time), prefersActiveMap: false })
  if (recoveries.length === 0) showNotice('info', 'There is no unsaved work to recover.')
}

/** Hides the offer. The work stays on disk, and is offered again at the next start. */
export function dismissRecovery({ id }: Recovery): void {
  useRecoveries.setState(({ recoveries }) => ({ recoveries: recoveries.filter((recovery) => recovery.id !== id) }))
}

async function fetchRecovery({ id }: Recovery): Promise<HostMap> {
  const { map, bytes, encoding, records, quarantineDirectory } = await host.restoreRecovery(id)
  return {
    map,
    bytes,
    encoding,
    prepare(base) {
      const transaction = replayRecords(base, records)
      const drafts = readDraftSnapshot(records)
      const warning =
        quarantineDirectory &&
        `The autosave is damaged. All up to the damage is back, and a copy is in ${quarantineDirectory}.`
      return (session) => {
        // The file may have been saved since the journal's base, so no revision is known to match it.
        markUnsaved(session)
        void dispatchEdit(session, () => ({ ...transaction, warning: warning ?? undefined }))
        if (drafts) restoreDraftSnapshot(session, drafts)
      }
    },
  }
}

export async function restoreRecovery(recovery: Recovery): Promise<void> {
  if (await openVersion({ ...recovery, fetchMap: () => fetchRecovery(recovery) })) dismissRecovery(recovery)
}

export async function discardRecovery(recovery: Recovery): Promise<void> {
  await host.discardRecovery(recovery.id)
  dismissRecovery(recovery)
  showNotice('info', `Discarded. For ${DISCARDED_RETENTION_DAYS} days, File › Recover Unsaved Work can bring it back.`)
}

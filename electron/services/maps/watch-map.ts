import type { MapFileStatus } from '#shared/protocol/host-api.ts'
import { readStamp, type FileStamp } from '../files/read-file.ts'
import { backUpLastVersion, detectChangeOnDisk, type HostedMap } from './hosted-map.ts'
import { cleanUpAfterSave, type BackupStore } from './replace-map.ts'

const POLL_MS = 400

/**
 * Reports each change that another program makes to the map's file, once that has stopped writing, and `unchanged` when
 * the file matches the map again. Returns the function that stops it. It polls, because the system's notifications miss
 * network disks and folders that are replaced.
 */
export function watchMap(map: HostedMap, store: BackupStore, report: (status: MapFileStatus) => void): () => void {
  let seen: FileStamp | null | undefined
  let reported: FileStamp | null | undefined
  let stopped = false

  async function examine(path: string): Promise<void> {
    const change = await detectChangeOnDisk(map)
    if (change !== seen || stopped) return
    await backUpLastVersion(map, store)
    reported = change
    map.isChangeReported = true
    report(change === null ? 'missing' : 'changed')
    await cleanUpAfterSave(store, path)
  }

  function reportUnchanged(): void {
    reported = undefined
    if (!map.isChangeReported || stopped) return
    map.isChangeReported = false
    report('unchanged')
  }

  /** Looks outside the map's turn, so that a network disk that does not answer holds up no autosave. */
  async function look(): Promise<void> {
    const { file } = map.identity
    if (!file) return
    const before = seen
    seen = await readStamp(file.path)
    if (seen === file.stamp) reportUnchanged()
    else if (seen === before && seen !== reported) await map.runSerially(examine, file.path)
  }

  const timer = setTimeout(() => {
    // A file that cannot be reached just now is no news: a save would say why.
    void look()
      .catch(() => {})
      .then(() => stopped || timer.refresh())
  }, POLL_MS).unref()

  return () => {
    stopped = true
    clearTimeout(timer)
  }
}

import { randomUUID } from 'node:crypto'
import { basename, join, parse } from 'node:path'
import type { HostApi, HostEvent, MapFileStatus, MapId, Recovery } from '#shared/protocol/host-api.ts'
import { withErrorContext } from '../files/file-errors.ts'
import { readStamp, readWholeFile } from '../files/read-file.ts'
import type { Host } from '../host/host.ts'
import type { MapIdentity } from '../journal/journal-directory.ts'
import { discardJournal, listAbandonedJournals, recoverJournal } from '../journal/recovery.ts'
import { getBackupDirectory, listBackups } from './backups.ts'
import { createHostedMap, type HostedMap } from './hosted-map.ts'
import { OwnSaves } from './own-saves.ts'
import { cleanUpAfterSave, type ReplacedStamps } from './replace-map.ts'
import { saveMap } from './save-map.ts'
import { watchMap } from './watch-map.ts'

type MapMethodSuffix = 'Map' | 'Journal' | 'Recovery' | 'Recoveries' | 'Backup' | 'Backups'
type MapApi = Pick<HostApi, Extract<keyof HostApi, `${string}${MapMethodSuffix}`>>

export interface MapServices {
  readonly api: MapApi
  /** `null` if the map is untitled or no longer open. */
  readonly getPath: (id: MapId) => string | null
  /** Aborts when the map is closed or released. Throws if that has already happened. */
  readonly getCloseSignal: (id: MapId) => AbortSignal
  /** While the page is away its unsaved work is on offer to others. If it comes back, it carries on. */
  readonly setConnected: (connected: boolean) => Promise<void>
}

/** The maps of one page. Their bytes are freed with this object. */
export function createMapServices(host: Host, send: (event: HostEvent) => void): MapServices {
  const maps = new Map<MapId, HostedMap>()
  /** The functions that end the watch on each map's file. Nothing is watched while the page is away. */
  const watches = new Map<MapId, () => void>()

  const ownSaves = new OwnSaves()
  let connected = true
  /** Restoring a listed backup can first prompt for a save, whose rotation must not delete that backup. */
  let skipNextRotation = false

  const describeMap = ({ name, file }: MapIdentity) => ({ name, file: file && host.handles.issue(file.path) })

  /** A call can outlast its page, and must not leave the journal locked. */
  function runSerially<T>(map: HostedMap, work: (map: HostedMap) => Promise<T>): Promise<T> {
    return map.runSerially(async () => {
      try {
        return await work(map)
      } finally {
        if (!connected) await map.journal.release()
      }
    })
  }

  function getMap(id: MapId): HostedMap {
    const map = maps.get(id)
    if (!map) throw new Error('That map is no longer open.')
    return map
  }

  function setWatched(id: MapId, map: HostedMap | null): void {
    watches.get(id)?.()
    watches.delete(id)
    const report = (status: MapFileStatus): void => send({ kind: 'map-changed', map: id, status })
    if (map && connected) watches.set(id, watchMap(map, host, report))
  }

  async function listRecoveries(discarded: boolean): Promise<Recovery[]> {
    await host.pendingReleases
    const journals = await withErrorContext('Could not look for unsaved work', listAbandonedJournals(host.journals))
    return journals
      .filter((journal) => journal.discarded === discarded)
      .map((journal) => ({ id: journal.id, time: journal.time, ...describeMap(journal) }))
  }

  async function addMap(map: HostedMap): Promise<MapId> {
    const id = randomUUID()
    maps.set(id, map)

    setWatched(id, map)
    if (!connected) await map.journal.release()
    return id
  }

  function removeMap(id: MapId): HostedMap {
    const map = getMap(id)
    maps.delete(id)
    map.closeController.abort()
    setWatched(id, null)
    return map
  }

  /** A map opened from the file keeps its stamp: its content is now outdated, and the page must reload it. */
  function recordOwnSave(path: string, replacement: ReplacedStamps): void {
    ownSaves.record(path, replacement)
    for (const map of maps.values()) if (!map.content) map.identity = ownSaves.updateStamp(map.identity)
  }

  const api: MapApi = {
    async openMap(handle) {
      const path = host.handles.getPath(handle)
      const name = basename(path)
      const { bytes, stamp } = await withErrorContext(`Could not open ${name}`, readWholeFile(path))
      const map = { ...createHostedMap(host.journals, { name, file: { path, stamp } }, bytes), content: [bytes] }
      return { map: await addMap(map), bytes }
    },
    createMap: (name, bytes) => addMap(createHostedMap(host.journals, { name, file: null }, bytes)),
    async saveMap(id, handle, splice, overwrite) {
      const path = host.handles.getPath(handle)
      const warn = (message: string): void => send({ kind: 'warning', message })
      const onReplace = (replacement: ReplacedStamps): void => recordOwnSave(path, replacement)
      const saving = runSerially(getMap(id), (map) =>
        saveMap(map, { path, splice, overwrite, store: host, warn, onReplace }),
      )
      if (!skipNextRotation) runSerially(getMap(id), () => cleanUpAfterSave(host, path)).catch(() => {})
      skipNextRotation = false
      return withErrorContext(`Could not save ${basename(path)}`, saving)
    },
    async closeMap(id) {
      const closing = runSerially(removeMap(id), (map) => map.journal.close())
      await withErrorContext('Could not close the autosave', closing)
    },
    releaseMap: async (id) => runSerially(removeMap(id), (map) => map.journal.release()),

    async listBackups(handle) {
      skipNextRotation = true
      const listing = getBackupDirectory(host.backups, host.handles.getPath(handle)).then(listBackups)
      return withErrorContext('Could not list the earlier saves', listing)
    },
    async openBackup(handle, id, as) {
      const path = host.handles.getPath(handle)
      const reading = readWholeFile(join(await getBackupDirectory(host.backups, path), id))
      const { bytes } = await withErrorContext('Could not open the earlier save', reading)
      const identity =
        as === 'copy'
          ? { name: `${parse(path).name} (earlier).map`, file: null }
          : { name: basename(path), file: { path, stamp: await readStamp(path) } }
      return { map: await addMap(createHostedMap(host.journals, identity, bytes)), name: identity.name, bytes }
    },

    async appendJournal(id, entry) {
      const appending = runSerially(getMap(id), (map) => map.journal.append(map.identity, entry))
      await withErrorContext('Could not autosave', appending)
    },
    async clearJournal(id) {
      const clearing = runSerially(getMap(id), (map) => map.journal.clear())
      await withErrorContext('Could not delete the autosave', clearing)
    },
    listRecoveries: () => listRecoveries(false),
    listDiscardedRecoveries: () => listRecoveries(true),
    async restoreRecovery(id) {
      const taken = await withErrorContext('Could not restore the unsaved work', recoverJournal(host.journals, id))
      const { identity, base, encoding, records, setAside } = taken
      const map = await addMap(createHostedMap(host.journals, ownSaves.updateStamp(identity), base, taken))
      return { map, ...describeMap(identity), bytes: base, encoding, records, quarantineDirectory: setAside }
    },
    discardRecovery: (id) => withErrorContext('Could not discard the unsaved work', discardJournal(host.journals, id)),
  }

  return {
    api,
    getPath: (id) => maps.get(id)?.identity.file?.path ?? null,
    getCloseSignal: (id) => getMap(id).closeController.signal,
    async setConnected(value) {
      connected = value
      for (const [id, map] of maps) setWatched(id, map)
      const settled = Promise.allSettled(
        maps.values().map((map) => map.runSerially(() => (value ? map.journal.reclaim() : map.journal.release()))),
      )
      if (!value) host.pendingReleases = host.pendingReleases.then(() => settled)
      await settled
    },
  }
}

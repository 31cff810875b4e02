import type { Encoding } from '#shared/base/encodings.ts'
import type { Fgd } from '#shared/games/entity-class.ts'
import type { FgdChanged } from '#shared/protocol/entity-asset-api.ts'
import { createDiskWatcher } from './disk-watcher.ts'
import { FGD_FILE, loadFgd } from './load-fgd.ts'

/** An FGD that follows the disk. */
export interface LiveFgd {
  readonly initial: Promise<Fgd>
  /** Nothing is watched or sent while this is off. Turning it on reports what was missed. */
  setWatching(watching: boolean): void
}

export function openLiveFgd(
  path: string,
  encoding: Encoding,
  watchAtOnce: boolean,
  send: (event: FgdChanged) => void,
): LiveFgd {
  const disk = createDiskWatcher(FGD_FILE, watchAtOnce, refresh)
  const load = (): Promise<Fgd> => loadFgd(path, encoding, disk.resetWatches())
  let reported = load()

  async function refresh(): Promise<void> {
    const before = await reported
    const fgd = await load()
    if (!disk.isWatching() || JSON.stringify(fgd) === JSON.stringify(before)) return
    reported = Promise.resolve(fgd)
    send({ kind: 'fgd-changed', path, fgd })
  }

  return { initial: reported, setWatching: disk.setWatching }
}

import type { FileStamp } from '../files/read-file.ts'
import type { MapIdentity } from '../journal/journal-directory.ts'
import type { ReplacedStamps } from './replace-map.ts'

/** The saves of one page, so that a restored map does not take them for another program's changes. */
export class OwnSaves {
  /** By path: the stamps of the latest uninterrupted sequence of saves, beginning with the file that the first replaced. */
  readonly #sequences = new Map<string, (FileStamp | null)[]>()

  record(path: string, { oldStamp, newStamp }: ReplacedStamps): void {
    const stamps = this.#sequences.get(path)
    if (stamps?.at(-1) === oldStamp) stamps.push(newStamp)
    else this.#sequences.set(path, [oldStamp, newStamp])
  }

  /** `identity` with the stamp of the latest save, if nothing but recorded saves has replaced its file. */
  updateStamp(identity: MapIdentity): MapIdentity {
    const { file } = identity
    const stamps = file && this.#sequences.get(file.path)
    return file && stamps?.includes(file.stamp) ? { ...identity, file: { ...file, stamp: stamps.at(-1)! } } : identity
  }
}

import { basename } from 'node:path'
import { getSpliceChunks, type Splice } from '#shared/formats/map/splice.ts'
import { backUpLastVersion, detectChangeOnDisk, type HostedMap } from './hosted-map.ts'
import { replaceMapFile, type BackupStore, type ContentRelation, type ReplacedStamps } from './replace-map.ts'

export interface SaveRequest {
  readonly path: string
  readonly splice: Splice
  readonly overwrite: boolean
  readonly store: BackupStore
  readonly warn: (message: string) => void
  /** Called as soon as the file is replaced. */
  readonly onReplace: (replacement: ReplacedStamps) => void
}

/** Call in the map's turn. */
export async function saveMap(map: HostedMap, request: SaveRequest): Promise<'saved' | 'changed-on-disk'> {
  const { path, splice, overwrite, store, warn, onReplace } = request
  const content = getSpliceChunks(map.base, splice)

  async function getRelation(): Promise<ContentRelation> {
    if (map.identity.file?.path !== path) return 'unrelated'
    const change = await detectChangeOnDisk(map)
    // A restored map, whose `content` is `null`, does not derive from the current file.
    if (change === undefined) return map.content ? 'successor' : 'unrelated'
    await backUpLastVersion(map, store)
    // A file that has gone holds nothing that could be lost.
    return overwrite || change === null ? 'unrelated' : 'conflicts'
  }

  const replacement = await replaceMapFile(store, path, content, { writer: 'editor', getRelation, warn })
  if (!replacement) return 'changed-on-disk'
  map.identity = { name: basename(path), file: { path, stamp: replacement.newStamp } }
  map.content = content
  onReplace(replacement)
  await map.journal.rename(map.identity)
  return 'saved'
}

import { basename } from 'node:path'
import { runToCompletion } from '#shared/base/task.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getSpliceChunks } from '#shared/formats/map/splice.ts'
import { writeVerifiedMapTask } from '#shared/formats/map/write-verified-map.ts'
import { replaceFile } from '../electron/services/files/replace-file.ts'
import { replaceMapWithBackup } from '../electron/services/maps/replace-map.ts'
import { withFileErrors } from './map-file.ts'
import { prepareOutput } from './output-file.ts'

/** Git deletes this file after the merge and has its content in a commit, so a backup of it would only use disk space. */
const GIT_TEMPORARY_NAME = /^\.merge_file_\w{6}$/

/** Writes the map that `serialize` returns to `file`, and keeps a file that it replaces under Earlier Saves. */
export const writeMapFile = (file: string, serialize: () => readonly Uint8Array[]): Promise<void> =>
  withFileErrors(file, async () => {
    const pieces = serialize()
    await prepareOutput(file, 'map')
    await (GIT_TEMPORARY_NAME.test(basename(file)) ? replaceFile : replaceMapWithBackup)(file, pieces)
  })

export const saveMap = (doc: MapDocument, file: string): Promise<void> =>
  writeMapFile(file, () => getSpliceChunks(doc.base.bytes, runToCompletion(writeVerifiedMapTask(doc))))

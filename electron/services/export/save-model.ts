import { basename, dirname } from 'node:path'
import { OBJ_SIGNATURE, type ModelFiles, type SidecarFile } from '#shared/features/export/model-files.ts'
import { catchMissing } from '../files/file-errors.ts'
import { readWholeFile } from '../files/read-file.ts'
import { replaceFile, stageFile } from '../files/replace-file.ts'
import { prepareSidePath, writeSideFile } from './side-files.ts'

async function saveLibrary(directory: string, { path, bytes }: SidecarFile): Promise<void> {
  const target = await prepareSidePath(directory, path)
  const old = await catchMissing(readWholeFile(target))
  if (old && !Buffer.from(OBJ_SIGNATURE).equals(old.bytes.subarray(0, OBJ_SIGNATURE.length))) {
    throw new Error(`${basename(target)} is another program's file. Move it away, or choose another name`)
  }
  await replaceFile(target, [bytes])
}

/** Gives the paths of the images that were left as they are, because they hold something else. */
export async function saveModel(path: string, { bytes, library, images }: ModelFiles): Promise<string[]> {
  await using staged = await stageFile(path, [bytes])
  if (library) await saveLibrary(dirname(path), library)
  const kept: string[] = []
  for (const image of images) if ((await writeSideFile(dirname(path), image, false)) === 'kept') kept.push(image.path)
  await staged.commit()
  return kept
}

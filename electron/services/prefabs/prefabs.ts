import { glob, lstat, mkdir, stat } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'
import { MAX_PREFAB_BYTES, type Prefab } from '#shared/protocol/bookmark-and-prefab-api.ts'
import { catchMissing } from '../files/file-errors.ts'
import { readStamp, readWholeFile } from '../files/read-file.ts'
import { replaceFile } from '../files/replace-file.ts'

const MAX_PREFABS = 5000
/** The folder itself, and three levels below it. */
const PATTERNS = ['', '*/', '*/*/', '*/*/*/'].map((folders) => `${folders}*.[mM][aA][pP]`)

export async function listPrefabs(directory: string): Promise<Prefab[]> {
  const prefabs: Prefab[] = []
  for await (const path of glob(PATTERNS, { cwd: directory })) {
    const stamp = await readStamp(join(directory, path))
    if (stamp && prefabs.push({ path: path.replaceAll(sep, '/'), revision: stamp }) === MAX_PREFABS) break
  }
  return prefabs.sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))
}

/** Refuses whatever could lead out of the folder, by its name or by a link on the way. */
async function resolvePrefabPath(directory: string, path: string): Promise<string> {
  if (!/\.map$/i.test(path) || path.split('/').some((name) => /^\.*$|[\\:]/.test(name)))
    throw new Error('it is not a map in the prefab folder')
  let step = directory
  for (const name of path.split('/')) {
    step = join(step, name)
    if ((await catchMissing(lstat(step)))?.isSymbolicLink())
      throw new Error('links are not followed in the prefab folder')
  }
  return step
}

export async function readPrefab(directory: string, path: string): Promise<Uint8Array> {
  const file = await resolvePrefabPath(directory, path)
  if ((await stat(file)).size > MAX_PREFAB_BYTES) throw new Error(`it is over ${MAX_PREFAB_BYTES / 2 ** 20} MB`)
  return (await readWholeFile(file)).bytes
}

export async function savePrefab(
  directory: string,
  path: string,
  bytes: Uint8Array,
  overwrite: boolean,
): Promise<'saved' | 'exists'> {
  await mkdir(directory, { recursive: true })
  const file = await resolvePrefabPath(directory, path)
  if (!overwrite && (await readStamp(file))) return 'exists'
  await mkdir(dirname(file), { recursive: true })
  await replaceFile(file, [bytes])
  return 'saved'
}

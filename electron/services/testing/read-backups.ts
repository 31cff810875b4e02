import { toText } from './host-client.ts'

/** The author of each backup of the file `handle`, keyed by the backup's content. Throws if two have the same content. */
export async function readBackups({ api, handle }) {
  const authors = {}
  for (const { id, author } of await api.listBackups(handle)) {
    const content = toText((await api.openBackup(handle, id, 'copy')).bytes)
    if (content in authors) throw new Error(`Two backups have the content "${content}"`)
    authors[content] = author
  }
  return authors
}

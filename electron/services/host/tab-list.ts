import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { createJsonStore } from '../files/versioned-json.ts'
import type { Host } from './host.ts'

const tabsSchema = z.object({ paths: z.array(z.string()), activePath: z.string().nullable() })

type Tabs = z.infer<typeof tabsSchema>

/** The files of a window's tabs, with which its page starts, also after a reload. */
export interface TabList {
  read(): Promise<Tabs>
  /** Also stores them for the next start. */
  write(tabs: Tabs): Promise<void>
  /** Adds files that the user named, and makes the last of them active. */
  add(paths: readonly string[]): void
}

/** Starts with the stored tabs whose files still exist, and then `startPaths`. */
export function createTabList(host: Host, startPaths: readonly string[]): TabList {
  const store = createJsonStore(join(host.dataDirectory, 'tabs.json'), tabsSchema, { paths: [], activePath: null })
  // Another editor may share the data directory, so the stored list is read only once.
  let current = store.read().then((stored) => ({ ...stored, paths: stored.paths.filter((path) => existsSync(path)) }))
  function add(added: readonly string[]): void {
    current = current.then(({ paths, activePath }) => ({
      paths: [...new Set([...paths, ...added])],
      activePath: added.at(-1) ?? activePath,
    }))
  }
  add(startPaths)
  return {
    add,
    read: () => current,
    async write(tabs) {
      current = Promise.resolve(tabs)
      await store.update(() => tabs)
    },
  }
}

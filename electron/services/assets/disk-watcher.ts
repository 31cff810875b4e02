import { type FSWatcher, watch } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import pLimit from 'p-limit'
import { limitGameIo } from './game-file.ts'

/** Programs write a file in several steps, and often several files. */
export const DEBOUNCE_MS = 150

interface DirectoryWatcher {
  readonly add: (directory: string) => void
  /** For good: directories that are added later are ignored. */
  close(): void
}

/**
 * Calls `onChange` when one of `files` or a directory changes in one of the directories added. It takes one of the system's
 * watches for each directory, where watching a tree would take one for each of thousands of files on Linux.
 */
function watchDirectories(files: RegExp, onChange: () => void): DirectoryWatcher {
  const watchers = new Map<string, FSWatcher>()
  let closed = false

  async function isRelevant(directory: string, name: string | null): Promise<boolean> {
    // A directory that goes is reported under its own name.
    if (name === null || files.test(name) || basename(name) === basename(directory)) return true
    const path = join(directory, name)
    return watchers.has(path) || (await limitGameIo(() => stat(path).catch(() => null)))?.isDirectory() === true
  }

  return {
    add(directory) {
      if (closed) return
      try {
        const watcher = watch(directory, { persistent: false }, (_, name) => {
          void isRelevant(directory, name).then((yes) => yes && onChange())
        })
        watchers.set(directory, watcher.on('error', onChange))
      } catch {
        // A directory that is missing or cannot be watched only goes without reloading.
      }
    },
    close() {
      closed = true
      for (const watcher of watchers.values()) watcher.close()
    },
  }
}

export interface DiskWatcher {
  readonly isWatching: () => boolean
  /**
   * Drops the watches, and gives the function that adds new ones, if any are wanted. Each reading starts with this:
   * its files may now lie elsewhere, and a watch does not pass to a new directory of the same name.
   */
  readonly resetWatches: () => DirectoryWatcher['add'] | undefined
  readonly scheduleRefresh: () => void
  /** Turning it on refreshes. */
  readonly setWatching: (watching: boolean) => void
}

/** Runs `refresh`, one at a time, when the watched `files` have changed and come to rest. */
export function createDiskWatcher(files: RegExp, watchAtOnce: boolean, refresh: () => Promise<void>): DiskWatcher {
  const runSerially = pLimit(1)
  let watching = watchAtOnce
  let current: DirectoryWatcher | undefined
  let timer: NodeJS.Timeout | undefined

  function scheduleRefresh(): void {
    clearTimeout(timer)
    if (!watching) return
    timer = setTimeout(() => {
      // A refresh that fails leaves things as they were, and one that is waiting covers this change too.
      if (runSerially.pendingCount === 0) runSerially(refresh).catch(() => {})
    }, DEBOUNCE_MS).unref()
  }

  return {
    isWatching: () => watching,
    resetWatches() {
      current?.close()
      current = watching ? watchDirectories(files, scheduleRefresh) : undefined
      return current?.add
    },
    scheduleRefresh,
    setWatching(value) {
      if (watching === value) return
      watching = value
      current?.close()
      scheduleRefresh()
    },
  }
}

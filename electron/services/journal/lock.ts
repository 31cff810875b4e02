import { DatabaseSync } from 'node:sqlite'

// SQLite is Node's only portable way to a file lock of the operating system. Such a lock ends with its process,
// however that dies, where a stored process id can belong to a zombie or, after a reboot, to another program.

const SQLITE_BUSY = 5

/** Long enough to outwait another editor's `isLocked`. */
const TIMEOUT_MS = 50

export interface Lock {
  release(): void
}

/** `null` if the lock is held, by this process or another. */
export function acquireLock(path: string): Lock | null {
  const database = new DatabaseSync(path, { timeout: TIMEOUT_MS })
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return { release: () => database.close() }
  } catch (error) {
    database.close()
    if (isBusy(error)) return null
    throw error
  }
}

export function isLocked(path: string): boolean {
  using database = new DatabaseSync(path)
  try {
    database.exec('PRAGMA schema_version')
    return false
  } catch (error) {
    if (isBusy(error)) return true
    throw error
  }
}

function isBusy(error: unknown): boolean {
  return error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY
}

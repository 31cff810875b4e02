import { randomUUID } from 'node:crypto'
import { basename, dirname, resolve } from 'node:path'
import type { FileRef } from '#shared/protocol/host-api.ts'

/** The files that the user has chosen. A handle cannot be guessed, so a page reaches only those it was given. */
export class FileHandles {
  readonly #handles = new Map<string, string>()
  readonly #paths = new Map<string, string>()

  /** The same path always gives the same handle. */
  issue(givenPath: string): FileRef {
    const path = resolve(givenPath)
    const handle = this.#handles.getOrInsert(path, randomUUID())
    this.#paths.set(handle, path)
    return { handle, name: basename(path), directory: dirname(path) }
  }

  getPath(handle: string): string {
    const path = this.#paths.get(handle)
    if (path === undefined) throw new Error('That file was not chosen in this editor.')
    return path
  }
}

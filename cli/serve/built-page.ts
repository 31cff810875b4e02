import { join } from 'node:path'
import sirv from 'sirv'
import { CONTENT_POLICY } from '../../electron/services/content-policy.ts'
import { getDataDirectory } from '../../electron/services/host/data-directory.ts'
import { listenOnLoopback, serveEditor, type ServedEditor } from './server.ts'

/** Serves the page from dist/renderer, beside dist/cli into which this file is bundled. */
export async function serveBuiltEditor(files: readonly string[], port: number): Promise<ServedEditor> {
  const page = sirv(join(import.meta.dirname, '../renderer'), {
    etag: true,
    setHeaders: (response) => response.setHeader('Content-Security-Policy', CONTENT_POLICY),
  })
  return serveEditor(await listenOnLoopback(port), { dataDirectory: getDataDirectory(), files, page })
}

import { readFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { protocol, session } from 'electron'
import { lookup } from 'mrmime'
import { CONTENT_POLICY } from './services/content-policy.ts'

const SCHEME = 'brushfire'
export const PAGE_URL = `${SCHEME}://editor/index.html`

const PAGE_DIRECTORY = join(import.meta.dirname, '../renderer')
const PERMISSIONS = new Set(['pointerLock', 'clipboard-read', 'clipboard-sanitized-write'])

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ])
}

/** Serves the built page, and grants it what an editor needs and no more. */
export function servePage(): void {
  protocol.handle(SCHEME, (request) => readPageFile(request.url).catch(() => new Response(null, { status: 404 })))
  session.defaultSession.setPermissionCheckHandler((_, permission) => PERMISSIONS.has(permission))
  session.defaultSession.setPermissionRequestHandler((_, permission, answer) => answer(PERMISSIONS.has(permission)))
}

async function readPageFile(url: string): Promise<Response> {
  const path = join(PAGE_DIRECTORY, decodeURIComponent(new URL(url).pathname))
  if (!path.startsWith(PAGE_DIRECTORY + sep)) throw new Error('Outside the page')
  // Node reads from app.asar whatever the fuses allow `file:` addresses.
  return new Response(await readFile(path), {
    headers: { 'Content-Type': lookup(path) ?? 'application/octet-stream', 'Content-Security-Policy': CONTENT_POLICY },
  })
}

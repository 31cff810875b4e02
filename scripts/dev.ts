// `npm run dev [-- FILE...]`: the page from Vite, with hot reload, over the same services as `brushfire serve`.
import { createServer } from 'vite'
import { openBrowserWindow } from '../cli/launch/browser.ts'
import { listenOnLoopback, serveEditor } from '../cli/serve/server.ts'
import { resolveStartFiles } from '../cli/start-files.ts'
import { getDataDirectory } from '../electron/services/host/data-directory.ts'

const files = await resolveStartFiles(process.argv.slice(2))
const server = await listenOnLoopback(0)
const vite = await createServer({ server: { middlewareMode: true, ws: { server } } })
const { address } = serveEditor(server, { dataDirectory: getDataDirectory(), files, page: vite.middlewares })
console.log(address)
await openBrowserWindow(address)

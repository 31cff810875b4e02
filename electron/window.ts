import { join } from 'node:path'
import { BrowserWindow, type IpcMainInvokeEvent } from 'electron'
import type { HostEvent } from '#shared/protocol/host-api.ts'
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from './channels.ts'
import { confirmForceClose, confirmReload, getDocumentsDirectory, createDialogs } from './dialogs.ts'
import { hasNativeMenu, showMenus, showTextContextMenu } from './menu.ts'
import { PAGE_URL } from './page-scheme.ts'
import type { Host } from './services/host/host.ts'
import { createTabList } from './services/host/tab-list.ts'
import { createPageServices, type PageOptions } from './services/page-services.ts'

export interface EditorWindow {
  /** Brings the window to the front, and opens the maps at `paths`. */
  present(paths: readonly string[]): void
}

export function openEditorWindow(host: Host, startPaths: readonly string[]): EditorWindow {
  const window = new BrowserWindow({
    name: 'editor',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    icon: join(import.meta.dirname, 'icon.png'),
    backgroundColor: '#16171a',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // Autosave runs on the page's timers.
      backgroundThrottling: false,
    },
  })
  const contents = window.webContents
  const send = (event: HostEvent): void => contents.send(EVENT_CHANNEL, event)
  const runCommand = (command: string): void => send({ kind: 'command', command })

  const tabs = createTabList(host, startPaths)
  let started = false
  let unsaved = false
  let responsive = true

  const options: PageOptions = {
    tabs: {
      ...tabs,
      read() {
        started = true
        return tabs.read()
      },
    },
    send,
    window: {
      hasMenu: hasNativeMenu,
      ...createDialogs(window),
      getDocumentsDirectory,
      setMenu: (menus) => showMenus(menus, runCommand),
      setUnsaved(value) {
        unsaved = value
        window.setDocumentEdited(value)
      },
      close: () => window.destroy(),
    },
  }
  let page = createPageServices(host, options)

  /** The page has crashed, reloaded or closed: its unsaved work goes on offer. */
  function forgetPage(): void {
    void page.setConnected(false)
    page = createPageServices(host, options)
    started = unsaved = false
    responsive = true
  }

  contents.ipc.handle(CALL_CHANNEL, (event, method: unknown, args: unknown) => {
    requireEditorPage(event)
    return page.call(method, args)
  })
  contents.ipc.handle(DROP_CHANNEL, (event, path: unknown) => {
    requireEditorPage(event)
    return typeof path === 'string' && path !== '' ? host.handles.issue(path) : null
  })

  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault()
  })
  contents.on('context-menu', (_event, parameters) => showTextContextMenu(window, parameters))
  contents.on('did-navigate', forgetPage)
  contents.on('render-process-gone', () => {
    forgetPage()
    if (!window.isDestroyed())
      void confirmReload(window).then((reload) => (reload ? contents.reload() : window.destroy()))
  })

  window.on('unresponsive', () => (responsive = false))
  window.on('responsive', () => (responsive = true))
  window.on('closed', forgetPage)
  window.on('close', (event) => {
    if (!unsaved) return
    event.preventDefault()
    if (responsive) send({ kind: 'close-requested' })
    else void confirmForceClose(window).then((quit) => quit && window.destroy())
  })

  showMenus([], runCommand)
  void window.loadURL(PAGE_URL)

  return {
    present(paths) {
      if (window.isDestroyed()) return
      if (window.isMinimized()) window.restore()
      window.focus()
      if (!started) return tabs.add(paths)
      for (const path of paths) send({ kind: 'open-file', file: host.handles.issue(path) })
    },
  }
}

function requireEditorPage({ senderFrame }: IpcMainInvokeEvent): void {
  if (senderFrame?.url !== PAGE_URL) throw new Error('Only the editor may call its host.')
}

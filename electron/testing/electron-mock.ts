import { EventEmitter } from 'node:events'
import { vi } from 'vitest'

/** Emits an event as Electron does; true if a listener prevented its default. */
export function emitCancellable(emitter, name, details = {}, ...args) {
  const preventDefault = vi.fn()
  emitter.emit(name, { ...details, preventDefault }, ...args)
  return preventDefault.mock.calls.length > 0
}

/** Clicks a menu item as Electron does, which toggles a checkbox before it calls the handler. */
export function clickMenuItem(item) {
  if (item.type === 'checkbox') item.checked = !item.checked
  item.click(item)
}

/** The parts of the `electron` module that Brushfire uses, for main process and preload, joined by cloning IPC. */
export function createElectronMock({ firstInstance, isPackaged }) {
  const ready = Promise.withResolvers()
  const windows = []
  const handlers = new Map()
  const ipcRenderer = Object.assign(new EventEmitter(), {
    async invoke(channel, ...args) {
      const event = { senderFrame: { url: windows[0].url } }
      return structuredClone(await handlers.get(channel)(event, ...structuredClone(args)))
    },
  })
  const app = Object.assign(new EventEmitter(), {
    isPackaged,
    commandLine: { appendSwitch: vi.fn() },
    getPath: vi.fn(),
    setPath: vi.fn(),
    requestSingleInstanceLock: vi.fn(() => firstInstance),
    whenReady: () => ready.promise,
    quit: vi.fn(),
  })

  class BrowserWindow extends EventEmitter {
    destroyed = false
    webContents = Object.assign(new EventEmitter(), {
      ipc: { handle: (channel, handler) => handlers.set(channel, handler) },
      send: (channel, message) => ipcRenderer.emit(channel, {}, structuredClone(message)),
      setWindowOpenHandler: vi.fn(),
      reload: vi.fn(),
    })
    focus = vi.fn()
    setDocumentEdited = vi.fn()
    isMinimized = () => false
    isDestroyed = () => this.destroyed

    constructor(options) {
      super()
      this.options = options
      windows.push(this)
    }
    async loadURL(url) {
      this.url = url
      this.webContents.emit('did-navigate')
    }
    close() {
      if (!emitCancellable(this, 'close')) this.destroy()
    }
    destroy() {
      this.destroyed = true
      app.emit('window-all-closed')
      this.emit('closed')
    }
  }

  const popup = vi.fn()
  const buildFromTemplate = (template) =>
    Object.defineProperty(template, 'popup', { value: (options) => popup(template, options) })

  const main = {
    app,
    BrowserWindow,
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showMessageBox: vi.fn() },
    Menu: { buildFromTemplate, setApplicationMenu: vi.fn() },
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    session: { defaultSession: { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() } },
  }
  const preload = {
    ipcRenderer,
    contextBridge: { exposeInMainWorld: vi.fn() },
    webUtils: { getPathForFile: (file) => file.droppedFrom ?? '' },
  }
  return { main, preload, windows, popup, becomeReady: ready.resolve }
}

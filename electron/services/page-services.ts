import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { FileKind } from '#shared/base/file-kinds.ts'
import type { HostApi, HostEvent, HostReply, MenuModel, StartInfo } from '#shared/protocol/host-api.ts'
import { settingsSchema } from '#shared/protocol/settings.ts'
import { createAssetServices } from './assets/asset-services.ts'
import { createBookmarkServices } from './bookmarks/bookmark-services.ts'
import { createCompileServices } from './compile/compile-services.ts'
import { requireConfirmation, type ConfirmSettings } from './compile/confirm-settings.ts'
import { dispatchCall } from './dispatch.ts'
import { createExportServices } from './export/export-services.ts'
import { describeFileError, withErrorContext } from './files/file-errors.ts'
import { listDirectory, pickPath } from './files/picker.ts'
import { readWholeFile } from './files/read-file.ts'
import type { Host } from './host/host.ts'
import type { TabList } from './host/tab-list.ts'
import { createMapServices, type MapServices } from './maps/map-services.ts'
import { createPrefabServices } from './prefabs/prefab-services.ts'

const RECENT_LIMIT = 12

const PLATFORMS: Partial<Record<NodeJS.Platform, StartInfo['platform']>> = { win32: 'windows', darwin: 'macos' }

/** What Electron's window can do and a browser's cannot. */
export interface NativeWindow {
  readonly hasMenu: boolean
  /** The chosen path, or `null`. */
  chooseFile(purpose: 'open' | 'save', suggestedPath: string, kind: FileKind): Promise<string | null>
  chooseDirectory(title: string, current: string | null): Promise<string | null>
  chooseFgd(title: string, current: string | null): Promise<string | null>
  readonly confirmSettings: ConfirmSettings
  getDocumentsDirectory(): string
  setMenu(menus: readonly MenuModel[]): void
  setUnsaved(unsaved: boolean): void
  close(): void
}

export interface PageOptions {
  readonly tabs: TabList
  /** `null` under `serve`. */
  readonly window: NativeWindow | null
  readonly send: (event: HostEvent) => void
}

export interface PageServices extends Pick<MapServices, 'setConnected'> {
  /** Runs a call as it arrived from the page. Never rejects. */
  readonly call: (method: unknown, args: unknown) => Promise<HostReply>
}

/**
 * Under `serve` the token is the confirmation: its holder can write any file of the user's, `settings.json` included,
 * so a prompt would protect nothing. The terminal gets a record that the page cannot alter.
 */
const confirmByToken: ConfirmSettings = async (_question, description) => {
  console.error(`The editor changed what it may run or read.\n\n${description}\n`)
  return true
}

/** The `HostApi` of one page. */
export function createPageServices(sharedHost: Host, { tabs, window, send }: PageOptions): PageServices {
  // These assign `pendingReleases`, and a save must not wait for a confirmation dialog.
  const maps = createMapServices(sharedHost, send)
  const settings = requireConfirmation(sharedHost.settings, window ? window.confirmSettings : confirmByToken)
  const host = { ...sharedHost, settings }
  const assets = createAssetServices(host, maps, send)
  const compiler = createCompileServices(host, maps, send)

  async function getDefaultDirectory(): Promise<string> {
    const directories = (await host.recent.read()).map((path) => dirname(path))
    const recentDirectory = directories.find((directory) => existsSync(directory))
    // The user chose the working directory of `serve`. That of the portable exe is deleted on quit.
    return recentDirectory ?? (window ? window.getDocumentsDirectory() : process.cwd())
  }

  const getSettingsWarning = (): Promise<string | undefined> =>
    host.settings.readOrReject().then(
      () => undefined,
      (error: unknown) =>
        `The default settings are used: ${describeFileError(error)}. The file is set aside when you change a setting.`,
    )

  function requireWindow(): NativeWindow {
    if (!window) throw new Error('A browser window has no file dialogs.')
    return window
  }

  /** Where there are native dialogs, they are the page's only way to a file. */
  function requireOwnPicker(): void {
    if (window) throw new Error("Files are chosen in the system's dialogs.")
  }

  const api: HostApi = {
    ...maps.api,
    ...assets.api,
    ...compiler.api,
    ...createBookmarkServices(host, maps.getPath),
    ...createPrefabServices(host),
    ...createExportServices(host, assets.api),
    async start() {
      const { paths, activePath } = await tabs.read()
      return {
        platform: PLATFORMS[process.platform] ?? 'linux',
        nativeDialogs: window !== null,
        nativeMenu: window?.hasMenu ?? false,
        settings: await host.settings.read(),
        dataDirectory: host.dataDirectory,
        warning: await getSettingsWarning(),
        files: paths.map((path) => host.handles.issue(path)),
        file: activePath === null ? null : host.handles.issue(activePath),
      }
    },
    async saveSettings(change) {
      const saving = host.settings.update((stored) => settingsSchema.parse({ ...stored, ...change }))
      await withErrorContext('Could not save the settings', saving)
    },
    async saveTabs(handles, activeHandle) {
      const paths = handles.map((handle) => host.handles.getPath(handle))
      await tabs.write({ paths, activePath: activeHandle && host.handles.getPath(activeHandle) })
    },
    recentFiles: async () => (await host.recent.read()).map((path) => host.handles.issue(path)),
    async rememberFile(handle) {
      const path = host.handles.getPath(handle)
      const saving = host.recent.update((paths) => [...new Set([path, ...paths])].slice(0, RECENT_LIMIT))
      await withErrorContext('Could not save the list of recent maps', saving)
    },

    async chooseFile(purpose, suggestedName, kind = 'map') {
      const directory = await getDefaultDirectory()
      const start = purpose === 'save' ? join(directory, basename(suggestedName)) : directory
      const path = await requireWindow().chooseFile(purpose, start, kind)
      return path === null ? null : host.handles.issue(path)
    },
    chooseDirectory: async (title, current) => requireWindow().chooseDirectory(title, current),
    chooseFgd: async (title, current) => requireWindow().chooseFgd(title, current),
    async listDirectory(path, kind = 'map') {
      requireOwnPicker()
      const directory = path ?? (await getDefaultDirectory())
      return withErrorContext(`Could not list ${directory}`, listDirectory(directory, kind))
    },
    async pickPath(directory, typed) {
      requireOwnPicker()
      return withErrorContext(`Could not use ${typed}`, pickPath(host.handles, directory, typed))
    },
    async readFile(handle) {
      const path = host.handles.getPath(handle)
      const { bytes } = await withErrorContext(`Could not open ${basename(path)}`, readWholeFile(path))
      return { bytes }
    },

    setMenu: async (menus) => window?.setMenu(menus),
    setUnsaved: async (unsaved) => window?.setUnsaved(unsaved),
    closeWindow: async () => window?.close(),
  }

  return {
    call: (method, args) => dispatchCall(api, method, args),
    setConnected(connected) {
      assets.setConnected(connected)
      compiler.setConnected(connected)
      return maps.setConnected(connected)
    },
  }
}

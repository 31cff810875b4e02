import type { Encoding } from '../base/encodings.ts'
import type { FileKind } from '../base/file-kinds.ts'
import type { Splice } from '../formats/map/splice.ts'
import type { AssetApi, TexturesChanged } from './asset-api.ts'
import type { BookmarkAndPrefabApi } from './bookmark-and-prefab-api.ts'
import type { CompileApi, CompileEvent } from './compile-api.ts'
import type { EntityAssetApi, FgdChanged } from './entity-asset-api.ts'
import type { ExchangeApi } from './exchange-api.ts'
import type { Settings } from './settings.ts'

/** A file that the user chose. The page can reach files only through such handles, which the host issues. */
export interface FileRef {
  readonly handle: string
  readonly name: string
  /** For display. */
  readonly directory: string
}

/** Names a map whose bytes the host holds, as the base of its saves and of its journal. */
export type MapId = string

export interface StartInfo {
  readonly platform: 'windows' | 'macos' | 'linux'
  /** Electron has native file dialogs; under `serve` the page shows its own picker. */
  readonly nativeDialogs: boolean
  /** The menus live in the system's menu bar (Electron on macOS), not in the page. */
  readonly nativeMenu: boolean
  readonly settings: Settings
  /** The folder of all that the editor stores, for display. */
  readonly dataDirectory: string
  /** The maps to open in tabs, in order: those of the last run, and those that the editor was started with. */
  readonly files: readonly FileRef[]
  /** The one of `files` to show. */
  readonly file: FileRef | null
  /** Why the stored settings could not be used. */
  readonly warning?: string
}

export interface DirectoryListing {
  readonly path: string
  readonly parent: string | null
  /** Folders first, then files of the kind asked for, each by name. */
  readonly entries: readonly { readonly name: string; readonly path: string; readonly isDirectory: boolean }[]
}

export type PickedPath =
  | { readonly kind: 'folder'; readonly path: string }
  | { readonly kind: 'file'; readonly file: FileRef; readonly exists: boolean }

/** Unsaved work left by an editor that did not close properly. */
export interface Recovery {
  readonly id: string
  readonly name: string
  readonly file: FileRef | null
  /** When the last edit was stored, in milliseconds since 1970. */
  readonly time: number
}

/** How long declined work can still be had. */
export const DISCARDED_RETENTION_DAYS = 7

/** How long a version that was overwritten by another author, or by an unrelated map, is exempt from rotation. */
export const PINNED_DAYS = 14

/** Who wrote a version. `external` is another program; `unknown` predates Brushfire's first recorded write of the map. */
export const BACKUP_AUTHORS = ['editor', 'command-line', 'external', 'unknown'] as const
export type BackupAuthor = (typeof BACKUP_AUTHORS)[number]

/** What a map's file held before it was replaced. */
export interface Backup {
  readonly id: string
  /** When it was saved, in milliseconds since 1970. */
  readonly time: number
  readonly size: number
  readonly author: BackupAuthor
}

export interface RestoredMap {
  readonly map: MapId
  readonly name: string
  readonly file: FileRef | null
  readonly bytes: Uint8Array
  readonly encoding: Encoding
  readonly records: readonly Uint8Array[]
  /** If the journal is damaged, the folder that it was copied to. The records end before the damage. */
  readonly quarantineDirectory: string | null
}

export interface JournalEntry {
  /** Opaque to the host. */
  readonly record: Uint8Array
  /** A large record comes in `parts` entries, counted from 0, and is stored when the last has arrived. */
  readonly part: number
  readonly parts: number
  /** The record holds every change since the base, and replaces all earlier ones. */
  readonly complete: boolean
  /** The encoding that the base was read with. */
  readonly encoding: Encoding
}

export interface MenuModel {
  readonly title: string
  /** `null` is a separator. */
  readonly items: readonly (MenuItemModel | MenuModel | null)[]
}

export interface MenuItemModel {
  readonly command: string
  readonly title: string
  /** For display only: the page handles every key itself. */
  readonly shortcut?: string
  readonly enabled: boolean
  readonly checked?: boolean
}

/** Everything that the page can ask of its host. A failure rejects with a message for the mapper. */
export interface HostApi extends AssetApi, EntityAssetApi, CompileApi, BookmarkAndPrefabApi, ExchangeApi {
  start(): Promise<StartInfo>
  /** The settings that are left out stay as they are stored. */
  saveSettings(change: Partial<Settings>): Promise<void>
  /** Newest first. */
  recentFiles(): Promise<FileRef[]>
  rememberFile(handle: string): Promise<void>
  /** Stores the files of the open tabs, for a reload of the page and for the next start. */
  saveTabs(handles: readonly string[], activeHandle: string | null): Promise<void>

  /** Shows a native dialog; `null` if it was cancelled. Without a `kind`, it is for maps. */
  chooseFile(purpose: 'open' | 'save', suggestedName: string, kind?: FileKind): Promise<FileRef | null>
  /**
   * Shows a native dialog that starts at `current`, and gives the folder's path; `null` if it was cancelled.
   * Without `nativeDialogs`, the page's own picker gets paths from `listDirectory` and `pickPath`.
   */
  chooseDirectory(title: string, current: string | null): Promise<string | null>
  /** As `chooseDirectory`, for the path of an FGD. */
  chooseFgd(title: string, current: string | null): Promise<string | null>
  /**
   * For the page's own picker. `null` lists the folder of the most recent map, else the working folder.
   * The files listed are maps, unless `kind` says otherwise.
   */
  listDirectory(path: string | null, kind?: FileKind): Promise<DirectoryListing>
  /** For the page's own picker: what a typed name or path means, seen from `directory`. */
  pickPath(directory: string, typed: string): Promise<PickedPath>

  /** What a file holds, within the size limit of a map. Unlike `openMap`, it leaves nothing to close. */
  readFile(handle: string): Promise<{ bytes: Uint8Array }>

  openMap(handle: string): Promise<{ map: MapId; bytes: Uint8Array }>
  /** Starts an untitled map from `bytes`. */
  createMap(name: string, bytes: Uint8Array): Promise<MapId>
  /**
   * Writes the map to `handle`, which becomes its file. Unless `overwrite` is set, the map's own file is left alone
   * if another program has changed it since it was opened or last saved.
   */
  saveMap(map: MapId, handle: string, splice: Splice, overwrite: boolean): Promise<'saved' | 'changed-on-disk'>
  /** Forgets the map. Unsaved work in its journal counts as discarded, and can be restored for `DISCARDED_RETENTION_DAYS`. */
  closeMap(map: MapId): Promise<void>

  /** In descending order of `time`. */
  listBackups(handle: string): Promise<Backup[]>
  /** Opens a backup as an untitled copy, or as the map of `handle`, whose file stays as it is until it is saved. */
  openBackup(
    handle: string,
    id: string,
    as: 'copy' | 'restore',
  ): Promise<{ map: MapId; name: string; bytes: Uint8Array }>

  appendJournal(map: MapId, entry: JournalEntry): Promise<void>
  /** Nothing is unsaved any more, so nothing is on offer. The next entry may still build on the earlier ones. */
  clearJournal(map: MapId): Promise<void>
  /** Newest first. Leaves out maps that are open in a running editor. */
  listRecoveries(): Promise<Recovery[]>
  /** The work that was discarded in the last `DISCARDED_RETENTION_DAYS`, which can still be restored. */
  listDiscardedRecoveries(): Promise<Recovery[]>
  /** Opens the recovered map. Its journal carries on. */
  restoreRecovery(id: string): Promise<RestoredMap>
  /** Lets go of a map without deleting its journal, which is then on offer again. */
  releaseMap(map: MapId): Promise<void>
  discardRecovery(id: string): Promise<void>

  setMenu(menus: readonly MenuModel[]): Promise<void>
  /** While work is unsaved, closing the window sends `close-requested` and does not close it. */
  setUnsaved(unsaved: boolean): Promise<void>
  closeWindow(): Promise<void>
}

/** A map's file compared with what the editor last opened or saved. */
export type MapFileStatus = 'changed' | 'missing' | 'unchanged'

export type HostEvent =
  | { readonly kind: 'open-file'; readonly file: FileRef }
  | { readonly kind: 'command'; readonly command: string }
  | { readonly kind: 'close-requested' }
  /** Another program has changed or deleted the map's file. `unchanged` follows when the file matches again. */
  | { readonly kind: 'map-changed'; readonly map: MapId; readonly status: MapFileStatus }
  | { readonly kind: 'warning'; readonly message: string }
  /** From the bridge itself, when the host is lost or found again. */
  | { readonly kind: 'connection'; readonly connected: boolean }
  | TexturesChanged
  | FgdChanged
  | CompileEvent

/** Errors lose their class between processes, so a call's failure travels as a value. */
export type HostReply =
  | { readonly ok: true; readonly value: unknown }
  | { readonly ok: false; readonly message: string }

/** The way to a host. Electron's preload exposes one as `window.brushfire`; under `serve` the page makes its own. */
export interface HostBridge {
  call(method: keyof HostApi, args: readonly unknown[]): Promise<HostReply>
  listen(listener: (event: HostEvent) => void): void
  /** The handle of a file dropped on the window, or `null` if the host cannot know where it came from. */
  droppedFile(file: File): Promise<FileRef | null>
}

import { SETTINGS_DECLINED } from '#shared/protocol/compile-settings.ts'
import type { FileRef, StartInfo } from '#shared/protocol/host-api.ts'
import type { Settings } from '#shared/protocol/settings.ts'
import { host } from './host.ts'
import { getErrorMessage, reportRejection } from './notices.ts'
import { createGlobalStore } from './stores.ts'

/** What the host told the page. */
export interface AppState extends StartInfo {
  readonly recent: readonly FileRef[]
}

/** Filled by `startApp` before anything is shown. */
export const useApp = createGlobalStore({} as AppState)

export async function startApp(): Promise<void> {
  const [start, recent] = await Promise.all([host.start(), host.recentFiles()])
  useApp.setState({ ...start, recent })
}

/** Rethrows `error`. If the host declined the change, first restores the settings that need its confirmation. */
async function revertDeclinedSettings(error: unknown): Promise<never> {
  if (getErrorMessage(error).includes(SETTINGS_DECLINED)) {
    const { compile, games, wadDirectories } = (await host.start()).settings
    applySettings({ compile, games, wadDirectories })
  }
  throw error
}

let lastSave = Promise.resolve()

/**
 * Sends just the change, which leaves alone what another window has set. It goes at once, since the host reads the
 * stored settings for the calls that follow.
 */
export function persistSettings(change: Partial<Settings>): void {
  const saving = host.saveSettings(change).catch(revertDeclinedSettings)
  lastSave = saving.catch(() => {})
  reportRejection(saving)
}

/** For a call that depends on the stored settings, and that the bridge may send ahead of earlier ones. */
export const waitForSavedSettings = (): Promise<void> => lastSave

export const applySettings = (change: Partial<Settings>): void =>
  useApp.setState(({ settings }) => ({ settings: { ...settings, ...change } }))

export function updateSettings(change: Partial<Settings>): void {
  persistSettings(change)
  applySettings(change)
}

export async function addRecentFile(file: FileRef): Promise<void> {
  await host.rememberFile(file.handle)
  useApp.setState({ recent: await host.recentFiles() })
}

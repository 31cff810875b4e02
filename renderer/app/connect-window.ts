import { watchStores } from '#shared/base/store.ts'
import { buildMenuModel, runMenuItem } from '../commands/menu-model.ts'
import { MENUS } from '../commands/menus.ts'
import { getActiveSession } from '../editor/sessions.ts'
import { useApp } from '../platform/app-state.ts'
import { host, subscribeToHostEvent } from '../platform/host.ts'
import { reportRejection, showNotice, showUnexpectedError, useNotices } from '../platform/notices.ts'
import { cancelGesture } from '../tools/current-gesture.ts'
import { isTextField } from '../ui/focus.ts'
import { applyTheme } from '../ui/theme.ts'

function handleUncaughtError(error: unknown): void {
  showUnexpectedError(error)
  // A tool that failed would fail again at every move of the mouse, and never release it.
  cancelGesture(getActiveSession())
}

export function installErrorHandlers(): void {
  // The browser's own notifications, as of a resize that took two frames, carry no error.
  addEventListener('error', ({ error }) => error instanceof Error && handleUncaughtError(error))
  addEventListener('unhandledrejection', ({ reason }) => handleUncaughtError(reason))
}

/** Applies the theme, keeps the system's menu current and handles the host's events that concern no map. */
export function connectWindow(): void {
  const getSettings = () => useApp.getState().settings
  watchStores(
    () => [getSettings().theme, getSettings().colours],
    () => applyTheme(getSettings()),
  )
  if (useApp.getState().nativeMenu) {
    watchStores(
      () => JSON.stringify(MENUS.map(buildMenuModel)),
      (json) => reportRejection(host.setMenu(JSON.parse(json))),
    )
  }
  addEventListener('contextmenu', (event) => isTextField(event.target) || event.preventDefault())
  subscribeToHostEvent('command', ({ command }) => runMenuItem(command))
  subscribeToHostEvent('warning', ({ message }) => showNotice('warning', message))
  subscribeToHostEvent('connection', ({ connected }) => useNotices.setState({ hasHost: connected }))
}

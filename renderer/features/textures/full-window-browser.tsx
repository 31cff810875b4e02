import { isValidElement, useEffect, type ReactNode } from 'react'
import { getBoundCommands } from '../../commands/conflicts.ts'
import { getEventShortcut } from '../../commands/shortcut.ts'
import { dismissDialog, showDialog, useDialogs } from '../../platform/dialogs.ts'
import { isTextField } from '../../ui/focus.ts'
import { Modal } from '../../ui/modal.tsx'
import { FullWindowContext } from './browser-state.ts'
import { TextureBrowser } from './texture-browser.tsx'

/** A dialog blocks all commands' keys, but the one that opened the browser closes it too. */
function handleToggleKey(event: KeyboardEvent): void {
  const isTyping = isTextField(event.target) && event.key.length === 1 && !event.ctrlKey && !event.metaKey
  if (isTyping || !getBoundCommands(getEventShortcut(event)).includes('library.fullWindow')) return
  event.preventDefault()
  if (!event.repeat) dismissDialog()
}

function FullWindowBrowser(): ReactNode {
  useEffect(() => {
    const controller = new AbortController()
    addEventListener('keydown', handleToggleKey, { capture: true, signal: controller.signal })
    return () => controller.abort()
  }, [])
  return (
    <Modal title="Textures" className="full-window-browser" onDismiss={dismissDialog}>
      <FullWindowContext value>
        <TextureBrowser />
      </FullWindowContext>
    </Modal>
  )
}

export function isFullWindowBrowserOpen(): boolean {
  const element = useDialogs.getState().dialog?.element
  return isValidElement(element) && element.type === FullWindowBrowser
}

export const toggleFullWindowBrowser = (): void =>
  isFullWindowBrowserOpen() ? dismissDialog() : showDialog(FullWindowBrowser)

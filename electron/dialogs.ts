import { homedir } from 'node:os'
import { app, type BrowserWindow, dialog, type FileFilter, type OpenDialogOptions } from 'electron'
import { FILE_KINDS, type FileKind } from '#shared/base/file-kinds.ts'
import { expandHome } from './services/files/expand-home.ts'
import type { NativeWindow } from './services/page-services.ts'

type NativeDialogs = Pick<NativeWindow, 'chooseFile' | 'chooseDirectory' | 'chooseFgd' | 'confirmSettings'>

function getFileFilters(kind: FileKind): FileFilter[] {
  const { plural, extensions } = FILE_KINDS[kind]
  return [
    {
      name: plural.replace(/^[a-z]+\b/, (word) => word[0]!.toUpperCase() + word.slice(1)),
      extensions: [...extensions],
    },
    { name: 'All files', extensions: ['*'] },
  ]
}

export function getDocumentsDirectory(): string {
  try {
    return app.getPath('documents')
  } catch {
    // Windows reports none if Documents is redirected to a disconnected drive, and saving must still work.
    return homedir()
  }
}

/** The dialogs that a page can open in `window`. */
export function createDialogs(window: BrowserWindow): NativeDialogs {
  const showOpenDialog = async (options: OpenDialogOptions): Promise<string | null> =>
    (await dialog.showOpenDialog(window, options)).filePaths[0] ?? null
  // macOS shows `message` and no `title`.
  const createChooser =
    (options: OpenDialogOptions): NativeDialogs['chooseDirectory'] =>
    (title, current) =>
      showOpenDialog({
        title,
        message: title,
        ...(current !== null && { defaultPath: expandHome(current) }),
        ...options,
      })

  return {
    async chooseFile(purpose, defaultPath, kind) {
      const filters = getFileFilters(kind)
      if (purpose === 'open') return showOpenDialog({ defaultPath, filters, properties: ['openFile'] })
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath,
        filters,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      return canceled ? null : filePath
    },
    chooseDirectory: createChooser({ properties: ['openDirectory'] }),
    chooseFgd: createChooser({
      properties: ['openFile'],
      filters: [{ name: 'Entity definitions', extensions: ['fgd'] }],
    }),
    async confirmSettings(question, description) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'question',
        message: question,
        detail: description,
        buttons: ['Allow', 'Cancel'],
        // Cancel is the default button, so that the Enter that committed a field cannot also allow the change.
        defaultId: 1,
        cancelId: 1,
        noLink: true,
      })
      return response === 0
    },
  }
}

export async function confirmReload(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The editor has crashed.',
    detail: 'Your autosaved work will be offered when it starts again.',
    buttons: ['Start Again', 'Quit'],
    cancelId: 1,
  })
  return response === 0
}

export async function confirmForceClose(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'The editor is not responding.',
    detail: 'If you quit, your autosaved work will be offered at the next start.',
    buttons: ['Wait', 'Quit'],
    cancelId: 0,
  })
  return response === 1
}

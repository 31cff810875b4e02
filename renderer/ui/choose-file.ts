import type { FileKind } from '#shared/base/file-kinds.ts'
import type { FileRef } from '#shared/protocol/host-api.ts'
import { useApp } from '../platform/app-state.ts'
import { awaitDialog } from '../platform/dialogs.ts'
import { host } from '../platform/host.ts'
import { FilePicker, type FilePickerProps } from './file-picker.tsx'

export function chooseFile(
  purpose: 'open' | 'save',
  suggestedName = '',
  fileKind: FileKind = 'map',
): Promise<FileRef | null> {
  if (useApp.getState().nativeDialogs) return host.chooseFile(purpose, suggestedName, fileKind)
  return awaitDialog<FileRef, FilePickerProps>(FilePicker, { purpose, suggestedName, fileKind })
}

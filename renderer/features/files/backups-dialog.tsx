import { useEffect, useState, type ReactNode } from 'react'
import type { Backup, BackupAuthor, FileRef } from '#shared/protocol/host-api.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { dismissDialog } from '../../platform/dialogs.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage, reportRejection } from '../../platform/notices.ts'
import { formatTime } from '../../ui/format-time.ts'
import { Modal } from '../../ui/modal.tsx'
import { compareWithBackup } from '../compare/baselines.ts'

const AUTHOR_LABELS: Readonly<Record<BackupAuthor, string>> = {
  editor: 'Saved in Brushfire',
  'command-line': 'Command line',
  external: 'Another program',
  unknown: 'Unknown author',
}

const formatSize = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString()} KB`

type BackupAction = (file: FileRef, backup: Backup) => Promise<unknown>

interface BackupsDialogProps {
  readonly file: FileRef
  readonly openBackupCopy: BackupAction
  readonly restoreBackup: BackupAction
}

export function BackupsDialog({ file, openBackupCopy, restoreBackup }: BackupsDialogProps): ReactNode {
  const session = useSession()
  const [backups, setBackups] = useState<readonly Backup[] | null>(null)
  const [problem, setProblem] = useState<string | null>(null)
  const isOpen = useSessionStore(getFileStore, (state) => state.file?.handle === file.handle)

  useEffect(() => {
    host.listBackups(file.handle).then(setBackups, (error: unknown) => setProblem(getErrorMessage(error)))
  }, [file])

  function choose(action: BackupAction, backup: Backup): void {
    dismissDialog()
    reportRejection(action(file, backup))
  }

  return (
    <Modal title={`Earlier saves of ${file.name}`} className="earlier-saves" onDismiss={dismissDialog}>
      <p>Restoring one opens it in place of the map. The file changes only when you save.</p>
      <ul aria-label="Earlier saves">
        {backups?.map((backup) => (
          <li key={backup.id}>
            <span>{formatTime(backup.time)}</span>
            <span className="backup-author">{AUTHOR_LABELS[backup.author]}</span>
            <small>{formatSize(backup.size)}</small>
            {isOpen && (
              <button
                className="button"
                onClick={() => choose((...args) => compareWithBackup(session, ...args), backup)}
              >
                Compare
              </button>
            )}
            <button className="button" onClick={() => choose(openBackupCopy, backup)}>
              Open a Copy
            </button>
            <button className="button" onClick={() => choose(restoreBackup, backup)}>
              Restore
            </button>
          </li>
        ))}
        {backups?.length === 0 && <li className="empty-state">None yet. Each save keeps the file that it replaces.</li>}
        {problem && (
          <li className="refusal" role="alert">
            {problem}
          </li>
        )}
      </ul>
      <div className="dialog-buttons">
        <button className="button" onClick={dismissDialog}>
          Close
        </button>
      </div>
    </Modal>
  )
}

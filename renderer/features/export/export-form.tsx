import type { ReactNode } from 'react'
import { dismissDialog } from '../../platform/dialogs.ts'
import { reportRejection } from '../../platform/notices.ts'
import { DialogButtons } from '../../ui/dialog-buttons.tsx'
import { Modal } from '../../ui/modal.tsx'
import { showExportReport, type ExportReport } from './export-report.ts'

interface ExportFormProps {
  readonly title: string
  /** The button's name. */
  readonly verb: string
  /** The title of the message, if the work fails. */
  readonly failure: string
  /** `null` while it cannot be started. */
  readonly work: (() => Promise<ExportReport | null>) | null
  /** Pairs of a label and its control. */
  readonly children: ReactNode
}

/** A form whose button closes it and starts writing files. */
export function ExportForm({ title, verb, failure, work, children }: ExportFormProps): ReactNode {
  function start(): void {
    dismissDialog()
    reportRejection(showExportReport(failure, work!()))
  }
  return (
    <Modal title={title} className="exchange" onDismiss={dismissDialog}>
      <div className="exchange-fields">{children}</div>
      <DialogButtons>
        <button className="button primary" disabled={!work} onClick={start}>
          {verb}
        </button>
      </DialogButtons>
    </Modal>
  )
}

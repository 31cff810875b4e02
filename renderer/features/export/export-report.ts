import { getErrorMessage, showNotice } from '../../platform/notices.ts'
import { showMessage } from '../../ui/question-dialog.tsx'

/** What came of writing files, in whole sentences. */
export interface ExportReport {
  readonly summary: string
  readonly problems: readonly string[]
}

const MAX_MESSAGE_LENGTH = 600

/** Cuts a long list of names after a whole one. */
export const truncateList = (text: string): string =>
  text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, MAX_MESSAGE_LENGTH).replace(/, [^,]*$/, ',')} …` : text

/** Shows what came of the work: in passing if all went well. `null` is for work that was cancelled. */
export async function showExportReport(failure: string, work: Promise<ExportReport | null>): Promise<void> {
  const outcome = await work.catch((error: unknown) => ({ summary: failure, problems: [getErrorMessage(error)] }))
  if (outcome?.problems.length) await showMessage(outcome.summary, outcome.problems.map(truncateList).join('\n\n'))
  else if (outcome) showNotice('info', outcome.summary)
}

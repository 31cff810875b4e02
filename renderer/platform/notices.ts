import { createGlobalStore } from './stores.ts'

export interface Notice {
  readonly kind: 'info' | 'warning'
  readonly text: string
}

/** An error that nothing expected. */
interface UnexpectedError {
  readonly message: string
  /** For a bug report. */
  readonly details: string
}

interface NoticeState {
  /** A passing message. */
  readonly notice: Notice | null
  readonly hasHost: boolean
  readonly unexpectedError: UnexpectedError | null
}

export const useNotices = createGlobalStore<NoticeState>({ notice: null, hasHost: true, unexpectedError: null })

export const showNotice = (kind: Notice['kind'], text: string): void => useNotices.setState({ notice: { kind, text } })

export function dismissNotice(): void {
  if (useNotices.getState().notice) useNotices.setState({ notice: null })
}

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Of several errors the first is kept, since it is likely to have caused the others. */
export function showUnexpectedError(error: unknown): void {
  const message = getErrorMessage(error)
  const details = (error instanceof Error && error.stack) || message
  useNotices.setState(({ unexpectedError }) => ({ unexpectedError: unexpectedError ?? { message, details } }))
}

/** For work that nothing waits for: a failure is shown, never lost. */
export function reportRejection(work: Promise<unknown> | void): void {
  work?.catch((error: unknown) => showNotice('warning', getErrorMessage(error)))
}

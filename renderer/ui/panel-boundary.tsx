import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { getErrorMessage, showUnexpectedError } from '../platform/notices.ts'

interface PanelBoundaryProps {
  /** What the user calls the panel, as in "the inspector". */
  readonly name: string
  readonly children: ReactNode
}

/** Keeps an error in one part of the window from unmounting the rest. */
export function PanelBoundary({ name, children }: PanelBoundaryProps): ReactNode {
  return (
    <ErrorBoundary
      onError={showUnexpectedError}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div className="broken-panel">
          <TriangleAlert aria-hidden />
          <span title={getErrorMessage(error)}>An error has stopped {name}.</span>
          <button className="button" onClick={resetErrorBoundary}>
            Try Again
          </button>
        </div>
      )}
    >
      {children}
    </ErrorBoundary>
  )
}

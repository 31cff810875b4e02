import { TriangleAlert, X } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { SPLIT_TRIM_HINT, VALVE_220_HINT } from '#shared/edit/face-warnings.ts'
import { runCommand } from '../commands/registry.ts'
import { dismissNotice, useNotices } from '../platform/notices.ts'
import { IconButton } from '../ui/icon-button.tsx'

const TOAST_DURATION_MS = { info: 2500, warning: 9000 }

/** A notice that contains `hint` gets a button for the command `id`. */
const NOTICE_ACTIONS = [
  { hint: VALVE_220_HINT, id: 'exchange.toValve', title: 'Convert…' },
  { hint: SPLIT_TRIM_HINT, id: 'align.bendTrim', title: 'Split and Bend' },
] as const

export function Toast(): ReactNode {
  const notice = useNotices((state) => state.notice)
  useEffect(() => {
    const timer = notice && setTimeout(dismissNotice, TOAST_DURATION_MS[notice.kind])
    return () => clearTimeout(timer ?? undefined)
  }, [notice])
  return (
    <div className="notice-area" aria-live="polite">
      {notice && (
        <div className="notice" data-kind={notice.kind} role={notice.kind === 'warning' ? 'alert' : undefined}>
          {notice.kind === 'warning' && <TriangleAlert aria-hidden />}
          <span>{notice.text}</span>
          {NOTICE_ACTIONS.filter(({ hint }) => notice.text.includes(hint)).map(({ id, title }) => (
            <button
              key={id}
              className="button"
              onClick={() => {
                dismissNotice()
                runCommand(id)
              }}
            >
              {title}
            </button>
          ))}
          {notice.kind === 'warning' && <IconButton icon={X} title="Dismiss" onClick={dismissNotice} />}
        </div>
      )}
    </div>
  )
}

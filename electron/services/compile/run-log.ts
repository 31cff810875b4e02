import { trimLog, type LogLine } from '#shared/features/compile/log-lines.ts'

const FLUSH_INTERVAL_MS = 60
const LINES_PER_SEND = 2000

/** Passes a run's lines on in batches, so that a flood of output costs the page little. */
export interface RunLog {
  readonly add: (kind: LogLine['kind'], text: string) => void
  readonly setActivity: (text: string) => void
  readonly flush: () => void
}

export function createRunLog(send: (lines: readonly LogLine[], activity: string) => void): RunLog {
  let lines: LogLine[] = []
  let activity = ''
  let timer: NodeJS.Timeout | undefined

  function flush(): void {
    clearTimeout(timer)
    timer = undefined
    send(lines, activity)
    lines = []
  }

  return {
    add(kind, text) {
      if (lines.push({ kind, text }) > LINES_PER_SEND) lines = [...trimLog(lines, LINES_PER_SEND)]
      timer ??= setTimeout(flush, FLUSH_INTERVAL_MS)
    },
    setActivity(text) {
      activity = text
      timer ??= setTimeout(flush, FLUSH_INTERVAL_MS)
    },
    flush,
  }
}

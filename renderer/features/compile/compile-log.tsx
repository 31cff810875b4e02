import { useVirtualizer } from '@tanstack/react-virtual'
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { parseLogLocation, type LogLine } from '#shared/features/compile/log-lines.ts'
import { useSession } from '../../editor/sessions.ts'
import { reportRejection } from '../../platform/notices.ts'
import { goToLogLocation } from './log-navigation.ts'

const ROW_HEIGHT = 18

function LineText({ line }: { line: LogLine }): ReactNode {
  const session = useSession()
  const location = parseLogLocation(line)
  return location ? (
    <button onClick={() => reportRejection(goToLogLocation(session, location))}>{line.text}</button>
  ) : (
    line.text
  )
}

/** It follows the output, unless the mapper has scrolled up. */
export function CompileLog({ lines }: { lines: readonly LogLine[] }): ReactNode {
  const [list, setList] = useState<HTMLElement | null>(null)
  const isFollowing = useRef(true)
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => list,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  })
  useLayoutEffect(() => {
    if (isFollowing.current) list?.scrollTo({ top: list.scrollHeight })
  }, [list, lines])

  return (
    <section
      ref={setList}
      className="compile-log"
      aria-label="Compiler output"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keys scroll it.
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isFollowing.current = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT
      }}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div key={index} data-kind={lines[index]!.kind} style={{ top: start, lineHeight: `${ROW_HEIGHT}px` }}>
            <LineText line={lines[index]!} />
          </div>
        ))}
      </div>
    </section>
  )
}

// oxlint-disable jsx-a11y/prefer-tag-over-role -- No native element lists thousands of rows in columns.
import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react'
import { getObjectSolid } from '#shared/document/solids.ts'
import type { CheckContext, Problem } from '#shared/features/problems/check.ts'
import type { ProblemGroup } from '#shared/features/problems/problem-index.ts'
import { getBoxCentre } from '#shared/geometry/box.ts'
import { formatObjectName } from '#shared/queries/object-names.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { useSession } from '../../editor/sessions.ts'
import { ignoreRepeatClicks, isRowClick } from '../../ui/repeat-click.ts'
import { fixProblems, goToProblems } from './actions.ts'
import { SEVERITY_ICONS } from './severity-icons.ts'

const ROW_HEIGHT = 24
/** A kind with more problems than this starts closed, and so do hints. */
const MAX_EXPANDED_PROBLEMS = 8

/** Without a problem, it is the heading of its kind. */
interface ProblemRow {
  readonly findings: ProblemGroup
  readonly problem?: Problem
}

function FixButtons({
  findings: { check, problems },
  problem,
  isActive,
}: ProblemRow & { isActive: boolean }): ReactNode {
  const session = useSession()
  const { doc, space } = session.getState()
  const context: CheckContext = { doc, index: space.index, hasOwnFgd: false }
  const isGone =
    typeof problem?.object === 'number' && !doc.brushes.get(problem.object) && !doc.entities.get(problem.object)
  return check.fixes
    ?.filter((fix) => (problem ? !isGone && (fix.isSafe?.(context, problem) ?? true) : problems.size > 1))
    .map((fix) => (
      <button
        key={fix.title}
        className="text-button"
        tabIndex={isActive ? 0 : -1}
        onClick={ignoreRepeatClicks(() => void fixProblems(session, check, fix, problem))}
      >
        {problem ? fix.title : `${fix.title}, for All`}
      </button>
    ))
}

/** Objects of one kind are told apart by where they are. */
function formatProblemObject(session: MapSession, { object }: Problem): string {
  const { doc } = session.getState()
  if (object === null || !(doc.brushes.get(object) ?? doc.entities.get(object))) return ''
  const box = getObjectSolid(doc, object)?.box
  return formatObjectName(doc, object) + (box ? ` at ${getBoxCentre(box).map(Math.round).join(' ')}` : '')
}

export function ProblemList({ kinds }: { kinds: readonly ProblemGroup[] }): ReactNode {
  const session = useSession()
  const [opened, setOpened] = useState<Readonly<Record<string, boolean>>>({})
  const [active, setActive] = useState(-1)
  const [list, setList] = useState<HTMLElement | null>(null)
  const rows = useMemo(
    () =>
      kinds.flatMap((findings): (ProblemRow & { isOpen?: boolean })[] => {
        const isOpen =
          opened[findings.check.id] ?? (findings.severity !== 'hint' && findings.problems.size <= MAX_EXPANDED_PROBLEMS)
        return [
          { findings, isOpen },
          ...Array.from(isOpen ? findings.problems.values() : [], (problem) => ({ findings, problem })),
        ]
      }),
    [kinds, opened],
  )
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised by a compiler.
  const shown = useVirtualizer({ count: rows.length, getScrollElement: () => list, estimateSize: () => ROW_HEIGHT })

  function activateRow(index: number, toggles: boolean): void {
    const { findings, problem, isOpen } = rows[index]!
    setActive(index)
    shown.scrollToIndex(index)
    if (problem) goToProblems(session, findings.check, [problem])
    else if (toggles) setOpened({ ...opened, [findings.check.id]: !isOpen })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event
    const targetIndices: Record<string, number> = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      Home: 0,
      End: rows.length - 1,
    }
    const isPress = (key === 'Enter' || key === ' ') && event.target === event.currentTarget
    const targetIndex = isPress ? active : targetIndices[key]
    if (targetIndex === undefined) return
    event.preventDefault()
    list?.focus()
    activateRow(Math.max(0, Math.min(rows.length - 1, targetIndex)), isPress)
  }

  return (
    <div
      ref={setList}
      className="row-grid problem-list"
      role="treegrid"
      aria-label="Problems"
      aria-rowcount={rows.length}
      aria-activedescendant={rows[active] && `problem-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: shown.getTotalSize() }}>
        {shown.getVirtualItems().map(({ index, start }) => {
          const { findings, problem, isOpen } = rows[index]!
          const [Icon, Chevron] = [SEVERITY_ICONS[findings.severity], isOpen ? ChevronDown : ChevronRight]
          return (
            <div
              key={index}
              id={`problem-${index}`}
              role="row"
              data-severity={findings.severity}
              aria-level={problem ? 2 : 1}
              aria-expanded={isOpen}
              aria-rowindex={index + 1}
              aria-selected={index === active}
              style={{ top: start, height: ROW_HEIGHT }}
              onMouseUp={(event) => isRowClick(event) && activateRow(index, true)}
            >
              {problem ? (
                <span role="gridcell" title={problem.message}>
                  {formatProblemObject(session, problem)} <small>{problem.message}</small>
                </span>
              ) : (
                <span role="gridcell">
                  <Chevron aria-hidden /> <Icon aria-label={findings.severity} /> {findings.check.title}{' '}
                  <small>{findings.problems.size}</small>
                </span>
              )}
              <span role="gridcell">
                {!problem && (
                  <button
                    className="text-button"
                    tabIndex={index === active ? 0 : -1}
                    onClick={() => goToProblems(session, findings.check, [...findings.problems.values()])}
                  >
                    Select All
                  </button>
                )}
                <FixButtons findings={findings} problem={problem} isActive={index === active} />
              </span>
            </div>
          )
        })}
      </div>
    </div>
  )
}

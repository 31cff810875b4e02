import { resolve } from 'node:path'
import { runToCompletion } from '#shared/base/task.ts'
import { findLeak } from '#shared/features/leaks/find-leak.ts'
import { describeIncludedEntity, parseIncludes } from '#shared/features/leaks/included-maps.ts'
import type { CheckContext, Problem, ProblemCheck } from '#shared/features/problems/check.ts'
import type { ProblemGroup } from '#shared/features/problems/problem-index.ts'
import { describeUnreadInclude, listIncludeNames } from '#shared/formats/map/includes.ts'
import type { Severity } from '#shared/games/limits.ts'
import { readIncludedFiles } from '../electron/services/files/included-files.ts'

interface LeakCheckOutput {
  /** For the JSON output. */
  readonly fields: object
  /** For the last line of the text output. */
  readonly line: string
  readonly findings: ProblemGroup[]
}

const SUMMARIES = { sealed: 'Sealed', unoccupied: 'No entity stands in empty space, so none leaks', leak: 'Leaking' }

const roundCoordinate = (value: number): number => Number(value.toFixed(3))

const toFindings = (check: ProblemCheck & { severity: Severity }, problems: readonly Problem[]): ProblemGroup[] =>
  problems.length ? [{ check, severity: check.severity, problems: new Map(problems.entries()) }] : []

/** Searches the map at `file` and its includes for a leak. A leak and each unread include are reported as problems. */
export async function checkLeaks({ doc }: CheckContext, file: string): Promise<LeakCheckOutput> {
  const includedFiles = await readIncludedFiles(resolve(file), listIncludeNames(doc))
  const { maps, unread } = runToCompletion(parseIncludes(doc, includedFiles))
  const result = findLeak(doc, maps)
  const leaks: Problem[] = []
  if (result.kind === 'leak') {
    const { gap, entity } = result
    const includedEntity = describeIncludedEntity(maps, entity)
    const predicate = gap
      ? `reaches the void through a gap ${roundCoordinate(gap.width)} wide at ${gap.at.map(roundCoordinate).join(' ')}`
      : 'is out in the open'
    leaks.push({ object: includedEntity ? null : entity, message: `${includedEntity ?? 'It'} ${predicate}.` })
  }
  const unreadIncludes = unread.map(({ name }) => name)
  return {
    fields: {
      sealed: result.kind !== 'leak' && unread.length === 0,
      occupied: result.kind !== 'unoccupied',
      ...(result.kind === 'leak' && { leakPath: result.path }),
      unreadIncludes,
    },
    line: unread.length
      ? `The leak check is incomplete: it does not cover ${unreadIncludes.join(', ')}`
      : SUMMARIES[result.kind],
    findings: [
      ...toFindings({ id: 'leak', title: 'Leak', severity: 'error' }, leaks),
      ...toFindings(
        { id: 'unread-include', title: 'Include that was not read', severity: 'error' },
        unread.map((include) => ({ object: null, message: describeUnreadInclude(include) })),
      ),
    ],
  }
}

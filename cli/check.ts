import { formatCount, toPrintable } from '#shared/base/text-format.ts'
import { createLocationLookup } from '#shared/features/diff/object-locations.ts'
import type { CheckContext } from '#shared/features/problems/check.ts'
import { listSkippedChecks, ProblemIndex, type SkippedCheck } from '#shared/features/problems/problem-index.ts'
import { describeOmittedIncludes } from '#shared/formats/map/includes.ts'
import type { GameId } from '#shared/games/game.ts'
import { SEVERITIES } from '#shared/games/limits.ts'
import { describeNumbers } from '#shared/queries/numbering.ts'
import { formatObjectName } from '#shared/queries/object-names.ts'
import { loadCheckContext } from './check-context.ts'
import { checkLeaks } from './check-leaks.ts'
import { loadMap } from './map-file.ts'

export interface CheckOptions {
  readonly json?: boolean
  readonly leaks?: boolean
  readonly game?: GameId
  readonly fgd?: string
}

const EXIT_PROBLEMS_FOUND = 1

/** The checks that did not run: for lack of game data, for lack of `--leaks`, or on included files. */
function collectSkippedChecks(context: CheckContext, hasLeakCheck: boolean): SkippedCheck[] {
  const includeNotes = describeOmittedIncludes(
    context.doc,
    hasLeakCheck ? 'checked for problems other than leaks' : 'checked',
  )
  return [
    ...listSkippedChecks(context),
    ...(hasLeakCheck ? [] : [{ code: 'leak', title: 'Leak', reason: 'Give --leaks to run it.' }]),
    ...includeNotes.map((reason) => ({ code: 'includes', title: 'Included files', reason })),
  ]
}

export async function runCheck(file: string, options: CheckOptions): Promise<void> {
  const read = await loadMap(file)
  const game = options.game ?? read.game
  const context = await loadCheckContext(read, file, game, options.fgd)
  const problemIndex = new ProblemIndex(context)
  problemIndex.runChecks()
  const leaks = options.leaks ? await checkLeaks(context, file) : null
  const findings = [...(leaks?.findings ?? []), ...problemIndex.getProblemGroups()]
  if (findings.some(({ severity }) => severity !== 'hint')) process.exitCode = EXIT_PROBLEMS_FOUND

  const getLocation = createLocationLookup(context.doc)
  const rows = findings.flatMap(({ check: { id, title }, severity, problems }) =>
    Array.from(problems.values(), ({ object, message }) => ({
      severity,
      code: id,
      title,
      message,
      ...(object !== null && { object: formatObjectName(context.doc, object), ...getLocation(object) }),
    })),
  )
  const counts = Object.fromEntries(
    SEVERITIES.map((kind) => [`${kind}s`, rows.filter(({ severity }) => severity === kind).length]),
  )
  const skipped = collectSkippedChecks(context, leaks !== null)
  if (options.json) {
    const report = {
      game: game.toLowerCase(),
      ...leaks?.fields,
      ...counts,
      problems: rows,
      budget: problemIndex.getBudget(),
      skipped,
    }
    return console.log(JSON.stringify(report, null, 2))
  }
  const lines = rows
    .filter(({ severity }) => severity !== 'hint')
    .map(({ severity, title, message, object, line, entity, brush = null }) => {
      const what = entity === undefined ? '' : ` (${object}: ${describeNumbers({ entity, brush })})`
      return `${file}${line ? `:${line}` : ''}: ${severity}: ${title}${what}. ${message}`
    })
  const hints = findings.flatMap(({ check: { title }, severity, problems }) =>
    severity === 'hint' ? `${file}: hint: ${title} (${problems.size})` : [],
  )
  const skippedLines = skipped.map(({ title, reason }) => `${file}: skipped: ${title}. ${reason}`)
  const totals = Object.entries(counts).map(([kinds, count]) => formatCount(count, kinds.slice(0, -1)))
  console.log(
    [...lines, ...hints, ...skippedLines, [totals.join(', '), leaks?.line].filter(Boolean).join('. ')]
      .map(toPrintable)
      .join('\n'),
  )
}

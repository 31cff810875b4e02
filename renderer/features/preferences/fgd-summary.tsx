import type { ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { describeWarning } from '#shared/games/entity-class.ts'
import type { GameId } from '#shared/games/game.ts'
import { getCustomFgd } from '../../assets/definitions.ts'
import { useTracked } from '../../platform/stores.ts'

const MAX_WARNINGS = 100

/** What the game's FGD defines, and what could not be read. */
export function FgdSummary({ game }: { game: GameId }): ReactNode {
  const fgd = useTracked(() => getCustomFgd(game))
  if (!fgd) return null
  const { classes, warnings } = fgd
  const points = classes.filter(({ kind }) => kind === 'point').length
  return (
    <section className="fgd-findings" aria-label="What the FGD defines" aria-live="polite">
      <p>
        {points} point and {classes.length - points} solid classes
        {warnings.length > 0 && `, with ${formatCount(warnings.length, 'warning')}`}.
      </p>
      {warnings.slice(0, MAX_WARNINGS).map((warning, index) => (
        <p key={index} className="refusal">
          {describeWarning(warning)}
        </p>
      ))}
    </section>
  )
}

import { Archive, Folder, Palette } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import type { GameReport } from '#shared/games/asset-catalogue.ts'
import type { GameId } from '#shared/games/game.ts'
import type { GameDirectories } from '#shared/protocol/settings.ts'
import { host } from '../../platform/host.ts'
import { getErrorMessage } from '../../platform/notices.ts'
import { AssetProblemList } from '../textures/library-warnings.tsx'

/** What one game's directories hold. */
export function GameSummary({ game, directories }: { game: GameId; directories: GameDirectories }): ReactNode {
  const [answer, setAnswer] = useState<{ directories: GameDirectories; report: GameReport } | null>(null)
  useEffect(() => {
    let isCurrent = true
    void host
      .inspectGame(game, directories)
      .catch((error: unknown) => ({ sources: [], palette: null, problems: [getErrorMessage(error)] }))
      .then((report) => isCurrent && setAnswer({ directories, report }))
    return () => void (isCurrent = false)
  }, [game, directories])

  if (!directories.gameFolder && !directories.modFolder)
    return <p className="empty-state">Choose a folder to see what it holds.</p>
  if (answer?.directories !== directories) return <p className="empty-state">Looking for textures…</p>
  const { sources, palette, problems } = answer.report
  return (
    <>
      {problems.length > 0 && <AssetProblemList problems={problems} />}
      <ul className="source-list" aria-label="Found">
        {sources.map(({ kind, path, name, count }) => (
          <li key={path} title={path}>
            {kind === 'loose' ? <Folder aria-hidden /> : <Archive aria-hidden />}
            <span>{name}</span> <small>{formatCount(count, 'texture')}</small>
          </li>
        ))}
        {palette && (
          <li title={palette}>
            <Palette aria-hidden />
            <span>{palette.split(/[\\/]/).at(-1)}</span> <small>palette</small>
          </li>
        )}
      </ul>
    </>
  )
}

import { Tabs } from '@base-ui/react/tabs'
import { X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { formatCount } from '#shared/base/text-format.ts'
import { GAME_IDS, type GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { GameDirectories } from '#shared/protocol/settings.ts'
import { getCatalogueStore } from '../../assets/catalogue.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { useMap, useSessionStore } from '../../editor/sessions.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { host } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import { DirectoryPicker } from '../../ui/directory-picker.tsx'
import { IconButton } from '../../ui/icon-button.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { BlockedDirectoryList } from '../textures/library-warnings.tsx'
import { useTextureProblems } from '../textures/usage.ts'
import { FgdSummary } from './fgd-summary.tsx'
import { GameSummary } from './game-summary.tsx'

type GamePathKey = keyof GameDirectories | 'fgd'

const LABELS: Readonly<Record<GamePathKey, string>> = { gameFolder: 'Game folder', modFolder: 'Mod folder', fgd: 'FGD' }

function setPath(game: GameId, field: GamePathKey, path: string | null): void {
  const { games, fgdFiles } = useApp.getState().settings
  if (field === 'fgd') updateSettings({ fgdFiles: { ...fgdFiles, [game]: path } })
  else if (games[game][field] !== path)
    updateSettings({ games: { ...games, [game]: { ...games[game], [field]: path } } })
}

function PathField({ game, field, hint }: { game: GameId; field: GamePathKey; hint: string }): ReactNode {
  const path = useApp(({ settings }) => (field === 'fgd' ? settings.fgdFiles[game] : settings.games[game][field]))
  const [isPicking, setPicking] = useState(false)
  const label = LABELS[field]
  const noun = field === 'fgd' ? label : label.toLowerCase()
  const title = `Choose the ${getGameProfile(game).title} ${noun}`
  const chooseNatively = (): Promise<string | null> =>
    host[field === 'fgd' ? 'chooseFgd' : 'chooseDirectory'](title, path)

  function handleResult(chosen: string | null): void {
    setPicking(false)
    if (chosen) setPath(game, field, chosen)
  }

  return (
    <div className="folder-field">
      <span>{label}</span>
      <TextField
        label={label}
        value={path ?? ''}
        title={path ?? undefined}
        placeholder="Type or paste a path"
        onCommit={(typed) => {
          // Windows copies a path with quotes around it.
          setPath(game, field, typed.trim().replace(/^"(.*)"$/, '$1') || null)
          return null
        }}
      />
      <button
        className="button"
        aria-label={`Choose ${noun}`}
        onClick={() =>
          useApp.getState().nativeDialogs ? reportRejection(chooseNatively().then(handleResult)) : setPicking(true)
        }
      >
        Choose…
      </button>
      <IconButton icon={X} title={`Clear ${noun}`} disabled={!path} onClick={() => setPath(game, field, null)} />
      <small>{hint}</small>
      {isPicking && (
        <DirectoryPicker
          title={title}
          start={path}
          extension={field === 'fgd' ? field : undefined}
          onResult={handleResult}
        />
      )}
    </div>
  )
}

function InstallationOffers({ game }: { game: GameId }): ReactNode {
  const [paths, setPaths] = useState<readonly string[]>([])
  useEffect(() => reportRejection(host.findInstallations(game).then(setPaths)), [game])
  return paths.map((path) => (
    <p key={path} className="directory-offer installation">
      <span>Found in {path}</span>
      <button className="button primary" aria-label={`Use ${path}`} onClick={() => setPath(game, 'gameFolder', path)}>
        Use
      </button>
    </p>
  ))
}

function AllowedDirectoryList(): ReactNode {
  const directories = useApp(({ settings }) => settings.wadDirectories)
  if (directories.length === 0) return null
  return (
    <section className="allowed-directories" aria-label="Allowed WAD folders">
      {directories.map((directory, index) => (
        <p key={directory} className="directory-offer">
          <span>Maps may use the WADs in {directory}</span>
          <IconButton
            icon={X}
            title={`Disallow ${directory}`}
            onClick={() => updateSettings({ wadDirectories: directories.toSpliced(index, 1) })}
          />
        </p>
      ))}
    </section>
  )
}

function MissingTextureSummary(): ReactNode {
  const name = useSessionStore(getFileStore, (state) => state.name)
  const isOpening = useSessionStore(getCatalogueStore, (state) => state.isOpening)
  const { missing } = useTextureProblems()
  if (!name || isOpening) return null
  return <p>{missing ? `${name} has ${formatCount(missing, 'missing texture')}.` : `${name} has all its textures.`}</p>
}

export function GamesPage(): ReactNode {
  const { games } = useApp((state) => state.settings)
  const [shown, setShown] = useState(useMap(({ doc }) => doc.game))
  return (
    <>
      <Tabs.Root className="game-pages" value={shown} onValueChange={(game: GameId) => setShown(game)}>
        <Tabs.List className="tabs" aria-label="Games" activateOnFocus>
          {GAME_IDS.map((game) => (
            <Tabs.Tab key={game} value={game}>
              {getGameProfile(game).title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {GAME_IDS.map((game) => (
          <Tabs.Panel key={game} value={game} tabIndex={-1}>
            <PathField game={game} field="gameFolder" hint={getGameProfile(game).assets.directoryHint} />
            {games[game].gameFolder === null && <InstallationOffers game={game} />}
            <PathField game={game} field="modFolder" hint="Optional. Its textures come before the game’s." />
            <PathField game={game} field="fgd" hint="Optional. Its entity classes load over the built-in ones." />
            <FgdSummary game={game} />
            <section
              className="game-findings"
              // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keys scroll it.
              tabIndex={0}
              aria-label="What was found"
              aria-live="polite"
            >
              <GameSummary game={game} directories={games[game]} />
            </section>
          </Tabs.Panel>
        ))}
      </Tabs.Root>
      <AllowedDirectoryList />
      <BlockedDirectoryList />
      <MissingTextureSummary />
    </>
  )
}

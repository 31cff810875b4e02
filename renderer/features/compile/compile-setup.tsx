import { Tabs } from '@base-ui/react/tabs'
import { useEffect, useState, type ReactNode } from 'react'
import { GAME_IDS, type GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { ToolReport } from '#shared/protocol/compile-api.ts'
import { compileSettingsSchema, type ToolChain } from '#shared/protocol/compile-settings.ts'
import { useMap } from '../../editor/sessions.ts'
import { useApp } from '../../platform/app-state.ts'
import { dismissDialog, showDialog } from '../../platform/dialogs.ts'
import { host } from '../../platform/host.ts'
import { reportRejection } from '../../platform/notices.ts'
import { DirectoryPicker } from '../../ui/directory-picker.tsx'
import { Modal } from '../../ui/modal.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { Preferences } from '../preferences/preferences.tsx'
import { updateCompileSettings } from './compile-state.ts'
import { ToolRows, unquotePath } from './tool-rows.tsx'

function updateToolChain(game: GameId, change: Partial<ToolChain>): void {
  updateCompileSettings({ [game]: { ...useApp.getState().settings.compile[game], ...change } })
}

function ToolDirectoryField({ game }: { game: GameId }): ReactNode {
  const path = useApp(({ settings }) => settings.compile[game].toolFolder)
  const [isPicking, setPicking] = useState(false)
  const title = `Choose the folder of the ${getGameProfile(game).title} compilers`

  function handleResult(toolFolder: string | null): void {
    setPicking(false)
    if (toolFolder) updateToolChain(game, { toolFolder })
  }

  return (
    <div className="folder-field">
      <span>Tool folder</span>
      <TextField
        label="Tool folder"
        value={path ?? ''}
        placeholder="Type or paste a path"
        onCommit={(text) => {
          updateToolChain(game, { toolFolder: unquotePath(text) || null })
          return null
        }}
      />
      <button
        className="button"
        aria-label="Choose tool folder"
        onClick={() =>
          useApp.getState().nativeDialogs
            ? reportRejection(host.chooseDirectory(title, path).then(handleResult))
            : setPicking(true)
        }
      >
        Choose…
      </button>
      <small>Programs are looked for here and in the game’s folder. The map’s name is added after the options.</small>
      {isPicking && <DirectoryPicker title={title} start={path} onResult={handleResult} />}
    </div>
  )
}

function GameTools({ game }: { game: GameId }): ReactNode {
  const settings = useApp((state) => state.settings)
  const [report, setReport] = useState<ToolReport | null>(null)
  // The host takes calls in turn, so it has stored these settings by the time that it looks.
  useEffect(() => {
    let isCurrent = true
    reportRejection(host.inspectTools(game).then((found) => isCurrent && setReport(found)))
    return () => void (isCurrent = false)
  }, [game, settings])
  return (
    <>
      <ToolDirectoryField game={game} />
      <ToolRows
        chain={settings.compile[game]}
        findings={report?.tools ?? {}}
        onChange={(change) => updateToolChain(game, change)}
      />
      <p className="compile-target">
        <span>
          {report?.mapsDirectory && `Compiled maps go to ${report.mapsDirectory}`}
          {report?.mapsDirectory === null && 'The game’s folder is not known, so maps compile but cannot be played.'}
        </span>
        <button className="button" onClick={() => showDialog(Preferences, { page: 'games' })}>
          Set Up Games…
        </button>
      </p>
    </>
  )
}

function SharedFields(): ReactNode {
  const { wine, maxPlayers } = useApp((state) => state.settings.compile)
  const isWindows = useApp((state) => state.platform === 'windows')
  return (
    <div className="compile-shared">
      <span>Players</span>
      <TextField
        label="Players"
        title="For multiplayer maps"
        value={String(maxPlayers)}
        onCommit={(text) => {
          const { data } = compileSettingsSchema.shape.maxPlayers.safeParse(Number(text))
          if (data) updateCompileSettings({ maxPlayers: data })
          return data ? null : 'From 2 to 32.'
        }}
      />
      {!isWindows && <span>Wine</span>}
      {!isWindows && (
        <TextField
          label="Wine"
          title="The name or path of the program that runs .exe files"
          value={wine}
          onCommit={(text) => {
            updateCompileSettings({ wine: unquotePath(text) || 'wine' })
            return null
          }}
        />
      )}
    </div>
  )
}

export function CompileSetup(): ReactNode {
  const [shown, setShown] = useState<GameId>(useMap(({ doc }) => doc.game))
  function reset(): void {
    const { toolFolder: _kept, ...tools } = compileSettingsSchema.parse({})[shown]
    updateToolChain(shown, tools)
  }
  return (
    <Modal title="Set Up Compilers" className="compile-setup" onDismiss={dismissDialog}>
      <Tabs.Root value={shown} onValueChange={(game: GameId) => setShown(game)}>
        <Tabs.List className="tabs" activateOnFocus>
          {GAME_IDS.map((game) => (
            <Tabs.Tab key={game} value={game}>
              {getGameProfile(game).title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {GAME_IDS.map((game) => (
          <Tabs.Panel key={game} value={game} tabIndex={-1}>
            <GameTools game={game} />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
      <SharedFields />
      <div className="dialog-buttons">
        <button className="button" onClick={reset}>
          Reset Programs and Options
        </button>
        <button className="button primary" onClick={dismissDialog}>
          Done
        </button>
      </div>
    </Modal>
  )
}

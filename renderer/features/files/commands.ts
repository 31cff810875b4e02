import { upperFirst } from 'es-toolkit'
import { FilePlus, FolderOpen, History, Save } from 'lucide-react'
import { DEFAULT_GAME, GAME_IDS, type GameId } from '#shared/games/game.ts'
import { getGameProfile } from '#shared/games/profiles.ts'
import type { FileRef } from '#shared/protocol/host-api.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { defineCommands, isAlwaysEnabled, type Command } from '../../commands/command.ts'
import { getFileStore } from '../../editor/map-file.ts'
import { hasMap, moveSession, showSession, useSessions } from '../../editor/sessions.ts'
import { useApp } from '../../platform/app-state.ts'
import { chooseFile } from '../../ui/choose-file.ts'
import { closeMap, closeWindow } from './close.ts'
import { openFile, openNewMap, openSample, showBackups } from './open-sources.ts'
import { showAllRecoveries } from './recovery.ts'
import { saveMap, saveMapAs } from './save.ts'
import { warmUpReader } from './warm-up.ts'

function chooseMap(): Promise<FileRef | null> {
  const controller = new AbortController()
  warmUpReader(controller.signal)
  return chooseFile('open').finally(() => controller.abort())
}

async function openRecentOrChosen(_: MapSession, recentHandle?: string): Promise<void> {
  const file = useApp.getState().recent.find(({ handle }) => handle === recentHandle) ?? (await chooseMap())
  if (file) await openFile(file)
}

/** `run` gets the index that lies `offset` tabs from the active one, wrapping at either end. */
const createTabCommand = (
  title: string,
  offset: number,
  run: (session: MapSession, index: number) => void,
): Command => ({
  title,
  enabled: () => useSessions.getState().sessions.length > 1,
  run(session) {
    const { sessions } = useSessions.getState()
    run(session, (sessions.indexOf(session) + offset + sessions.length) % sessions.length)
  },
})

const showTab = (_: MapSession, index: number): void => showSession(useSessions.getState().sessions[index]!)

/** Such as `file.newQuake`, for each game but that of `file.new`. */
const NEW_MAP_COMMANDS = Object.fromEntries(
  GAME_IDS.filter((game) => game !== DEFAULT_GAME).map((game): [string, Command] => [
    `file.new${upperFirst(game)}`,
    { title: `New ${getGameProfile(game).title} Map`, enabled: isAlwaysEnabled, run: () => openNewMap(game) },
  ]),
) as Record<`file.new${Capitalize<Exclude<GameId, typeof DEFAULT_GAME>>}`, Command>

export const FILE_COMMANDS = defineCommands({
  'file.new': { title: 'New Map', icon: FilePlus, enabled: isAlwaysEnabled, run: () => openNewMap(DEFAULT_GAME) },
  ...NEW_MAP_COMMANDS,
  'file.open': { title: 'Open…', icon: FolderOpen, enabled: isAlwaysEnabled, run: openRecentOrChosen },
  'file.sample': { title: 'Open the Sample Map', enabled: isAlwaysEnabled, run: openSample },
  'file.save': { title: 'Save', icon: Save, enabled: hasMap, run: saveMap },
  'file.saveAs': { title: 'Save As…', enabled: hasMap, run: saveMapAs },
  'file.earlierSaves': {
    title: 'Earlier Saves…',
    icon: History,
    enabled: (session) => getFileStore(session).getState().file !== null,
    run: (session) => showBackups(getFileStore(session).getState().file!),
  },
  'file.recover': { title: 'Recover Unsaved Work', enabled: isAlwaysEnabled, run: showAllRecoveries },
  'file.nextTab': createTabCommand('Next Tab', 1, showTab),
  'file.previousTab': createTabCommand('Previous Tab', -1, showTab),
  'file.moveTabLeft': createTabCommand('Move Tab Left', -1, moveSession),
  'file.moveTabRight': createTabCommand('Move Tab Right', 1, moveSession),
  'file.close': { title: 'Close Map', enabled: hasMap, run: closeMap },
  'app.quit': { title: 'Quit', enabled: isAlwaysEnabled, run: closeWindow },
})

import type { MapSession } from '#shared/session/map-session.ts'
import { GoToDialog } from './go-to-dialog.tsx'
import { LocateFixed } from 'lucide-react'
import { defineCommands, type Command } from '../../commands/command.ts'
import { hasMap } from '../../editor/sessions.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { goToBookmark, setBookmark } from './bookmarks.ts'

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const

const createDigitCommands = <Name extends string>(
  name: Name,
  title: string,
  run: (session: MapSession, digit: number) => Promise<void> | void,
): Record<`${Name}${(typeof DIGITS)[number]}`, Command> =>
  Object.fromEntries(
    DIGITS.map((digit): [string, Command] => [
      name + digit,
      { title: `${title} ${digit}`, enabled: hasMap, run: (session) => run(session, digit) },
    ]),
  ) as Record<`${Name}${(typeof DIGITS)[number]}`, Command>

export const BOOKMARK_COMMANDS = defineCommands({
  'go.to': { title: 'Go To…', icon: LocateFixed, enabled: hasMap, run: () => showDialog(GoToDialog) },
  ...createDigitCommands('bookmark.go', 'Go to Bookmark', goToBookmark),
  ...createDigitCommands('bookmark.set', 'Set Bookmark', setBookmark),
})

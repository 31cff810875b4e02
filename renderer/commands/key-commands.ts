import { getActiveSession, hasMap } from '../editor/sessions.ts'
import { hasDialog } from '../platform/dialogs.ts'
import { editQueue, enqueueInput } from '../platform/edit-queue.ts'
import { showNotice } from '../platform/notices.ts'
import { hasFaces } from './command.ts'
import { getBoundCommands } from './conflicts.ts'
import { COMMANDS, isCommandChecked, isCommandEnabled, runCommand, type CommandId } from './registry.ts'

/** These open a dialog or a panel, or act on the whole map, and their keys edit no text. */
const GLOBAL_COMMAND_PATTERN =
  /^(?:(?:file|app|dock|go|compile)\.|entity\.report$|library\.(?:browse|fullWindow|replace)$)/

/** These change what later edits do, and an accidental key press could otherwise go unnoticed. */
const NOTIFYING_COMMANDS: readonly CommandId[] = ['grid.snap', 'texture.lock', 'texture.stretchLock', 'texture.asOne']

/** What has the focus: a text field with or without typed text, the UV or hotspot editor, or anything else. */
export type KeyTarget = 'edited-field' | 'field' | 'uv-editor' | 'other'

function isAllowed(id: CommandId, target: KeyTarget): boolean {
  if (target === 'other') return true
  // These editors show no geometry, so keys pressed in them change none.
  if (target === 'uv-editor') return COMMANDS[id].needs !== 'objects' && !/^edit\.(?:delete|cut|repeat)$/.test(id)
  return GLOBAL_COMMAND_PATTERN.test(id) || (target === 'field' && /^edit\.(?:undo|redo)$/.test(id))
}

/** The commands that `shortcut` may run while `target` has the focus, in the order in which they are tried. */
export const findKeyCommands = (shortcut: string, target: KeyTarget): CommandId[] =>
  getBoundCommands(shortcut).filter((id) => isAllowed(id, target))

/** While brushes are selected, the keys for faces are those of tools and moves. */
const canHandleKey = (id: CommandId): boolean =>
  isCommandEnabled(id) && (COMMANDS[id].needs !== 'faces' || hasFaces(getActiveSession()))

/** A key that several commands share does not tell which was meant. */
function explainDisabledKey([id, other]: readonly CommandId[]): void {
  const { title, enabled } = COMMANDS[id!]
  if (!other && enabled.advice && hasMap(getActiveSession()))
    showNotice('info', `${title.replace('…', '')}: ${enabled.advice}`)
}

/**
 * Runs the first of `ids` that can run. During long work the choice waits too, since it depends on that work's result.
 * An auto-repeat (`isRepeat`) never waits, so releasing a key stops its command.
 */
export function runKeyCommand(ids: readonly CommandId[], isRepeat: boolean, argument?: string): void {
  if (isRepeat && editQueue.isBusy) return
  enqueueInput(() => {
    // A key that was pressed after one that opens a dialog was meant for that dialog.
    if (hasDialog()) return
    const id = ids.find(canHandleKey)
    if (!id) return isRepeat ? undefined : explainDisabledKey(ids)
    if (isRepeat && (COMMANDS[id].checked || id.startsWith('file.'))) return
    runCommand(id, argument)
    if (NOTIFYING_COMMANDS.includes(id))
      showNotice('info', `${COMMANDS[id].title} is ${isCommandChecked(id) ? 'on' : 'off'}`)
  })
}

import { toDisposable } from '#shared/base/store.ts'
import { getGroupMembers } from '#shared/document/group-members.ts'
import { hasGroups } from '#shared/document/group-tree.ts'
import { DEFAULT_LAYER } from '#shared/document/group.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { Feature } from '../feature.ts'
import { GROUP_COMMANDS } from './commands.ts'
import { HiddenStatus } from './hidden-status.tsx'
import { Outliner } from './outliner.tsx'
import './outliner.css'

/** Indexes the group members while idle, so that the first click or move does not wait for that. */
function activate(session: MapSession): Disposable {
  const callbackId = requestIdleCallback(() => {
    const { doc } = session.getState()
    if (hasGroups(doc)) getGroupMembers(doc, DEFAULT_LAYER)
  })
  return toDisposable(() => cancelIdleCallback(callbackId))
}

export const GROUPS_FEATURE = {
  commands: GROUP_COMMANDS,
  activate,
  panels: { outliner: { title: 'Outliner', Panel: Outliner } },
  StatusItem: HiddenStatus,
} satisfies Feature

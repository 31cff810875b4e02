import { Brush, PaintBucket, Replace, SquareDashedMousePointer, Star, type LucideIcon } from 'lucide-react'
import { use } from 'react'
import { isSameTexture } from '#shared/games/texture-names.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { useSession } from '../../editor/sessions.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'
import { dismissDialog, showDialog } from '../../platform/dialogs.ts'
import { reportCommitError } from '../../platform/edit-queue.ts'
import { showNotice } from '../../platform/notices.ts'
import { FullWindowContext } from './browser-state.ts'
import { applyTextureToSelection, setCurrentTexture } from './current-texture.ts'
import { ReplaceTextureDialog } from './replace-texture.tsx'
import { selectFacesByTexture } from './select-by-texture.ts'

/** Something that the browser does with one texture, by button, context menu or key. */
export interface TextureAction {
  readonly title: string
  readonly icon: LucideIcon
  /** As `getEventShortcut` spells it. It works while the list has the focus. */
  readonly shortcut: string
  readonly run: (session: MapSession, name: string) => void
}

function makeCurrent(session: MapSession, name: string): void {
  const error = setCurrentTexture(session, name)
  if (error) showNotice('warning', error)
}

export const useIsFavourite = (name: string): boolean =>
  useApp(({ settings }) => settings.favouriteTextures.some((other) => isSameTexture(other, name)))

function toggleFavourite(_: MapSession, name: string): void {
  const all = useApp.getState().settings.favouriteTextures
  const others = all.filter((other) => !isSameTexture(other, name))
  updateSettings({ favouriteTextures: others.length < all.length ? others : [...all, name] })
}

export const TEXTURE_ACTIONS = {
  apply: {
    title: 'Apply to Selection',
    icon: PaintBucket,
    shortcut: 'Enter',
    run: (session, name) => reportCommitError(applyTextureToSelection(session, name)),
  },
  current: { title: 'Make Current', icon: Brush, shortcut: 'Shift+Enter', run: makeCurrent },
  favourite: { title: 'Favourite', icon: Star, shortcut: 'F', run: toggleFavourite },
  users: { title: 'Select Its Faces', icon: SquareDashedMousePointer, shortcut: 'S', run: selectFacesByTexture },
  replace: {
    title: 'Replace…',
    icon: Replace,
    shortcut: 'R',
    run: (_, from) => showDialog(ReplaceTextureDialog, { from }),
  },
} as const satisfies Record<string, TextureAction>

/** Returns the function that runs an action. The full-window browser closes first, if the result lies behind it. */
export function useRunTextureAction(): (action: TextureAction, name: string) => void {
  const session = useSession()
  const isFullWindow = use(FullWindowContext)
  return (action, name) => {
    if (isFullWindow && action !== TEXTURE_ACTIONS.favourite) dismissDialog()
    action.run(session, name)
  }
}

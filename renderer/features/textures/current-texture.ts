import type { EditResult } from '#shared/document/transaction.ts'
import { validateTextureName } from '#shared/edit/faces/commit.ts'
import { setTexture } from '#shared/edit/faces/face-fields.ts'
import { isSameTexture } from '#shared/games/texture-names.ts'
import type { MapSession, Operation } from '#shared/session/map-session.ts'
import { bindOperation, tryDispatchEdit } from '../../editor/dispatch.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { updateSettings, useApp } from '../../platform/app-state.ts'

const RECENT_LIMIT = 48

/** Makes it the texture of new brushes, and the newest of the recent ones. Returns why it is refused, or `null`. */
export function setCurrentTexture(session: MapSession, name: string): string | null {
  const texture = name.trim()
  const validation = validateTextureName(session.getState().doc, texture)
  if (validation) return validation.error
  getToolStore(session).setState({ texture, drawsWithTextureSet: false })
  const recent = useApp.getState().settings.recentTextures
  if (recent[0] !== texture) {
    const others = recent.filter((other) => !isSameTexture(other, texture))
    updateSettings({ recentTextures: [texture, ...others].slice(0, RECENT_LIMIT) })
  }
  return null
}

/** Applies the texture to the selection and, if that succeeds, makes it current. The caller shows the error. */
export async function applyTextureToSelection(
  session: MapSession,
  name: string,
  createOperation = (texture: string): Operation => bindOperation(setTexture.asTask, texture),
): Promise<EditResult> {
  const result = await tryDispatchEdit(session, createOperation(name.trim()))
  const error = 'error' in result ? null : setCurrentTexture(session, name)
  return error ? { error } : result
}

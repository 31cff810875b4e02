import { selectFaces } from '#shared/document/selection.ts'
import { findFacesWithTexture } from '#shared/queries/texture-usage.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { setSelection } from '../../editor/dispatch.ts'
import { showNotice } from '../../platform/notices.ts'

/** Selects every face of the map that has the texture. If none has, the selection stays. */
export function selectFacesByTexture(session: MapSession, texture: string): void {
  const faces = findFacesWithTexture(session.getState().doc, texture)
  if (faces.length) setSelection(session, selectFaces(faces))
  else showNotice('info', `No face uses ${texture}.`)
}

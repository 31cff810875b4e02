import { getAllObjectIds } from '#shared/document/selection.ts'
import { computeBounds } from '#shared/document/solids.ts'
import { getBoxCorners, type Box } from '#shared/geometry/box.ts'
import { AXES, mapAxes } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import type { Guide } from '../../editor/guides.ts'
import { getSelectionBounds } from '../../editor/selection-queries.ts'
import { DEFAULT_BOX } from '../../editor/tool-state.ts'
import { getCompileStore } from './compile-state.ts'

function setCordon(session: MapSession, { min, max }: Box): void {
  const cordonBox = { min: mapAxes((axis) => Math.floor(min[axis])), max: mapAxes((axis) => Math.ceil(max[axis])) }
  getCompileStore(session).setState({ cordonBox, isCordoned: true })
}

export function cordonSelection(session: MapSession): void {
  const box = getSelectionBounds(session.getState())
  if (box) setCordon(session, box)
}

/** Brings back the last box. The first is that of the selection, or of the whole map. */
export function restoreCordon(session: MapSession): void {
  const state = session.getState()
  const { cordonBox } = getCompileStore(session).getState()
  setCordon(
    session,
    cordonBox ?? getSelectionBounds(state) ?? computeBounds(state.doc, getAllObjectIds(state.doc)) ?? DEFAULT_BOX,
  )
}

export function createCordonGuide(box: Box): Guide {
  const corners = getBoxCorners(box)
  const lines = corners.flatMap((corner, at) =>
    AXES.filter((axis) => !(at & (1 << axis))).map((axis) => [corner, corners[at | (1 << axis)]!]),
  )
  return { tone: 'cordon', lines }
}

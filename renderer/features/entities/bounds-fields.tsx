import type { ReactNode } from 'react'
import { moveObjects } from '#shared/edit/move.ts'
import { resizeObjects } from '#shared/edit/resize.ts'
import { getBoxSize } from '#shared/geometry/box.ts'
import { AXES, createAxisVector, withAxis, type Axis } from '#shared/geometry/vec3.ts'
import type { Operation } from '#shared/session/map-session.ts'
import { previewEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { getSelectionBounds } from '../../editor/selection-queries.ts'
import { useMap, useSession } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { NumberField, type NumberChange } from '../../ui/number-field.tsx'

type OperationFactory = (axis: Axis, change: NumberChange) => Operation

const NO_BOUNDS = { error: 'Select a brush first.' }

const createMove: OperationFactory = (axis, change) => (state) => {
  const box = getSelectionBounds(state)
  if (!box) return NO_BOUNDS
  const offset = createAxisVector(axis, change(box.min[axis]) - box.min[axis])
  return moveObjects.asTask(state.doc, state.selection, offset, useWorkspace.getState().textureLock)
}

const createResize: OperationFactory = (axis, change) => (state) => {
  const box = getSelectionBounds(state)
  if (!box) return NO_BOUNDS
  const max = withAxis(box.max, axis, box.min[axis] + change(getBoxSize(box)[axis]))
  return resizeObjects.asTask(state.doc, state.selection, box, { ...box, max }, useWorkspace.getState().stretchLock)
}

/** The minimum corner and the size of the selection's bounds. A resize keeps that corner fixed. */
export function BoundsFields(): ReactNode {
  const session = useSession()
  const box = useMap(getSelectionBounds)
  const grid = useWorkspace((state) => state.grid)
  if (!box) return null
  const rows = [
    ['Position', box.min, createMove],
    ['Size', getBoxSize(box), createResize],
  ] as const
  return (
    <div className="bounds-fields vector-grid">
      {rows.map(([label, vector, createOperation]) => [
        <span key={label}>{label}</span>,
        ...AXES.map((axis) => (
          <NumberField
            key={axis}
            label={`${label} ${'XYZ'[axis]}`}
            prefix={'XYZ'[axis]}
            value={vector[axis]}
            step={grid}
            onChange={(change) => tryDispatchEdit(session, createOperation(axis, change))}
            onPreview={(change) => previewEdit(session, change && createOperation(axis, change))}
          />
        )),
      ])}
    </div>
  )
}

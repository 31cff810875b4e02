import { useMemo, useState, type ReactNode } from 'react'
import { runIfShort, toTask } from '#shared/base/task.ts'
import {
  computePasteBounds,
  duplicateInSeries,
  MAX_COPIES,
  pasteInSeries,
  type CopySeries,
} from '#shared/edit/copy/copies.ts'
import { getBoxCentre, getBoxSize } from '#shared/geometry/box.ts'
import { createAxisVector, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { EditDialog } from '../../editor/edit-dialog.tsx'
import { tryRunAction, type RepeatableAction } from '../../editor/repeatable-actions.ts'
import { getSelectionBounds } from '../../editor/selection-queries.ts'
import { useSession } from '../../editor/sessions.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { createEditPreview } from '../../tools/tool.ts'
import { NumberField } from '../../ui/number-field.tsx'
import { VectorFields } from '../../ui/vector-fields.tsx'

function createInitialSeries(session: MapSession, text: string | null): CopySeries {
  const box = text === null ? getSelectionBounds(session.getState()) : computePasteBounds(session.getState().doc, text)
  const pivot = getToolStore(session).getState().pivot ?? (box ? getBoxCentre(box) : ZERO)
  return { count: 1, offset: box ? createAxisVector(0, getBoxSize(box)[0]) : ZERO, rotation: ZERO, pivot }
}

/** Copies of `text` or, without any, of the selection. Each is rotated and moved further than the one before. */
export function SeriesDialog({ text }: { text: string | null }): ReactNode {
  const session = useSession()
  const [series, setSeries] = useState(() => createInitialSeries(session, text))
  const { grid, textureLock } = useWorkspace()
  const action = useMemo(
    (): RepeatableAction => (doc, selection) =>
      text === null
        ? duplicateInSeries.asTask(doc, selection, series, textureLock)
        : pasteInSeries.asTask(doc, text, series, textureLock),
    [text, series, textureLock],
  )
  const preview = useMemo(() => {
    const { doc, selection } = session.getState()
    return createEditPreview(runIfShort(toTask(action(doc, selection))))
  }, [action, session])
  const bindField = (name: 'offset' | 'rotation' | 'pivot') => ({
    value: series[name],
    onChange: (value: Vec3) => setSeries({ ...series, [name]: value }),
  })
  return (
    <EditDialog
      title={text === null ? 'Duplicate in Series' : 'Paste Special'}
      preview={preview}
      onApply={() => tryRunAction(session, action)}
    >
      <span>Copies</span>
      <NumberField
        label="Copies"
        prefix="#"
        value={series.count}
        step={1}
        onChange={(change) => {
          const count = Math.round(change(series.count))
          if (count < 1 || count > MAX_COPIES) return `From 1 to ${MAX_COPIES}.`
          setSeries({ ...series, count })
          return null
        }}
      />
      <VectorFields label="Offset" step={grid} {...bindField('offset')} />
      <VectorFields label="Turn" step={15} {...bindField('rotation')} />
      <VectorFields label="Pivot" step={grid} {...bindField('pivot')} />
    </EditDialog>
  )
}

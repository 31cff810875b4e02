import { useMemo, useState, type ReactNode } from 'react'
import { createScaling, createTranslation, type Affine } from '#shared/geometry/affine.ts'
import { composeTransforms, createRotation } from '#shared/geometry/transforms.ts'
import { AXES, createAxisVector, mapAxes, ZERO, type Vec3 } from '#shared/geometry/vec3.ts'
import { EditDialog } from '../../editor/edit-dialog.tsx'
import { tryRunAction } from '../../editor/repeatable-actions.ts'
import { getSelectionCentre } from '../../editor/selection-queries.ts'
import { useMap, useSession, useSessionStore } from '../../editor/sessions.ts'
import type { ToolPreview } from '../../editor/tool-preview.ts'
import { getToolStore } from '../../editor/tool-state.ts'
import { useWorkspace } from '../../editor/workspace.ts'
import { createPivotAction } from '../../tools/transform-drags.ts'
import { VectorFields } from '../../ui/vector-fields.tsx'

interface TransformValues {
  readonly translation: Vec3
  readonly rotation: Vec3
  readonly scale: Vec3
}

/** Scales, rotates about X, Y and Z, and moves, in that order. */
function composeTransform({ translation, rotation, scale }: TransformValues, pivot: Vec3): Affine {
  const rotations = AXES.filter((axis) => rotation[axis] !== 0).map((axis) =>
    createRotation(pivot, createAxisVector(axis), rotation[axis]),
  )
  const scalingOffset = mapAxes((axis) => pivot[axis] * (1 - scale[axis]))
  return composeTransforms(createScaling(scale, scalingOffset), ...rotations, createTranslation(translation))
}

export function TransformDialog(): ReactNode {
  const session = useSession()
  const [values, setValues] = useState<TransformValues>({ translation: ZERO, rotation: ZERO, scale: [1, 1, 1] })
  const [chosenPivot, setPivot] = useState(useSessionStore(getToolStore, (state) => state.pivot))
  const { grid, textureLock, stretchLock } = useWorkspace()
  const selectionCentre = useMap(getSelectionCentre)
  const pivot = chosenPivot ?? selectionCentre
  const preview = useMemo(
    (): ToolPreview =>
      values.scale.includes(0)
        ? { isError: true, readout: 'A scale cannot be 0.' }
        : { transform: composeTransform(values, pivot) },
    [values, pivot],
  )
  const lock = values.scale.every((factor) => Math.abs(factor) === 1) ? textureLock : stretchLock
  const action = createPivotAction(chosenPivot, (centre) => composeTransform(values, centre), lock, 'Transform')
  const bindField = (name: keyof TransformValues) => ({
    value: values[name],
    onChange: (value: Vec3) => setValues({ ...values, [name]: value }),
  })
  return (
    <EditDialog title="Transform" preview={preview} onApply={() => tryRunAction(session, action)}>
      <VectorFields label="Move" step={grid} {...bindField('translation')} />
      <VectorFields label="Rotate" step={15} {...bindField('rotation')} />
      <VectorFields label="Scale" step={0.25} {...bindField('scale')} />
      <VectorFields label="Pivot" value={pivot} step={grid} onChange={setPivot} />
    </EditDialog>
  )
}

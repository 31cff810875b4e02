import { RotateCcw, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { runIfShort, type Task } from '#shared/base/task.ts'
import type { EditResult } from '#shared/document/transaction.ts'
import { commitFaces } from '#shared/edit/faces/commit.ts'
import {
  changeFaceField,
  getCommonFaceValues,
  setMaterial,
  type FaceField,
  type FaceValues,
  type LightmapField,
} from '#shared/edit/faces/face-fields.ts'
import { setSurfaceFlag } from '#shared/edit/faces/flags.ts'
import { MATERIALS, UNSET_LIGHTMAP } from '#shared/games/materials.ts'
import type { SurfaceFlag } from '#shared/queries/surface-flags.ts'
import type { MapState } from '#shared/session/map-state.ts'
import { CommandButton } from '../../commands/command-button.tsx'
import { bindOperation, dispatchEdit, tryDispatchEdit } from '../../editor/dispatch.ts'
import { useSession, useSessionStore } from '../../editor/sessions.ts'
import { getPreviewStore, showToolPreview, type ProjectedFace } from '../../editor/tool-preview.ts'
import { getAsOneOptions } from '../../tools/face-sample.ts'
import { getToolContext } from '../../tools/tool-context.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Select } from '../../ui/select.tsx'

interface FaceNumberFieldProps {
  readonly values: FaceValues
  readonly field: FaceField | LightmapField
  readonly label: string
  readonly prefix: ReactNode
  readonly step: number
}

function FaceNumberField({ values, field, ...props }: FaceNumberFieldProps): ReactNode {
  const session = useSession()
  function createFieldEdit(change: (value: number) => number): Task<EditResult> {
    const context = getToolContext(session)
    return changeFaceField.asTask(context.doc, context.selection, field, change, getAsOneOptions(context))
  }
  const isUnset = field.startsWith('lightmap') && values[field] === UNSET_LIGHTMAP
  return (
    <NumberField
      {...props}
      value={isUnset ? null : values[field]}
      blank={isUnset ? 'unset' : undefined}
      onChange={(change) => tryDispatchEdit(session, () => createFieldEdit(change))}
      onPreview={(change) => {
        const result = change && runIfShort(createFieldEdit(change))
        if (!result) showToolPreview(session, null)
        else if (!('error' in result)) showToolPreview(session, { result })
      }}
    />
  )
}

/** With more, working the values out would slow the drag. */
const MAX_PREVIEWED_FACES = 64

/** The values that ending the drag now would store. */
function computeDraggedValues({ doc, selection }: MapState, dragged: readonly ProjectedFace[]): FaceValues | null {
  const result = commitFaces(doc, selection, '', dragged)
  return 'error' in result ? null : getCommonFaceValues(result.doc, result.selection)
}

/** Shift, scale and rotation. They follow a drag of the texture's handles, on a face or in the UV editor. */
export function ProjectionFields({ storedValues }: { storedValues: FaceValues }): ReactNode {
  const session = useSession()
  const dragged = useSessionStore(getPreviewStore, ({ preview }) => {
    const faces = preview?.projections
    return faces && faces.length <= MAX_PREVIEWED_FACES ? faces : null
  })
  const values = (dragged && computeDraggedValues(session.getState(), dragged)) ?? storedValues
  return (
    <>
      <span>Shift</span>
      <FaceNumberField values={values} field="shiftS" label="Shift X" prefix="X" step={1} />
      <FaceNumberField values={values} field="shiftT" label="Shift Y" prefix="Y" step={1} />
      <span>Scale</span>
      <FaceNumberField values={values} field="scaleS" label="Scale X" prefix="X" step={0.01} />
      <FaceNumberField values={values} field="scaleT" label="Scale Y" prefix="Y" step={0.01} />
      <span>Rotation</span>
      <FaceNumberField values={values} field="rotation" label="Rotation" prefix={<RotateCcw />} step={1} />
    </>
  )
}

const FLAGS: readonly (readonly [SurfaceFlag, string, string])[] = [
  ['noDraw', 'No draw', 'The game does not draw the face. Its brush stays solid.'],
  ['keep', 'Keep', "The game draws only those of the brush's faces that have this flag."],
  ['noImpacts', 'No impacts', 'Shots leave no impact effects.'],
  ['noDecals', 'No decals', 'The face takes no decals.'],
]

const MIXED = ' mixed'

/** What only Nightfire's faces have. */
export function SurfaceFields({ values }: { values: FaceValues }): ReactNode {
  const session = useSession()
  const material = values.material ?? MIXED
  const names = new Set([material, ...MATERIALS.map(({ name }) => name)])
  return (
    <>
      <span>Material</span>
      <span className="wide">
        <Select
          label="Material"
          value={material}
          options={Array.from(names, (name) => [name, name.trim()])}
          onChange={(name) => void dispatchEdit(session, bindOperation(setMaterial.asTask, name))}
        />
      </span>
      <span>Lightmap</span>
      <FaceNumberField values={values} field="lightmapScale" label="Lightmap scale" prefix="×" step={1} />
      <FaceNumberField
        values={values}
        field="lightmapRotation"
        label="Lightmap rotation"
        prefix={<RotateCw />}
        step={1}
      />
      <span className="flags-title">
        Flags <CommandButton id="texture.makeVisible" />
      </span>
      <div className="wide flags">
        {FLAGS.map(([flag, label, title]) => (
          <Checkbox
            key={flag}
            label={label}
            title={title}
            checked={values[flag]}
            onChange={(on) => void dispatchEdit(session, bindOperation(setSurfaceFlag.asTask, flag, on))}
          />
        ))}
      </div>
    </>
  )
}

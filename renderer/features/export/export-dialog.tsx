import type { ReactNode } from 'react'
import { useSession } from '../../editor/sessions.ts'
import { createGlobalStore } from '../../platform/stores.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import { Select } from '../../ui/select.tsx'
import { ExportForm } from './export-form.tsx'
import { exportModel, type ModelExportOptions } from './export-model.ts'

/** They last from one export to the next. */
const useExportOptions = createGlobalStore<ModelExportOptions>({
  format: 'glb',
  scale: 1,
  keepsOccluded: false,
  isLit: false,
})

const SCALES = [
  ['1', 'Map units'],
  ['0.0254', 'Metres, at one inch to the unit'],
  ['0.03125', 'Metres, at 32 units to the metre'],
] as const

export function ExportDialog({ subject }: { subject: 'map' | 'selection' }): ReactNode {
  const session = useSession()
  const options = useExportOptions()
  const isRefused = options.isLit && options.format === 'obj'
  return (
    <ExportForm
      title={subject === 'map' ? 'Export the Map' : 'Export the Selection'}
      verb="Export…"
      failure="Nothing was exported"
      work={isRefused ? null : () => exportModel(session, subject, options)}
    >
      <span>Format</span>
      <Select
        label="Format"
        value={options.format}
        options={[
          ['glb', 'glTF, with its textures inside (.glb)'],
          ['obj', 'OBJ, with its textures beside it (.obj)'],
        ]}
        onChange={(format) => useExportOptions.setState({ format })}
      />
      <span>Units</span>
      <Select
        label="Units"
        value={String(options.scale)}
        options={SCALES}
        onChange={(scale) => useExportOptions.setState({ scale: Number(scale) })}
      />
      <Checkbox
        label="Keep faces that other brushes cover"
        checked={options.keepsOccluded}
        onChange={(keepsOccluded) => useExportOptions.setState({ keepsOccluded })}
      />
      <Checkbox
        label="Bake the light"
        title="As the lit view shows it, with the options of the current compile profile"
        checked={options.isLit}
        onChange={(isLit) => useExportOptions.setState({ isLit })}
      />
      {isRefused && <span className="refusal">OBJ cannot hold baked light. Choose glTF.</span>}
      <small>Y is up, and each entity is one object. Sky, triggers and tool textures are left out.</small>
    </ExportForm>
  )
}

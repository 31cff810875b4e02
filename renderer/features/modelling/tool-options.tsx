import type { ReactNode } from 'react'
import { CommandButtons } from '../../commands/command-button.tsx'
import { runCommand, useCommand, type CommandId } from '../../commands/registry.ts'
import { Checkbox } from '../../ui/checkbox.tsx'
import type { Feature } from '../feature.ts'
import { ShapeOptions } from './shape-options.tsx'

function ConfirmButton({ verb }: { verb: string }): ReactNode {
  const { enabled } = useCommand('draft.confirm')
  return (
    <div className="button-group confirm">
      <button className="button primary" disabled={!enabled} title="Enter" onClick={() => runCommand('draft.confirm')}>
        {verb}
      </button>
    </div>
  )
}

function CommandCheckbox({ id }: { id: CommandId }): ReactNode {
  const { title, checked } = useCommand(id)
  return (
    <div className="button-group">
      <Checkbox label={title} checked={checked ?? false} onChange={() => runCommand(id)} />
    </div>
  )
}

export const TOOL_OPTIONS: Feature['toolOptions'] = {
  select: () => (
    <>
      <CommandButtons ids={['handles.move', 'handles.scale', 'handles.rotate', 'handles.shear']} />
      <CommandButtons ids={['flip.across', 'flip.upright', 'edit.transform', 'edit.drop']} />
      <CommandButtons ids={['brush.subtract', 'brush.intersect', 'brush.merge', 'brush.hollow', 'brush.detail']} />
      <CommandButtons ids={['edit.duplicate', 'edit.repeat', 'edit.delete']} />
    </>
  ),
  shape: () => (
    <>
      <ShapeOptions />
      <ConfirmButton verb="Create" />
    </>
  ),
  hull: () => <ConfirmButton verb="Create" />,
  push: () => <CommandCheckbox id="push.splits" />,
  clip: () => (
    <>
      <CommandButtons ids={['clip.back', 'clip.front', 'clip.both']} withTitles />
      <ConfirmButton verb="Clip" />
    </>
  ),
  vertex: () => (
    <>
      <CommandButtons ids={['pick.vertex', 'pick.edge', 'pick.face']} withTitles />
      <CommandButtons ids={['vertex.weld', 'vertex.snap', 'edit.delete']} />
    </>
  ),
}

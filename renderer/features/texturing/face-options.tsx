import type { ReactNode } from 'react'
import { CommandButton, CommandButtons } from '../../commands/command-button.tsx'
import { useWorkspace, type Workspace } from '../../editor/workspace.ts'
import { NumberField } from '../../ui/number-field.tsx'

function RepeatField({ axis, prefix }: { axis: keyof Workspace['repeats']; prefix: string }): ReactNode {
  const repeats = useWorkspace((state) => state.repeats)
  return (
    <NumberField
      label={`Repeats ${axis}`}
      prefix={prefix}
      value={repeats[axis]}
      step={1}
      onChange={(change) => {
        const count = change(repeats[axis])
        if (count <= 0) return 'The number of repeats must be above 0.'
        useWorkspace.setState({ repeats: { ...repeats, [axis]: count } })
        return null
      }}
    />
  )
}

export function FaceOptions(): ReactNode {
  return (
    <>
      <CommandButtons ids={['justify.left', 'justify.right', 'justify.top', 'justify.bottom', 'justify.centre']} />
      <div className="button-group">
        <CommandButton id="fit.both" />
        <RepeatField axis="across" prefix="X" />
        <RepeatField axis="down" prefix="Y" />
        <CommandButton id="texture.asOne" />
        <CommandButton id="texture.visibleArea" />
      </div>
      <CommandButtons ids={['align.world', 'align.face', 'align.view', 'align.edge', 'align.outerEdges']} />
      <CommandButtons ids={['texture.flipAcross', 'texture.flipDown', 'texture.reset']} />
      <CommandButtons ids={['texture.wrap', 'texture.wholeRepeats', 'texture.fixSeams', 'fit.hotspots']} />
      <CommandButtons ids={['texture.tint', 'view.uv']} />
    </>
  )
}

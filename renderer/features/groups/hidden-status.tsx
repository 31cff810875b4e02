import { EyeOff, Group, Layers, Lock, Ungroup, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { getGroupTree } from '#shared/document/group-tree.ts'
import { DEFAULT_LAYER } from '#shared/document/group.ts'
import { runCommand, type CommandId } from '../../commands/registry.ts'
import { useMap } from '../../editor/sessions.ts'
import { useWorkspace } from '../../editor/workspace.ts'

interface StatusItemProps {
  readonly icon: LucideIcon
  readonly title: string
  readonly command: CommandId
  readonly text?: string
}

function StatusItem({ icon: Icon, title, command, text }: StatusItemProps): ReactNode {
  return (
    <button title={title} aria-label={text ? undefined : title} onClick={() => runCommand(command)}>
      <Icon aria-hidden />
      {text && <span>{text}</span>}
    </button>
  )
}

/** Whatever makes the views or a click differ from what a mapper would otherwise expect. */
export function HiddenStatus(): ReactNode {
  const hidden = useMap((state) => state.visibility.hidden.size)
  const locked = useMap((state) => state.visibility.locked.size)
  const ignoresGroups = useWorkspace((state) => state.ignoreGroups)
  const targetId = useMap((state) => state.openGroup ?? state.currentLayer)
  const target = useMap((state) =>
    targetId === DEFAULT_LAYER ? undefined : getGroupTree(state.doc).groups.get(targetId),
  )
  if (!hidden && !locked && !ignoresGroups && !target) return null
  return (
    <span className="hidden-status" data-testid="hidden">
      {target?.kind === 'group' && (
        <StatusItem
          icon={Group}
          title={`In the group ${target.name}. Click to leave it.`}
          command="group.leave"
          text={target.name}
        />
      )}
      {target?.kind === 'layer' && (
        <StatusItem
          icon={Layers}
          title={`New objects go to ${target.name}`}
          command="layer.outliner"
          text={target.name}
        />
      )}
      {ignoresGroups && (
        <StatusItem icon={Ungroup} title="Groups are ignored. Click to heed them." command="group.ignore" />
      )}
      {hidden > 0 && (
        <StatusItem
          icon={EyeOff}
          title="Hidden objects are saved like the rest"
          command="layer.outliner"
          text={`${hidden} hidden`}
        />
      )}
      {locked > 0 && (
        <StatusItem icon={Lock} title={`${locked} locked`} command="layer.outliner" text={String(locked)} />
      )}
    </span>
  )
}

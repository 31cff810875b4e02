import {
  ArrowUpFromLine,
  Box,
  Italic,
  Lightbulb,
  MousePointer2,
  Move,
  PaintRoller,
  Pentagon,
  Pipette,
  Rotate3d,
  Scale3d,
  Scissors,
  VectorSquare,
  Waypoints,
  type LucideIcon,
} from 'lucide-react'
import type { ClipSide } from '#shared/edit/brushes/clip.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getKeymapId } from '../../commands/bindings.ts'
import { defineCommands, type Command } from '../../commands/command.ts'
import { createToggleCommand } from '../../commands/workspace-commands.ts'
import { hasMap } from '../../editor/sessions.ts'
import { getToolStore, type ToolId, type ToolState } from '../../editor/tool-state.ts'
import { useApp } from '../../platform/app-state.ts'
import { activateTool, confirmDraft, getActiveTool } from '../../tools/active-tool.ts'
import { showClassBrowser } from '../entities/class-search.ts'

const NEXT_SIDE = { back: 'front', front: 'both', both: 'back' } as const
const NEXT_KIND = { vertex: 'edge', edge: 'face', face: 'vertex' } as const

const cycleClipSide = (session: MapSession): void =>
  getToolStore(session).setState(({ clipSide }) => ({ clipSide: NEXT_SIDE[clipSide] }))

/**
 * `onRepeat` runs when the tool is already active, as in Hammer. TrenchBroom deactivates the tool instead, but has no
 * entity tool.
 */
export function createToolCommand(
  title: string,
  icon: LucideIcon,
  id: ToolId,
  onRepeat?: (session: MapSession) => void,
): Command {
  const checked = (session: MapSession): boolean => getToolStore(session).getState().tool === id
  return {
    title,
    icon,
    enabled: hasMap,
    checked,
    run(session) {
      if (!checked(session)) activateTool(session, id)
      else if (id !== 'entity' && getKeymapId(useApp.getState().settings) === 'trenchbroom')
        activateTool(session, 'select')
      else onRepeat?.(session)
    },
  }
}

/** A tool with one of its options. Repeated, it activates the select tool, as in TrenchBroom. */
function createModeCommand<Name extends 'handleMode' | 'handleKind'>(
  title: string,
  id: ToolId,
  name: Name,
  value: ToolState[Name],
  icon?: LucideIcon,
): Command {
  const checked = (session: MapSession): boolean =>
    getToolStore(session).getState().tool === id && getToolStore(session).getState()[name] === value
  return {
    title,
    icon,
    enabled: hasMap,
    checked,
    run: (session) =>
      checked(session)
        ? activateTool(session, 'select', { handleMode: 'move' })
        : activateTool(session, id, { [name]: value, draft: null }),
  }
}

const createClipSideCommand = (title: string, clipSide: ClipSide): Command => ({
  title,
  enabled: hasMap,
  checked: (session) => getToolStore(session).getState().clipSide === clipSide,
  run: (session) => getToolStore(session).setState({ clipSide }),
})

export const TOOL_COMMANDS = defineCommands({
  'tool.select': createToolCommand('Select Tool', MousePointer2, 'select'),
  'tool.shape': createToolCommand('Shape Tool', Box, 'shape'),
  'tool.hull': createToolCommand('Hull Tool', Pentagon, 'hull'),
  'tool.push': createToolCommand('Push Tool', ArrowUpFromLine, 'push'),
  'tool.clip': createToolCommand('Clip Tool', Scissors, 'clip', cycleClipSide),
  'tool.vertex': createToolCommand('Vertex Tool', VectorSquare, 'vertex', (session) =>
    getToolStore(session).setState(({ handleKind }) => ({ handleKind: NEXT_KIND[handleKind], draft: null })),
  ),
  'tool.face': createToolCommand('Face Tool', PaintRoller, 'face'),
  'tool.entity': createToolCommand('Entity Tool', Lightbulb, 'entity', showClassBrowser),
  'tool.connect': createToolCommand('Eyedropper', Pipette, 'connect'),
  'tool.path': createToolCommand('Path Tool', Waypoints, 'path'),
  'handles.move': createModeCommand('Move Handles', 'select', 'handleMode', 'move', Move),
  'handles.scale': createModeCommand('Resize Handles', 'select', 'handleMode', 'scale', Scale3d),
  'handles.rotate': createModeCommand('Rotate Handles', 'select', 'handleMode', 'rotate', Rotate3d),
  'handles.shear': createModeCommand('Shear Handles', 'select', 'handleMode', 'shear', Italic),
  'pick.vertex': createModeCommand('Vertices', 'vertex', 'handleKind', 'vertex'),
  'pick.edge': createModeCommand('Edges', 'vertex', 'handleKind', 'edge'),
  'pick.face': createModeCommand('Faces', 'vertex', 'handleKind', 'face'),
  'clip.back': createClipSideCommand('Keep Back', 'back'),
  'clip.front': createClipSideCommand('Keep Front', 'front'),
  'clip.both': createClipSideCommand('Keep Both', 'both'),
  'clip.nextSide': {
    title: 'Keep Next Side',
    enabled: (session) => getToolStore(session).getState().tool === 'clip',
    run: cycleClipSide,
  },
  'push.splits': createToggleCommand('Extrude and Split', ArrowUpFromLine, 'pushSplits'),
  'draft.confirm': {
    title: 'Confirm',
    needs: 'draft',
    enabled: (session) => getToolStore(session).getState().draft !== null && 'confirm' in getActiveTool(session),
    run: confirmDraft,
  },
})

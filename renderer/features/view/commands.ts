import type { MapSession } from '#shared/session/map-session.ts'
import {
  BrickWall,
  Expand,
  Focus,
  Gauge,
  Grid3x3,
  Layers2,
  LayoutGrid,
  Lock,
  Magnet,
  Minus,
  MoveUpRight,
  Plus,
  Scaling,
  Square,
  SquareDashed,
  Tag,
  Unlink2,
} from 'lucide-react'
import { getAllObjectIds } from '#shared/document/selection.ts'
import { defineCommands, type Command } from '../../commands/command.ts'
import { createChoiceCommand, createToggleCommand } from '../../commands/workspace-commands.ts'
import { frameObjects } from '../../editor/go-to.ts'
import { resetLayout } from '../../editor/layout.ts'
import { hasMap } from '../../editor/sessions.ts'
import { paneElements } from '../../editor/views.ts'
import { scaleGrid, toggleMaximised, useWorkspace } from '../../editor/workspace.ts'
import { toggleMouseLook } from '../../viewport/pane-input.ts'

const GRID_SIZES = [1, 2, 4, 8, 16, 32, 64, 128, 256] as const

const GRID_SIZE_COMMANDS = Object.fromEntries(
  GRID_SIZES.map((size) => [`gridSize.${size}`, createChoiceCommand(`Grid ${size}`, undefined, 'grid', size)]),
) as Record<`gridSize.${(typeof GRID_SIZES)[number]}`, Command>

/** With nothing selected, the whole map. */
function frameSelection(session: MapSession): void {
  const { doc, selection, visibility } = session.getState()
  const selected = [...selection.objects, ...selection.faces.keys()]
  frameObjects(session, selected.length ? selected : getAllObjectIds(doc).filter((id) => !visibility.hidden.has(id)))
}

export const VIEW_COMMANDS = defineCommands({
  'texture.lock': createToggleCommand('Texture Lock', Lock, 'textureLock'),
  'texture.stretchLock': createToggleCommand('Texture Lock for Resizing', Scaling, 'stretchLock'),
  'grid.show': createToggleCommand('Show Grid', Grid3x3, 'showGrid'),
  'grid.snap': createToggleCommand('Snap to Grid', Magnet, 'snap'),
  'grid.smaller': { title: 'Smaller Grid', icon: Minus, enabled: hasMap, run: () => scaleGrid(0.5) },
  'grid.larger': { title: 'Larger Grid', icon: Plus, enabled: hasMap, run: () => scaleGrid(2) },
  ...GRID_SIZE_COMMANDS,
  'view.textured': createChoiceCommand('Textured', BrickWall, 'renderMode', 'textured'),
  'view.flat': createChoiceCommand('Flat', Square, 'renderMode', 'flat'),
  'view.wireframe': createChoiceCommand('Wireframe', SquareDashed, 'renderMode', 'wireframe'),
  'view.density': createChoiceCommand('Texel Density', Gauge, 'renderMode', 'density'),
  'view.lightmap': createChoiceCommand('Lightmap Grid', LayoutGrid, 'renderMode', 'lightmap'),
  'view.seams': createToggleCommand('Show Seams', Unlink2, 'showSeams'),
  'view.labels': createToggleCommand('Show Labels', Tag, 'showLabels'),
  'view.arrows': createToggleCommand('Show Arrows', MoveUpRight, 'showArrows'),
  'view.depthFade': createToggleCommand('Fade 2D Lines with Depth', Layers2, 'fadeWithDepth'),
  'view.uv': {
    ...createToggleCommand('Large UV Editor', Expand, 'largeUv'),
    run: () => useWorkspace.setState(({ largeUv }) => ({ largeUv: !largeUv, maximisedView: null })),
  },
  'view.frame': { title: 'Frame Selection', icon: Focus, enabled: hasMap, run: frameSelection },
  'view.maximise': {
    title: 'Maximise View',
    enabled: hasMap,
    checked: () => useWorkspace.getState().maximisedView !== null,
    run: () => toggleMaximised(useWorkspace.getState().activeView),
  },
  'view.resetLayout': { title: 'Reset Layout', enabled: hasMap, run: resetLayout },
  'view.mouseLook': {
    title: 'Mouse Look',
    enabled: (session) => hasMap(session) && (useWorkspace.getState().maximisedView ?? '3d') === '3d',
    run() {
      paneElements.get('3d')?.focus()
      return toggleMouseLook()
    },
  },
})

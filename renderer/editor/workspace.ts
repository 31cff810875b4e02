import type { Vec3 } from '#shared/geometry/vec3.ts'
import type { Layout } from '#shared/protocol/layout.ts'
import { createGlobalStore } from '../platform/stores.ts'
import type { Pointer, ViewId } from './view.ts'

export type RenderMode = 'textured' | 'lit' | 'flat' | 'wireframe' | 'density' | 'lightmap'

export type DockTab = NonNullable<Layout['dockTab']>

export type InspectorTab = Layout['inspectorTab']

/** The editing options and the arrangement of the window, which all tabs share. */
export interface Workspace {
  readonly ignoreGroups: boolean
  /** Whether the push tool extrudes and splits without Ctrl. */
  readonly pushSplits: boolean
  readonly grid: number
  readonly showGrid: boolean
  readonly snap: boolean
  /** Whether textures follow moves, turns and mirrors, and whether they follow resizes, shears and vertex edits. */
  readonly textureLock: boolean
  readonly stretchLock: boolean
  /** For the face tool. */
  readonly asOne: boolean
  /** Whether fitting and justifying measure only the parts of faces that no other brush covers. */
  readonly usesVisibleArea: boolean
  readonly wholeRepeats: boolean
  readonly repeats: { readonly across: number; readonly down: number }
  readonly showSeams: boolean
  /** The UV editor takes the place of the top view. */
  readonly largeUv: boolean
  readonly renderMode: RenderMode
  /** For the lit view: whether it leaves out the textures, and whether it draws the map's fog. */
  readonly lightOnly: boolean
  readonly showFog: boolean
  /** Whether the selection is tinted in the 3D view. */
  readonly showTint: boolean
  /** The view that gets the keys: the one under the pointer, or the last that was. */
  readonly activeView: ViewId
  readonly maximisedView: ViewId | null
  readonly inspectorTab: InspectorTab
  /** The panel under the views; `null` while it is closed. */
  readonly dockTab: DockTab | null
  readonly linkMode: Layout['linkMode']
  readonly showLabels: boolean
  /** The arrows of entities' directions and links. */
  readonly showArrows: boolean
  /** Whether lines in the 2D views fade with their depth from the selection. */
  readonly fadeWithDepth: boolean
  /** The inspector shows the key table, in place of the controls that the definition gives. */
  readonly rawKeys: boolean
}

const MIN_GRID = 0.125
const MAX_GRID = 1024

export const useWorkspace = createGlobalStore<Workspace>({
  pushSplits: false,
  grid: 16,
  showGrid: true,
  snap: true,
  textureLock: true,
  stretchLock: false,
  asOne: false,
  usesVisibleArea: true,
  wholeRepeats: false,
  repeats: { across: 1, down: 1 },
  showSeams: false,
  largeUv: false,
  renderMode: 'textured',
  lightOnly: false,
  showFog: true,
  showTint: true,
  activeView: 'top',
  maximisedView: null,
  inspectorTab: 'entity',
  dockTab: null,
  linkMode: 'connected',
  showLabels: true,
  showArrows: true,
  fadeWithDepth: true,
  rawKeys: false,
  ignoreGroups: false,
})

interface CursorState {
  /** The view under the pointer, and its place there. */
  readonly over: { readonly view: ViewId; readonly pointer: Pointer } | null
  /** Where it is in the world. A 2D view has no value for its depth axis. */
  readonly position: Vec3 | null
  readonly depthAxis: number | null
}

export const useCursor = createGlobalStore<CursorState>({ over: null, position: null, depthAxis: null })

/** The distance that moves are rounded to. Without snapping, whole units still keep brushes exact. */
export const getSnapStep = ({ grid, snap }: Pick<Workspace, 'grid' | 'snap'>): number =>
  snap ? grid : Math.min(grid, 1)

export function toggleMaximised(view: ViewId): void {
  useWorkspace.setState(({ maximisedView }) => ({ maximisedView: maximisedView ? null : view, activeView: view }))
}

export function scaleGrid(factor: number): void {
  useWorkspace.setState(({ grid }) => ({ grid: Math.min(MAX_GRID, Math.max(MIN_GRID, grid * factor)) }))
}

import type { MapDocument } from '#shared/document/document.ts'
import type { DraftSnapshot, DrawnDraft } from '#shared/document/drafts.ts'
import type { FaceRef } from '#shared/document/selection.ts'
import type { ClipSide } from '#shared/edit/brushes/clip.ts'
import type { HandleKind } from '#shared/edit/brushes/handles.ts'
import type { FaceSample } from '#shared/edit/faces/sample.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import type { Box } from '#shared/geometry/box.ts'
import { createDefaultShape, SHAPES, type Shape, type ShapeKind } from '#shared/geometry/shape.ts'
import type { Vec3 } from '#shared/geometry/vec3.ts'
import { defineSessionStore, type MapSession } from '#shared/session/map-session.ts'
import { isDrawnDraft, type Draft } from './draft.ts'

export type ToolId =
  | 'select'
  | 'shape'
  | 'hull'
  | 'push'
  | 'clip'
  | 'vertex'
  | 'face'
  | 'entity'
  | 'connect'
  | 'path'
  | 'aim'
  | 'look'
  | 'ruler'
  | 'player'

/** The active tool of one map, with its options and what it holds. */
export interface ToolState {
  readonly tool: ToolId
  readonly draft: Draft | null
  /** Drafts that were not committed when their tool was deactivated, at most one for each tool. */
  readonly inactiveDrafts: readonly DrawnDraft[]
  /** The handles of the select tool. In 2D, moving and scaling have the same. */
  readonly handleMode: 'move' | 'scale' | 'rotate' | 'shear'
  readonly handleKind: HandleKind
  readonly clipSide: ClipSide
  /** The centre of rotations; `null` for the centre of the selection. */
  readonly pivot: Vec3 | null
  /** The 2D views neither draw nor select what lies outside it. */
  readonly focusBox: Box | null
  /** Each kind of shape keeps its own options. */
  readonly shapeKind: ShapeKind
  readonly shapes: Readonly<Record<ShapeKind, Shape>>
  /** The texture of new brushes. */
  readonly texture: string
  /** The texture set that was last chosen, and whether new brushes get it instead of `texture`. */
  readonly textureSetName: string | null
  readonly drawsWithTextureSet: boolean
  /** The bounds of the last selection, from which new brushes take their depth. */
  readonly lastBox: Box
  /** The class that the entity tool places. */
  readonly entityClass: string
  /** What a right click of the face tool applies. */
  readonly sample: FaceSample | null
  /** The face that `sample` came from and follows, while that exists. Wrapping starts there. */
  readonly source: FaceRef | null
  /** The point at which `source` was clicked, which is the position of the texture handles. */
  readonly sourcePoint: Vec3 | null
}

export const DEFAULT_BOX: Box = { min: [0, 0, 0], max: [64, 64, 64] }
const DEFAULT_TEXTURE = 'starter/grid'

/** One of the map's own textures is more likely to be needed, and to compile, than a starter texture. */
function findMostUsedTexture(doc: MapDocument): string {
  const counts = new Map<string, number>()
  for (const { slab, firstFace, faceCount } of doc.brushes.values()) {
    const name = faceCount ? slab.textures[firstFace]! : ''
    counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  const ranked = [...counts].toSorted((a, b) => b[1] - a[1])
  return ranked.find(([name]) => name && !getToolKind(doc, name))?.[0] ?? DEFAULT_TEXTURE
}

export const getToolStore = defineSessionStore((session): ToolState => ({
  tool: 'select',
  draft: null,
  inactiveDrafts: [],
  handleMode: 'move',
  handleKind: 'vertex',
  clipSide: 'back',
  pivot: null,
  focusBox: null,
  shapeKind: 'box',
  shapes: Object.fromEntries(
    (Object.keys(SHAPES) as ShapeKind[]).map((kind) => [kind, createDefaultShape(kind)]),
  ) as ToolState['shapes'],
  texture: findMostUsedTexture(session.getState().doc),
  textureSetName: null,
  drawsWithTextureSet: false,
  lastBox: DEFAULT_BOX,
  entityClass: 'info_player_deathmatch',
  sample: null,
  source: null,
  sourcePoint: null,
}))

/** Returns the active tool's draft first, then those of the other tools. */
export function getDrawnDrafts(session: MapSession): readonly DrawnDraft[] {
  const { draft, inactiveDrafts } = getToolStore(session).getState()
  return isDrawnDraft(draft) ? [draft, ...inactiveDrafts] : inactiveDrafts
}

export function getDraftSnapshot(session: MapSession): DraftSnapshot | undefined {
  const { shapes, shapeKind, texture } = getToolStore(session).getState()
  const drafts = getDrawnDrafts(session)
  return drafts.length ? { drafts, shape: shapes[shapeKind], texture } : undefined
}

export function restoreDraftSnapshot(
  session: MapSession,
  { drafts: [draft, ...inactiveDrafts], shape, texture }: DraftSnapshot,
): void {
  getToolStore(session).setState(({ shapes }) => ({
    tool: draft!.kind,
    draft,
    inactiveDrafts,
    shapes: { ...shapes, [shape.kind]: shape },
    shapeKind: shape.kind,
    texture,
  }))
}

import { defineTask, type Task } from '../base/task.ts'
import type { Brush } from '../document/brush.ts'
import { getOwner, type MapDocument } from '../document/document.ts'
import { getNumbers } from '../document/entity.ts'
import type { FaceRef } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import { isFaceOccluded } from '../geometry/occlusion.ts'
import type { Solid } from '../geometry/solid.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { isBlocking, isWorldEntity } from './contents.ts'
import { getAlphaMode } from './opacity.ts'
import { hasDrawnFace, hasOpaqueContents, VisibleAreaQuery } from './visible-area.ts'

type OccluderLookup = (brush: Brush) => readonly Brush[]

/** Whether no player can enter `occluder`, and it is drawn and casts its shadow whenever `brush` does. */
function isPermanentOccluder(doc: MapDocument, occluder: Brush, brush: Brush): boolean {
  const owner = getOwner(doc, occluder)
  if (!isBlocking(doc, occluder, 'player') || getNumbers(owner, 'zhlt_noclip')[0]) return false
  return occluder.entity === brush.entity || (isWorldEntity(doc, owner) && isBlocking(doc, occluder, 'light'))
}

function getUndrawnFaces(doc: MapDocument, brush: Brush): number[] {
  const faces: number[] = []
  for (let face = 0; face < brush.faceCount; face++) if (!getAlphaMode(doc, brush, face)) faces.push(face)
  return faces
}

const getOpaqueSolids = (doc: MapDocument, occluders: readonly Brush[], transparent: ReadonlySet<Brush>): Solid[] =>
  occluders.filter((occluder) => !transparent.has(occluder)).map((occluder) => getBrushSolid(doc, occluder))

/**
 * The brushes among and around `occluders` whose inside can be seen through an exposed no-draw face, their own or a
 * neighbour's. A wall of the hull is never one: the compiler discards all that is inside it.
 */
function* findTransparentBrushes(
  doc: MapDocument,
  occluders: ReadonlySet<Brush>,
  getOccluders: OccluderLookup,
): Task<Set<Brush>> {
  const visited = new Set(occluders)
  const pending = new Set<Brush>()
  const dependents = new Map<Brush, Brush[]>()
  for (const brush of visited) {
    yield 0.4
    const isHullWall = isBlocking(doc, brush, 'void') && hasDrawnFace(doc, brush)
    if (isHullWall || getUndrawnFaces(doc, brush).length === 0) continue
    pending.add(brush)
    for (const occluder of getOccluders(brush)) {
      visited.add(occluder)
      dependents.getOrInsert(occluder, []).push(brush)
    }
  }
  const transparent = new Set<Brush>()
  for (const brush of pending) {
    yield 0.5
    pending.delete(brush)
    const solids = getOpaqueSolids(doc, getOccluders(brush), transparent)
    if (getUndrawnFaces(doc, brush).every((face) => isFaceOccluded(getBrushSolid(doc, brush), face, solids))) continue
    transparent.add(brush)
    for (const dependent of dependents.get(brush) ?? []) if (!transparent.has(dependent)) pending.add(dependent)
  }
  return transparent
}

/**
 * Those of `faces` that are drawn but can never be seen, and that can take the no-draw texture without a change of
 * their brush's contents. `index` holds all brushes of `doc`.
 */
export const findCoveredFaces = defineTask(function* (
  doc: MapDocument,
  index: SpatialIndex,
  faces: readonly FaceRef[],
): Task<FaceRef[]> {
  const query = new VisibleAreaQuery(doc, index)
  const occludersByBrush = new Map<Brush, Brush[]>()
  const getOccluders: OccluderLookup = (brush) =>
    occludersByBrush.getOrInsertComputed(brush, () =>
      query.findOccluders(brush).filter((occluder) => isPermanentOccluder(doc, occluder, brush)),
    )
  const candidates = [...Map.groupBy(faces, ({ brush }) => doc.brushes.get(brush)!)]
  const occluders = new Set<Brush>()
  for (const [position, [brush]] of candidates.entries()) {
    yield (0.4 * position) / candidates.length
    for (const occluder of getOccluders(brush)) occluders.add(occluder)
  }
  const transparent = yield* findTransparentBrushes(doc, occluders, getOccluders)
  const covered: FaceRef[] = []
  for (const [position, [brush, refs]] of candidates.entries()) {
    yield 0.5 + (0.5 * position) / candidates.length
    if (!hasOpaqueContents(doc, brush)) continue
    const solid = getBrushSolid(doc, brush)
    const solids = getOpaqueSolids(doc, getOccluders(brush), transparent)
    const isCovered = ({ face }: FaceRef): boolean =>
      solid.getVertexCount(face) > 0 && getAlphaMode(doc, brush, face) !== null && isFaceOccluded(solid, face, solids)
    covered.push(...refs.filter(isCovered))
  }
  return covered
})

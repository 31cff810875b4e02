import { defineTask, mapTask, type Task } from '../base/task.ts'
import { getTextureName, type Brush } from '../document/brush.ts'
import { getOwner, type MapDocument } from '../document/document.ts'
import { getClassname, getNumbers, getProperty, type Entity } from '../document/entity.ts'
import { getLayer } from '../document/group-tree.ts'
import type { Id } from '../document/id-table.ts'
import type { FaceRef } from '../document/selection.ts'
import { getBrushSolid } from '../document/solids.ts'
import { getProfile } from '../games/profiles.ts'
import { getTextureRule } from '../games/tool-textures.ts'
import { computePointsBox, getBoxSize } from '../geometry/box.ts'
import { computePolygonArea, type PackedPoints } from '../geometry/convex-cell.ts'
import { findFaceNeighbours, findNeighbours, findUnoccludedFragments } from '../geometry/occlusion.ts'
import type { SpatialIndex } from '../geometry/spatial-index.ts'
import { length, type Vec3 } from '../geometry/vec3.ts'
import type { ResolvedFace } from '../texturing/resolved-face.ts'
import { isBlocking, isWorldEntity } from './contents.ts'
import { getAlphaMode, getEntityOpacity } from './opacity.ts'
import { CONTENTS, hasContents } from './quake2-flags.ts'

/** Whether every face is opaque or has the no-draw texture, so that the brush is no glass, grate, liquid, sky or tool. */
export function hasOpaqueContents(doc: MapDocument, brush: Brush): boolean {
  if (!isBlocking(doc, brush, 'sight') || hasContents(doc, brush, CONTENTS.window | CONTENTS.translucent)) return false
  for (let face = 0; face < brush.faceCount; face++) {
    const { tool = 'nodraw', contents } = getTextureRule(doc, getTextureName(brush, face))
    if (tool !== 'nodraw' || contents !== 'solid' || (getAlphaMode(doc, brush, face) ?? 'opaque') !== 'opaque')
      return false
  }
  return true
}

export function hasDrawnFace(doc: MapDocument, brush: Brush): boolean {
  for (let face = 0; face < brush.faceCount; face++) if (getAlphaMode(doc, brush, face)) return true
  return false
}

/** Whether the entity is always present, and where its brushes are. A name or a spawn flag lets the game remove it. */
const isStaticEntity = (doc: MapDocument, entity: Entity): boolean =>
  isWorldEntity(doc, entity) ||
  (getProfile(doc).solidity.staticClasses.test(getClassname(entity)) &&
    !['targetname', 'movewith', 'parentname'].some((key) => getProperty(entity, key)) &&
    !['spawnflags', 'origin'].some((key) => getNumbers(entity, key).some(Boolean)))

function unpackPoints(points: PackedPoints): Vec3[] {
  const vertices: Vec3[] = []
  for (let index = 0; index < points.length; index += 3)
    vertices.push([points[index]!, points[index + 1]!, points[index + 2]!])
  return vertices
}

/**
 * Finds the parts of faces that no other opaque brush covers, in one version of a map. `index` holds all its brushes,
 * since one that is hidden in the editor still covers in the game.
 */
export class VisibleAreaQuery {
  readonly #doc: MapDocument
  readonly #index: SpatialIndex
  readonly #entityStates = new Map<Id, { readonly isStatic: boolean; readonly isOpaque: boolean }>()
  readonly #isOpaqueById = new Map<Id, boolean>()

  constructor(doc: MapDocument, index: SpatialIndex) {
    this.#doc = doc
    this.#index = index
  }

  #getEntityState(brush: Brush): { readonly isStatic: boolean; readonly isOpaque: boolean } {
    return this.#entityStates.getOrInsertComputed(brush.entity, () => {
      const entity = getOwner(this.#doc, brush)
      return { isStatic: isStaticEntity(this.#doc, entity), isOpaque: getEntityOpacity(entity) === 1 }
    })
  }

  /** A brush with no drawn face is an invisible wall, unless it is part of the world's hull. */
  #isOpaque(brush: Brush): boolean {
    const doc = this.#doc
    return this.#isOpaqueById.getOrInsertComputed(
      brush.id,
      () =>
        this.#getEntityState(brush).isOpaque &&
        hasOpaqueContents(doc, brush) &&
        (hasDrawnFace(doc, brush) || isBlocking(doc, brush, 'void') || this.#isEnclosed(brush)),
    )
  }

  /** Whether `other` stays where it is relative to `brush`, and is compiled whenever `brush` is. */
  #isFixedTo(brush: Brush, other: Brush): boolean {
    const isRigid =
      other.entity === brush.entity || (this.#getEntityState(brush).isStatic && this.#getEntityState(other).isStatic)
    if (!isRigid) return false
    const layer = getLayer(this.#doc, other.id)
    return !layer.omitted || layer === getLayer(this.#doc, brush.id)
  }

  #findFixedNeighbours(brush: Brush): Brush[] {
    const solid = getBrushSolid(this.#doc, brush)
    if (solid.volume === 0) return []
    return findNeighbours(this.#index, solid)
      .map((id) => this.#doc.brushes.get(id))
      .filter((other): other is Brush => other !== undefined && other.id !== brush.id && this.#isFixedTo(brush, other))
  }

  /** Whether solid brushes, drawn or not, cover every face of `brush`. */
  #isEnclosed(brush: Brush): boolean {
    const solid = getBrushSolid(this.#doc, brush)
    const neighbours = this.#findFixedNeighbours(brush)
      .filter((other) => hasOpaqueContents(this.#doc, other))
      .map((other) => getBrushSolid(this.#doc, other))
    for (let face = 0; face < solid.faceCount; face++)
      if (findUnoccludedFragments(solid, face, neighbours).length > 0) return false
    return true
  }

  /** The opaque brushes that may cover a part of `brush`, largest first. */
  findOccluders(brush: Brush): Brush[] {
    return this.#findFixedNeighbours(brush).filter((other) => this.#isOpaque(other))
  }

  /** The visible part of the face as convex polygons, anticlockwise as seen from outside. Empty if all is covered. */
  findVisiblePolygons({ brush: id, face }: FaceRef): Vec3[][] {
    const doc = this.#doc
    const brush = doc.brushes.get(id)!
    const solid = getBrushSolid(doc, brush)
    if (solid.getVertexCount(face) === 0) return []
    const neighbours = findFaceNeighbours(this.#index, solid, face)
    const isOccluder = (position: number): boolean => {
      const other = doc.brushes.get(neighbours[position]!)
      return other !== undefined && other.id !== id && this.#isFixedTo(brush, other) && this.#isOpaque(other)
    }
    const solids = neighbours.map((neighbour) => this.#index.getSolid(neighbour)!)
    return findUnoccludedFragments(solid, face, solids, isOccluder).map(unpackPoints)
  }
}

/** A narrower fragment is a crack between rounded brushes, which must not extend the measured range. */
const MIN_MEASURED_WIDTH = 0.1

const isMeasurable = (polygon: readonly Vec3[]): boolean =>
  computePolygonArea(polygon.flat()) > MIN_MEASURED_WIDTH * length(getBoxSize(computePointsBox(polygon)))

/**
 * For each of `faces`, which are measured together, the vertices of its visible part. If none has one, or without
 * `visibleArea`, those of the whole face.
 */
export const getMeasuredVertices = defineTask(function* (
  faces: readonly ResolvedFace[],
  visibleArea: VisibleAreaQuery | undefined,
): Task<(readonly Vec3[])[]> {
  const visible = visibleArea
    ? yield* mapTask(faces, (face) => visibleArea.findVisiblePolygons(face).filter(isMeasurable).flat())
    : []
  return visible.some((vertices) => vertices.length > 0) ? visible : faces.map(({ polygon }) => polygon)
})

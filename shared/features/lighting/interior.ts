import type { Task } from '../../base/task.ts'
import type { MapDocument } from '../../document/document.ts'
import type { Id } from '../../document/id-table.ts'
import { expandBounds, growBox, unpackBounds } from '../../geometry/box.ts'
import { getFloodOrigin } from '../leaks/find-leak.ts'
import { BspPartition, SOLID_LEAF } from '../leaks/partition.ts'
import { createSealingSolid } from '../leaks/sealing-solids.ts'
import { CellUnionFind } from '../leaks/union-find.ts'
import type { MapLights } from './map-lights.ts'
import type { SceneFace } from './scene-types.ts'
import type { LightScene } from './scene.ts'

const MARGIN = 64
const FACE_PLANE = { data: new Float64Array(4), offset: 0 }

interface HullComponents {
  readonly partition: BspPartition
  readonly components: CellUnionFind
}

/** Which parts of space the compilers keep: those that hold an entity, or all if none does. */
export class Interior {
  /** Rises whenever the result of `isOutside` may have changed. */
  version = 0
  #hull: HullComponents | undefined
  /** It outlives the calls of `update`, which are discarded whenever a light or the camera moves. */
  #hullTask: Task<HullComponents> | undefined
  readonly #staleIds = new Set<Id>()
  /** The components that each entity stands in. */
  readonly #rootsById = new Map<Id, number[]>()
  #occupiedRoots = new Set<number>()

  invalidate(hasNewHull: boolean, entityIds: Iterable<Id>): void {
    if (hasNewHull) this.#hull = this.#hullTask = undefined
    for (const id of entityIds) this.#staleIds.add(id)
  }

  /** Returns whether `version` has risen. */
  *update(doc: MapDocument, scene: LightScene, mapLights: MapLights): Task<boolean> {
    const isNewHull = !this.#hull
    if (isNewHull) {
      const task = (this.#hullTask ??= partitionHull(scene))
      let step = task.next()
      for (; !step.done; step = task.next()) yield step.value
      this.#hull = step.value
      for (const { id } of doc.entities.values()) this.#staleIds.add(id)
    }
    if (!isNewHull && this.#staleIds.size === 0) return false
    const { partition, components } = this.#hull!
    for (const id of this.#staleIds) {
      const entity = doc.entities.get(id)
      // `invalidate` gets the ids of changed entities only, so an origin brush would go stale.
      const origin = entity && mapLights.getEntity(id) && getFloodOrigin(doc, entity, { ignoresOriginBrushes: true })
      const cells = origin ? partition.findCellsAt(origin) : []
      // One on a surface may be on the outside of a wall.
      const roots = cells.includes(SOLID_LEAF) ? [] : cells.map((cell) => components.findRoot(cell))
      if (roots.length > 0) this.#rootsById.set(id, roots)
      else this.#rootsById.delete(id)
    }
    this.#staleIds.clear()
    const previousRoots = this.#occupiedRoots
    this.#occupiedRoots = new Set(this.#rootsById.values().flatMap((roots) => roots))
    const isChanged = isNewHull || previousRoots.symmetricDifference(this.#occupiedRoots).size > 0
    if (isChanged) this.version++
    return isChanged
  }

  /** Valid after `update`. */
  isOutside({ polygon, normal, distance }: SceneFace): boolean {
    const points: number[] = []
    for (const vertex of polygon) points.push(vertex[0], vertex[1], vertex[2])
    FACE_PLANE.data.set(normal)
    FACE_PLANE.data[3] = distance
    return !this.#hull!.partition.facesCell(points, FACE_PLANE, this.#isInside)
  }

  readonly #isInside = (cell: number): boolean =>
    cell !== SOLID_LEAF &&
    (this.#occupiedRoots.size === 0 || this.#occupiedRoots.has(this.#hull!.components.findRoot(cell)))
}

function* partitionHull({ brushes }: LightScene): Task<HullComponents> {
  const walls = [...brushes.values()].filter(({ isSealing }) => isSealing).sort((a, b) => a.id - b.id)
  const bounds = new Float64Array(6)
  for (const { solid } of walls) expandBounds(bounds, solid.data, solid.offset)
  const partition = new BspPartition(growBox(unpackBounds(bounds)!, MARGIN))
  const components = new CellUnionFind()
  const solids = walls.map(({ solid }) => createSealingSolid(solid))
  yield* partition.build(solids, (_, from, to) => components.addPortal(from, to))
  return { partition, components }
}

import { getOwner, type MapDocument } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import type { Id } from '../../document/id-table.ts'
import { computeBounds } from '../../document/solids.ts'
import type { MovementRules } from '../../games/movement-rules.ts'
import { getProfile } from '../../games/profiles.ts'
import { createBoxFromCorners, doBoxesTouch, growBox, moveBox, type Box } from '../../geometry/box.ts'
import { getBoxPlanes, type Plane } from '../../geometry/plane.ts'
import type { SpatialIndex } from '../../geometry/spatial-index.ts'
import { PARALLEL_EPSILON } from '../../geometry/tolerances.ts'
import { add, addScaled, dot, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { containsBox } from '../compile/player-start.ts'
import { computeBevelledPlanes } from './bevels.ts'
import { getBrushRole, type BrushRole } from './brush-roles.ts'

/** A trace stops this far from a surface, as in the games. So a gap of exactly the hull's size is too small. */
const SURFACE_CLEARANCE = 1 / 32
/** A trace that comes nearer than this to a brush hits it. */
const HIT_MARGIN = SURFACE_CLEARANCE / 2
/** The spatial index is queried this far around a trace, and the result serves the following ones. */
const QUERY_MARGIN = 48

export const POINT_HULL: Box = { min: ZERO, max: ZERO }

export interface CollisionBrush {
  readonly role: BrushRole
  readonly owner: Entity
  readonly box: Box
  /** With bevels. Computed on first use. */
  readonly getPlanes: () => readonly Plane[]
}

export interface Trace {
  /** The part of the move that was made, from 0 to 1. */
  readonly fraction: number
  readonly end: Vec3
  /** Of the surface that was hit; `null` if none was. */
  readonly normal: Vec3 | null
}

/** The signed distance from `plane` to the nearest corner of `hull` at `origin`. */
export function getHullDistance({ normal, distance }: Plane, { min, max }: Box, origin: Vec3): number {
  return (
    normal[0] * (origin[0] + (normal[0] > 0 ? min[0] : max[0])) +
    normal[1] * (origin[1] + (normal[1] > 0 ? min[1] : max[1])) +
    normal[2] * (origin[2] + (normal[2] > 0 ? min[2] : max[2])) -
    distance
  )
}

/** `null` if `hull` misses the convex region behind `planes`, or starts inside it. */
function traceBrush(planes: readonly Plane[], hull: Box, start: Vec3, offset: Vec3): Omit<Trace, 'end'> | null {
  let entryFraction = -Infinity
  let exitFraction = 1
  let fraction = 0
  let normal: Vec3 | null = null
  for (const plane of planes) {
    const startDistance = getHullDistance(plane, hull, start)
    const approach = -dot(plane.normal, offset)
    if (startDistance > 0 && (approach <= PARALLEL_EPSILON || startDistance - approach >= HIT_MARGIN)) return null
    const crossing = (startDistance - HIT_MARGIN) / approach
    if (approach < 0) exitFraction = Math.min(exitFraction, crossing)
    else if (startDistance > 0 && crossing > entryFraction) {
      entryFraction = crossing
      fraction = Math.max(0, (startDistance - SURFACE_CLEARANCE) / approach)
      normal = plane.normal
    }
  }
  return normal && entryFraction <= exitFraction ? { fraction, normal } : null
}

/** Box traces and overlap queries on one version of a map. Hidden brushes count, as they do in the game. */
export class CollisionWorld {
  readonly doc: MapDocument
  readonly rules: MovementRules
  readonly #index: SpatialIndex
  readonly #brushesById = new Map<Id, CollisionBrush | null>()
  #lastQuery: { readonly region: Box; readonly brushes: readonly CollisionBrush[] } | undefined
  #bottom: number | undefined

  /** `index` must hold the solids of `doc` for as long as this is used. */
  constructor(doc: MapDocument, index: SpatialIndex) {
    this.doc = doc
    this.rules = getProfile(doc).movement
    this.#index = index
  }

  /** Moves `hull` from `start` by `offset`, up to the first solid brush. */
  trace(hull: Box, start: Vec3, offset: Vec3): Trace {
    const path = createBoxFromCorners(start, add(start, offset))
    const swept = { min: add(path.min, hull.min), max: add(path.max, hull.max) }
    let nearest: Omit<Trace, 'end'> = { fraction: 1, normal: null }
    for (const brush of this.#findCandidates('solid', swept)) {
      const hit = traceBrush(brush.getPlanes(), hull, start, offset)
      if (hit && hit.fraction < nearest.fraction) nearest = hit
    }
    return { fraction: nearest.fraction, normal: nearest.normal, end: addScaled(start, offset, nearest.fraction) }
  }

  /** The brushes of `role` that `hull` at `origin` intersects or touches. */
  findOverlapping(role: BrushRole, hull: Box, origin: Vec3): CollisionBrush[] {
    return this.#findCandidates(role, moveBox(hull, origin)).filter((brush) =>
      brush.getPlanes().every((plane) => getHullDistance(plane, hull, origin) < HIT_MARGIN / 2),
    )
  }

  isClear(hull: Box, origin: Vec3): boolean {
    return this.findOverlapping('solid', hull, origin).length === 0
  }

  /** The lowest Z of any brush. The first call visits all of them. */
  getBottom(): number {
    const { doc } = this
    this.#bottom ??=
      computeBounds(
        doc,
        doc.brushes.values().map(({ id }) => id),
      )?.min[2] ?? 0
    return this.#bottom
  }

  #findCandidates(role: BrushRole, box: Box): CollisionBrush[] {
    if (!this.#lastQuery || !containsBox(this.#lastQuery.region, box)) {
      const region = growBox(box, QUERY_MARGIN)
      const ids = this.#index.findNear(getBoxPlanes(region, SURFACE_CLEARANCE))
      const brushes = ids.flatMap((id) => this.#brushesById.getOrInsertComputed(id, () => this.#createBrush(id)) ?? [])
      this.#lastQuery = { region, brushes }
    }
    return this.#lastQuery.brushes.filter(
      (brush) => brush.role === role && doBoxesTouch(brush.box, box, SURFACE_CLEARANCE),
    )
  }

  #createBrush(id: Id): CollisionBrush | null {
    const brush = this.doc.brushes.get(id)
    const role = brush && getBrushRole(this.doc, brush)
    if (!role) return null
    const solid = this.#index.getSolid(id)!
    let planes: readonly Plane[] | undefined
    return {
      role,
      owner: getOwner(this.doc, brush),
      box: solid.box!,
      getPlanes: () => (planes ??= computeBevelledPlanes(solid)),
    }
  }
}

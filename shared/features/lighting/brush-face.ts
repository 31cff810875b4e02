import { getFace, getTextureName, type Brush } from '../../document/brush.ts'
import type { Id } from '../../document/id-table.ts'
import type { LightModel, SurfaceRules, TextureRules } from '../../games/lighting/light-model.ts'
import { computePointsBox, type Box } from '../../geometry/box.ts'
import type { Plane } from '../../geometry/plane.ts'
import type { Solid } from '../../geometry/solid.ts'
import { scale, type Vec3 } from '../../geometry/vec3.ts'
import type { LuxelGrid } from './baker-types.ts'
import { computeLuxelGrid } from './luxel-grid.ts'
import { getSceneFaceKey, type SceneFace } from './scene-types.ts'

export interface LitBrush {
  readonly brush: Brush
  readonly solid: Solid
  readonly surface: SurfaceRules
  /** By face. */
  readonly textureRules: readonly TextureRules[]
}

/** The back of a liquid's face has the index of its front plus the brush's `faceCount`. */
export function getFacePlane(solid: Solid, faceIndex: number): Plane {
  const plane = solid.getPlane(faceIndex % solid.faceCount)
  return faceIndex < solid.faceCount ? plane : { normal: scale(plane.normal, -1), distance: -plane.distance }
}

/** Most of a map's faces are never lit, so what takes memory is computed on demand. */
export class BrushFace implements SceneFace {
  readonly faceIndex: number
  readonly isTwoSided: boolean
  readonly normal: Vec3
  readonly distance: number
  readonly #owner: LitBrush
  #polygon: readonly Vec3[] | undefined
  #box: Box | undefined
  #fullGrid: LuxelGrid | undefined

  constructor(owner: LitBrush, faceIndex: number) {
    this.#owner = owner
    this.faceIndex = faceIndex
    this.isTwoSided = owner.textureRules[this.#side]!.isTwoSided === true
    const { normal, distance } = getFacePlane(owner.solid, faceIndex)
    this.normal = normal
    this.distance = distance
  }

  get #side(): number {
    return this.faceIndex % this.#owner.solid.faceCount
  }

  get isBack(): boolean {
    return this.faceIndex !== this.#side
  }

  get key(): number {
    return getSceneFaceKey(this.brushId, this.faceIndex)
  }

  get brushId(): Id {
    return this.#owner.brush.id
  }

  get ownerId(): Id {
    return this.#owner.brush.entity
  }

  get texture(): string {
    return getTextureName(this.#owner.brush, this.#side)
  }

  get surface(): SurfaceRules {
    return this.#owner.surface
  }

  get polygon(): readonly Vec3[] {
    if (this.#polygon) return this.#polygon
    const polygon = this.#owner.solid.getPolygon(this.#side)
    return (this.#polygon = this.isBack ? polygon.reverse() : polygon)
  }

  get box(): Box {
    return (this.#box ??= computePointsBox(this.polygon))
  }

  getGrid(model: LightModel, level: number): LuxelGrid {
    if (level === 0 && this.#fullGrid) return this.#fullGrid
    const grid = computeLuxelGrid(model, getFace(this.#owner.brush, this.#side), this.normal, this.polygon, level)
    if (level === 0) this.#fullGrid = grid
    return grid
  }

  releaseShape(): void {
    this.#polygon = undefined
  }
}

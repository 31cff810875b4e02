import { isEqual } from 'es-toolkit'
import type { Brush } from '../../document/brush.ts'
import { getBrushIds, type MapDocument } from '../../document/document.ts'
import { isOmitted } from '../../document/group-tree.ts'
import type { Id } from '../../document/id-table.ts'
import { getBrushSolid } from '../../document/solids.ts'
import type { LightModel, LightRules, SurfaceRules, TextureRules } from '../../games/lighting/light-model.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import type { Box } from '../../geometry/box.ts'
import type { Solid } from '../../geometry/solid.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { getBrushContents, isBlocking, isHullEntity } from '../../queries/contents.ts'
import { isHiddenByFlags } from '../../queries/surface-flags.ts'
import { BrushFace } from './brush-face.ts'
import { hasOmittedLayer, type LightChanges, type MapLights } from './map-lights.ts'
import { getSceneFaceKey, type PassScene, type SceneFace } from './scene-types.ts'
import { getMissingTextureColor } from './texture-color.ts'
import { BrushTracer, SHADOWS_ALL, SHADOWS_DIRECT, SHADOWS_NONE, type TracedBrush } from './tracer.ts'

/** How many revisions `getChangedBoxes` looks back, and how many boxes it gives at most. */
const MAX_LOGGED_CHANGES = 64

/** All faces of an entity share one of these, so that a new `minLight` replaces none of them. */
type SharedSurface = SurfaceRules & { minLight: Vec3; readonly isHull: boolean }

export interface SceneBrush extends TracedBrush {
  readonly brush: Brush
  readonly surface: SurfaceRules
  readonly isLiquid: boolean
  readonly isSealing: boolean
  /** By face. */
  readonly textureRules: readonly TextureRules[]
  /** Filled on demand. */
  readonly faces: (BrushFace | undefined)[]
}

export interface SceneChanges {
  readonly removed: readonly SceneBrush[]
  readonly added: readonly SceneBrush[]
  /** The brushes that have changed, or whose entity or rules have, whether or not they were replaced. */
  readonly affectedIds: Iterable<Id>
  /** The old and new boxes of the brushes that have changed for other faces too, and of the shadow casters among them. */
  readonly boxes: readonly Box[]
  readonly casterBoxes: readonly Box[]
  readonly hasNewHull: boolean
}

const haveSameRules = (a: SceneBrush, b: SceneBrush): boolean =>
  a.surface === b.surface &&
  a.shadowTarget === b.shadowTarget &&
  a.isLiquid === b.isLiquid &&
  a.isSealing === b.isSealing &&
  isEqual(a.textureRules, b.textureRules)

const haveSameShape = ({ solid: a }: SceneBrush, { solid: b }: SceneBrush): boolean =>
  a === b || isEqual(a.getPlanes(), b.getPlanes())

function getShadowTarget(doc: MapDocument, brush: Brush, isLiquid: boolean, surface: SurfaceRules): number {
  if (isLiquid) return surface.isWorld ? SHADOWS_DIRECT : SHADOWS_NONE
  if (isBlocking(doc, brush, 'light')) return SHADOWS_ALL
  return surface.shadows === 'self' ? brush.entity : SHADOWS_NONE
}

export const getSceneFace = (brush: SceneBrush, faceIndex: number): BrushFace =>
  (brush.faces[faceIndex] ??= new BrushFace(brush, faceIndex))

export function isLitFace({ solid, textureRules, isLiquid }: SceneBrush, faceIndex: number): boolean {
  const side = isLiquid && faceIndex >= solid.faceCount ? faceIndex - solid.faceCount : faceIndex
  return textureRules[side]?.isLit === true && solid.getVertexCount(side) > 0
}

/** The brushes that take or block light. */
export class LightScene implements PassScene {
  readonly tracer = new BrushTracer<SceneBrush>()
  readonly skyTracer = new BrushTracer()
  readonly brushes = new Map<Id, SceneBrush>()
  readonly model: LightModel
  geometryRevision = 0
  textureColors: ReadonlyMap<string, Vec3> = new Map()
  readonly #lights: MapLights
  #doc: MapDocument | undefined
  readonly #surfaces = new Map<Id, SharedSurface>()
  /** By material and texture. */
  readonly #textureRules = new Map<string, Map<string, TextureRules>>()
  /** The boxes of the latest revisions. */
  readonly #changeLog: (readonly Box[])[] = []

  constructor(model: LightModel, lights: MapLights) {
    this.model = model
    this.#lights = lights
  }

  get rules(): LightRules {
    return this.#lights.rules
  }

  update(doc: MapDocument, { hasNewRules, hasNewLayers, entityIds }: LightChanges): SceneChanges {
    const previous = this.#doc
    this.#doc = doc
    const hasNewTextureRules = hasNewRules && this.#rereadTextureRules()
    const comparedIds = new Set(previous ? doc.brushes.diffIds(previous.brushes) : [])
    const restyledIds: Id[] = []
    for (const id of entityIds) {
      const surface = this.#surfaces.get(id)
      if (surface) this.#readSurface(doc, id)
      for (const brushId of getBrushIds(doc, id)) {
        if (surface && surface === this.#surfaces.get(id)) restyledIds.push(brushId)
        else comparedIds.add(brushId)
      }
    }
    if (hasNewLayers || hasNewTextureRules) for (const { id } of doc.brushes.values()) comparedIds.add(id)
    const mayOmit = comparedIds.size > 0 && hasOmittedLayer(doc)
    const removed: SceneBrush[] = []
    const added: SceneBrush[] = []
    const reshaped: SceneBrush[] = []
    for (const id of comparedIds) {
      const brush = doc.brushes.get(id)
      const before = this.brushes.get(id)
      const after = brush && !(mayOmit && isOmitted(doc, id)) ? this.#createBrush(doc, brush) : undefined
      const isAlike = before && after && haveSameRules(before, after) && haveSameShape(before, after)
      if (isAlike && before.brush === after.brush) continue
      if (before) {
        removed.push(before)
        if (!isAlike) reshaped.push(before)
        this.brushes.delete(id)
        this.tracer.delete(before)
        this.skyTracer.delete(before)
      }
      if (after) {
        added.push(after)
        if (!isAlike) reshaped.push(after)
        this.brushes.set(id, after)
        this.tracer.add(after)
        if (after.skyFaces && after.shadowTarget === SHADOWS_ALL) this.skyTracer.add(after)
      }
    }
    this.tracer.commit()
    this.skyTracer.commit()
    const casterBoxes = reshaped.filter(({ shadowTarget }) => shadowTarget !== SHADOWS_NONE).map(({ box }) => box)
    if (casterBoxes.length > 0) {
      this.geometryRevision++
      if (casterBoxes.length > MAX_LOGGED_CHANGES) this.#changeLog.length = 0
      else if (this.#changeLog.push(casterBoxes) > MAX_LOGGED_CHANGES) this.#changeLog.shift()
    }
    const hasNewHull = reshaped.some(({ isSealing }) => isSealing)
    const affectedIds = [...comparedIds, ...restyledIds.filter((id) => !comparedIds.has(id))]
    return { removed, added, affectedIds, boxes: reshaped.map(({ box }) => box), casterBoxes, hasNewHull }
  }

  getChangedBoxes(sinceRevision: number): readonly Box[] | null {
    const firstIndex = this.#changeLog.length - (this.geometryRevision - sinceRevision)
    const boxes = firstIndex < 0 ? null : this.#changeLog.slice(firstIndex).flat()
    return boxes && boxes.length <= MAX_LOGGED_CHANGES ? boxes : null
  }

  findFaces(box: Box): SceneFace[] {
    const faces: SceneFace[] = []
    for (const brush of this.tracer.tree.findItems(box).sort((a, b) => a.id - b.id)) {
      for (let index = 0; index < brush.solid.faceCount; index++) {
        if (isLitFace(brush, index)) faces.push(getSceneFace(brush, index))
      }
    }
    return faces
  }

  findCasters(box: Box): Solid[] {
    const casters = this.tracer.tree.findItems(box).filter(({ shadowTarget }) => shadowTarget === SHADOWS_ALL)
    return casters.sort((a, b) => a.id - b.id).map(({ solid }) => solid)
  }

  getFace(key: number): SceneFace | undefined {
    const brushId = Math.floor(key / getSceneFaceKey(1, 0))
    const faceIndex = key - getSceneFaceKey(brushId, 0)
    const brush = this.brushes.get(brushId)
    return brush && isLitFace(brush, faceIndex) ? getSceneFace(brush, faceIndex) : undefined
  }

  getTextureColor(texture: string): Vec3 {
    return this.textureColors.get(getTextureKey(texture)) ?? getMissingTextureColor(this.model.textureGamma)
  }

  /** Returns whether any differ. */
  #rereadTextureRules(): boolean {
    const hasChanged = this.#textureRules
      .entries()
      .some(([material, byTexture]) =>
        byTexture.entries().some(([texture, rules]) => !isEqual(rules, this.rules.readTexture(texture, material))),
      )
    if (hasChanged) this.#textureRules.clear()
    return hasChanged
  }

  #readSurface(doc: MapDocument, ownerId: Id): void {
    const owner = this.#lights.getEntity(ownerId)
    if (!owner) return void this.#surfaces.delete(ownerId)
    const surface = { ...this.rules.readSurface(owner), isHull: isHullEntity(doc, doc.entities.get(ownerId)!) }
    const shared = this.#surfaces.get(ownerId)
    if (shared && isEqual({ ...shared, minLight: surface.minLight }, surface)) shared.minLight = surface.minLight
    else this.#surfaces.set(ownerId, surface)
  }

  #getTextureRules(texture: string, material: string): TextureRules {
    const byTexture = this.#textureRules.getOrInsertComputed(material, () => new Map())
    return byTexture.getOrInsertComputed(texture, () => this.rules.readTexture(texture, material))
  }

  #createBrush(doc: MapDocument, brush: Brush): SceneBrush | undefined {
    const { id, entity: ownerId, slab, firstFace, faceCount } = brush
    if (!this.#surfaces.has(ownerId)) this.#readSurface(doc, ownerId)
    const surface = this.#surfaces.get(ownerId)
    const contents = getBrushContents(doc, brush)
    if (!surface || (contents !== 'solid' && contents !== 'liquid')) return undefined
    const textureRules = Array<TextureRules>(faceCount)
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      const rules = this.#getTextureRules(slab.textures[face]!, slab.materials[face]!)
      const isHidden = isHiddenByFlags(doc.dialect, brush, face - firstFace)
      textureRules[face - firstFace] = isHidden ? { ...rules, isLit: false } : rules
    }
    const isOpaque = textureRules.some((rules) => rules.isOpaque || (rules.isOpaqueInEntity && !surface.isWorld))
    const solid = getBrushSolid(doc, brush)
    const { box } = solid
    if (!box || solid.volume === 0) return undefined
    return {
      id,
      solid,
      box,
      shadowTarget: isOpaque ? getShadowTarget(doc, brush, contents === 'liquid', surface) : SHADOWS_NONE,
      skyFaces: textureRules.some(({ isSky }) => isSky) ? textureRules.map(({ isSky }) => isSky) : null,
      brush,
      surface,
      isLiquid: contents === 'liquid',
      isSealing: isBlocking(doc, brush, 'void'),
      textureRules,
      faces: Array(faceCount),
    }
  }
}

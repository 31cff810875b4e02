import type { Id } from '../../document/id-table.ts'
import { computePointsBox, doBoxesTouch, getDistanceToBox, type Box } from '../../geometry/box.ts'
import type { Solid } from '../../geometry/solid.ts'
import type { BakerShard } from './baker-types.ts'
import { getPlaneKey } from './bounce-patches.ts'
import { getFacePlane } from './brush-face.ts'
import { FaceLight } from './face-light.ts'
import { getReachBox, type LightListener, type LightRecord } from './light-index.ts'
import type { FaceLightmap } from './lightmap-store.ts'
import type { SceneFace } from './scene-types.ts'
import { getSceneFace, isLitFace, type LightScene, type SceneBrush, type SceneChanges } from './scene.ts'
import { doBeamsCrossAny, doesShaftCrossAny } from './shaft.ts'

/** A brush this near a face can change its samples or its normals. */
const NEIGHBOUR_DISTANCE = 2
/** After an edit of more boxes, finding what each affects takes longer than lighting all faces again. */
const MAX_CHANGED_BOXES = 2048
/** More boxes in a light's reach are tested as one. */
const MAX_BOXES_PER_LIGHT = 16
const NO_LIGHTMAP = {
  grid: { sAxis: [0, 0, 0], sOffset: 0, tAxis: [0, 0, 0], tOffset: 0, width: 0, height: 0 },
  bytes: new Uint8Array(),
} as const

export const createRemoval = ({ brushId, faceIndex }: SceneFace): FaceLightmap => ({
  brushId,
  faceIndex,
  ...NO_LIGHTMAP,
})

/** Coplanar faces get the same hash, so that one shard can filter across their seams. */
function hashPlane(solid: Solid, faceIndex: number): number {
  const key = getPlaneKey(getFacePlane(solid, faceIndex))
  const hash = Math.imul(key ^ Math.imul(key / 2 ** 24, 0x85ebca6b), 0x9e3779b1)
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 12
}

/** The faces of one shard, and which of their results each change invalidates. */
export class FaceTable implements LightListener {
  /** The brushes that have work left. */
  readonly dirtyIds = new Set<Id>()
  /** Lightmaps that have yet to be reported. */
  output: FaceLightmap[] = []
  readonly #scene: LightScene
  readonly #shard: BakerShard
  /** A brush gets its entry when it is first lit. */
  readonly #faces = new Map<Id, FaceLight[]>()

  constructor(scene: LightScene, shard: BakerShard) {
    this.#scene = scene
    this.#shard = shard
  }

  getFaces(id: Id): FaceLight[] {
    return this.#faces.getOrInsertComputed(id, () => this.#createFaces(this.#scene.brushes.get(id), []))
  }

  findFaces(predicate: (face: FaceLight) => boolean): FaceLight[] {
    const found: FaceLight[] = []
    for (const faces of this.#faces.values()) for (const face of faces) if (predicate(face)) found.push(face)
    return found
  }

  /** Calls `invalidate` on the faces of the brushes with these `ids`, or of all. */
  invalidateFaces(invalidate: (face: FaceLight) => void, ids: Iterable<Id> = this.#faces.keys()): void {
    for (const id of ids) {
      const faces = this.#faces.get(id)
      faces?.forEach(invalidate)
      if (faces?.length) this.dirtyIds.add(id)
    }
  }

  applySceneChanges(
    { removed, added, boxes, casterBoxes }: SceneChanges,
    findLights: (box: Box) => LightRecord[],
  ): void {
    for (const { id } of added) this.dirtyIds.add(id)
    for (const { id } of removed) {
      const brush = this.#scene.brushes.get(id)
      const faces = this.#createFaces(brush, this.#faces.get(id) ?? [])
      if (brush) this.#faces.set(id, faces)
      else {
        this.#faces.delete(id)
        this.dirtyIds.delete(id)
      }
    }
    if (this.#faces.size === 0) return
    if (boxes.length > MAX_CHANGED_BOXES) return this.invalidateFaces((face) => face.clearSamples(false))
    const { sampleOffset, occlusion } = this.#scene.rules
    for (const box of boxes)
      this.#visitFaces(box, sampleOffset + NEIGHBOUR_DISTANCE, (face) => face.clearSamples(false))
    if (occlusion) {
      for (const box of casterBoxes) {
        this.#visitFaces(box, sampleOffset + occlusion.depth, (face) => void (face.isOcclusionStale = true))
      }
    }
    const boxesByLight = new Map<LightRecord, Box[]>()
    for (const box of casterBoxes) {
      for (const light of findLights(box)) boxesByLight.getOrInsert(light, []).push(box)
    }
    for (const [light, lightBoxes] of boxesByLight) {
      const corners = lightBoxes.flatMap(({ min, max }) => [min, max])
      const { min, max } = computePointsBox(corners)
      this.#retraceThrough(
        light,
        Float64Array.from((lightBoxes.length > MAX_BOXES_PER_LIGHT ? [min, max] : corners).flat()),
      )
    }
  }

  addLight(light: LightRecord): void {
    const { sampleOffset } = this.#scene.rules
    this.#visitFacesInReach(light, (face) => face.mayReceive(light, sampleOffset) && face.pendingLights.push(light) > 0)
  }

  removeLight(light: LightRecord): void {
    this.#visitFacesInReach(light, (face) => face.removeLight(light))
  }

  recolorLight(light: LightRecord): void {
    this.#visitFacesInReach(light, (face) => {
      const isLit = face.hasLight(light)
      if (isLit) face.markChanged()
      return isLit
    })
  }

  /** Keeps each of `oldFaces` whose index is still in use. */
  #createFaces(brush: SceneBrush | undefined, oldFaces: readonly FaceLight[]): FaceLight[] {
    const faces: FaceLight[] = []
    const { index: shardIndex, count, hasBackFaces } = this.#shard
    for (let index = 0; brush && index < brush.solid.faceCount * (hasBackFaces ? 2 : 1); index++) {
      if (!isLitFace(brush, index)) continue
      if (hashPlane(brush.solid, index) % count !== shardIndex) continue
      const face = getSceneFace(brush, index)
      const oldFace = oldFaces.find((other) => other.face.faceIndex === index)
      oldFace?.clearSamples(false)
      faces.push(oldFace ? Object.assign(oldFace, { face }) : new FaceLight(face))
    }
    for (const { face, lightmap } of oldFaces) {
      // A face that has moved to another shard keeps its lightmap until that shard replaces it.
      if (lightmap !== null && !(brush && isLitFace(brush, face.faceIndex))) this.output.push(createRemoval(face))
    }
    return faces.slice()
  }

  #visitFaces(box: Box, margin: number, invalidate: (face: FaceLight) => void): void {
    const ids = this.#scene.tracer.tree.findItems(box, margin).map(({ id }) => id)
    this.invalidateFaces((face) => doBoxesTouch(face.face.box, box, margin) && invalidate(face), ids)
  }

  /** `visit` runs on faces that have samples, and returns whether it has left work. */
  #visitFacesInReach(light: LightRecord, visit: (face: FaceLight) => boolean, accepts?: (box: Box) => boolean): void {
    if (this.#faces.size === 0) return
    const margin = this.#scene.rules.sampleOffset
    for (const { id, box } of this.#scene.tracer.tree.findItems(getReachBox(light), margin)) {
      const faces = this.#faces.get(id)
      if (!faces?.some(({ samples }) => samples) || getDistanceToBox(box, light.origin) > light.tracedReach + margin)
        continue
      if (accepts && !accepts(box)) continue
      for (const face of faces) if (face.samples && visit(face)) this.dirtyIds.add(id)
    }
  }

  /** Has `light` traced again on the faces whose rays to it may cross one of `bounds`. */
  #retraceThrough(light: LightRecord, bounds: Float64Array): void {
    const { emitter } = light
    const { sampleOffset } = this.#scene.rules
    const margin = sampleOffset + 1
    const isCrossed = (box: Box): boolean =>
      emitter.kind === 'sky'
        ? doBeamsCrossAny(box, margin, emitter.directions, bounds)
        : doesShaftCrossAny(box, margin, light.box, bounds)
    const invalidate = (face: FaceLight): boolean =>
      face.mayReceive(light, sampleOffset) &&
      !face.pendingLights.includes(light) &&
      isCrossed(face.face.box) &&
      face.pendingLights.push(light) > 0
    this.#visitFacesInReach(light, invalidate, isCrossed)
  }
}

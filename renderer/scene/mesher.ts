import { hasMaterials } from '#shared/games/dialects.ts'
import type { MapSession } from '#shared/session/map-session.ts'
import { getFace, type Brush } from '#shared/document/brush.ts'
import { getClassAppearance } from '#shared/document/class-appearance.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getClassname, type Entity } from '#shared/document/entity.ts'
import { FACE_SIZE, S_AXIS, S_SCALE, T_AXIS, T_SCALE } from '#shared/document/face-slab.ts'
import type { Id } from '#shared/document/id-table.ts'
import { getEffectiveScale, getTexel, type Projection } from '#shared/document/projection.ts'
import { getObjectSolid } from '#shared/document/solids.ts'
import type { ToolKind } from '#shared/games/texture-rules.ts'
import { getToolKind } from '#shared/games/tool-textures.ts'
import { getBoxCentre } from '#shared/geometry/box.ts'
import type { Solid } from '#shared/geometry/solid.ts'
import { getDominantAxis, scale as scaleVector, type Vec3 } from '#shared/geometry/vec3.ts'
import { getIconKind } from '#shared/queries/entity-icon.ts'
import { getLightColour } from '#shared/queries/lights.ts'
import { getModelReference } from '#shared/queries/model-reference.ts'
import { isHiddenByFlags } from '#shared/queries/surface-flags.ts'
import { getLightmapProjection } from '#shared/texturing/lightmap.ts'
import { getEntityMesh, getPlacedMesh } from '../assets/entity-meshes.ts'
import type { EntityIcon } from './entity-icons.ts'
import {
  DETAIL,
  FULL_BRIGHTNESS,
  getFaceBrightness,
  getFaceStyle,
  getOwnerStyle,
  isWaterTexture,
  NOT_DRAWN,
  OPAQUE,
  POINT_ENTITY,
  UNLIT,
  WATER_COLOUR,
  type FaceStyle,
} from './face-style.ts'
import { IndexLists } from './index-lists.ts'
import { getLetteringOffset, LETTERING_AXES, LETTERING_SCALE_OFFSET } from './lettering.ts'
import { createModelInstance, type ModelDependency, type ModelInstance } from './model-instances.ts'
import type { TextureTable } from './texture-table.ts'

/** Position and texel coordinates. */
export const VERTEX_SIZE = 5
/** Half-Life and Quake have one luxel for this many texels. */
const TEXELS_PER_LUXEL = 16

/** Many objects as one mesh. Each object's vertices stand together, face by face. */
export interface MeshData {
  readonly ids: readonly Id[]
  readonly solids: readonly Solid[]
  /** Each object's first vertex, and at the end the number of vertices. */
  readonly firstVertices: Uint32Array
  /** For each object, 1 if nothing can be seen through any of its faces. */
  readonly opaque: Uint8Array
  readonly vertices: Float32Array
  /** Four bytes per vertex: texture id (two), brightness, and grid axis + 4 × outline kind + style. */
  readonly styles: Uint32Array
  /** The index lists, one after the other, and the length of each. */
  readonly indices: Uint16Array | Uint32Array
  readonly listSizes: Int32Array
  readonly instances: readonly ModelInstance[]
  readonly dependencies: readonly ModelDependency[]
  readonly icons: readonly EntityIcon[]
}

export interface MeshStyle {
  readonly session: MapSession
  readonly table: TextureTable
  /** Vertices carry luxel coordinates in place of texel coordinates. */
  readonly luxels: boolean
  /** Faces that the game does not draw get no triangles. */
  readonly isGameView?: boolean
}

interface MeshMaterial extends FaceStyle {
  readonly material: string
  readonly id: number
  readonly toolKind: ToolKind | undefined
}

export function meshObjects(doc: MapDocument, objects: Iterable<Id>, style: MeshStyle): MeshData {
  const ids: Id[] = []
  const solids: Solid[] = []
  let vertexCount = 0
  for (const id of objects) {
    const solid = getObjectSolid(doc, id)
    if (!solid?.volume) continue
    ids.push(id)
    solids.push(solid)
    for (let face = 0; face < solid.faceCount; face++) vertexCount += solid.getVertexCount(face)
  }
  const mesher = new Mesher(doc, style, vertexCount)
  const firstVertices = new Uint32Array(ids.length + 1)
  const opaque = new Uint8Array(ids.length)
  for (let index = 0; index < ids.length; index++) {
    opaque[index] = Number(mesher.add(ids[index]!, solids[index]!))
    firstVertices[index + 1] = mesher.count
  }
  return {
    ids,
    solids,
    firstVertices,
    opaque,
    vertices: mesher.vertices,
    styles: mesher.styles,
    ...mesher.lists.finish(),
    instances: mesher.instances,
    dependencies: mesher.dependencies,
    icons: mesher.icons,
  }
}

/** Gives a face's vertices, which stand from `first` on, the texels of another projection. */
export function writeTexels(
  vertices: Float32Array,
  first: number,
  solid: Solid,
  face: number,
  projection: Projection,
): void {
  solid
    .getPolygon(face)
    .forEach((vertex, corner) => vertices.set(getTexel(projection, vertex), (first + corner) * VERTEX_SIZE + 3))
}

/** A light's own colour at full brightness, or else `classColour`, which is 0xRRGGBB. */
function getIconColour(doc: MapDocument, entity: Entity, classColour: number): Vec3 {
  const colour = getLightColour(doc, entity)
  const brightest = colour ? Math.max(...colour) : 0
  return brightest > 0
    ? scaleVector(colour!, 255 / brightest)
    : [classColour >> 16, (classColour >> 8) & 255, classColour & 255]
}

/** Every vertex of the map passes through here, so it reads the packed numbers. */
class Mesher {
  readonly vertices: Float32Array
  readonly styles: Uint32Array
  readonly lists: IndexLists
  readonly instances: ModelInstance[] = []
  readonly dependencies: ModelDependency[] = []
  readonly icons: EntityIcon[] = []
  count = 0
  readonly #doc: MapDocument
  readonly #style: MeshStyle
  readonly #materials = new Map<string, MeshMaterial>()
  readonly #owners = new Map<Id, ReturnType<typeof getOwnerStyle>>()

  constructor(doc: MapDocument, style: MeshStyle, vertexCount: number) {
    this.#doc = doc
    this.#style = style
    this.vertices = new Float32Array(vertexCount * VERTEX_SIZE)
    this.styles = new Uint32Array(vertexCount)
    this.lists = new IndexLists(vertexCount)
  }

  /** Returns whether all the object's faces are opaque. */
  add(id: Id, solid: Solid): boolean {
    this.lists.addEdges(solid, this.count)
    const brush = this.#doc.brushes.get(id)
    return brush ? this.#addBrush(brush, solid) : this.#addPointEntity(this.#doc.entities.get(id)!, solid)
  }

  /** Around a model, a sprite or an icon, the box keeps only its edges. */
  #addPointEntity(entity: Entity, solid: Solid): boolean {
    const [doc, { session, table }, { id }] = [this.#doc, this.#style, entity]
    const reference = getModelReference(doc, entity)
    if (reference) this.dependencies.push({ reference, mesh: getEntityMesh(session, reference) })
    const placed = getPlacedMesh(session, doc, entity)
    if (placed) this.instances.push(createModelInstance(id, solid.box!, placed))
    const { colour } = getClassAppearance(doc, getClassname(entity))
    const kind = placed ? null : getIconKind(doc, entity)
    if (kind)
      this.icons.push({ id, kind, centre: getBoxCentre(solid.box!), colour: getIconColour(doc, entity, colour) })
    const [texture, pass] = [table.getColourId(colour), placed || kind ? null : OPAQUE]
    for (let face = 0; face < solid.faceCount; face++) this.#addFace(solid, face, texture, pass, POINT_ENTITY * 4)
    return pass === OPAQUE
  }

  #addBrush(brush: Brush, solid: Solid): boolean {
    const { dialect, entities } = this.#doc
    const { luxels, isGameView, table } = this.#style
    let owner = this.#owners.get(brush.entity)
    if (!owner) this.#owners.set(brush.entity, (owner = getOwnerStyle(entities.get(brush.entity)!)))
    const { numbers, textures, materials } = brush.slab
    const style = (brush.detail ? DETAIL : owner.kind) * 4 + owner.style
    const unit = luxels ? 1 / TEXELS_PER_LUXEL : 1
    let isOpaque = true
    for (let face = 0; face < solid.faceCount; face++) {
      const index = brush.firstFace + face
      const meshMaterial = this.#getMaterial(textures[index]!, materials[index]!)
      const first = this.count
      const { toolKind } = meshMaterial
      const isWater = owner.isLiquid && toolKind === 'trigger'
      const isLettered = toolKind !== undefined && toolKind !== 'sky' && !isWater
      const notDrawn = !toolKind && isHiddenByFlags(dialect, brush, face) ? NOT_DRAWN : 0
      const pass = owner.pass || (notDrawn ? OPAQUE : meshMaterial.pass)
      const isOmitted = isGameView && (isLettered || notDrawn)
      const texture = isWater ? table.getColourId(WATER_COLOUR) : meshMaterial.id
      isOpaque &&= pass === OPAQUE && !isOmitted
      this.#addFace(solid, face, texture, isOmitted ? null : pass, style | meshMaterial.style | notDrawn)
      if (isLettered) {
        const axes = getLetteringOffset(solid, face)
        this.#writeTexelAxis(solid, face, first * VERTEX_SIZE + 3, LETTERING_AXES, axes, LETTERING_SCALE_OFFSET, 1)
        this.#writeTexelAxis(solid, face, first * VERTEX_SIZE + 4, LETTERING_AXES, axes + 4, LETTERING_SCALE_OFFSET, 1)
        continue
      }
      const offset = index * FACE_SIZE
      if (luxels && hasMaterials(dialect)) {
        const [, scale, rotation] = getFace(brush, face).extras!
        writeTexels(
          this.vertices,
          first,
          solid,
          face,
          getLightmapProjection(solid.getPlane(face).normal, scale, rotation),
        )
        continue
      }
      this.#writeTexelAxis(solid, face, first * VERTEX_SIZE + 3, numbers, offset + S_AXIS, offset + S_SCALE, unit)
      this.#writeTexelAxis(solid, face, first * VERTEX_SIZE + 4, numbers, offset + T_AXIS, offset + T_SCALE, unit)
    }
    return isOpaque
  }

  #getMaterial(texture: string, material: string): MeshMaterial {
    let meshMaterial = this.#materials.get(texture)
    if (meshMaterial?.material !== material) {
      const { pass, style } = getFaceStyle(this.#doc, texture, material)
      meshMaterial = {
        pass,
        style,
        material,
        id: this.#style.table.getTextureId(texture, isWaterTexture(this.#doc, texture) ? WATER_COLOUR : undefined),
        toolKind: getToolKind(this.#doc, texture),
      }
      this.#materials.set(texture, meshMaterial)
    }
    return meshMaterial
  }

  #addFace(solid: Solid, face: number, texture: number, pass: number | null, style: number): void {
    const { data } = solid
    const { vertices, styles, count: first } = this
    const plane = solid.getPlaneOffset(face)
    const nx = data[plane]!
    const ny = data[plane + 1]!
    const nz = data[plane + 2]!
    const brightness = style & UNLIT ? FULL_BRIGHTNESS : getFaceBrightness(nx, ny, nz)
    const packedStyle = texture | (brightness << 16) | ((getDominantAxis(nx, ny, nz) + style) << 24)
    const count = solid.getVertexCount(face)
    for (let corner = 0, from = solid.getVertexOffset(face); corner < count; corner++, from += 3) {
      const to = (first + corner) * VERTEX_SIZE
      vertices[to] = data[from]!
      vertices[to + 1] = data[from + 1]!
      vertices[to + 2] = data[from + 2]!
      styles[first + corner] = packedStyle
    }
    if (pass !== null) this.lists.addTriangles(pass, first, count)
    this.count += count
  }

  /** Writes one texel coordinate, times `unit`, of each of the face's vertices. The shift stands right after its axis. */
  #writeTexelAxis(
    solid: Solid,
    face: number,
    to: number,
    numbers: Float64Array,
    axis: number,
    scale: number,
    unit: number,
  ): void {
    const { data } = solid
    const rate = unit / getEffectiveScale(numbers[scale]!)
    const start = solid.getVertexOffset(face)
    const end = start + solid.getVertexCount(face) * 3
    for (let from = start, offset = to; from < end; from += 3, offset += VERTEX_SIZE) {
      const along =
        data[from]! * numbers[axis]! + data[from + 1]! * numbers[axis + 1]! + data[from + 2]! * numbers[axis + 2]!
      this.vertices[offset] = along * rate + numbers[axis + 3]! * unit
    }
  }
}

import type { Task } from '../../base/task.ts'
import { getFace, type Brush } from '../../document/brush.ts'
import { getBrushIds, getEntitiesInOrder, isPointEntity, type MapDocument } from '../../document/document.ts'
import { getClassname, getProperty, getVector, isWorldspawn, type Entity } from '../../document/entity.ts'
import { isOmitted } from '../../document/group-tree.ts'
import { getTexelCoordinate } from '../../document/projection.ts'
import type { Selection } from '../../document/selection.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { findNeighbours, isFaceOccluded } from '../../geometry/occlusion.ts'
import { getProfile } from '../../games/profiles.ts'
import type { Solid } from '../../geometry/solid.ts'
import { SpatialIndex } from '../../geometry/spatial-index.ts'
import { getCosineAndSine, readVec3, type Vec3 } from '../../geometry/vec3.ts'
import { getOrientation } from '../../queries/orientation.ts'
import { isFaceUnreachable, type BakedLight } from './baked-light.ts'
import { createMaterialLookup, type ExportMaterial } from './materials.ts'
import type { ModelFormat } from './model-files.ts'

/** Where each number of a corner stands: its position, then its texel. */
export const CORNER_TEXEL = 3
export const CORNER_SIZE = 5
/** Likewise for a face: its normal, its number of corners, its brush's id and its index in the brush. */
export const FACE_CORNERS = 3
export const FACE_BRUSH = 4
export const FACE_INDEX = 5
export const MESH_FACE_SIZE = 6

/** The convex faces of one node that have one skin. Corners run anticlockwise as seen from outside. */
export interface ExportMesh<Numbers = Float64Array> {
  readonly material: ExportMaterial
  readonly faces: Numbers
  readonly corners: Numbers
}

/** An entity. Y is up: the map's X, Y and Z have become X, -Z and Y. */
export interface ModelNode {
  /** No two are the same. */
  readonly name: string
  readonly keys: Readonly<Record<string, string>>
  /** Of a point entity. Meshes stand in the world's coordinates. */
  readonly transform: { readonly position: Vec3; readonly quaternion: [number, number, number, number] } | null
  readonly meshes: readonly ExportMesh[]
}

export interface ModelOptions {
  /** `null` for the whole map, less the layers that are omitted from exports. */
  readonly selection: Selection | null
  /** The length of a map unit in the model. */
  readonly scale: number
  /** Keeps the faces that other brushes of their entity cover completely. */
  readonly keepsOccluded: boolean
  /** With it, the whole map loses the world's faces that face the void, unless `keepsOccluded`. */
  readonly light?: BakedLight
}

const BRUSHES_PER_STEP = 128

interface ExportBrush {
  readonly brush: Brush
  readonly solid: Solid
  readonly materials: readonly (ExportMaterial | null)[]
}

/** What is drawn of it decides: water hides only water, and glass and grates hide nothing. */
function getOccluderKind({ materials }: ExportBrush): 'solid' | 'liquid' | null {
  const drawn = materials.filter((skin) => skin !== null)
  if (drawn.length === 0 || drawn.some(({ alpha }) => alpha !== 'opaque')) return null
  return drawn.some(({ isLiquid }) => isLiquid) ? 'liquid' : 'solid'
}

function addFace(
  { faces, corners }: ExportMesh<number[]>,
  { brush, solid }: ExportBrush,
  face: number,
  scale: number,
): void {
  const { s, t } = getFace(brush, face).projection
  const normal = readVec3(solid.data, solid.getPlaneOffset(face))
  const count = solid.getVertexCount(face)
  faces.push(normal[0], normal[2], 0 - normal[1], count, brush.id, face)
  for (let corner = 0; corner < count; corner++) {
    const point = readVec3(solid.data, solid.getVertexOffset(face) + corner * 3)
    corners.push(
      point[0] * scale,
      point[2] * scale,
      0 - point[1] * scale,
      getTexelCoordinate(s, point),
      getTexelCoordinate(t, point),
    )
  }
}

/** Yields the number of brushes that it has dealt with, each of which counts twice. */
function* buildMeshes(
  doc: MapDocument,
  brushes: readonly Brush[],
  skinsFor: (brush: Brush) => (ExportMaterial | null)[],
  { selection, scale, keepsOccluded, light }: ModelOptions,
): Generator<number, ExportMesh[], void> {
  const isWhole = ({ id }: Brush): boolean => !selection || selection.objects.has(id)
  const index = new SpatialIndex()
  const parts: ExportBrush[] = []
  const kinds: ReturnType<typeof getOccluderKind>[] = []
  for (const [at, brush] of brushes.entries()) {
    const part = { brush, solid: getBrushSolid(doc, brush), materials: skinsFor(brush) }
    parts.push(part)
    kinds.push(keepsOccluded || !isWhole(brush) ? null : getOccluderKind(part))
    if (kinds[at]) index.set(at, part.solid)
    if (at % BRUSHES_PER_STEP === 0) yield at
  }
  const meshes = new Map<ExportMaterial, ExportMesh<number[]>>()
  for (const [at, part] of parts.entries()) {
    const { brush, solid, materials } = part
    if (at % BRUSHES_PER_STEP === 0) yield parts.length + at
    if (solid.volume === 0) continue
    const near = findNeighbours(index, solid).filter((other) => other !== at)
    const covers = near
      .filter((other) => kinds[other] === 'solid' || kinds[at] === 'liquid')
      .map((other) => parts[other]!.solid)
    for (const [face, skin] of materials.entries()) {
      if (!skin || solid.getVertexCount(face) < 3) continue
      if (light && isFaceUnreachable(light, brush.id, face)) continue
      if (isWhole(brush) ? isFaceOccluded(solid, face, covers) : !selection!.faces.get(brush.id)!.includes(face))
        continue
      if (!meshes.has(skin)) meshes.set(skin, { material: skin, faces: [], corners: [] })
      addFace(meshes.get(skin)!, part, face, scale)
    }
  }
  return Array.from(meshes.values(), ({ material, faces, corners }) => ({
    material,
    faces: new Float64Array(faces),
    corners: new Float64Array(corners),
  }))
}

/** Turns the node's X to where the entity points: roll about X, then pitch about Z, then yaw about Y. */
function getNodeTransform(doc: MapDocument, entity: Entity, scale: number): ModelNode['transform'] {
  const [x, y, z] = getVector(entity, 'origin')
  const { yaw, pitch, roll } = getOrientation(doc, entity)
  const [[cy, sy], [cp, sp], [cr, sr]] = [
    getCosineAndSine(yaw / 2),
    getCosineAndSine(pitch / 2),
    getCosineAndSine(roll / 2),
  ]
  return {
    position: [x * scale, z * scale, 0 - y * scale],
    quaternion: [
      cy * cp * sr + sy * sp * cr,
      sy * cp * cr + cy * sp * sr,
      cy * sp * cr - sy * cp * sr,
      cy * cp * cr - sy * sp * sr,
    ],
  }
}

/** One node for each entity that has a part in the export, with the faces that the game would draw. */
export function* buildExportModel(doc: MapDocument, options: ModelOptions): Task<ModelNode[]> {
  const { selection, scale } = options
  const isWanted = (id: number): boolean =>
    selection ? selection.objects.has(id) || selection.faces.has(id) : !isOmitted(doc, id)
  const skinsIn = createMaterialLookup(doc)
  const { worldClasses } = getProfile(doc).solidity
  const nodes: ModelNode[] = []
  let done = 0
  for (const [number, entity] of getEntitiesInOrder(doc).entries()) {
    const members = getBrushIds(doc, entity.id)
    const brushes = members.filter(isWanted).map((id) => doc.brushes.get(id)!)
    if (members.length ? brushes.length === 0 : !isWanted(entity.id)) continue
    // A selection is seen from all sides, and other entities may move out of a wall.
    const keepsUnreachable = selection || options.keepsOccluded || !worldClasses.test(getClassname(entity))
    const light = keepsUnreachable ? undefined : options.light
    const meshing = buildMeshes(doc, brushes, skinsIn(entity), { ...options, light })
    let step = meshing.next()
    for (; !step.done; step = meshing.next()) yield (done + step.value / 2) / doc.brushes.size
    done += members.length
    const label = getProperty(entity, 'targetname') || getProperty(entity, '_tb_name')
    nodes.push({
      name:
        number === 0 && isWorldspawn(entity)
          ? 'worldspawn'
          : [getClassname(entity), label, number].filter((part) => part || part === 0).join('_'),
      keys: Object.fromEntries(entity.keys.map(({ key, value }) => [key, value])),
      transform: isPointEntity(doc, entity) ? getNodeTransform(doc, entity, scale) : null,
      meshes: step.value,
    })
  }
  return nodes
}

export const countModelFaces = (nodes: readonly ModelNode[]): number =>
  nodes.flatMap(({ meshes }) => meshes).reduce((count, { faces }) => count + faces.length / MESH_FACE_SIZE, 0)

/** Throws if a model of `format` would hold nothing of `nodes`. Only glTF holds point entities. */
export function requireModelContent(nodes: readonly ModelNode[], format: ModelFormat): void {
  if (nodes.some(({ meshes, transform }) => meshes.length > 0 || (format === 'glb' && transform))) return
  const omitted = format === 'glb' ? 'Sky, triggers' : 'Point entities, sky, triggers'
  throw new Error(`There is no visible face to export. ${omitted} and tool textures are left out.`)
}

export const collectMaterials = (nodes: readonly ModelNode[]): ExportMaterial[] => [
  ...new Set(nodes.flatMap(({ meshes }) => meshes.map(({ material }) => material))),
]

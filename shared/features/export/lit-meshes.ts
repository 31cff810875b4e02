// glTF has no lightmap slot, so the light becomes vertex colours, which every viewer multiplies the texture by.
// Baking both into atlases would take 256 texels for each luxel, or blur the textures. This way they stay sharp and
// tiled, and only changes of light cost vertices.
import type { Task } from '../../base/task.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { sampleLightmap, type Lightmap } from '../lighting/lightmap-store.ts'
import { isFaceUnreachable, type BakedLight } from './baked-light.ts'
import { getExportImageSize, type ExportImages } from './images.ts'
import { LitTexture, type TextureVariant } from './lit-texture.ts'
import { readFaces, type MeshFace } from './mesh-faces.ts'
import { countModelFaces, type ExportMesh, type ModelNode } from './model.ts'
import { createLightTolerances, subdivideFace, type FaceVertex } from './subdivide-face.ts'

/** The triangles of one mesh that use one image. `colors` is empty if the variant has no vertex colours. */
export interface LitPrimitive {
  readonly positions: number[]
  readonly uvs: number[]
  readonly colors: number[]
  readonly indices: number[]
}

export type LitMeshes = ReadonlyMap<ExportMesh, ReadonlyMap<TextureVariant, LitPrimitive>>

/** The factor with which the lit view draws a face that no light can reach. */
const UNREACHABLE_FACTOR = 0.5

/** The face's lightmap, with a grid in the model's coordinates; `null` if the game draws the face without light. */
function findLightmap(light: BakedLight, { brushId, faceIndex }: MeshFace, scale: number): Lightmap | null {
  if (isFaceUnreachable(light, brushId, faceIndex)) {
    const grid = { sAxis: ZERO, sOffset: 0, tAxis: ZERO, tOffset: 0, width: 1, height: 1 }
    return { grid, bytes: new Uint8Array(3).fill(UNREACHABLE_FACTOR / light.rules.display.byteScale) }
  }
  const lightmap = light.store.get(brushId, faceIndex)
  if (!lightmap) return null
  const { grid, bytes } = lightmap
  const toModelAxis = ([x, y, z]: Vec3): Vec3 => [x / scale, z / scale, -y / scale]
  return { grid: { ...grid, sAxis: toModelAxis(grid.sAxis), tAxis: toModelAxis(grid.tAxis) }, bytes }
}

/** Adds the triangle fans of one face. */
function addFans(
  primitives: Map<TextureVariant, LitPrimitive>,
  variant: TextureVariant,
  fans: readonly (readonly FaceVertex[])[],
  getLight: (vertex: FaceVertex) => Vec3 = () => ZERO,
): void {
  const { positions, uvs, colors, indices } = primitives.getOrInsertComputed(variant, () => ({
    positions: [],
    uvs: [],
    colors: [],
    indices: [],
  }))
  const { vertexColors } = variant
  const vertexIndices = new Map<FaceVertex, number>()
  function addVertex(vertex: FaceVertex): number {
    positions.push(...vertex.position)
    uvs.push(...vertex.uv)
    if (vertexColors) colors.push(...getLight(vertex).map((byte, channel) => vertexColors[channel * 256 + byte]!))
    return uvs.length / 2 - 1
  }
  for (const fan of fans) {
    const ids = fan.map((vertex) => vertexIndices.getOrInsertComputed(vertex, addVertex))
    for (let corner = 2; corner < ids.length; corner++) indices.push(ids[0]!, ids[corner - 1]!, ids[corner]!)
  }
}

/** `scale` is the one that `nodes` were built with. */
export function* buildLitMeshes(
  nodes: readonly ModelNode[],
  images: ExportImages,
  light: BakedLight,
  scale: number,
): Task<LitMeshes> {
  const tolerances = createLightTolerances(light.rules.display)
  const textures = new Map<string, LitTexture>()
  const litMeshes = new Map<ExportMesh, Map<TextureVariant, LitPrimitive>>()
  const faceCount = countModelFaces(nodes)
  let doneCount = 0
  for (const mesh of nodes.flatMap(({ meshes }) => meshes)) {
    const key = getTextureKey(mesh.material.texture)
    const isOpaque = mesh.material.alpha === 'opaque'
    const texture = textures.getOrInsertComputed(
      `${isOpaque} ${key}`,
      () => new LitTexture(images.get(key), light.rules.display, isOpaque),
    )
    const primitives = litMeshes.getOrInsert(mesh, new Map())
    for (const face of readFaces(mesh, getExportImageSize(images, key))) {
      yield doneCount++ / faceCount
      const lightmap = findLightmap(light, face, scale)
      const unlitVariant = lightmap ? texture.getFullbrightVariant() : texture.getPlainVariant()
      if (unlitVariant) addFans(primitives, unlitVariant, [face.vertices])
      if (!lightmap) continue
      const samples = new Map<FaceVertex, Vec3>()
      const getLight = (vertex: FaceVertex): Vec3 =>
        samples.getOrInsertComputed(vertex, () => sampleLightmap(lightmap, vertex.position))
      const fansByVariant = Map.groupBy(subdivideFace(face.vertices, lightmap, tolerances), (fan) =>
        texture.getLitVariant(fan.reduce((maxByte, vertex) => Math.max(maxByte, ...getLight(vertex)), 0)),
      )
      for (const [variant, fans] of fansByVariant) addFans(primitives, variant, fans, getLight)
    }
  }
  return litMeshes
}

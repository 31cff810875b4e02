import {
  Document,
  WebIO,
  type Accessor,
  type Extension,
  type Material,
  type Primitive,
  type Texture,
  type TypedArray,
} from '@gltf-transform/core'
import type { TextureImage, TextureSize } from '../../base/texture-image.ts'
import { encodePng } from '../../formats/images/png.ts'
import { getTextureKey } from '../../games/texture-names.ts'
import { getExportImageSize, type ExportImages } from './images.ts'
import type { ExportMaterial } from './materials.ts'
import { getUvExcess } from './mesh-faces.ts'
import {
  collectMaterials,
  CORNER_SIZE,
  CORNER_TEXEL,
  FACE_CORNERS,
  MESH_FACE_SIZE,
  type ExportMesh,
  type ModelNode,
} from './model.ts'

const ALPHA_MODES = { opaque: 'OPAQUE', 'cut-out': 'MASK', blended: 'BLEND' } as const
/** The highest 16-bit index is reserved. */
const MAX_UINT16_INDICES = 0xffff

export const getIndexArrayType = (vertexCount: number): typeof Uint16Array | typeof Uint32Array =>
  vertexCount > MAX_UINT16_INDICES ? Uint32Array : Uint16Array

export const addTexture = (gltf: Document, name: string, image: TextureImage): Texture =>
  gltf.createTexture(name).setMimeType('image/png').setImage(encodePng(image))

export const addMaterial = (gltf: Document, source: ExportMaterial, texture: Texture | null): Material =>
  gltf
    .createMaterial(source.texture)
    .setMetallicFactor(0)
    .setAlphaMode(ALPHA_MODES[source.alpha])
    .setAlpha(source.opacity)
    .setBaseColorTexture(texture)

export const addAccessor = (gltf: Document, type: 'SCALAR' | 'VEC2' | 'VEC3', array: TypedArray): Accessor =>
  gltf
    .createAccessor('', gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer())
    .setType(type)
    .setArray(array)

function addPrimitive(gltf: Document, { faces, corners }: ExportMesh, { width, height }: TextureSize): Primitive {
  const vertexCount = corners.length / CORNER_SIZE
  const positions = new Float32Array(vertexCount * 3)
  const normals = new Float32Array(vertexCount * 3)
  const uvs = new Float32Array(vertexCount * 2)
  const triangleCount = vertexCount - (2 * faces.length) / MESH_FACE_SIZE
  const indices = new (getIndexArrayType(vertexCount))(triangleCount * 3)
  for (let face = 0, first = 0, index = 0; face < faces.length; face += MESH_FACE_SIZE) {
    const end = first + faces[face + FACE_CORNERS]!
    const excessU = getUvExcess(corners[first * CORNER_SIZE + CORNER_TEXEL]! / width)
    const excessV = getUvExcess(corners[first * CORNER_SIZE + CORNER_TEXEL + 1]! / height)
    for (let corner = first; corner < end; corner++) {
      const offset = corner * CORNER_SIZE
      for (let axis = 0; axis < 3; axis++) {
        positions[corner * 3 + axis] = corners[offset + axis]!
        normals[corner * 3 + axis] = faces[face + axis]!
      }
      uvs[corner * 2] = corners[offset + CORNER_TEXEL]! / width - excessU
      uvs[corner * 2 + 1] = corners[offset + CORNER_TEXEL + 1]! / height - excessV
      if (corner < first + 2) continue
      indices[index++] = first
      indices[index++] = corner - 1
      indices[index++] = corner
    }
    first = end
  }
  return gltf
    .createPrimitive()
    .setAttribute('POSITION', addAccessor(gltf, 'VEC3', positions))
    .setAttribute('NORMAL', addAccessor(gltf, 'VEC3', normals))
    .setAttribute('TEXCOORD_0', addAccessor(gltf, 'VEC2', uvs))
    .setIndices(addAccessor(gltf, 'SCALAR', indices))
}

/** Adds `nodes` to `gltf` as its scene, and returns the binary file. Each entity's keys are its node's extras. */
export function writeNodes(
  gltf: Document,
  nodes: readonly ModelNode[],
  addPrimitives: (mesh: ExportMesh) => Primitive[],
  extensions: (typeof Extension)[] = [],
): Promise<Uint8Array> {
  const scene = gltf.createScene()
  gltf.getRoot().setDefaultScene(scene).getAsset().generator = 'Brushfire'
  for (const { name, keys, transform, meshes } of nodes) {
    const node = gltf.createNode(name).setExtras(keys)
    scene.addChild(node)
    if (transform) node.setTranslation([...transform.position]).setRotation(transform.quaternion)
    if (meshes.length === 0) continue
    const gltfMesh = gltf.createMesh(name)
    for (const primitive of meshes.flatMap(addPrimitives)) gltfMesh.addPrimitive(primitive)
    node.setMesh(gltfMesh)
  }
  // A file may lack a scene, but a scene may not be empty.
  if (nodes.length === 0) scene.dispose()
  return new WebIO().registerExtensions(extensions).writeBinary(gltf)
}

/** A binary glTF file with its images inside. */
export function writeGltf(nodes: readonly ModelNode[], images: ExportImages): Promise<Uint8Array> {
  const gltf = new Document()
  const textures = new Map(Array.from(images, ([key, image]) => [key, addTexture(gltf, key, image)]))
  const materials = new Map(
    collectMaterials(nodes).map((source) => [
      source,
      addMaterial(gltf, source, textures.get(getTextureKey(source.texture)) ?? null),
    ]),
  )
  return writeNodes(gltf, nodes, (mesh) => {
    const primitive = addPrimitive(gltf, mesh, getExportImageSize(images, mesh.material.texture))
    return [primitive.setMaterial(materials.get(mesh.material)!)]
  })
}

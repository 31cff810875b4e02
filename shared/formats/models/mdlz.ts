import { requireIndex, type ModelBytes } from './model-bytes.ts'
import { requireCount, selectIndex, type Model, type ModelMesh, type ModelVariant } from './model.ts'

const VERSION = 14
const HEADER_BYTES = 484
const HEADER = { sequences: 164, textures: 180, skins: 192, bodyParts: 204, vertices: 252, indices: 256, arrays: 260 }
const RECORD = { sequence: 188, texture: 136, bodyPart: 76, model: 132, mesh: 32 }
const MESH_SET_COUNT = 24

/** Reads an `MDLZ` file in its bind pose. The winding of its triangles is not documented. */
export function readNightfireModel(file: ModelBytes, variant: ModelVariant): Model {
  file.requireRange(0, HEADER_BYTES)
  file.requireVersion(4, VERSION)
  const vertexCount = requireCount(file.readInt32(HEADER.vertices), 'vertices')
  const skinCount = requireCount(file.readInt32(HEADER.skins + 4), 'skins')

  /** Each vertex has `stride` numbers in the file, of which the first `size` are used. */
  function readVertices(array: number, stride: number, size: number): Float32Array {
    const start = file.requireRange(file.readInt32(HEADER.arrays + array * 4), vertexCount * stride * 4)
    return Float32Array.from({ length: vertexCount * size }, (_, index) =>
      file.readFloat(start + (Math.floor(index / size) * stride + (index % size)) * 4),
    )
  }

  function readMaterial(reference: number): Omit<ModelMesh, 'indices'> {
    const referenceCount = file.readInt32(HEADER.skins)
    const cell = selectIndex(variant.skin, skinCount) * referenceCount + reference
    const texture =
      reference < referenceCount ? file.readUint16(file.readInt32(HEADER.skins + 8) + cell * 2) : reference
    if (texture >= file.readInt32(HEADER.textures)) return { skin: null, blend: 'opaque' }
    const record = file.readInt32(HEADER.textures + 4) + texture * RECORD.texture
    const material = file.readName(record, 64).toLowerCase()
    return {
      skin: getModelImagePath('models', file.readName(record + 64, 64)),
      blend: (['masked', 'additive'] as const).find((blend) => material.includes(blend)) ?? 'opaque',
    }
  }

  let [meshTotal, triangleTotal, bodyCount] = [0, 0, 1]
  function readMeshSet(offset: number): ModelMesh {
    const meshCount = requireCount(file.readInt32(offset + 4), 'meshes')
    requireCount((meshTotal += meshCount), 'meshes')
    const indices: number[] = []
    for (let mesh = 0; mesh < meshCount; mesh++) {
      const record = file.readInt32(offset + 8) + mesh * RECORD.mesh
      const [first, length] = [file.readUint16(record + 24), file.readUint16(record + 26)]
      requireIndex(first + length, file.readInt32(HEADER.indices) + 1)
      requireCount((triangleTotal += Math.floor(length / 3)), 'triangles')
      const start = file.readInt32(HEADER.arrays) + first * 2
      for (let index = 0; index < length - (length % 3); index++) {
        indices.push(requireIndex(file.readUint16(start + index * 2), vertexCount))
      }
    }
    return { indices: Uint16Array.from(indices), ...readMaterial(file.readInt32(offset)) }
  }

  const meshes: ModelMesh[] = []
  const partCount = requireCount(file.readInt32(HEADER.bodyParts), 'body parts')
  for (let part = 0; part < partCount; part++) {
    const record = file.readInt32(HEADER.bodyParts + 4) + part * RECORD.bodyPart
    const modelCount = requireCount(file.readInt32(record + 64), 'meshes')
    if (modelCount === 0) continue
    const modelIndex = selectIndex(Math.floor(variant.body / bodyCount) % modelCount, modelCount)
    bodyCount *= modelCount
    const modelOffset = file.readInt32(record + 72) + modelIndex * RECORD.model
    for (let slot = 0; slot < MESH_SET_COUNT; slot++) {
      const meshSetOffset = file.readInt32(modelOffset + 36 + slot * 4)
      if (meshSetOffset !== 0) meshes.push(readMeshSet(meshSetOffset))
    }
  }
  if (triangleTotal === 0) throw new Error('it has no triangles')
  const [sequenceCount, sequencesOffset] = [file.readInt32(HEADER.sequences), file.readInt32(HEADER.sequences + 4)]
  return {
    positions: readVertices(1, 4, 3),
    normals: readVertices(2, 4, 3),
    uvs: readVertices(3, 2, 2),
    meshes,
    skinCount,
    bodyCount,
    sequenceNames: file.readSequenceNames(sequencesOffset, sequenceCount, RECORD.sequence),
  }
}

/** The path of the PNG that a model or sprite names, with or without an extension. */
export const getModelImagePath = (directory: 'models' | 'sprites', name: string): string | null =>
  name ? `${directory}/textures/${name.replace(/\.(?:png|bmp|tga)$/i, '')}.png` : null

import { dot } from '../../geometry/vec3.ts'
import { ModelBuilder, type ModelMaterial } from './model-builder.ts'
import { requireIndex, type ModelBytes } from './model-bytes.ts'
import { NO_VARIANTS, requireCount, type Model, type SkinImage } from './model.ts'

export const QUAKE_BSP_VERSION = 29

/** The index of each lump in the header, and the size of its records. */
const LUMPS = {
  textures: [2, 1],
  vertices: [3, 12],
  projections: [6, 40],
  faces: [7, 20],
  edges: [12, 4],
  faceEdges: [13, 4],
  models: [14, 64],
} as const

interface BspMaterial extends ModelMaterial {
  readonly skin: SkinImage | null
}

/** Reads the faces of the first model of a Quake BSP, such as a box of ammunition. */
export function readQuakeBsp(file: ModelBytes, palette: Uint8Array): Model {
  function getRecordOffset(name: keyof typeof LUMPS, index: number): number {
    const [lump, recordSize] = LUMPS[name]
    const recordCount = Math.floor(file.readInt32(8 + lump * 8) / recordSize)
    return file.readInt32(4 + lump * 8) + requireIndex(index, recordCount) * recordSize
  }

  function readMaterial(texture: number): BspMaterial {
    const lumpOffset = getRecordOffset('textures', 0)
    const relativeOffset = file.readInt32(lumpOffset + 4 + requireIndex(texture, file.readInt32(lumpOffset)) * 4)
    // The compiler did not find this texture.
    if (relativeOffset === -1) return { skin: null, blend: 'opaque' }
    const offset = lumpOffset + relativeOffset
    const isMasked = file.readName(offset, 16).startsWith('{')
    return {
      skin: file.readImage(offset + file.readInt32(offset + 24), file.readImageSize(offset + 16), palette, isMasked),
      blend: isMasked ? 'masked' : 'opaque',
    }
  }

  const builder = new ModelBuilder()
  const materials = new Map<number, BspMaterial>()
  const modelOffset = getRecordOffset('models', 0)
  const faceCount = requireCount(file.readInt32(modelOffset + 60), 'triangles')
  for (let face = 0; face < faceCount; face++) {
    const faceOffset = getRecordOffset('faces', file.readInt32(modelOffset + 56) + face)
    const projection = getRecordOffset('projections', file.readUint16(faceOffset + 10))
    const material = materials.getOrInsertComputed(file.readInt32(projection + 32), readMaterial)
    const { width = 1, height = 1 } = material.skin ?? {}
    const corners = Array.from({ length: file.readUint16(faceOffset + 8) }, (_, corner) => {
      // A negative index reverses the edge.
      const edge = file.readInt32(getRecordOffset('faceEdges', file.readInt32(faceOffset + 4) + corner))
      const vertex = file.readUint16(getRecordOffset('edges', Math.abs(edge)) + (edge < 0 ? 2 : 0))
      const position = file.readVector(getRecordOffset('vertices', vertex))
      const projectTexel = (axis: number): number => dot(position, file.readVector(axis)) + file.readFloat(axis + 12)
      return builder.addVertex(position, projectTexel(projection) / width, projectTexel(projection + 16) / height)
    })
    builder.addPolygon(material, corners)
  }
  return builder.build(NO_VARIANTS)
}

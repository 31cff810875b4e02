import type { TextureSize } from '../../base/texture-image.ts'
import type { Id } from '../../document/id-table.ts'
import { readVec3 } from '../../geometry/vec3.ts'
import {
  CORNER_SIZE,
  CORNER_TEXEL,
  FACE_BRUSH,
  FACE_CORNERS,
  FACE_INDEX,
  MESH_FACE_SIZE,
  type ExportMesh,
} from './model.ts'
import type { FaceVertex } from './subdivide-face.ts'

export interface MeshFace {
  readonly brushId: Id
  readonly faceIndex: number
  readonly vertices: readonly FaceVertex[]
}

/** A UV of more repeats than this would lose parts of a texel in 32 bits. */
const MAX_UV_REPEATS = 256

/** The whole repeats to subtract from the UVs of a face, given that of its first corner. */
export const getUvExcess = (uv: number): number => (Math.abs(uv) > MAX_UV_REPEATS ? Math.round(uv) : 0)

/** The faces of the mesh, with UVs for an image of the given size. */
export function* readFaces({ faces, corners }: ExportMesh, { width, height }: TextureSize): Generator<MeshFace> {
  const readU = (offset: number): number => corners[offset + CORNER_TEXEL]! / width
  const readV = (offset: number): number => corners[offset + CORNER_TEXEL + 1]! / height
  for (let faceOffset = 0, offset = 0; faceOffset < faces.length; faceOffset += MESH_FACE_SIZE) {
    const [excessU, excessV] = [getUvExcess(readU(offset)), getUvExcess(readV(offset))]
    const vertices: FaceVertex[] = []
    for (let corner = 0; corner < faces[faceOffset + FACE_CORNERS]!; corner++, offset += CORNER_SIZE)
      vertices.push({ position: readVec3(corners, offset), uv: [readU(offset) - excessU, readV(offset) - excessV] })
    yield { brushId: faces[faceOffset + FACE_BRUSH]!, faceIndex: faces[faceOffset + FACE_INDEX]!, vertices }
  }
}

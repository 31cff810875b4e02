import { mapAxes } from '../../geometry/vec3.ts'
import { ModelBuilder, type ModelMaterial } from './model-builder.ts'
import { requireIndex, type ModelBytes } from './model-bytes.ts'
import { requireCount, selectIndex, type Model, type ModelVariant } from './model.ts'

const VERSION = 6
const HEADER_BYTES = 84
const HEADER = {
  scale: 8,
  translation: 20,
  skins: 48,
  skinSize: 52,
  vertices: 60,
  triangles: 64,
  frames: 68,
  flags: 76,
}
const RECORD = { uv: 12, triangle: 16, poseHeader: 24, bounds: 8 }
const MASKED_FLAG = 1 << 14

/** Skins and frames are each one item, or a timed group of items. Returns the offset of each entry's first item. */
function readGroups(file: ModelBytes, start: number, count: number, itemSize: number, groupPadding: number) {
  const offsets: number[] = []
  let end = start
  for (let entry = 0; entry < count; entry++) {
    const isGroup = file.readInt32(end) !== 0
    const itemCount = isGroup ? file.readInt32(end + 4) : 1
    requireIndex(0, itemCount)
    const first = end + (isGroup ? 8 + groupPadding + itemCount * 4 : 4)
    offsets.push(file.requireRange(first, itemCount * itemSize))
    end = first + itemCount * itemSize
  }
  return { offsets, end }
}

/** Reads an `IDPO` file. */
export function readQuakeModel(file: ModelBytes, variant: ModelVariant, palette: Uint8Array): Model {
  file.requireVersion(4, VERSION)
  const [width, height] = file.readImageSize(HEADER.skinSize)
  const skinCount = requireCount(file.readInt32(HEADER.skins), 'skins')
  const vertexCount = requireCount(file.readInt32(HEADER.vertices), 'vertices')
  const triangleCount = requireCount(file.readInt32(HEADER.triangles), 'triangles')
  const frameCount = requireCount(file.readInt32(HEADER.frames), 'sequences')
  if (frameCount === 0) throw new Error('it has no frames')

  const skins = readGroups(file, HEADER_BYTES, skinCount, width * height, 0)
  const trianglesOffset = skins.end + vertexCount * RECORD.uv
  const framesOffset = trianglesOffset + triangleCount * RECORD.triangle
  const poses = readGroups(file, framesOffset, frameCount, RECORD.poseHeader + vertexCount * 4, RECORD.bounds).offsets
  const poseOffset = poses[selectIndex(variant.sequence, frameCount)]! + RECORD.poseHeader

  const skinOffset = skins.offsets[selectIndex(variant.skin, skinCount)]
  const isMasked = (file.readInt32(HEADER.flags) & MASKED_FLAG) !== 0
  const material: ModelMaterial = {
    skin: skinOffset === undefined ? null : file.readImage(skinOffset, [width, height], palette, isMasked),
    blend: isMasked ? 'masked' : 'opaque',
  }
  const [scale, translation] = [file.readVector(HEADER.scale), file.readVector(HEADER.translation)]
  const builder = new ModelBuilder()
  const addedVertices = new Map<number, number>()

  function getVertex(index: number, facesFront: boolean): number {
    const uvOffset = skins.end + requireIndex(index, vertexCount) * RECORD.uv
    const isShifted = !facesFront && file.readInt32(uvOffset) !== 0
    return addedVertices.getOrInsertComputed(index * 2 + Number(isShifted), () =>
      builder.addVertex(
        mapAxes((axis) => file.readUint8(poseOffset + index * 4 + axis) * scale[axis] + translation[axis]),
        (file.readInt32(uvOffset + 4) + 0.5) / width + (isShifted ? 0.5 : 0),
        (file.readInt32(uvOffset + 8) + 0.5) / height,
      ),
    )
  }

  for (let offset = trianglesOffset; offset < framesOffset; offset += RECORD.triangle) {
    const facesFront = file.readInt32(offset) !== 0
    const corners = [4, 8, 12].map((field) => getVertex(file.readInt32(offset + field), facesFront))
    builder.addPolygon(material, corners)
  }
  const sequenceNames = poses.map((offset) => file.readName(offset + RECORD.bounds, 16))
  return builder.build({ skinCount, bodyCount: 1, sequenceNames })
}

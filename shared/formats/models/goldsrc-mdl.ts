import { readName } from '../../base/range-reader.ts'
import { transformPoint, type Affine } from '../../geometry/affine.ts'
import { composeTransforms } from '../../geometry/transforms.ts'
import { mapAxes, type Vec3 } from '../../geometry/vec3.ts'
import { PALETTE_BYTES } from '../images/palette.ts'
import { ModelBuilder, type ModelMaterial } from './model-builder.ts'
import { ModelBytes, requireIndex } from './model-bytes.ts'
import { requireCount, selectIndex, type Model, type ModelVariant, type SkinImage } from './model.ts'

const VERSION = 10
export const GOLDSRC_HEADER_BYTES = 244
/** Each is the offset of a count, which the offset of its records follows. */
const HEADER = { bones: 140, sequences: 164, textures: 180, bodyParts: 204 }
const SKIN_TABLE = { referenceCount: 192, familyCount: 196, offset: 200 }
const RECORD = { bone: 112, sequence: 176, animation: 12, texture: 80, bodyPart: 76, model: 112, mesh: 20, corner: 8 }
const TEXTURE_FLAGS = { chrome: 2, additive: 0x20, masked: 0x40 }

interface GoldSrcMaterial extends ModelMaterial {
  readonly skin: SkinImage
  /** The game derives the coordinates of such a texture from the view. */
  readonly isChrome: boolean
}

/** Whether the textures and the skin table are in a second file, `<name>T.mdl`. */
export function hasTextureFile(file: ModelBytes): boolean {
  file.requireVersion(4, VERSION)
  return file.readInt32(HEADER.textures) === 0
}

/** Whether `header` starts a file that holds only the textures or animations of another model. */
export function isCompanionFile(header: Uint8Array): boolean {
  const signature = readName(header, 0, 4)
  if (signature !== 'IDST' || header.length < GOLDSRC_HEADER_BYTES) return signature === 'IDSQ'
  return new ModelBytes(header).readInt32(HEADER.bodyParts) === 0
}

/** Translation × Rz × Ry × Rx, with `angles` in radians. */
function createBoneTransform(offset: Vec3, angles: Vec3): Affine {
  const [sx, sy, sz] = mapAxes((axis) => Math.sin(angles[axis]))
  const [cx, cy, cz] = mapAxes((axis) => Math.cos(angles[axis]))
  const rows: Affine['rows'] = [
    [cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz],
    [cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz],
    [-sy, sx * cy, cx * cy],
  ]
  return { rows, offset }
}

/** The offset of the sequence's animation, or else of the first sequence's. `null` if both are in other files. */
function findAnimation(file: ModelBytes, sequence: number): number | null {
  const count = file.readInt32(HEADER.sequences)
  const record = (count ? [selectIndex(sequence, count), 0] : [])
    .map((index) => file.readInt32(HEADER.sequences + 4) + index * RECORD.sequence)
    .find((offset) => file.readInt32(offset + 156) === 0)
  return record === undefined ? null : file.readInt32(record + 124)
}

/** Each bone's transform to model space, in the first frame of `sequence`. */
function readPose(file: ModelBytes, sequence: number): Affine[] {
  const animationOffset = findAnimation(file, sequence)
  const boneCount = requireCount(file.readInt32(HEADER.bones), 'bones')
  const transforms: Affine[] = []
  for (let bone = 0; bone < boneCount; bone++) {
    const record = file.readInt32(HEADER.bones + 4) + bone * RECORD.bone
    const readChannel = (channel: number): number => {
      const animation = (animationOffset ?? 0) + bone * RECORD.animation
      const runOffset = animationOffset === null ? 0 : file.readUint16(animation + channel * 2)
      const delta = runOffset && file.readInt16(animation + runOffset + 2) * file.readFloat(record + 88 + channel * 4)
      return file.readFloat(record + 64 + channel * 4) + delta
    }
    const local = createBoneTransform(
      mapAxes(readChannel),
      mapAxes((axis) => readChannel(axis + 3)),
    )
    const parent = file.readInt32(record + 32)
    transforms.push(parent === -1 ? local : composeTransforms(local, transforms[requireIndex(parent, bone)]!))
  }
  return transforms
}

function readMaterial(file: ModelBytes, texture: number): GoldSrcMaterial {
  requireIndex(texture, file.readInt32(HEADER.textures))
  const record = file.readInt32(HEADER.textures + 4) + texture * RECORD.texture
  const flags = file.readInt32(record + 64)
  const size = file.readImageSize(record + 68)
  const pixelsOffset = file.readInt32(record + 76)
  const palette = file.readBytes(pixelsOffset + size[0] * size[1], PALETTE_BYTES)
  const isMasked = (flags & TEXTURE_FLAGS.masked) !== 0
  return {
    skin: file.readImage(pixelsOffset, size, palette, isMasked),
    blend: isMasked ? 'masked' : flags & TEXTURE_FLAGS.additive ? 'additive' : 'opaque',
    isChrome: (flags & TEXTURE_FLAGS.chrome) !== 0,
  }
}

/** Adds the strips and fans of the mesh at `meshOffset`, which belongs to the submodel at `modelOffset`. */
function addMesh(
  builder: ModelBuilder,
  file: ModelBytes,
  { modelOffset, meshOffset }: { modelOffset: number; meshOffset: number },
  pose: readonly Affine[],
  material: GoldSrcMaterial,
): void {
  const addedVertices = new Map<string, number>()
  function getVertex(corner: number): number {
    const index = requireIndex(file.readUint16(corner), file.readInt32(modelOffset + 80))
    const [normal, s, t] = [file.readUint16(corner + 2), file.readInt16(corner + 4), file.readInt16(corner + 6)]
    return addedVertices.getOrInsertComputed(`${index} ${normal} ${s} ${t}`, () => {
      const bone = requireIndex(file.readUint8(file.readInt32(modelOffset + 84) + index), pose.length)
      const position = transformPoint(pose[bone]!, file.readVector(file.readInt32(modelOffset + 88) + index * 12))
      if (!material.isChrome) return builder.addVertex(position, s / material.skin.width, t / material.skin.height)
      const [x, y] = file.readVector(file.readInt32(modelOffset + 100) + normal * 12)
      return builder.addVertex(position, (x + 1) / 2, (y + 1) / 2)
    })
  }

  let offset = file.readInt32(meshOffset + 4)
  for (let command = file.readInt16(offset); command !== 0; command = file.readInt16(offset)) {
    const [length, first] = [Math.abs(command), offset + 2]
    requireIndex(2, length)
    const corners = Array.from({ length }, (_, corner) => getVertex(first + corner * RECORD.corner))
    if (command < 0) builder.addPolygon(material, corners)
    else {
      for (let last = 2; last < length; last++) {
        const parity = last % 2
        builder.addTriangle(material, corners[last - 2 + parity]!, corners[last - 1 - parity]!, corners[last]!)
      }
    }
    offset = first + length * RECORD.corner
  }
}

/** Reads an `IDST` file. `textureFile` is `file` itself unless `hasTextureFile`. */
export function readGoldSrcModel(file: ModelBytes, variant: ModelVariant, textureFile: ModelBytes): Model {
  const pose = readPose(file, variant.sequence)
  const skinCount = requireCount(textureFile.readInt32(SKIN_TABLE.familyCount), 'skins')
  const materials = new Map<number, GoldSrcMaterial>()
  function getMaterial(reference: number): GoldSrcMaterial {
    const referenceCount = textureFile.readInt32(SKIN_TABLE.referenceCount)
    const cell = selectIndex(variant.skin, skinCount) * referenceCount + requireIndex(reference, referenceCount)
    const texture = textureFile.readInt16(textureFile.readInt32(SKIN_TABLE.offset) + cell * 2)
    return materials.getOrInsertComputed(texture, () => readMaterial(textureFile, texture))
  }

  const builder = new ModelBuilder()
  const partCount = requireCount(file.readInt32(HEADER.bodyParts), 'body parts')
  let [bodyCount, meshTotal] = [1, 0]
  for (let part = 0; part < partCount; part++) {
    const record = file.readInt32(HEADER.bodyParts + 4) + part * RECORD.bodyPart
    const modelCount = requireCount(file.readInt32(record + 64), 'meshes')
    if (modelCount === 0) continue
    bodyCount *= modelCount
    const modelIndex = selectIndex(Math.floor(variant.body / file.readInt32(record + 68)) % modelCount, modelCount)
    const modelOffset = file.readInt32(record + 72) + modelIndex * RECORD.model
    const meshCount = requireCount(file.readInt32(modelOffset + 72), 'meshes')
    requireCount((meshTotal += meshCount), 'meshes')
    for (let mesh = 0; mesh < meshCount; mesh++) {
      const meshOffset = file.readInt32(modelOffset + 76) + mesh * RECORD.mesh
      addMesh(builder, file, { modelOffset, meshOffset }, pose, getMaterial(file.readInt32(meshOffset + 8)))
    }
  }
  const [sequenceCount, sequencesOffset] = [file.readInt32(HEADER.sequences), file.readInt32(HEADER.sequences + 4)]
  const sequenceNames = file.readSequenceNames(sequencesOffset, sequenceCount, RECORD.sequence)
  return builder.build({ skinCount, bodyCount, sequenceNames })
}

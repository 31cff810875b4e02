// Builds Quake's and GoldSrc's models and sprites from their documented layouts, independently of the readers.
import { buildPalette } from './asset-files.ts'

const encodeName = (name: string, length: number): Buffer => Buffer.from(name.padEnd(length, '\0'), 'latin1')
const i32 = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer)
const i16 = (...values: number[]): Buffer => Buffer.from(Int16Array.from(values).buffer)
const f32 = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer)

/** A file that starts with a zeroed header. `append` returns the offset of what it adds. */
function createFile(headerSize: number) {
  const header = Buffer.alloc(headerSize)
  const blocks: Uint8Array[] = [header]
  const append = (...added: Uint8Array[]): number => {
    const offset = blocks.reduce((sum, block) => sum + block.length, 0)
    blocks.push(...added)
    return offset
  }
  return { header, append, finish: () => Buffer.concat(blocks) }
}

interface QuakeModelOptions {
  /** For each skin of 4 × 2 texels, its one palette index. */
  readonly skinColours?: readonly number[]
  /** X, Y and Z as bytes, which are scaled by 2 and moved by -16, -16, 0. Vertex 0 is on the seam. */
  readonly vertices?: readonly (readonly number[])[]
  /** Whether it faces front, then three vertex indices. */
  readonly triangles?: readonly (readonly number[])[]
}

// prettier-ignore
const PYRAMID = {
  vertices: [[0, 0, 0], [16, 0, 0], [16, 16, 0], [0, 16, 0], [8, 8, 16]],
  triangles: [[1, 1, 0, 4], [1, 2, 1, 4], [1, 3, 2, 4], [0, 0, 3, 4]],
}

/** The first skin is a group of two. Frame `stand` is a group of two, and `jump` is 8 units higher. */
export function buildQuakeModel(options: QuakeModelOptions = {}): Buffer {
  const { skinColours = [1, 2], vertices = PYRAMID.vertices, triangles = PYRAMID.triangles } = options
  const buildPose = (name: string, rise: number): Buffer[] => [
    Buffer.alloc(8),
    encodeName(name, 16),
    Buffer.from(vertices.flatMap(([x, y, z]) => [x!, y!, z! + rise, 0])),
  ]
  return Buffer.concat([
    Buffer.from('IDPO'),
    i32(6),
    f32(2, 2, 2, -16, -16, 0, 32, 0, 0, 0),
    i32(skinColours.length, 4, 2, vertices.length, triangles.length, 2, 0, 0, 0),
    ...skinColours.flatMap((colour, index) =>
      index ? [i32(0), Buffer.alloc(8, colour)] : [i32(1, 2), f32(0.1, 0.2), Buffer.alloc(8, colour), Buffer.alloc(8)],
    ),
    ...vertices.map((_, index) => i32(index ? 0 : 32, index % 2, 1)),
    ...triangles.map((triangle) => i32(...triangle)),
    i32(1, 2, 0, 0),
    f32(0.1, 0.2),
    ...buildPose('stand', 0),
    ...buildPose('stand2', 1),
    i32(0),
    ...buildPose('jump', 4),
  ])
}

/**
 * Bone 0 is rotated by 90° about Z, and sequence `jump` raises it by 8. Bone 1, its child at 16 0 0, has the vertices.
 * Body 0 is a strip of two triangles, and body 1 a fan of two. The skins have the palette indices 10 and, masked, 255.
 */
export function buildGoldSrcModel(contents: 'all' | 'geometry' | 'textures' = 'all'): Buffer {
  const { header, append, finish } = createFile(244)
  header.write('IDST')
  header.set(i32(10), 4)
  if (contents !== 'geometry') {
    const textures = [10, 255].flatMap((colour, index) => [
      encodeName('skin.bmp', 64),
      i32(index * 0x40, 4, 2, append(Buffer.alloc(8, colour), buildPalette())),
    ])
    header.set(i32(2, append(...textures), 0, 1, 2, append(i16(0, 1))), 180)
  }
  if (contents === 'textures') return finish()

  const buildBone = (parent: number, ...values: number[]): Buffer =>
    Buffer.concat([encodeName('bone', 32), i32(parent), Buffer.alloc(28), f32(...values, 1, 1, 0.5, 1, 1, 1)])
  header.set(i32(2, append(buildBone(-1, 0, 0, 0, 0, 0, Math.PI / 2), buildBone(0, 16, 0, 0, 0, 0, 0))), 140)
  const sequences = ['idle', 'jump'].flatMap((name, index) => [
    encodeName(name, 124),
    i32(append(i16(0, 0, index * 24, 0, 0, 0), Buffer.alloc(12), Buffer.of(1, 1), i16(16))),
    Buffer.alloc(48),
  ])
  header.set(i32(2, append(...sequences)), 164)
  const [boneIndices, positions] = [append(Buffer.alloc(4, 1)), append(f32(0, 0, 0, 0, 0, 32, 32, 0, 0, 32, 0, 32))]
  const buildSubmodel = (command: number, order: number[]): Buffer[] => {
    const commands = append(i16(command, ...order.flatMap((vertex) => [vertex, 0, vertex, 1]), 0))
    const mesh = append(i32(2, commands, 0, 0, 0))
    return [encodeName('part', 72), i32(1, mesh, 4, boneIndices, positions, 4, boneIndices, positions, 0, 0)]
  }
  const submodels = append(...buildSubmodel(4, [0, 1, 2, 3]), ...buildSubmodel(-4, [0, 1, 3, 2]))
  header.set(i32(1, append(encodeName('body', 64), i32(2, 1, submodels))), 204)
  return finish()
}

/** The top of a box, 32 units a side and 16 high, with a texture of 16 × 16 texels of palette index 3. */
export function buildQuakeBsp(): Buffer {
  const { header, append, finish } = createFile(124)
  header.set(i32(29))
  const addLump = (index: number, ...blocks: Buffer[]): void =>
    header.set(i32(append(...blocks), Buffer.concat(blocks).length), 4 + index * 8)
  addLump(2, i32(1, 8), encodeName('box', 16), i32(16, 16, 40, 0, 0, 0), Buffer.alloc(256, 3))
  addLump(3, f32(0, 0, 16, 0, 32, 16, 32, 32, 16, 32, 0, 16))
  addLump(6, f32(1, 0, 0, 8, 0, -1, 0, 0), i32(0, 0))
  addLump(7, i16(0, 0), i32(0), i16(4, 0), i32(0, -1))
  addLump(12, i16(0, 0, 0, 1, 2, 1, 2, 3, 3, 0))
  addLump(13, i32(1, -2, 3, 4))
  addLump(14, Buffer.alloc(56), i32(0, 1))
  return finish()
}

/** One frame of 2 × 1 texels, with the palette indices 64 and 255, whose top left corner is at -1, 3. */
export function buildSpr({ version = 2, orientation = 2, blendMode = 0, isGroup = false } = {}): Buffer {
  return Buffer.concat([
    Buffer.from('IDSP'),
    i32(version, orientation, ...(version === 2 ? [blendMode] : []), 0, 2, 1, 1, 0, 0),
    ...(version === 2 ? [i16(256), buildPalette()] : []),
    ...(isGroup ? [i32(1, 1), f32(0.1)] : [i32(0)]),
    i32(-1, 3, 2, 1),
    Buffer.of(64, 255),
  ])
}

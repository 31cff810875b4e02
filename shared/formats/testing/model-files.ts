// Builds Nightfire's models and sprites from their documented layouts, with no help from the readers.

const encodePaddedString = (name, length) => Buffer.from(name.padEnd(length, '\0'), 'latin1')
const i32 = (...values) => Buffer.from(Int32Array.from(values).buffer)
const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer)
const f32 = (values) => Buffer.from(Float32Array.from(values).buffer)

/** A pyramid on a 32-unit square, whose tip leans east. A vertex is x, y, z, u and v. */
const PYRAMID = {
  vertices: [
    [-16, -16, 0, 0, 0],
    [16, -16, 0, 1, 0],
    [16, 16, 0, 1, 1],
    [-16, 16, 0, 0, 1],
    [12, 0, 32, 0.5, 0.5],
  ],
  parts: [{ skin: 0, indices: [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4] }],
  textures: ['crate'],
  families: [[0]],
}

/** An MDLZ file with one body group for each of `parts`. `families` gives a texture for each part's `skin`. */
export function buildModel(options = {}) {
  const { vertices, parts, textures, families } = { ...PYRAMID, ...options }
  const header = Buffer.alloc(484)
  const blocks = [header]
  const size = () => blocks.reduce((sum, block) => sum + block.length, 0)
  function add(...more) {
    const offset = size()
    blocks.push(...more)
    return offset
  }
  const set = (at, ...values) => header.set(i32(...values), at)

  header.write('MDLZ')
  set(4, 14)
  set(
    180,
    textures.length,
    add(...textures.flatMap((name) => [encodePaddedString('mdl_basic', 64), encodePaddedString(name, 64), i32(0, 0)])),
  )
  set(192, families[0].length, families.length, add(u16(...families.flat())))
  let first = 0
  const groups = parts.flatMap(({ skin, indices }) => {
    const mesh = add(Buffer.alloc(24), u16(first, indices.length, 0, vertices.length))
    first += indices.length
    const meshSet = add(i32(skin, 1, mesh))
    return [
      encodePaddedString('body', 64),
      i32(1, 1, add(encodePaddedString('part', 32), i32(0, meshSet), Buffer.alloc(23 * 4))),
    ]
  })
  set(204, parts.length, add(...groups))
  set(252, vertices.length, first, add(u16(...parts.flatMap(({ indices }) => indices))))
  set(264, add(f32(vertices.flatMap(([x, y, z]) => [x, y, z, 1]))))
  set(268, add(f32(vertices.flatMap(() => [0, 0, 1, 0]))))
  set(272, add(f32(vertices.flatMap((vertex) => vertex.slice(3)))))
  set(72, size())
  return Buffer.concat(blocks)
}

/** An `.spz` file whose frames have these names. */
export const buildSprite = (...frames) =>
  Buffer.concat([
    Buffer.from('SPZ2'),
    Buffer.of(0, 0, 0, frames.length),
    ...frames.map((name) => encodePaddedString(name, 68)),
  ])

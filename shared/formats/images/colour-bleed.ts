/** A cut-out has holes where its alpha is below this. */
export const MIN_OPAQUE_ALPHA = 128

/**
 * Gives each transparent texel the colour of the nearest visible one, so that filtering and mipmaps put no fringe
 * round a cut-out. Distances wrap at the edges, as textures do.
 */
export function bleedColours(rgba: Uint8Array, width: number): void {
  const count = rgba.length / 4
  const coloured = new Uint8Array(count)
  const queue = new Uint32Array(count)
  let end = 0
  for (let index = 0; index < count; index++) {
    if (rgba[index * 4 + 3] === 0) continue
    coloured[index] = 1
    queue[end++] = index
  }

  function spread(from: number, to: number): void {
    if (coloured[to]) return
    for (let channel = 0; channel < 3; channel++) rgba[to * 4 + channel] = rgba[from * 4 + channel]!
    coloured[to] = 1
    queue[end++] = to
  }

  for (let next = 0; next < end && end < count; next++) {
    const index = queue[next]!
    const x = index % width
    spread(index, x === 0 ? index + width - 1 : index - 1)
    spread(index, x === width - 1 ? index - x : index + 1)
    spread(index, (index + count - width) % count)
    spread(index, (index + width) % count)
  }
}

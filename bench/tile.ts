const STEP = 8192
/** The first nine are those of the map that the peers were measured on. */
// prettier-ignore
const FIRST_CELLS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1], [2, 0]] as const
const FURTHER_CELLS = [-3, -2, 2].flatMap((up) => [-3, -2, -1, 0, 1, 2, 3].map((across) => [across, up] as const))

const listCells = (times: number) => [...FIRST_CELLS, ...FURTHER_CELLS].slice(0, times - 1)

/** The map with shifted copies of every brush added to its world, up to 31 times in all. Braces must start their lines. */
export function tileMap(text: string, times: number): string {
  const lines = text.split('\n').map((line) => line.trim())
  const brushes: string[] = []
  let depth = 0
  let worldEnd: number | undefined
  lines.forEach((line, index) => {
    if (line.startsWith('{')) depth++
    if (depth === 2 && /^[{}("]/.test(line)) brushes.push(line)
    if (line.startsWith('}') && --depth === 0) worldEnd ??= index
  })
  const copies = listCells(times).map(([across, up]) =>
    brushes
      .join('\n')
      .replaceAll(
        /\( (\S+) (\S+) (\S+) \)/g,
        (_, x: string, y: string, z: string) => `( ${Number(x) + across * STEP} ${Number(y) + up * STEP} ${z} )`,
      ),
  )
  return lines.toSpliced(worldEnd!, 0, ...copies).join('\n')
}

/** Shifted copies of the map's lights, to append to the result of `tileMap`. */
export function tileLights(text: string, times: number): string {
  const lights = (text.match(/^\{\s*(?:"[^\n]*\n)+\}/gm) ?? []).filter((block) => block.includes('"classname" "light'))
  const copies = listCells(times).map(([across, up]) =>
    lights
      .join('\n')
      .replaceAll(
        /"origin" "(\S+) (\S+)/g,
        (_, x: string, y: string) => `"origin" "${Number(x) + across * STEP} ${Number(y) + up * STEP}`,
      ),
  )
  return `\n${copies.join('\n')}\n`
}

import type { Brush } from '../../document/brush.ts'
import { getOwner, type MapDocument } from '../../document/document.ts'
import { getBrushSolid } from '../../document/solids.ts'
import { getMaxSignedDistance, getSignedDistance } from '../../geometry/plane.ts'
import { dot, length, normalize, readVec3, ZERO, type Vec3 } from '../../geometry/vec3.ts'
import { isWorldEntity } from '../../queries/contents.ts'
import { BoxTree } from './box-tree.ts'
import type { LightmapStore } from './lightmap-store.ts'

const PROBE_COLUMNS = ['x', 'y', 'z', 'nx', 'ny', 'nz']
/** A probe is on a face if it is this near, and the cosine between their normals is at least `MIN_COSINE`. */
const MAX_DISTANCE = 0.25
const MIN_COSINE = 0.99

export interface LightProbe {
  readonly position: Vec3
  readonly normal: Vec3
}

/** The numbers in `columns` of each row of a table with a header line. An error begins with `name` and the line. */
export function parseTable(
  text: string,
  name: string,
  columns: readonly string[],
): { line: number; values: number[] }[] {
  const rows = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: index + 1, text: line }))
    .filter((row) => row.text.trim() !== '')
  if (rows.length === 0) throw new Error(`${name}:1: the table has no header line with ${columns.join(' ')}`)
  const separator = rows[0]!.text.includes('\t') ? /\t/ : /(?<=\S) +/
  const splitRow = (row: string): string[] => row.split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'))
  const header = splitRow(rows[0]!.text.toLowerCase())
  const missingColumns = columns.filter((column) => !header.includes(column))
  if (missingColumns.length > 0) {
    throw new Error(
      `${name}:${rows[0]!.line}: the header has no column ${missingColumns.join(', ')}. The first line must name the columns, separated by tabs`,
    )
  }
  return rows.slice(1).map((row) => {
    const cells = splitRow(row.text)
    const values = columns.map((column) => {
      const cell = cells[header.indexOf(column)]
      if (!cell) throw new Error(`${name}:${row.line}: column ${column} has no value`)
      if (Number.isFinite(Number(cell))) return Number(cell)
      throw new Error(`${name}:${row.line}: column ${column} is ${JSON.stringify(cell.slice(0, 40))}, not a number`)
    })
    return { line: row.line, values }
  })
}

export const parseProbes = (text: string, name: string): LightProbe[] =>
  parseTable(text, name, PROBE_COLUMNS).map(({ line, values }) => {
    const normal = readVec3(values, 3)
    if (length(normal) === 0) throw new Error(`${name}:${line}: the normal nx ny nz is zero`)
    return { position: readVec3(values, 0), normal: normalize(normal) }
  })

/**
 * The bytes at each probe: black on a face that is hidden in the game, and `null` on none that takes light. Of coplanar
 * faces the world's counts, and then the last.
 */
export function sampleProbes(doc: MapDocument, store: LightmapStore, probes: readonly LightProbe[]): (Vec3 | null)[] {
  const tree = new BoxTree<Brush>()
  for (const brush of doc.brushes.values()) {
    const { box } = getBrushSolid(doc, brush)
    if (box) tree.add(brush, box)
  }
  tree.commit()
  const getRank = (brush: Brush): number => brush.id + (isWorldEntity(doc, getOwner(doc, brush)) ? doc.nextId : 0)

  return probes.map(({ position, normal }) => {
    const brushes = tree.findItems({ min: position, max: position }, MAX_DISTANCE)
    let best: { color: Vec3; error: number } | undefined
    for (const brush of brushes.sort((a, b) => getRank(b) - getRank(a))) {
      const solid = getBrushSolid(doc, brush)
      if (getMaxSignedDistance(solid.getPlanes(), position) > MAX_DISTANCE) continue
      for (let side = 0; side < solid.faceCount; side++) {
        const plane = solid.getPlane(side)
        const distance = Math.abs(getSignedDistance(plane, position))
        const cosine = dot(plane.normal, normal)
        const faceIndex = cosine > 0 ? side : side + solid.faceCount
        if (distance > MAX_DISTANCE || Math.abs(cosine) < MIN_COSINE || !store.hasResult(brush.id, faceIndex)) continue
        const color = store.sample(brush.id, faceIndex, position)
        const error = distance + 1 - Math.abs(cosine) + (color ? 0 : 1)
        if (!best || error < best.error - 1e-3) best = { color: color ?? ZERO, error }
      }
    }
    return best?.color ?? null
  })
}

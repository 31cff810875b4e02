import type { Task } from '../../base/task.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { MapSyntaxError } from '../map/syntax-error.ts'
import { readLines, readPoint } from './compiler-text.ts'

const MAX_PORTALS = 200_000

/** For each first line, which of the counts after it is that of the portals. Half-Life's files have no such line. */
const PORTAL_COUNT_INDEX = new Map([
  ['PRT1', 1],
  ['PRT1-AM', 1],
  ['PRT2', 2],
  ['ZPRT 1', 1],
])

function readPortal(text: string, line: number, cornerCountAt: number): Vec3[] {
  const [head, ...rest] = text.split('(')
  const corners = rest.map((part) => {
    if (!part.trimEnd().endsWith(')')) throw new MapSyntaxError(line, 'A corner of the portal lacks its ")".')
    return readPoint(part.trimEnd().slice(0, -1), line)
  })
  const count = head!.trim().split(/\s+/).at(cornerCountAt)
  if (Number(count) !== corners.length) {
    throw new MapSyntaxError(line, `The portal has ${corners.length} corners, which is not what its line announces.`)
  }
  return corners
}

/** Reads the `.prt` of Nightfire's, Half-Life's or any Quake's compiler, and gives each portal's corners. */
export function* readPortalFile(bytes: Uint8Array): Task<Vec3[][]> {
  const portals: Vec3[][] = []
  const counts: number[] = []
  let format: string | undefined
  let lastLine = 1
  const announced = (): number | undefined => counts[PORTAL_COUNT_INDEX.get(format ?? '') ?? 1]

  for (const { text, line, progress } of readLines(bytes)) {
    lastLine = line
    format ??= text.replaceAll(/\s+/g, ' ')
    if (counts.length === 0 && PORTAL_COUNT_INDEX.has(text.replaceAll(/\s+/g, ' '))) continue
    if (portals.length === 0 && /^[\d\s]+$/.test(text)) {
      // Further counts, as of each leaf's parts, can stand before the portals.
      if (counts.length < 3) counts.push(...text.split(/\s+/).map(Number))
    } else if (announced() === undefined) {
      throw new MapSyntaxError(line, `This is no portal file: expected PRT1, PRT2, ZPRT 1 or a count.`)
    } else {
      // Nightfire's lines begin with a plane, and have the count before the two leaves.
      portals.push(readPortal(text, line, format === 'ZPRT 1' ? -3 : 0))
    }
    if (announced()! > MAX_PORTALS) throw new MapSyntaxError(line, `There are more than ${MAX_PORTALS} portals.`)
    // Faces or clusters can follow.
    if (portals.length === announced()) return portals
    if (line % 256 === 0) yield progress
  }
  throw new MapSyntaxError(lastLine, `The file ends after ${portals.length} portals, before it is complete.`)
}

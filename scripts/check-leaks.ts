// Compares the leak verdicts of maps with a table of path, removed_brush and verdict, where a path starts at the table's
// folder and a brush of worldspawn counts from 0. Turning a map must not change its verdict.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { getBrushIds, getWorldspawn, type MapDocument } from '#shared/document/document.ts'
import { applyPatch } from '#shared/document/patch.ts'
import { findLeak } from '#shared/features/leaks/find-leak.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { rotateAndRoundMap } from './rotated-map.ts'

const table = process.argv[2]
if (!table) {
  console.error('Usage: npm run check-leaks -- LEAKS.tsv')
  process.exit(2)
}

const getLeakStatus = (doc: MapDocument): string => (findLeak(doc).kind === 'leak' ? 'leak' : 'sealed')

const rows = readFileSync(table, 'utf8').trim().split(/\r?\n/).slice(1)
let failed = 0
for (const row of rows) {
  const [path = '', brush = '', expected] = row.split('\t')
  const doc = readMap(readFileSync(join(dirname(table), path)))
  const removed = brush === '-' ? [] : [getBrushIds(doc, getWorldspawn(doc)!.id)[Number(brush)]!]
  const changed = applyPatch(doc, { removed })
  const [found, turned] = [getLeakStatus(changed), getLeakStatus(rotateAndRoundMap(changed))]
  if (found === expected && turned === expected) continue
  console.log(`${path} without brush ${brush}: ${found}, and turned ${turned}, not ${expected}`)
  failed++
}
console.log(`${rows.length - failed} passed, ${failed} failed`)
process.exitCode = failed ? 1 : 0

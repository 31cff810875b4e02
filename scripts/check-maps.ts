// Opens every map under a folder, and checks that it saves byte for byte and reopens whole after a move.
// Given a table of expected figures, also compares with those.
import { globSync, readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import type { MapDocument } from '#shared/document/document.ts'
import { getAllObjectIds, selectObjects } from '#shared/document/selection.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { serializeMap } from '#shared/formats/map/write-map.ts'
import { summarizeMap, type MapSummary } from '#shared/queries/summary.ts'
import { describeFileError } from '../electron/services/files/file-errors.ts'

type ExpectedRow = Record<string, string | undefined>

const [directory, table] = process.argv.slice(2)
if (!directory) {
  console.error('Usage: npm run check-maps -- FOLDER [EXPECTED.tsv]')
  process.exit(2)
}

function readOrExit(file: string): Buffer {
  try {
    return readFileSync(file)
  } catch (error) {
    console.error(`${file}: ${describeFileError(error)}`)
    process.exit(2)
  }
}

/** Rows by path. The columns are path, entities, brushes, faces, patches_and_brushdefs and volume. */
function readTable(file: string): Map<string, ExpectedRow> {
  const [header = [], ...rows] = readOrExit(file)
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
  return new Map(rows.map((row) => [row[0]!, Object.fromEntries(header.map((name, column) => [name, row[column]]))]))
}

/** `slack` allows for a table that rounds its volumes. */
function listDifferences(found: MapSummary, expected: MapSummary | ExpectedRow, slack: number): string[] {
  const counts = (['entities', 'brushes', 'faces'] as const).filter((name) => found[name] !== Number(expected[name]))
  const volumeDiffers = !(Math.abs(found.volume - Number(expected.volume)) <= Math.max(found.volume * 1e-6, slack))
  return [...counts, ...(volumeDiffers ? (['volume'] as const) : [])].map(
    (name) => `${name} ${found[name]}, not ${expected[name]}`,
  )
}

function findMapErrors(doc: MapDocument, expected: ExpectedRow | undefined): string[] {
  const summary = summarizeMap(doc)
  const faults = expected ? listDifferences(summary, expected, 0.05) : []
  if (Buffer.compare(serializeMap(doc), doc.base.bytes) !== 0) faults.push('saving changed its bytes')
  const moved = moveObjects(doc, selectObjects(getAllObjectIds(doc)), [16, -32, 8], true).doc
  return [
    ...faults,
    ...listDifferences(summarizeMap(readMap(serializeMap(moved))), summary, 0).map((fault) => `after a move, ${fault}`),
  ]
}

const expectations = table ? readTable(table) : undefined
let failed = 0
const files = globSync('**/*.[mM][aA][pP]', { cwd: directory }).toSorted()
for (const name of files) {
  const file = join(directory, name)
  const expected = expectations?.get(relative(dirname(table!), file).replaceAll(sep, '/'))
  const mustRefuse = Number(expected?.patches_and_brushdefs) > 0
  let faults: string[]
  let outcome = 'ok'
  try {
    const doc = readMap(readOrExit(file))
    faults = mustRefuse ? ['opened, although it holds patches'] : findMapErrors(doc, expected)
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
    outcome = `refused at line ${error.line}: ${error.message}`
    faults = mustRefuse ? [] : [outcome]
  }
  if (faults.length) failed++
  console.log(`${name}: ${faults.length ? `FAILED: ${faults.join('; ')}` : outcome}`)
}
console.log(`${files.length - failed} passed, ${failed} failed`)
process.exitCode = failed || files.length === 0 ? 1 : 0

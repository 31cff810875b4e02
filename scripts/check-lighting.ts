// Compares `brushfire light --probes` with luxels from the real compilers. Each NAME.tsv has the columns
// x y z nx ny nz r g b, and NAME.map is anywhere below the parent of the tables' directory.
import { spawnSync } from 'node:child_process'
import { globSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { median } from 'es-toolkit'
import { parseTable } from '#shared/features/lighting/probes.ts'

const COMMAND = join(import.meta.dirname, '../cli/brushfire.ts')
const TOLERANCES = [8, 16]

const [directory, ...names] = process.argv.slice(2)
const tables = directory ? globSync(join(directory, '*.tsv')).toSorted() : []
if (tables.length === 0) {
  console.error('Usage: npm run check-lighting -- DIRECTORY [NAME...], where DIRECTORY holds .tsv files')
  process.exit(2)
}

function measureAccuracy(table: string, name: string): string {
  const [map] = globSync(join(directory!, '..', '**', `${name}.map`))
  const words = [COMMAND, 'light', map ?? `${name}.map`, '--probes', table, '--json']
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: 'utf8', maxBuffer: Infinity })
  if (status !== 0) {
    process.exitCode = 1
    return stderr.trim()
  }
  const colors = JSON.parse(stdout) as (number[] | null)[]
  const errors = parseTable(readFileSync(table, 'utf8'), table, ['r', 'g', 'b']).map(({ values }, row) =>
    Math.max(...values.map((expected, channel) => Math.abs((colors[row]?.[channel] ?? Infinity) - expected))),
  )
  const shares = TOLERANCES.map((limit) => (100 * errors.filter((error) => error <= limit).length) / errors.length)
  const missingCount = colors.filter((color) => !color).length
  return [errors.length, ...shares.map((share) => `${share.toFixed(1)}%`), median(errors), missingCount].join(' | ')
}

console.log(
  `| Map | Samples | ${TOLERANCES.map((limit) => `Within ${limit}`).join(' | ')} | Median error | On no face |`,
)
console.log('|---|---|---|---|---|---|')
for (const table of tables) {
  const name = basename(table, '.tsv')
  if (names.length === 0 || names.includes(name)) console.log(`| ${name} | ${measureAccuracy(table, name)} |`)
}

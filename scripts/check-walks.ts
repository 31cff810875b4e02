// Runs seeded walks through every map in a directory. None may enter a solid, or leave a sealed map.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { runSeededWalks } from './seeded-walks.ts'

const WALK_COUNT = 20
const WALK_SECONDS = 30

const [directory, seed = '1'] = process.argv.slice(2)
const paths = directory ? globSync('**/*.map', { cwd: directory }).sort() : []
if (!directory || paths.length === 0) {
  console.error('Usage: npm run check-walks -- DIRECTORY [SEED], where DIRECTORY contains .map files')
  process.exit(2)
}

let [mapCount, sealedCount, failureCount] = [0, 0, 0]
for (const path of paths) {
  try {
    const report = runSeededWalks(readMap(readFileSync(join(directory, path))), seed, WALK_COUNT, WALK_SECONDS)
    if (report.walkCount === 0) continue
    const { isSealed, totalDistance, teleportCount, failures } = report
    console.log(
      `${path}: ${isSealed ? 'sealed' : 'open'}, ${Math.round(totalDistance)} units, ${teleportCount} teleports`,
    )
    for (const failure of failures) console.log(`  ${failure}`)
    mapCount++
    sealedCount += Number(isSealed)
    failureCount += failures.length
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
    console.log(`${path}: skipped. ${error.message}`)
  }
}
console.log(
  `${mapCount * WALK_COUNT} walks in ${mapCount} maps, ${sealedCount} of them sealed: ${failureCount} failures`,
)
process.exitCode = failureCount ? 1 : 0

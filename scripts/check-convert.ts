// Converts every map in a folder to every target, and reads the result again. Volumes must be the same, and so must
// the texels of all faces but those that the conversion reported. A sealed map must not leak.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runToCompletion } from '#shared/base/task.ts'
import { getFace } from '#shared/document/brush.ts'
import { getBrushIds, getEntitiesInOrder, type MapDocument } from '#shared/document/document.ts'
import { getGroupTree } from '#shared/document/group-tree.ts'
import { buildBrushSolid } from '#shared/document/solids.ts'
import { convertMap, serializeConvertedMap } from '#shared/features/convert/convert-map.ts'
import { computeTexelDrift, TEXEL_TOLERANCE } from '#shared/features/convert/faces.ts'
import { findLeak } from '#shared/features/leaks/find-leak.ts'
import { getMapFormat, getTargetFormat } from '#shared/formats/map/map-format.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { TARGET_FORMAT_IDS, type TargetFormatId } from '#shared/games/dialects.ts'
import { arePerpendicular } from '#shared/texturing/axes.ts'

const directory = process.argv[2]
if (!directory) {
  console.error('Usage: npm run check-convert -- FOLDER')
  process.exit(2)
}

const getBrushOrder = (doc: MapDocument): number[] => getEntitiesInOrder(doc).flatMap(({ id }) => getBrushIds(doc, id))

function checkConversion(doc: MapDocument, target: TargetFormatId): { faults: string[]; reported: number } {
  const from = getMapFormat(doc)
  const to = getTargetFormat(target, from.game)
  const converted = runToCompletion(convertMap(doc, { from, to, prefix: 'ported' }))
  const reopened = readMap(runToCompletion(serializeConvertedMap(converted)))
  const faults = new Set<string>()
  if (reopened.dialect !== to.dialect || reopened.game !== to.game) faults.add('it reopens as another format')
  if (getGroupTree(reopened).groups.size !== getGroupTree(doc).groups.size) faults.add('layers or groups are lost')
  if (findLeak(reopened).kind === 'leak' && findLeak(doc).kind === 'sealed') faults.add('it leaks')
  if (reopened.brushes.size !== doc.brushes.size) return { faults: ['brushes are lost'], reported: 0 }

  const originals = getBrushOrder(converted.doc)
  let moved = 0
  for (const [at, id] of getBrushOrder(reopened).entries()) {
    const [before, after] = [doc.brushes.get(originals[at]!)!, reopened.brushes.get(id)!]
    const solid = buildBrushSolid(before)
    if (solid.volume !== buildBrushSolid(after).volume) faults.add('a volume differs')
    for (let face = 0; face < before.faceCount; face++) {
      const { projection } = getFace(after, face)
      if (!(computeTexelDrift(getFace(before, face).projection, projection, solid.getPolygon(face)) < TEXEL_TOLERANCE))
        moved++
      const isSquare = projection.rotation === 0 && arePerpendicular(projection.s.axis, projection.t.axis)
      if (target === '510' && !isSquare) faults.add('axes are skewed or turned')
    }
  }
  const reported = converted.losses.find(({ kind }) => kind === 'inexact' || kind === 'resetAxes')?.count ?? 0
  if (moved !== reported) faults.add(`texels moved on ${moved} faces, and ${reported} were reported`)
  return { faults: [...faults], reported }
}

const counts = { passed: 0, failed: 0, 'not opened': 0 }
for (const path of globSync('**/*.[mM][aA][pP]', { cwd: directory }).toSorted()) {
  try {
    const doc = readMap(readFileSync(join(directory, path)))
    const results = TARGET_FORMAT_IDS.map((target) => ({ target, ...checkConversion(doc, target) }))
    for (const { target, faults, reported } of results) {
      if (faults.length) console.log(`${path} to ${target}: ${faults.join('; ')}`)
      else if (reported && target === '510') console.log(`${path} to 510: ${reported} faces had unusable axes`)
    }
    counts[results.some(({ faults }) => faults.length) ? 'failed' : 'passed']++
  } catch (error) {
    const isRefusal = error instanceof MapSyntaxError
    console.log(isRefusal ? error.describe(path) : `${path}: ${String(error)}`)
    counts[isRefusal ? 'not opened' : 'failed']++
  }
}
console.log(Array.from(Object.entries(counts), ([outcome, count]) => `${count} ${outcome}`).join(', '))
process.exitCode = counts.failed || !counts.passed ? 1 : 0

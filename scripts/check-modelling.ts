// Clips, carves and reshapes every brush of every map under a folder, checks each result, and prints the counts.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runToCompletion } from '#shared/base/task.ts'
import type { Brush } from '#shared/document/brush.ts'
import { buildDocumentIndexTask } from '#shared/document/document-index.ts'
import type { MapDocument } from '#shared/document/document.ts'
import { getSelectedBrushes, selectObjects } from '#shared/document/selection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { MapSyntaxError } from '#shared/formats/map/syntax-error.ts'
import { selectTouching } from '#shared/queries/select.ts'
import { findBrushFaults } from './modelling-faults.ts'
import { runBrushPairTrials, runSingleBrushTrials } from './modelling-trials.ts'

const [directory, stride = '1'] = process.argv.slice(2)
if (!directory || !/^[1-9]\d*$/.test(stride)) {
  console.error('Usage: npm run check-modelling -- FOLDER [N]\nWith N, only every Nth brush is tried.')
  process.exit(2)
}

const counts = new Map<string, number>()
const incrementCount = (what: string): void => void counts.set(what, (counts.get(what) ?? 0) + 1)

/** A map of the brushes' own text, so that saving and reopening cost no more than they do. */
function createMapFromBrushes({ base }: MapDocument, brushes: readonly Brush[]): MapDocument {
  const texts = brushes.map(({ source }) => base.bytes.subarray(source!.start, source!.end))
  return readMap(Buffer.concat([Buffer.from('{\n"classname" "worldspawn"\n'), ...texts, Buffer.from('\n}\n')]))
}

function checkMap(name: string, doc: MapDocument): void {
  const { index } = runToCompletion(buildDocumentIndexTask(doc))
  doc.brushes.values().forEach((brush, number) => {
    if (number % Number(stride) !== 0) return
    if (getBrushSolid(doc, brush).volume === 0) return incrementCount('brushes without a volume')
    incrementCount('brushes tried')
    const seed = number / Number(stride)
    const touching = getSelectedBrushes(doc, selectTouching(doc, selectObjects([brush.id]), index))
    const neighbour = touching[seed % touching.length]
    const known = [brush, neighbour ?? brush].flatMap(findBrushFaults)
    const trials = [
      ...runSingleBrushTrials(createMapFromBrushes(doc, [brush]), seed),
      ...(neighbour ? runBrushPairTrials(createMapFromBrushes(doc, [brush, neighbour]), seed, 'neighbour') : []),
    ]
    for (const { name: edit, error, faults } of trials) {
      const introduced = faults.filter((fault) => !known.includes(fault))
      incrementCount(`${edit}: ${error ? `refused: ${error}` : introduced.length ? 'FAILED' : 'passed'}`)
      if (introduced.length === 0) continue
      console.log(`${name}, brush ${number} of the file, ${edit}: ${introduced.join('; ')}`)
      process.exitCode = 1
    }
  })
}

for (const name of globSync('**/*.[mM][aA][pP]', { cwd: directory }).toSorted()) {
  try {
    checkMap(name, readMap(readFileSync(join(directory, name))))
    incrementCount('maps read')
  } catch (error) {
    if (!(error instanceof MapSyntaxError)) throw error
    incrementCount('maps that the reader refused')
  }
}
for (const what of [...counts.keys()].toSorted()) console.log(`${String(counts.get(what)).padStart(7)}  ${what}`)
if (!counts.has('brushes tried')) {
  console.error(`${directory}: there are no brushes to try`)
  process.exitCode = 1
}

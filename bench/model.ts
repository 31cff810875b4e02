// Times the rows that need no page, in a process of their own: node bench/model.ts MAP
import { readFileSync } from 'node:fs'
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask, updateDocumentIndex } from '#shared/document/document-index.ts'
import { createHistory, recordTransaction } from '#shared/document/history.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { getBrushSolid } from '#shared/document/solids.ts'
import { moveObjects } from '#shared/edit/move.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { getBoxCentre } from '#shared/geometry/box.ts'
import { normalize } from '#shared/geometry/vec3.ts'

const REPEATS = 2000

function timeCall(work: () => void): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

const start = performance.now()
let doc = readMap(readFileSync(process.argv[2]!))
const brushes = doc.brushes.values()
for (const brush of brushes) getBrushSolid(doc, brush)
const parse = performance.now() - start

const space = runToCompletion(buildDocumentIndexTask(doc))
const solids = brushes.filter((brush) => getBrushSolid(doc, brush).volume > 0)
const spread = Array.from({ length: REPEATS }, (_, index) => solids[(index * 7919) % solids.length]!)
// From all over the map, in all directions.
const rays = spread.map((brush, index) => ({
  origin: getBoxCentre(getBrushSolid(doc, brush).box!),
  direction: normalize([Math.cos(index), Math.sin(index), Math.sin(index * 0.37)]),
}))
const pick = timeCall(() => rays.forEach((ray) => space.index.findFirstHit(ray)))

let history = createHistory()
const moveOne = timeCall(() => {
  for (const { id } of spread) {
    const selection = selectObjects([id])
    const transaction = moveObjects(doc, selection, [16, 0, 0], true)
    history = recordTransaction(history, doc, selection, transaction)
    doc = transaction.doc
    updateDocumentIndex(space, doc, transaction.changed)
  }
})

console.log(JSON.stringify({ parse, pick: (pick * 1000) / REPEATS, moveOne: (moveOne * 1000) / REPEATS }))

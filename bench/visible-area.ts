// Times one row in a fresh process: node bench/visible-area.ts MAP query|hide
import { readFileSync } from 'node:fs'
import { runToCompletion } from '#shared/base/task.ts'
import { EMPTY_SELECTION, getFaceRefs } from '#shared/document/selection.ts'
import { commitTransaction } from '#shared/edit/commit-transaction.ts'
import { hideFaces, planHideCoveredFaces } from '#shared/edit/faces/hide-covered.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { VisibleAreaQuery } from '#shared/queries/visible-area.ts'
import { createMapState } from '#shared/session/map-session.ts'
import type { BenchRows } from './rows.ts'

const FACE_COUNT = 1000

const { doc, space, visibility } = runToCompletion(createMapState(readMap(readFileSync(process.argv[2]!))))

/** The faces are spread over the map, so that no two share a search for neighbours. */
function measureQuery(): BenchRows {
  const all = doc.brushes.values().flatMap(getFaceRefs)
  const faces = Array.from({ length: FACE_COUNT }, (_, index) => all[Math.floor((index * all.length) / FACE_COUNT)]!)
  const start = performance.now()
  const query = new VisibleAreaQuery(doc, space.index)
  for (const face of faces) query.findVisiblePolygons(face)
  return { 'Visible area of 1,000 faces of the 10x map, ms': performance.now() - start }
}

function measureHiding(): BenchRows {
  const start = performance.now()
  const plan = planHideCoveredFaces(doc, EMPTY_SELECTION, space.index, visibility)
  const result =
    'error' in plan ? plan : commitTransaction({ doc, visibility }, hideFaces(doc, EMPTY_SELECTION, plan.faces))
  if ('error' in result) throw new Error(result.error)
  return { 'Hide Covered Faces on the 1x map, ms': performance.now() - start }
}

console.log(JSON.stringify(process.argv[3] === 'hide' ? measureHiding() : measureQuery()))

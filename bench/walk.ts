// Times the simulation of seeded walks in a fresh process: node bench/walk.ts MAP
import { readFileSync } from 'node:fs'
import { mean } from 'es-toolkit'
import { CollisionWorld } from '#shared/features/movement/collision-world.ts'
import { Walk } from '#shared/features/movement/walk.ts'
import { readMap } from '#shared/formats/map/read-map.ts'
import { createSeededRandom } from '../scripts/random/seeded-random.ts'
import { buildIndex, createRandomInput, pickStarts } from '../scripts/seeded-walks.ts'

const WALK_COUNT = 20
const WALK_SECONDS = 10

const doc = readMap(readFileSync(process.argv[2]!))
const index = buildIndex(doc)
const random = createSeededRandom('walk')
const durations = pickStarts(new CollisionWorld(doc, index), random, WALK_COUNT).flatMap((start) => {
  // As in the editor, each walk starts with no bevels computed.
  const walk = new Walk(new CollisionWorld(doc, index), start)
  return Array.from({ length: WALK_SECONDS }, () => {
    const input = createRandomInput(random)
    const startTime = performance.now()
    walk.advance(1, input)
    return performance.now() - startTime
  })
})
console.log(
  JSON.stringify({
    'A second of walking, mean ms': mean(durations),
    'A second of walking, slowest ms': Math.max(...durations),
  }),
)

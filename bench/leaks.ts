// Times the leak verdict, reading included, in a process of its own: node bench/leaks.ts MAP
import { readFileSync } from 'node:fs'
import { findLeak } from '#shared/features/leaks/find-leak.ts'
import { readMap } from '#shared/formats/map/read-map.ts'

const start = performance.now()
const doc = readMap(readFileSync(process.argv[2]!))
findLeak(doc)
console.log(JSON.stringify({ leaks: performance.now() - start }))

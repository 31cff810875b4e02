// Times one subtraction in a fresh process: node bench/subtract.ts
import { runToCompletion } from '#shared/base/task.ts'
import { buildDocumentIndexTask, updateDocumentIndex } from '#shared/document/document-index.ts'
import { createShape } from '#shared/edit/brushes/create-shape.ts'
import { subtractBrushes } from '#shared/edit/brushes/csg.ts'
import { createDefaultShape } from '#shared/geometry/shape.ts'
import { TILE, withFloor } from './floor.ts'

// A hundred slabs on top of each other, so that the cylinder makes a whole hole in each.
let doc = withFloor([0, 0, 0], [1, 1], () => 'stone')
for (let level = 1; level < 100; level++) doc = withFloor([0, 0, level * 16], [1, 1], () => 'stone', doc)
const box = { min: [4, 4, -32], max: [TILE - 4, TILE - 4, 1632] } as const
const cutter = createShape(doc, createDefaultShape('cylinder'), box, 2, { texture: 'metal', scale: 1 }, 1)
if ('error' in cutter) throw new Error(cutter.error)
const space = runToCompletion(buildDocumentIndexTask(cutter.doc))

const start = performance.now()
const result = subtractBrushes(cutter.doc, cutter.selection, space.index)
if ('error' in result) throw new Error(result.error)
updateDocumentIndex(space, result.doc, result.changed)
console.log(JSON.stringify({ 'Subtract a 12-sided cylinder from 100 brushes, ms': performance.now() - start }))
